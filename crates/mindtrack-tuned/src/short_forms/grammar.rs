//! The deletions after which a sentence still reads: whole clauses, adjuncts, asides and false
//! starts. Any other is forbidden, however likely the network finds it.

use mindtrack_core::Tag;

use super::Step;
use super::guards::{RELATIVES, is_joiner, is_opener};
use super::written::{Mark, Word, Written};

const QUESTION_WORDS: &str = "how what whatever when where which who why";
/// The adverbs that a claim can do without. Any other may be its time, its degree or its point.
const LIGHT_ADVERBS: &str = "absolutely actually also already anyway basically certainly clearly \
    currently definitely effectively essentially exactly finally frankly honestly however indeed \
    just kinda like literally obviously pretty quite really simply sorta still then therefore \
    thus totally truly very";
/// The clause after one of these is still asserted without it: "we found that it works".
const VOUCHING: &str = "agreed decided found is know mean means noticed said say says show showed \
    shown shows think was";
/// Without a comma, a longer opening phrase may well be a clause whose verb was missed.
const LONGEST_OPENING: usize = 5;
/// A false start is taken back within so many words.
const LONGEST_FALSE_START: usize = 5;

/// Whether what is left after this step still reads. `skipped` is its words without the debris.
pub(super) fn reads_well(written: &Written, step: Step, skipped: &[&Word]) -> bool {
    let words = &written.words;
    let (Some(first), Some(last)) = (skipped.first(), skipped.last()) else {
        // Without its "I think", a "that" hangs on nothing.
        return step
            .to
            .is_none_or(|to| words[to].text != "that" || words[to].tag != Tag::Subordinator);
    };
    let leaves_a_quotation = step.from.is_some_and(|from| words[from].is_quoted && first.is_quoted)
        && step.to.is_none_or(|to| !words[to].is_quoted);
    let parts_a_compound = last.is_hyphened && step.to.is_some()
        || step.from.is_some_and(|from| words[from].is_hyphened);
    !parts_a_compound
        && !leaves_a_quotation
        && match (step.from, step.to) {
            (None, Some(to)) => can_start(skipped, &words[to]),
            (Some(from), None) => {
                can_pause(&words[..=from], skipped) && has_main_clause(&words[..=from])
            }
            (Some(from), Some(to)) => {
                is_a_false_start(&words[from], skipped, &words[to])
                    || are_modifiers(&words[from], skipped, &words[to])
                    || is_an_insertion(&words[from], skipped, &words[to])
                    || can_pause(&words[..=from], skipped) && can_resume(skipped, &words[to..])
            }
            (None, None) => false,
        }
}

/// Whether a clause that is asserted by itself begins after the words that are skipped.
fn can_start(skipped: &[&Word], to: &Word) -> bool {
    let [before @ .., last] = skipped else { return true };
    let is_parted = last.mark_after >= Mark::Comma;
    if !skipped.iter().any(|word| word.is_subject || word.has_verb) {
        let governs = last.chunk_goes_on
            || last.is_among(QUESTION_WORDS)
            || matches!(
                last.tag,
                Tag::Determiner | Tag::Preposition | Tag::Particle | Tag::Adjective
            )
            || last.tag.is_noun() && !skipped.iter().any(|word| word.tag == Tag::Preposition)
            || skipped.len() > LONGEST_OPENING
            || last.is_among("as that since though while");
        let is_a_continuation = matches!(to.tag, Tag::Conjunction | Tag::Particle)
            || to.tag == Tag::Subordinator && to.text == "that"
            || to.text == "of";
        return (is_parted || is_opener(last) || !governs && to.opens_subject)
            && !is_a_continuation;
    }
    // Without a comma, "so" may give a purpose and not a fact.
    let is_a_purpose = last.text == "so"
        && before.last().is_some_and(|word| word.mark_after < Mark::Comma && !is_opener(word));
    let is_coordinated = (is_opener(last) || last.text == "because") && !is_a_purpose;
    let frame = if last.text == "that" { before } else { skipped };
    let is_vouched_for = matches!(frame, [.., who, verb] if verb.is_among(VOUCHING) && who.text != "you" && who.mark_after == Mark::None);
    to.opens_subject && (is_parted || is_coordinated || is_vouched_for)
        || to.is_among("if when although while") && is_coordinated
}

/// Whether the skipped words begin with the second half of a pair: "mental and growth delay".
fn parts_a_pair(so_far: &[Word], skipped: &[&Word]) -> bool {
    let [joiner, next, ..] = skipped else { return false };
    let is_bare = so_far.last().is_some_and(|last| last.mark_after < Mark::Comma);
    let is_awaited = so_far.iter().any(|word| word.is_among("between both either"));
    let goes_on_anew =
        next.opens_subject || next.has_verb || matches!(next.tag, Tag::Adverb | Tag::Particle);
    joiner.is_among("and or") && !goes_on_anew && is_bare
        || is_awaited && !joiner.is_among("but because so")
}

