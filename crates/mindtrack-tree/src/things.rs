//! Which phrases speak of one thing, and what that thing is called.
//!
//! A phrase joins its thing as it arrives and never leaves it, so nodes keep their numbers.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::{Evidence, Phrase, Role};

/// What the text so far has said of one thing, over all its phrases, kept or not.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tally {
    /// The normal form of its best name.
    pub key: String,
    /// How many phrases speak of it.
    pub mentions: usize,
    /// How many of those are pronouns.
    pub pronouns: usize,
    /// How many phrases are attached to one of those.
    pub dependants: usize,
    /// The confidence, in all, that phrases which did not join it are the same thing.
    pub near_misses: f32,
    /// The confidence, in all, that its own phrases are some other thing.
    pub doubts: f32,
    /// How many sentences speak of it.
    pub sentences: usize,
    /// The first of those.
    pub first_sentence: usize,
    /// The last of those.
    pub last_sentence: usize,
    /// The sum of its phrases' scores.
    pub total_score: f32,
    /// The highest of its phrases' scores.
    pub best_score: f32,
    /// The sum of its phrases' evidence.
    pub evidence: Evidence,
    /// Whether it has a proper name.
    pub is_proper: bool,
    /// Whether it stands for people talking.
    pub is_speaker: bool,
}

impl Tally {
    /// The paper's node scores: the sum of the scores of each node's phrases.
    pub fn total_scores(tallies: &[Self]) -> Vec<f32> {
        tallies.iter().map(|tally| tally.total_score).collect()
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Name {
    pub key: String,
    pub label: String,
    is_proper: bool,
    uses: usize,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Thing {
    pub tally: Tally,
    names: Vec<Name>,
    best_name: usize,
    /// Its number in the map, once a phrase of it is kept.
    pub node: Option<usize>,
    /// The earliest of its phrases that is kept.
    pub first_kept: Option<usize>,
    /// The latest of its phrases.
    pub latest: usize,
}

impl Thing {
    pub fn name(&self) -> &Name {
        &self.names[self.best_name]
    }

    /// Counts a use of a name. A proper name is best, then the most used, then the oldest.
    fn use_name(&mut self, index: usize, label: &str) {
        let name = &mut self.names[index];
        name.uses += 1;
        // A word that was capitalised only to start a sentence or a heading shows its real case.
        if name.label.starts_with(char::is_uppercase) && label.starts_with(char::is_lowercase) {
            label.clone_into(&mut name.label);
        }
        let rank = |name: &Name| (name.is_proper, name.uses);
        if rank(&self.names[index]) > rank(self.name()) {
            self.best_name = index;
        }
    }
}

/// A thing as it was before the current turn.
#[derive(Debug, Clone)]
pub(crate) struct Was {
    pub label: String,
    pub has_node: bool,
    pub last_sentence: usize,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Things {
    pub all: Vec<Thing>,
    /// The thing, and which of its names, that each key stands for.
    by_key: FxHashMap<String, (usize, usize)>,
    /// While a turn is followed: how many things there were before it, and those that it touched.
    journal: Option<(usize, BTreeMap<usize, Was>)>,
}

impl Things {
    /// The thing that a phrase speaks of, given the thing that its `same_as` link leads to.
    pub fn identify(&mut self, role: &Role, linked: Option<usize>) -> Option<usize> {
        match role {
            Role::Empty => None,
            Role::Pronoun => linked.inspect(|&thing| self.remember(thing)),
            // No name's key starts with a space, so a speaker is never confused with a subject.
            Role::Speaker { label } => Some(self.named(&format!(" {label}"), label, false, None)),
            Role::Name { key, label, is_proper } => {
                let linked = linked.filter(|&thing| !self.all[thing].tally.is_speaker);
                Some(self.named(key, label, *is_proper, linked))
            }
        }
    }

    fn named(&mut self, key: &str, label: &str, is_proper: bool, linked: Option<usize>) -> usize {
        if let Some(&(thing, name)) = self.by_key.get(key) {
            self.remember(thing);
            self.all[thing].use_name(name, label);
            return thing;
        }
        let number = linked.unwrap_or(self.all.len());
        match linked {
            Some(thing) => self.remember(thing),
            None => self.all.push(Thing::default()),
        }
        let thing = &mut self.all[number];
        // "The company" means this one here and another elsewhere, so it does not become a name.
        if linked.is_none()
            || is_proper
            || key.rsplit(' ').next() == thing.name().key.rsplit(' ').next()
        {
            self.by_key.insert(key.to_owned(), (number, thing.names.len()));
            thing.names.push(Name {
                key: key.trim_start().to_lowercase(),
                label: label.to_owned(),
                is_proper,
                uses: 0,
            });
            thing.use_name(thing.names.len() - 1, label);
        }
        number
    }

    pub fn start_journal(&mut self) {
        self.journal = Some((self.all.len(), BTreeMap::new()));
    }

    /// The older things that were touched since the journal was started, as they were then.
    pub fn take_journal(&mut self) -> BTreeMap<usize, Was> {
        self.journal.take().unwrap_or_default().1
    }

    fn remember(&mut self, number: usize) {
        if let Some((_, journal)) = self.journal.as_mut().filter(|(older, _)| number < *older) {
            let thing = &self.all[number];
            journal.entry(number).or_insert_with(|| Was {
                label: thing.name().label.clone(),
                has_node: thing.node.is_some(),
                last_sentence: thing.tally.last_sentence,
            });
        }
    }

    /// Adds the phrase with this index to its thing's tally.
    pub fn count(&mut self, thing: usize, index: usize, phrase: &Phrase, sentence: usize) {
        let Thing { tally, latest, .. } = &mut self.all[thing];
        if tally.mentions == 0 {
            tally.first_sentence = sentence;
        }
        tally.sentences += usize::from(tally.mentions == 0 || tally.last_sentence != sentence);
        tally.last_sentence = sentence;
        tally.mentions += 1;
        tally.pronouns += usize::from(phrase.role == Role::Pronoun);
        tally.total_score += phrase.score;
        tally.best_score = tally.best_score.max(phrase.score);
        tally.evidence.iter_mut().zip(phrase.evidence).for_each(|(sum, more)| *sum += more);
        tally.is_proper |= matches!(phrase.role, Role::Name { is_proper: true, .. });
        tally.is_speaker |= matches!(phrase.role, Role::Speaker { .. });
        *latest = index;
    }
}
