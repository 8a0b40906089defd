//! The steps that a short form may not take, however well they would read.
//!
//! A clause that is kept keeps its subject, negation, condition, doubt and numbers, and two clauses
//! are never glued into one. Where the guards are unsure of a clause's extent, they keep more.

use mindtrack_core::Tag;

use super::Step;
use super::grammar::reads_well;
use super::written::{Mark, Word, Written};

const DOUBTS: &str = "allegedly apparently could hopefully likely may maybe might perhaps possibly \
    potentially presumably probably reportedly supposedly unlikely \
    allege alleged alleges argue argued argues believed believes claim claimed claims denied denies \
    fear feared fears heard hope hoped hopes seem seemed seems";
const CONDITIONS: &str =
    "assuming except if once provided unless until when whenever whether without";
/// Before a number, these make it a bound or a guess.
const BOUNDS: &str = "about almost approximately around least nearly over roughly than to under";
/// A clause that starts with one of these is beyond the reach of what came before.
const CLAUSE_OPENERS: &str = "although because but cause so whereas which while";
pub(super) const RELATIVES: &str = "that which who whose";
/// These only look like clauses.
const PADDING: [[&str; 2]; 6] = [
    ["you", "know"],
    ["i", "mean"],
    ["i", "think"],
    ["i", "guess"],
    ["you", "see"],
    ["let's", "say"],
];

/// Whether a word only ties its sentence to the one before.
pub(super) fn is_opener(word: &Word) -> bool {
    matches!(word.tag, Tag::Interjection | Tag::Conjunction)
        || word.is_among("and but okay so well yeah")
}

/// Whether a short form could take this step at all.
pub(super) fn is_open(written: &Written, Step { from, to }: Step) -> bool {
    match (from, to.map(|to| &written.words[to])) {
        (None, None) => false,
        (_, None) => true,
        (from, Some(to)) => !to.is_debris && (from.is_some() || !is_opener(to)),
    }
}

/// Whether a step passes over nothing but debris and the sentence's openers.
pub(super) fn skips_nothing(written: &Written, step: Step) -> bool {
    let skipped = &written.words[step.skipped(written.words.len())];
    skipped.iter().all(|word| word.is_debris || step.from.is_none() && is_opener(word))
}

/// Whether what is left after this step still reads, and says what the sentence said.
pub(super) fn is_sound(written: &Written, step: Step) -> bool {
    let word = |index: Option<usize>| index.map(|index| &written.words[index]);
    let (from, to, skipped) = (word(step.from), word(step.to), meant(written, step));
    let changes_the_claim = || {
        frees_from_a_scope(&skipped, to)
            || drops_a_condition(from, &skipped)
            || splits_a_phrase(from, &skipped, to)
            || glues_clauses(from, &skipped, to)
    };
    reads_well(written, step, &skipped) && (skipped.is_empty() || !changes_the_claim())
}

/// The skipped words, without debris and padding.
fn meant(written: &Written, step: Step) -> Vec<&Word> {
    let mut meant: Vec<&Word> = Vec::new();
    for word in
        written.words[step.skipped(written.words.len())].iter().filter(|word| !word.is_debris)
    {
        let is_padding = |before: &mut &Word| PADDING.contains(&[&before.text, &word.text]);
        if meant.pop_if(is_padding).is_none() {
            meant.push(word);
        }
    }
    meant
}

/// Whether a negation, doubt or condition is skipped, and the path lands within its reach.
fn frees_from_a_scope(skipped: &[&Word], to: Option<&Word>) -> bool {
    // A doubt may also come last: "it works, the makers claim".
    let Some(to) = to else { return skipped.last().is_some_and(|word| word.is_among(DOUBTS)) };
    // "Not by force but by example" has one clause.
    if skipped[0].negates && to.text == "but" {
        return true;
    }
    skipped.iter().enumerate().any(|(index, word)| {
        let later = &skipped[index + 1..];
        let opens_a_clause = later.iter().chain([&to]).any(|word| word.is_among(CLAUSE_OPENERS));
        let marks = later.iter().filter(|word| word.mark_after >= Mark::Comma).count();
        let is_an_answer =
            word.text == "no" && (word.tag == Tag::Interjection || word.mark_after >= Mark::Comma);
        // A condition may have many parts, and a doubt about "that …" reaches past an aside.
        let takes_a_clause =
            word.is_among(DOUBTS) && later.first().is_some_and(|next| next.text == "that");
        let reach = if word.is_among("if unless") {
            usize::MAX
        } else if word.is_among(CONDITIONS) || takes_a_clause {
            2
        } else {
            usize::from(word.negates && !is_an_answer || word.is_among(DOUBTS))
        };
        marks < reach && !opens_a_clause
    })
}

