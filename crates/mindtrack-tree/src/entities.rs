//! Which phrases speak of one entity, and what that entity is called.
//!
//! A phrase joins its entity as it arrives and never leaves it, so nodes keep their numbers.

use rustc_hash::FxHashMap;

use crate::{Phrase, Role};

/// What the text so far has said of one entity, over all its phrases, kept or not.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tally {
    /// How many phrases speak of it.
    pub mentions: usize,
    /// The sum of their scores.
    pub total_score: f32,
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
pub(crate) struct Entity {
    pub tally: Tally,
    names: Vec<Name>,
    best_name: usize,
    /// Its number in the map, once a phrase of it is kept.
    pub node: Option<usize>,
    /// The latest of its phrases.
    pub latest: usize,
}

impl Entity {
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

#[derive(Debug, Clone, Default)]
pub(crate) struct Entities {
    pub all: Vec<Entity>,
    /// The entity, and which of its names, that each key stands for.
    by_key: FxHashMap<String, (usize, usize)>,
    /// Each change of a label since this was last emptied: the entity, and its label before.
    pub relabelled: Vec<(usize, String)>,
}

impl Entities {
    /// The entity that a phrase speaks of, given the entity that its `same_as` link leads to.
    pub fn identify(&mut self, role: &Role, linked: Option<usize>) -> Option<usize> {
        match role {
            Role::Empty => None,
            Role::Pronoun => linked,
            // No name's key starts with a space, so a speaker is never confused with a subject.
            Role::Speaker { label } => Some(self.named(&format!(" {label}"), label, false, None)),
            Role::Name { key, label, is_proper } => {
                let linked = linked.filter(|&entity| !self.all[entity].tally.is_speaker);
                Some(self.named(key, label, *is_proper, linked))
            }
        }
    }

    fn named(&mut self, key: &str, label: &str, is_proper: bool, linked: Option<usize>) -> usize {
        if let Some(&(entity, name)) = self.by_key.get(key) {
            self.use_name(entity, name, label);
            return entity;
        }
        let number = linked.unwrap_or(self.all.len());
        if linked.is_none() {
            self.all.push(Entity::default());
        }
        let entity = &mut self.all[number];
        // "The company" means this one here and another elsewhere, so it does not become a name.
        if linked.is_none()
            || is_proper
            || key.rsplit(' ').next() == entity.name().key.rsplit(' ').next()
        {
            self.by_key.insert(key.to_owned(), (number, entity.names.len()));
            entity.names.push(Name {
                key: key.trim_start().to_lowercase(),
                label: label.to_owned(),
                is_proper,
                uses: 0,
            });
            self.use_name(number, self.all[number].names.len() - 1, label);
        }
        number
    }

    fn use_name(&mut self, number: usize, name: usize, label: &str) {
        let entity = &mut self.all[number];
        let before = entity.name().label.clone();
        entity.use_name(name, label);
        if entity.name().label != before {
            self.relabelled.push((number, before));
        }
    }

    /// Adds the phrase with this index to its entity's tally.
    pub fn count(&mut self, entity: usize, index: usize, phrase: &Phrase) {
        let Entity { tally, latest, .. } = &mut self.all[entity];
        tally.mentions += 1;
        tally.total_score += phrase.score;
        tally.is_proper |= matches!(phrase.role, Role::Name { is_proper: true, .. });
        tally.is_speaker |= matches!(phrase.role, Role::Speaker { .. });
        *latest = index;
    }
}