/// Whether the words so far are whole without those that are skipped.
fn can_pause(so_far: &[Word], skipped: &[&Word]) -> bool {
    let ([.., last], [next, ..]) = (so_far, skipped) else { return false };
    // "The best grain" and "use it" say something else without "in the country" and "as a test".
    // Nor does "a week" stand without "before the launch".
    let is_bounded = last.tag == Tag::Pronoun
        || next.is_among("after before")
            && matches!(so_far, [.., amount, _] if amount.tag == Tag::Number || amount.is_among("a an"))
        || so_far.iter().rev().take(5).any(|word| {
            word.is_among("all any every best first largest least most only very worst")
        });
    if parts_a_pair(so_far, skipped)
        || is_bounded && last.mark_after < Mark::Comma && next.tag != Tag::Conjunction
    {
        return false;
    }
    let is_parted = last.mark_after >= Mark::Comma;
    let starts_an_adjunct = is_joiner(next) && next.text != "that" && next.text != "than"
        || next.is_among(RELATIVES) && next.tag != Tag::Subordinator && last.tag.is_noun()
        || matches!(next.tag, Tag::Preposition | Tag::Particle) && next.text != "of"
        || matches!(next.tag, Tag::Adverb | Tag::Interjection);
    let is_whole = match last.tag {
        Tag::Noun | Tag::ProperNoun | Tag::Number | Tag::Pronoun => {
            !last.is_subject && !last.chunk_goes_on
        }
        Tag::Adjective => !last.chunk_goes_on && (is_parted || is_joiner(next)),
        // What follows a verb at once is mostly its complement.
        Tag::Verb | Tag::Adverb => is_parted && is_joiner(next) || next.tag == Tag::Conjunction,
        _ => false,
    };
    let clause = so_far.rsplit(|word| word.is_subject && !word.has_verb).next().unwrap_or(so_far);
    (is_parted || starts_an_adjunct) && is_whole && clause.iter().any(|word| word.has_verb)
}

/// Whether these words are more than a clause that waits for its main one: "if we order today".
fn has_main_clause(words: &[Word]) -> bool {
    let is_subordinate =
        |word: &Word| word.is_among("although because if once since unless when while");
    let Some(opener) = words.iter().rposition(is_subordinate) else { return true };
    let (before, after) = words.split_at(opener);
    let mut own_clause =
        before.iter().rev().take_while(|word| !is_opener(word) && word.text != "that");
    let opens_the_main = |pair: &[Word]| {
        pair[0].mark_after >= Mark::Comma && pair[1].opens_subject || pair[0].text == "then"
    };
    own_clause.any(|word| word.has_verb) || after.windows(2).any(opens_the_main)
}

/// Whether `rest` can follow what came before the skipped words.
fn can_resume(skipped: &[&Word], rest: &[Word]) -> bool {
    let [to, later @ ..] = rest else { return false };
    let skips_a_clause = skipped.iter().any(|word| word.is_subject || word.has_verb);
    let opens_a_clause =
        later.iter().find(|word| !word.is_debris).is_some_and(|word| word.opens_subject);
    let is_an_adjunct = matches!(to.tag, Tag::Preposition | Tag::Particle) && to.text != "of";
    if is_joiner(to) {
        // After "from the coast and low areas" has lost its first part, the second pairs with another.
        let may_pair_anew = to.is_among("and or")
            && skipped[0].tag == Tag::Preposition
            && later.first().is_none_or(|word| !word.has_verb);
        let is_broken_off = skipped.iter().any(|word| word.mark_after == Mark::Break);
        to.text != "that" && !is_broken_off && (opens_a_clause || !skips_a_clause && !may_pair_anew)
    } else {
        is_an_adjunct
            && !skips_a_clause
            && skipped.iter().all(|word| word.mark_after != Mark::Break)
            && !skipped.iter().any(|word| word.is_object || word.tag == Tag::Conjunction)
    }
}

/// Whether the speaker broke off, and began again with the same word.
fn is_a_false_start(from: &Word, skipped: &[&Word], to: &Word) -> bool {
    let is_repeated = skipped[0].text == to.text || skipped[skipped.len() - 1].text == from.text;
    // In "the risk of the effects of a drug", the second "of" is no second try.
    is_repeated
        && !skipped
            .iter()
            .any(|word| word.tag.is_noun() && word.text != to.text && word.text != from.text)
        && skipped.len() <= LONGEST_FALSE_START
        && !skipped.iter().any(|word| is_joiner(word) && word.text != to.text)
}

fn are_modifiers(from: &Word, skipped: &[&Word], to: &Word) -> bool {
    let texts = Vec::from_iter(skipped.iter().map(|word| word.text.as_str()));
    let is_light = |word: &&Word| match word.tag {
        Tag::Interjection => true,
        Tag::Adverb => word.is_among(LIGHT_ADVERBS),
        _ => false,
    };
    let keeps_its_article = !from.is_among("a an")
        || (from.text == "an") == to.text.starts_with(['a', 'e', 'i', 'o', 'u']);
    let is_a_hedge = matches!(texts[..], ["kind" | "sort", "of"] | ["in", "order"]);
    let loses_a_comma = from.mark_after < Mark::Comma
        && skipped.iter().any(|word| word.mark_after >= Mark::Comma)
        && to.opens_subject;
    !loses_a_comma
        && (is_a_hedge && from.tag != Tag::Determiner || skipped.iter().all(is_light))
        && keeps_its_article
}

/// An aside between commas, or a relative clause between a subject and its verb.
fn is_an_insertion(from: &Word, skipped: &[&Word], to: &Word) -> bool {
    let [within @ .., last] = skipped else { return false };
    let is_set_off = from.mark_after >= Mark::Comma && last.mark_after == from.mark_after;
    let is_one_phrase = within.iter().all(|word| word.mark_after < Mark::Comma);
    let parts_subject_and_verb = from.is_subject && to.has_verb && !to.is_subject;
    is_set_off
        && is_one_phrase
        && (parts_subject_and_verb
            || !to.opens_subject
                && (from.mark_after == Mark::Comma
                    || to.has_verb
                    || matches!(to.tag, Tag::Preposition | Tag::Conjunction)))
        || parts_subject_and_verb
            && skipped[0].is_among(RELATIVES)
            && skipped.iter().any(|word| word.has_verb)
            && last.tag != Tag::Auxiliary
            && !skipped[1..].iter().any(|word| word.is_subject && word.tag != Tag::Pronoun)
}
