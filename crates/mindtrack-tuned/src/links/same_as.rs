//! Whether an earlier mention is of the same entity.

use std::ops::Range;

use mindtrack_net::{Count, Log, argmax, features};
use mindtrack_tree::{Alternatives, Role};

use super::mention::{Mention, Profile};
use super::surroundings::{Attention, REACH, Sender, Surroundings, Target};
use super::{Choice, Earlier};
use crate::lexicon::{Determiner, Pronoun};

/// Alternatives below this add nothing worth keeping.
const NEGLIGIBLE: f32 = 0.005;

features! {
    /// A mention, and one that it may be the same as.
    pub struct SameAsFeatures {
        mention: Profile,
        earlier: Option<Comparison>,
    }

    struct Comparison {
        profile: Profile,
        from_mention: Attention,
        from_before: Attention,
        from_after: Attention,
        /// The chances that the classifier's answers for the two are the same.
        same_gender: f32,
        same_gender_log: Log,
        same_kind: f32,
        same_kind_log: Log,
        same_role: f32,
        same_words: bool,
        same_head: bool,
        has_all_our_words: bool,
        has_only_our_words: bool,
        shares_a_word: bool,
        is_abbreviation: bool,
        same_pronoun: bool,
        same_turn: bool,
        same_speaker: bool,
        other_speaker: bool,
        opens_its_sentence: bool,
        mentions_back: Count,
        sentences_back: Count,
        /// Mentions with the earlier one's head, before it and between the two.
        alike_before: Count,
        alike_between: Count,
        same_pronouns_between: Count,
        in_this_sentence: bool,
        in_last_sentence: bool,
        after_a_comma: bool,
        in_brackets: bool,
    }
}

/// An earlier mention that may be of the same entity.
#[derive(Debug, Clone, Copy)]
pub struct Antecedent {
    /// Where it is.
    pub place: Earlier,
    /// A link to it counts only above this confidence.
    floor: f32,
}

/// The choice for the sentence's mention with this index.
pub(super) fn choice(
    around: &Surroundings<'_>,
    index: usize,
) -> Choice<Antecedent, SameAsFeatures> {
    let (mention, own) = (&around.own.mentions[index], around.as_target(index));
    let refers = matches!(mention.phrase.role, Role::Name { .. } | Role::Pronoun);
    let options = (own.saturating_sub(REACH)..own)
        .filter(|&target| refers && !around.targets[target].mention.is_speaker())
        .map(|target| {
            let Target { place, mention: earlier, .. } = around.targets[target];
            (Antecedent { place, floor: floor(mention, earlier) }, compare(around, index, target))
        });
    Choice::new(options, |earlier| SameAsFeatures { mention: mention.profile, earlier })
}