/// Whether the clause that is left behind had a condition further on.
fn drops_a_condition(from: Option<&Word>, skipped: &[&Word]) -> bool {
    let mut own_clause = skipped
        .iter()
        .take_while(|word| !word.is_among(CLAUSE_OPENERS) && word.mark_after != Mark::Break);
    from.is_some_and(|from| from.mark_after != Mark::Break)
        && own_clause.any(|word| word.is_among(CONDITIONS))
}

/// Whether a number loses its unit, its other words or its bound, a modifier its noun, or a
/// function word what it introduces.
fn splits_a_phrase(from: Option<&Word>, skipped: &[&Word], to: Option<&Word>) -> bool {
    let (first, last) = (skipped[0], skipped[skipped.len() - 1]);
    let is_amount = |number: &Word, next: &Word| {
        number.tag == Tag::Number
            && number.mark_after == Mark::None
            && (next.tag == Tag::Number || next.tag.is_noun())
    };
    let leaves_badly = from.is_some_and(|from| {
        let introduces = matches!(
            from.tag,
            Tag::Determiner | Tag::Conjunction | Tag::Subordinator | Tag::Particle
        );
        let loses_its_noun = from.chunk_goes_on && skipped.iter().any(|word| !word.chunk_goes_on);
        is_amount(from, first)
            || loses_its_noun
            || to.is_none() && (introduces || from.has_verb && from.tag != Tag::Verb)
    });
    let lands_badly =
        to.is_some_and(|to| is_amount(last, to) || to.tag == Tag::Number && last.is_among(BOUNDS));
    // "Not just cheap" and "even if it fits" say something else without their adverbs.
    let loses_its_focus = from.is_some_and(|from| from.negates)
        && first.is_among("just merely simply yet")
        || first.text == "respectively"
        || last.text == "even" && to.is_some_and(is_joiner);
    leaves_badly || lands_badly || loses_its_focus
}

/// Whether the path lands inside another clause than it left, or stops before its clause's verb.
/// An aside may go, and so may a relative clause between a subject and its verb.
fn glues_clauses(from: Option<&Word>, skipped: &[&Word], to: Option<&Word>) -> bool {
    let (first, last) = (skipped[0], skipped[skipped.len() - 1]);
    let any = |holds: fn(&Word) -> bool| skipped.iter().any(|word| holds(word));
    let (from, to) = match (from, to) {
        (Some(from), Some(to)) => (from, to),
        (None, Some(to)) => {
            let lacks_its_subject = to.has_verb && !to.is_subject && any(|word| word.is_subject);
            return lacks_its_subject || to.is_among(RELATIVES) && to.text != "that";
        }
        (from, None) => {
            return from.is_some_and(|from| first.has_verb && from.mark_after == Mark::None);
        }
    };
    let starts_a_clause = to.is_subject || matches!(to.tag, Tag::Pronoun | Tag::Determiner);
    let parts_subject_and_verb = from.is_subject && to.has_verb;
    let is_an_aside = from.mark_after >= Mark::Comma
        && last.mark_after >= Mark::Comma
        && (parts_subject_and_verb || !is_joiner(first))
        && !starts_a_clause;
    let is_relative = parts_subject_and_verb && first.is_among(RELATIVES);
    let leaves_its_clause = any(|word| word.is_subject || word.has_verb)
        || any(is_joiner) && (starts_a_clause || to.has_verb) && first.text != "that";
    leaves_its_clause && !is_an_aside && !is_relative && to.tag != Tag::Conjunction
}

