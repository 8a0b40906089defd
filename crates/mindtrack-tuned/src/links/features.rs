//! The features of a mention's three decisions.

use std::ops::Range;

use mindtrack_core::attention::ModelError;
use mindtrack_core::{Candidate, Span, Tag};
use mindtrack_driver::{Placed, Scene};
use mindtrack_tree::Role;
use ndarray::Array3;

use super::mention::{Mention, PROFILE};
use super::naming::{abbreviates, floor};
use super::{Choice, Earlier, Notes, Undecided};
use crate::net::{Row, Rows, rough_log};
use crate::preset::HEADS;
use crate::words::{Question, ROLES};

/// How many earlier mentions are considered.
const CANDIDATES: usize = 32;
/// How many earlier relation phrases are considered.
const RELATIONS: usize = 5;

/// The width of a row of [`Undecided::same_as`].
pub const SAME_AS_FEATURES: usize = 2 * PROFILE + 3 * HEADS + 25;
/// The width of a row of [`Undecided::source`].
pub const SOURCE_FEATURES: usize = 2 * PROFILE + 4 * HEADS + 3 * ROLES.len() + 23;
/// The width of a row of [`Undecided::relation`].
pub const RELATION_FEATURES: usize = HEADS + 3 * ROLES.len() + 16;

/// Where attention is read from, for a mention.
#[derive(Clone, Copy)]
enum Sender {
    Phrase,
    /// The token before it, which is busy predicting it.
    Before,
    After,
    /// The nearest verb before it, which looks for its subject.
    Verb,
}

const SENDERS: usize = 4;

/// An earlier mention, and where it is.
#[derive(Clone, Copy)]
struct Target<'a> {
    earlier: Earlier,
    placed: &'a Placed<Notes>,
    mention: &'a Mention,
}

/// One sentence's mentions, what they may link to, and the attention between them.
struct Field<'a> {
    own: &'a Placed<Notes>,
    /// The last few mentions before the sentence, then its own.
    targets: Vec<Target<'a>>,
    /// `[mention × sender, target or relation, head]`
    attention: Array3<f32>,
}

pub(super) fn undecided(scene: &Scene<'_, Notes>) -> Result<Vec<Undecided>, ModelError> {
    let own = scene.current();
    let Notes { mentions, relations, .. } = &own.notes;
    if mentions.is_empty() {
        return Ok(Vec::new());
    }
    let all = scene.sentences().flat_map(|(sentences_back, placed)| {
        placed.notes.mentions.iter().enumerate().map(move |(index, mention)| Target {
            earlier: Earlier {
                sentences_back,
                mention: index,
                floor: 0.0,
                span: mention.phrase.span,
            },
            placed,
            mention,
        })
    });
    let can_be_linked = |target: &Target<'_>| {
        target.earlier.sentences_back == 0
            || !target.mention.pronoun.is_some_and(super::Pronoun::is_speaker)
    };
    let mut targets: Vec<_> =
        all.rev().filter(can_be_linked).take(CANDIDATES + mentions.len()).collect();
    targets.reverse();

    let extent = own.extent();
    let senders = |mention: &Mention| {
        let phrase = own.positions(mention.words.clone());
        let (before, after) =
            (phrase.start.saturating_sub(1).max(extent.start), phrase.end.min(extent.end - 1));
        let verb = nearest_verb(&own.notes, mention)
            .map_or(before, |verb| own.positions(verb..verb + 1).end - 1);
        [phrase, before..before + 1, after..after + 1, verb..verb + 1]
    };
    let from: Vec<_> = mentions.iter().flat_map(senders).collect();
    let to_mentions =
        targets.iter().map(|target| target.placed.positions(target.mention.words.clone()));
    let to: Vec<_> = to_mentions
        .chain(relations.iter().map(|relation| own.positions(relation.words.clone())))
        .collect();
    let attention = scene.pool(&from, &to)?;
    if attention.dim() != (from.len(), to.len(), HEADS) || !attention.is_standard_layout() {
        return Err("the model's pooled attention has the wrong shape".into());
    }

    let field = Field { own, targets, attention };
    let undecided = |(index, mention): (usize, &Mention)| Undecided {
        phrase: mention.phrase.clone(),
        pronoun: mention.pronoun,
        same_as: field.same_as(index, mention),
        source: field.source(index, mention),
        relation: field.relation(index, mention),
    };
    Ok(mentions.iter().enumerate().map(undecided).collect())
}

