//! Whether an earlier mention is of the same entity.

use std::ops::Range;

use mindtrack_net::{Count, Log, OneHot, features};
use mindtrack_tree::Role;

use super::mention::{Mention, Profile};
use super::surroundings::{Attention, REACH, Sender, Surroundings, Target};
use super::{Choice, Earlier};
use crate::entities::Kinship;
use crate::words::{ROLES, SUBJECT, agreement};

/// How far after "it" the clause may start for which it stands: "it is hard to say".
const CLAUSE_WORDS: usize = 6;

features! {
    /// A mention, and one that it may be the same as.
    pub struct SameAsFeatures {
        mention: Profile,
        refers: Log,
        role_of_predicate: Option<[f32; ROLES.len()]>,
        clause_follows: [bool; 2],
        earlier: Option<Comparison>,
    }

    struct Comparison {
        profile: Profile,
        from_mention: Attention,
        from_before: Attention,
        from_after: Attention,
        from_predicate: Attention,
        similarity: f32,
        /// The chances that the classifier's answers for the two are the same.
        same_gender: f32,
        same_gender_log: Log,
        same_kind: f32,
        same_kind_log: Log,
        same_role: f32,
        same_words: bool,
        same_head: bool,
        kinship: OneHot<{ Kinship::Conflict as usize + 1 }>,
        subjects_between: f32,
        same_gender_between: f32,
        same_number: bool,
        same_next_words: bool,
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

/// The choice for the sentence's mention with this index.
pub(super) fn choice(around: &Surroundings<'_>, index: usize) -> Choice<Earlier, SameAsFeatures> {
    let (mention, own) = (&around.own.mentions[index], around.as_target(index));
    let refers = matches!(mention.reference.phrase.role, Role::Name { .. } | Role::Pronoun);
    let options = (own.saturating_sub(REACH)..own)
        .filter(|&target| refers && !around.targets[target].mention.is_speaker())
        .map(|target| (around.targets[target].place, compare(around, index, target)));
    let sentence = &around.own.sentence;
    let follows = |word: &str| {
        (mention.words.end..).take(CLAUSE_WORDS).any(|later| sentence.word(later) == word)
    };
    let role_of_predicate =
        around.own.predicate_of(mention).map(|word| sentence.classes(word).role);
    let clause_follows = ["to", "that"].map(follows);
    Choice::new(options, |earlier| SameAsFeatures {
        mention: mention.profile,
        refers: Log(mention.reference.traits.refers),
        role_of_predicate,
        clause_follows,
        earlier,
    })
}

fn compare(around: &Surroundings<'_>, index: usize, target: usize) -> Comparison {
    let (mention, own) = (&around.own.mentions[index], around.as_target(index));
    let Target { place, mention: earlier, within } = around.targets[target];
    let (ours, theirs) = (&mention.profile, &earlier.profile);
    let same_gender = agreement(&ours.gender, &theirs.gender);
    let same_kind = agreement(&ours.kind, &theirs.kind);

    let names = mention.reference.name.as_ref().zip(earlier.reference.name.as_ref());
    let between = || around.targets[target + 1..own].iter().map(|other| &other.mention.profile);
    let same_pronoun = |other: &Mention| {
        mention.reference.pronoun.is_some() && other.reference.pronoun == mention.reference.pronoun
    };
    let alike = |other: &Mention| other.has_the_head_of(earlier);
    let count = |targets: Range<usize>, holds: &dyn Fn(&Mention) -> bool| {
        Count(around.targets[targets].iter().filter(|target| holds(target.mention)).count())
    };
    let line = &around.own.sentence.line;
    let speakers = line.turn.speaker.as_ref().zip(within.line.turn.speaker.as_ref());
    let is_near = place.sentences_back == 0 && mention.words.start - earlier.words.end <= 3;
    let mark = within.line.word(earlier.words.end);
    Comparison {
        profile: earlier.profile,
        from_mention: around.to_target(index, Sender::Mention, target),
        from_before: around.to_target(index, Sender::Before, target),
        from_after: around.to_target(index, Sender::After, target),
        from_predicate: around.to_target(index, Sender::Predicate, target),
        similarity: mention.state.dot(&earlier.state),
        same_gender,
        same_gender_log: Log(same_gender),
        same_kind,
        same_kind_log: Log(same_kind),
        same_role: agreement(&ours.role, &theirs.role),
        same_words: mention.keys == earlier.keys,
        same_head: mention.has_the_head_of(earlier),
        kinship: OneHot(names.map_or(usize::MAX, |(ours, theirs)| ours.kinship(theirs) as usize)),
        subjects_between: between().map(|other| other.role[SUBJECT]).sum::<f32>().sqrt(),
        same_gender_between: (between().map(|other| agreement(&ours.gender, &other.gender)))
            .sum::<f32>()
            .sqrt(),
        same_number: ours.form.is_plural == theirs.form.is_plural,
        same_next_words: (0..2).all(|ahead| {
            line.word(mention.words.end + ahead) == within.line.word(earlier.words.end + ahead)
        }),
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