fn compare(around: &Surroundings<'_>, index: usize, target: usize) -> Comparison {
    let (mention, own) = (&around.own.mentions[index], around.as_target(index));
    let Target { place, mention: earlier, within } = around.targets[target];
    let (ours, theirs) = (&mention.profile, &earlier.profile);
    let agreement =
        |ours: &[f32], theirs: &[f32]| ours.iter().zip(theirs).map(|(a, b)| a * b).sum();
    let same_gender = agreement(&ours.gender, &theirs.gender);
    let same_kind = agreement(&ours.kind, &theirs.kind);

    let shared = mention.keys.iter().filter(|key| earlier.keys.contains(key)).count();
    let same_pronoun =
        |other: &Mention| mention.pronoun.is_some() && other.pronoun == mention.pronoun;
    let alike = |other: &Mention| other.has_the_head_of(earlier);
    let count = |targets: Range<usize>, holds: &dyn Fn(&Mention) -> bool| {
        Count(around.targets[targets].iter().filter(|target| holds(target.mention)).count())
    };
    let line = &around.own.sentence.line;
    let speakers = line.turn.speaker.as_ref().zip(within.line.turn.speaker.as_ref());
    let is_near = place.sentences_back == 0 && mention.words.start - earlier.words.end <= 2;
    let mark = within.line.word(earlier.words.end);
    Comparison {
        profile: earlier.profile,
        from_mention: around.to_target(index, Sender::Mention, target),
        from_before: around.to_target(index, Sender::Before, target),
        from_after: around.to_target(index, Sender::After, target),
        same_gender,
        same_gender_log: Log(same_gender),
        same_kind,
        same_kind_log: Log(same_kind),
        same_role: agreement(&ours.role, &theirs.role),
        same_words: mention.keys == earlier.keys,
        same_head: mention.has_the_head_of(earlier),
        has_all_our_words: shared == mention.keys.len(),
        has_only_our_words: shared == earlier.keys.len(),
        shares_a_word: shared > 0,
        is_abbreviation: abbreviates(mention, earlier) || abbreviates(earlier, mention),
        same_pronoun: same_pronoun(earlier),
        same_turn: within.line.sentence.turn == line.sentence.turn,
        same_speaker: speakers.is_some_and(|(ours, theirs)| ours == theirs),
        other_speaker: speakers.is_some_and(|(ours, theirs)| ours != theirs),
        opens_its_sentence: place.index == 0,
        mentions_back: Count(own - target),
        sentences_back: Count(place.sentences_back),
        alike_before: count(own.saturating_sub(REACH)..target, &alike),
        alike_between: count(target + 1..own, &alike),
        same_pronouns_between: count(target + 1..own, &same_pronoun),
        in_this_sentence: place.sentences_back == 0,
        in_last_sentence: place.sentences_back == 1,
        after_a_comma: is_near && mark == ",",
        in_brackets: is_near && mark == "(",
    }
}

/// The links that count, and how sure they must be together.
pub(super) fn alternatives(
    rated: Vec<(Antecedent, f32)>,
    pronoun: Option<Pronoun>,
) -> Alternatives {
    let counted = rated.into_iter().filter(|(earlier, chance)| *chance > earlier.floor);
    Alternatives {
        links: counted.map(|(earlier, chance)| earlier.place.link(chance)).collect(),
        // "He" and "they" nearly always mean something named, "it" often does, and "that" seldom.
        least_confidence: match pronoun {
            None => 0.25,
            Some(Pronoun::This) => 0.4,
            Some(Pronoun::It) => 0.1,
            Some(_) => 0.05,
        },
    }
}

/// The confidence above which a link from `mention` to `earlier` counts.
///
/// GPT-2 attends alike from "the dog" to "the puppy" and to "the cat". So a common noun whose words
/// give no sign of the link must be sure of it, and never joins a mention in its own role, with
/// which it is more likely contrasted.
fn floor(mention: &Mention, earlier: &Mention) -> f32 {
    let may_be_a_name = earlier.is_capitalised && earlier.profile.is_proper_noun > 0.05;
    let has_a_sign = mention.determiner == Determiner::Demonstrative
        || may_be_a_name && earlier.pronoun.is_none()
        || mention.keys.iter().any(|key| earlier.keys.contains(key))
        || abbreviates(mention, earlier);
    match mention.phrase.role {
        // Equal words share a node in any case, so a doubtful link would gain nothing.
        Role::Name { .. } if mention.keys == earlier.keys => 0.5,
        Role::Name { is_proper: false, .. } if !has_a_sign => {
            let has_its_role = argmax(&mention.profile.role) == argmax(&earlier.profile.role);
            if has_its_role { 1.0 } else { 0.4 }
        }
        _ => NEGLIGIBLE,
    }
}

/// Whether `short` is one word made of the initials of `long`.
fn abbreviates(short: &Mention, long: &Mention) -> bool {
    let initials = long.keys.iter().filter_map(|key| key.chars().next());
    matches!(&short.keys[..], [only] if long.keys.len() > 1 && only.chars().eq(initials))
}