fn nearest_verb(notes: &Notes, mention: &Mention) -> Option<usize> {
    let words = notes.relations.iter().flat_map(|relation| relation.words.clone());
    words.rev().find(|&word| {
        word < mention.words.start && matches!(notes.parse.tag(word), Tag::Verb | Tag::Auxiliary)
    })
}

/// A row for each option, and a last one for none. `shared` writes what all rows begin with.
fn choice<O: Copy, T>(
    options: Vec<O>,
    width: usize,
    shared: &[f32],
    write: impl Fn(&mut Row<'_>, O),
    name: impl Fn(O) -> T,
) -> Choice<T> {
    let mut features = Rows::with_capacity(options.len() + 1, width);
    for &option in &options {
        features.add(|row| write(row.flags([false]).slice(shared), option));
    }
    features.add(|row| {
        row.flags([true]).slice(shared);
    });
    Choice { options: options.into_iter().map(name).collect(), features }
}

impl Field<'_> {
    /// Where the sentence's mention with this index is among the targets.
    fn place(&self, index: usize) -> usize {
        self.targets.len() - self.own.notes.mentions.len() + index
    }

    fn attention(&self, row: &mut Row<'_>, index: usize, senders: &[Sender], target: usize) {
        let (all, targets) =
            (self.attention.as_slice().unwrap_or_default(), self.attention.dim().1);
        for &sender in senders {
            row.logs(
                &all[((index * SENDERS + sender as usize) * targets + target) * HEADS..][..HEADS],
            );
        }
    }

    fn same_as(&self, index: usize, mention: &Mention) -> Choice<Earlier> {
        let place = self.place(index);
        let refers = matches!(mention.phrase.role, Role::Name { .. } | Role::Pronoun);
        let can_be_meant = |&target: &usize| {
            refers && !self.targets[target].mention.pronoun.is_some_and(super::Pronoun::is_speaker)
        };
        let options: Vec<usize> =
            (place.saturating_sub(CANDIDATES)..place).filter(can_be_meant).collect();
        let write = |row: &mut Row<'_>, at: usize| {
            let Target { earlier, placed, mention: other } = self.targets[at];
            row.slice(&other.profile);
            self.attention(row, index, &[Sender::Phrase, Sender::Before, Sender::After], at);

            let agreement = |question| {
                let theirs = placed.notes.parse.words.answers(other.head(), question);
                let ours = self.own.notes.parse.words.answers(mention.head(), question);
                ours.iter().zip(theirs).map(|(ours, theirs)| ours * theirs).sum::<f32>()
            };
            let agreements = [Question::Gender, Question::Kind, Question::Role].map(agreement);
            row.numbers(agreements).logs(&agreements[..2]);

            let shared = mention.keys.iter().filter(|key| other.keys.contains(key)).count();
            let same_pronoun =
                |other: &Mention| mention.pronoun.is_some() && other.pronoun == mention.pronoun;
            row.flags([
                mention.keys == other.keys,
                mention.keys.last() == other.keys.last(),
                shared == mention.keys.len(),
                shared == other.keys.len(),
                shared > 0,
                abbreviates(mention, other) || abbreviates(other, mention),
                same_pronoun(other),
                placed.line.turn.speaker == self.own.line.turn.speaker,
                placed.line.sentence.turn == self.own.line.sentence.turn,
                earlier.mention == 0,
            ]);
            let count = |range: Range<usize>, holds: &dyn Fn(&Mention) -> bool| {
                self.targets[range].iter().filter(|target| holds(target.mention)).count()
            };
            let is_like_other = |third: &Mention| third.keys.last() == other.keys.last();
            row.counts([
                place - at,
                earlier.sentences_back,
                count(place.saturating_sub(CANDIDATES)..at, &is_like_other),
                count(at + 1..place, &is_like_other),
                count(at + 1..place, &same_pronoun),
            ]);
            let gap = (earlier.sentences_back == 0).then_some(other.words.end..mention.words.start);
            let after_other = placed.line.word(other.words.end);
            let is_near = gap.as_ref().is_some_and(|gap| gap.len() <= 2);
            row.flags([
                gap.is_some(),
                earlier.sentences_back == 1,
                is_near && after_other == ",",
                is_near && after_other == "(",
            ]);
        };
        let name = |at: usize| {
            let target = self.targets[at];
            Earlier { floor: floor(mention, target.mention), ..target.earlier }
        };
        choice(options, SAME_AS_FEATURES, &mention.profile, write, name)
    }

    fn source(&self, index: usize, mention: &Mention) -> Choice<Earlier> {
        let (place, notes) = (self.place(index), &self.own.notes);
        let roles = |word: Option<usize>| {
            notes.parse.words.answers(word.unwrap_or(usize::MAX), Question::Role)
        };
        let verb = nearest_verb(notes, mention);
        let relation =
            notes.relations.iter().rfind(|relation| relation.words.end <= mention.words.start);
        let mut shared = Rows::with_capacity(1, PROFILE + ROLES.len() + 5);
        shared.add(|row| {
            row.slice(&mention.profile).slice(roles(verb)).flags([verb.is_some()]);
            if let Some(relation) = relation {
                self.describe_relation(row, relation, mention);
            }
        });

        let write = |row: &mut Row<'_>, at: usize| {
            let other = self.targets[at].mention;
            row.slice(&other.profile).slice(roles(Some(other.words.end)));
            self.attention(
                row,
                index,
                &[Sender::Phrase, Sender::Before, Sender::After, Sender::Verb],
                at,
            );
            self.describe_gap(row, other.words.end..mention.words.start);
            row.one_hot(place - at - 1, 3).counts([place - at, index - (place - at)]);
            row.flags([
                verb.is_some_and(|verb| verb > other.head()),
                relation.is_some_and(|relation| relation.words.start == other.words.end),
                relation.is_some_and(|relation| relation.words.start > other.head()),
                mention.keys.last() == other.keys.last(),
                other.phrase.role == Role::Empty,
            ]);
        };
        let options = (place - index.min(CANDIDATES)..place).collect();
        choice(
            options,
            SOURCE_FEATURES,
            shared.view().as_slice().unwrap_or_default(),
            write,
            |at| self.targets[at].earlier,
        )
    }

    fn relation(&self, index: usize, mention: &Mention) -> Choice<Span> {
        let notes = &self.own.notes;
        let before =
            notes.relations.partition_point(|relation| relation.words.end <= mention.words.start);
        let write = |row: &mut Row<'_>, at: usize| {
            let relation = &notes.relations[at];
            self.attention(row, index, &[Sender::Phrase], self.targets.len() + at);
            row.slice(notes.parse.words.answers(relation.words.end - 1, Question::Role));
            self.describe_relation(row, relation, mention);
            self.describe_gap(row, relation.words.end..mention.words.start);
            row.one_hot(before - at - 1, 3).counts([before - at]);
        };
        let options = (before.saturating_sub(RELATIONS)..before).collect();
        let own_roles = notes.parse.words.answers(mention.head(), Question::Role);
        choice(options, RELATION_FEATURES, own_roles, write, |at| notes.relations[at].span)
    }

    /// Four numbers.
    fn describe_relation(&self, row: &mut Row<'_>, relation: &Candidate, mention: &Mention) {
        let is_preposition = |word: usize| self.own.notes.parse.tag(word) == Tag::Preposition;
        let last = relation.words.end - 1;
        row.flags([
            is_preposition(relation.words.start),
            is_preposition(last),
            self.own.line.word(last).eq_ignore_ascii_case("of"),
        ]);
        row.counts([mention.words.start - relation.words.end]);
    }

    /// What stands between two phrases: a number for each role, and seven more.
    fn describe_gap(&self, row: &mut Row<'_>, gap: Range<usize>) {
        let parse = &self.own.notes.parse;
        let mut roles = [1.0; ROLES.len()];
        for word in gap.clone() {
            roles
                .iter_mut()
                .zip(parse.words.answers(word, Question::Role))
                .for_each(|(sum, chance)| *sum += chance);
        }
        let count = |marks: &[&str]| {
            gap.clone().filter(|&word| marks.contains(&self.own.line.word(word))).count()
        };
        row.numbers(roles.map(rough_log)).counts([
            gap.len(),
            gap.clone().filter(|&word| parse.tag(word) == Tag::Verb).count(),
            count(&[","]),
            count(&[";", ":", "—", "–", "-", "--"]),
            count(&["\"", "“", "”"]),
        ]);
        let (opened, closed) = (count(&["(", "["]), count(&[")", "]"]));
        row.flags([opened > closed, closed > opened]);
    }
}
