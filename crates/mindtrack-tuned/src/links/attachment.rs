//! Which earlier mention of its sentence a mention is attached to, and by which words.

use std::ops::Range;

use mindtrack_core::{Candidate, Span, Tag};
use mindtrack_net::{Count, OneHot, features, rough_log};
use mindtrack_tree::Role;

use super::mention::{Mention, Profile};
use super::surroundings::{Attention, REACH, Sender, Surroundings};
use super::{Choice, Earlier};
use crate::Sentence;
use crate::words::ROLES;

/// How many earlier relation phrases are considered.
const RELATION_REACH: usize = 5;

type Roles = [f32; ROLES.len()];

features! {
    /// A mention, and one that may be its source.
    pub struct SourceFeatures {
        mention: Profile,
        role_of_nearest_verb: Option<Roles>,
        nearest_relation: Option<RelationShape>,
        source: Option<Source>,
    }

    struct Source {
        profile: Profile,
        role_of_next_word: Roles,
        from_mention: Attention,
        from_before: Attention,
        from_after: Attention,
        from_verb: Attention,
        gap: Gap,
        mentions_before: Count,
        nearest_verb_is_between: bool,
        nearest_relation_is_between: bool,
        nearest_relation_follows_it: bool,
        same_head: bool,
        names_nothing: bool,
    }

    /// A mention, and words that may attach it.
    pub struct RelationFeatures {
        role_of_mention: Roles,
        relation: Option<Relation>,
    }

    struct Relation {
        from_mention: Attention,
        role_of_last_word: Roles,
        shape: RelationShape,
        gap: Gap,
    }

    struct RelationShape {
        starts_with_preposition: bool,
        ends_with_preposition: bool,
        ends_with_of: bool,
        words_to_mention: Count,
    }

    /// What stands between an option and the mention.
    struct Gap {
        /// The logarithm of how many words have each role.
        roles: Roles,
        nearer_options: Count,
        nearest_three: OneHot<3>,
        words: Count,
        verbs: Count,
        commas: Count,
        stronger_marks: Count,
        quotes: Count,
        opens_a_bracket: bool,
        closes_a_bracket: bool,
    }
}

/// The choice of a source for the sentence's mention with this index.
pub(super) fn source_choice(
    around: &Surroundings<'_>,
    index: usize,
) -> Choice<Earlier, SourceFeatures> {
    let (notes, sentence) = (around.own, &around.own.sentence);
    let mention = &notes.mentions[index];
    let verb = notes.verb_before(mention);
    let relation =
        notes.relations.iter().rfind(|relation| relation.words.end <= mention.words.start);
    let relation_start = relation.map(|relation| relation.words.start);

    let options = (index.saturating_sub(REACH)..index).map(|earlier| {
        let (source, target) = (&notes.mentions[earlier], around.as_target(earlier));
        let features = Source {
            profile: source.profile,
            role_of_next_word: sentence.classes(source.words.end).role,
            from_mention: around.to_target(index, Sender::Mention, target),
            from_before: around.to_target(index, Sender::Before, target),
            from_after: around.to_target(index, Sender::After, target),
            from_verb: around.to_target(index, Sender::Verb, target),
            gap: Gap::new(sentence, source.words.end..mention.words.start, index - earlier - 1),
            mentions_before: Count(earlier),
            nearest_verb_is_between: verb > Some(source.head()),
            nearest_relation_is_between: relation_start > Some(source.head()),
            nearest_relation_follows_it: relation_start == Some(source.words.end),
            same_head: mention.has_the_head_of(source),
            names_nothing: source.reference.phrase.role == Role::Empty,
        };
        (around.targets[target].place, features)
    });
    let role_of_nearest_verb = verb.map(|verb| sentence.classes(verb).role);
    let nearest_relation = relation.map(|relation| RelationShape::new(sentence, relation, mention));
    Choice::new(options, |source| SourceFeatures {
        mention: mention.profile,
        role_of_nearest_verb,
        nearest_relation,
        source,
    })
}

/// The choice of a relation for the sentence's mention with this index.
pub(super) fn relation_choice(
    around: &Surroundings<'_>,
    index: usize,
) -> Choice<Span, RelationFeatures> {
    let (notes, sentence) = (around.own, &around.own.sentence);
    let mention = &notes.mentions[index];
    let before =
        notes.relations.partition_point(|relation| relation.words.end <= mention.words.start);
    let options = (before.saturating_sub(RELATION_REACH)..before).map(|earlier| {
        let relation = &notes.relations[earlier];
        let features = Relation {
            from_mention: around.to_relation(index, earlier),
            role_of_last_word: sentence.classes(relation.words.end - 1).role,
            shape: RelationShape::new(sentence, relation, mention),
            gap: Gap::new(sentence, relation.words.end..mention.words.start, before - earlier - 1),
        };
        (relation.span, features)
    });
    Choice::new(options, |relation| RelationFeatures {
        role_of_mention: mention.profile.role,
        relation,
    })
}

impl RelationShape {
    fn new(sentence: &Sentence, relation: &Candidate, mention: &Mention) -> Self {
        let (first, last) = (relation.words.start, relation.words.end - 1);
        Self {
            starts_with_preposition: sentence.tag(first) == Tag::Preposition,
            ends_with_preposition: sentence.tag(last) == Tag::Preposition,
            ends_with_of: sentence.word(last).eq_ignore_ascii_case("of"),
            words_to_mention: Count(mention.words.start - relation.words.end),
        }
    }
}

impl Gap {
    fn new(sentence: &Sentence, words: Range<usize>, nearer_options: usize) -> Self {
        let mut roles = [1.0; ROLES.len()];
        for word in words.clone() {
            roles
                .iter_mut()
                .zip(sentence.classes(word).role)
                .for_each(|(sum, chance)| *sum += chance);
        }
        let count = |marks: &[&str]| {
            words.clone().filter(|&word| marks.contains(&sentence.word(word))).count()
        };
        let (opened, closed) = (count(&["(", "["]), count(&[")", "]"]));
        Self {
            roles: roles.map(rough_log),
            nearer_options: Count(nearer_options),
            nearest_three: OneHot(nearer_options),
            words: Count(words.len()),
            verbs: Count(words.clone().filter(|&word| sentence.tag(word) == Tag::Verb).count()),
            commas: Count(count(&[","])),
            stronger_marks: Count(count(&[";", ":", "—", "–", "-", "--"])),
            quotes: Count(count(&["\"", "“", "”"])),
            opens_a_bracket: opened > closed,
            closes_a_bracket: closed > opened,
        }
    }
}