pub(super) fn is_joiner(word: &Word) -> bool {
    matches!(word.tag, Tag::Conjunction | Tag::Subordinator) || word.is_among(CLAUSE_OPENERS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::sentence;

    /// Whether the guards allow a short form, which is matched to the sentence from the end.
    fn allows(marked: &str, short: &str) -> bool {
        let written = Written::new(&sentence(marked));
        let mut earlier = (0..written.words.len()).rev();
        let mut place = |word: &str| earlier.find(|&at| written.words[at].text == word).unwrap();
        let mut path: Vec<_> = [None]
            .into_iter()
            .chain(short.rsplit(' ').map(|word| Some(place(word))))
            .chain([None])
            .collect();
        path.reverse();
        let mut steps = path.windows(2).map(|pair| Step { from: pair[0], to: pair[1] });
        steps.all(|step| {
            is_open(&written, step) && (skips_nothing(&written, step) || is_sound(&written, step))
        })
    }

    #[test]
    fn a_clause_keeps_its_negation_and_its_doubt() {
        let denied =
            "so/INTJ i/PRON* do/AUX +n't/PART believe/VERB we/PRON* need/VERB [glue/NOUN] here/ADV";
        assert!(allows(denied, "i don't believe we need glue"));
        assert!(
            !allows(denied, "we need glue") && !allows(denied, "so i don't believe we need glue")
        );
        let doubted = "maybe/ADV ,/PUNCT we/PRON* need/VERB [glue/NOUN] ,/PUNCT but/CCONJ [nails/NOUN*] work/VERB";
        assert!(!allows(doubted, "we need glue") && allows(doubted, "nails work"));
    }

    #[test]
    fn a_doubt_at_the_end_and_the_halves_of_a_contrast_stay() {
        let claimed = "[tin/NOUN*] lasts/VERB [years/NOUN] ,/PUNCT [makers/NOUN*] claim/VERB";
        assert!(!allows(claimed, "tin lasts years"));
        assert!(allows(&claimed.replace("claim", "say"), "tin lasts years"));
        let both = "it/PRON* is/AUX not/PART just/ADV loud/ADJ";
        assert!(!allows(both, "it is not loud"));
        let despite = "we/PRON* take/VERB [tin/NOUN] even/ADV if/SCONJ it/PRON* rusts/VERB";
        assert!(!allows(despite, "we take tin if it rusts"));
    }

    #[test]
    fn a_noun_keeps_its_adjectives_and_its_own_complement() {
        let wrong = "it/PRON* is/AUX the/DET [wrong/ADJ glue/NOUN]";
        assert!(!allows(wrong, "it is the glue"));
        let nested = "we/PRON* know/VERB [risks/NOUN] of/ADP [lack/NOUN] of/ADP [sleep/NOUN]";
        assert!(!allows(nested, "we know risks of sleep"));
        let either = "we/PRON* cook/VERB in/ADP [tins/NOUN] or/CCONJ on/ADP [stones/NOUN]";
        assert!(!allows(either, "we cook in tins on stones"));
    }

    #[test]
    fn a_clause_keeps_its_condition_on_either_side() {
        let after = "we/PRON* take/VERB [metal/NOUN] now/ADV if/SCONJ it/PRON* fits/VERB";
        assert!(!allows(after, "we take metal") && allows(after, "we take metal if it fits"));
        let before = "if/SCONJ it/PRON* fits/VERB ,/PUNCT we/PRON* take/VERB [metal/NOUN]";
        assert!(!allows(before, "we take metal") && !allows(before, "it fits"));
    }

    #[test]
    fn a_number_keeps_its_unit_and_its_bound() {
        let marked = "it/PRON* costs/VERB over/ADV [twenty/NUM five/NUM euros/NOUN] today/ADV";
        assert!(allows(marked, "it costs over twenty five euros"));
        assert!(
            ["it costs twenty five euros", "it costs over five euros", "it costs over twenty"]
                .iter()
                .all(|short| !allows(marked, short))
        );
    }

    #[test]
    fn what_is_left_is_a_whole_clause() {
        let cleft = "what/PRON we/PRON* need/VERB is/AUX [glue/NOUN]";
        assert!(!allows(cleft, "we need is glue"));
        let nested = "we/PRON* want/VERB [tin/NOUN] where/ADV [walls/NOUN*] in/ADP [town/NOUN] are/AUX low/ADJ";
        assert!(allows(nested, "we want tin") && !allows(nested, "we want tin where walls"));
        let hyphened = "it/PRON* costs/VERB [eighty/NUM] -/PUNCT [nine/NUM]";
        assert!(!allows(hyphened, "it costs eighty"));
    }

    #[test]
    fn two_clauses_are_not_glued_but_padding_and_asides_may_go() {
        let two =
            "[Ana/PROPN*] likes/VERB [tin/NOUN] and/CCONJ [Raj/PROPN*] sells/VERB [felt/NOUN]";
        assert!(
            [
                "ana sells felt",
                "ana likes felt",
                "sells felt",
                "ana likes tin raj sells felt",
                "ana"
            ]
            .iter()
            .all(|short| !allows(two, short))
        );
        let padded = "[tin/NOUN*] you/PRON* know/VERB um/INTJ is/AUX is/AUX loud/ADJ";
        assert!(allows(padded, "tin is loud") && !allows(padded, "tin um is loud"));
        let aside = "[tin/NOUN*] ,/PUNCT as/SCONJ [Raj/PROPN*] said/VERB ,/PUNCT is/AUX loud/ADJ";
        assert!(allows(aside, "tin is loud"));
    }
}
