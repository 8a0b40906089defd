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

/// The kinds of name, from the worst label to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Common,
    Proper,
    Speaker,
}

#[derive(Debug, Clone)]
pub(crate) struct Name {
    pub key: String,
    pub label: String,
    standing: Standing,
    uses: usize,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Entity {
    pub tally: Tally,
    names: Vec<Name>,
    best_name: usize,
    /// Its number in the map, once a phrase of it is kept.
    pub node: Option<usize>,
}

impl Entity {
    pub fn name(&self) -> &Name {
        &self.names[self.best_name]
    }

    /// Counts a use of a name. That of the best standing is best, then the most used, then the oldest.
    fn use_name(&mut self, index: usize, label: &str) {
        let name = &mut self.names[index];
        name.uses += 1;
        // A word that was capitalised only to start a sentence or a heading shows its real case.
        if name.standing != Standing::Speaker
            && name.label.starts_with(char::is_uppercase)
            && label.starts_with(char::is_lowercase)
        {
            label.clone_into(&mut name.label);
        }
        let rank = |name: &Name| (name.standing, name.uses);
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
            // No name's key starts with a space, so only a link makes a subject and a speaker one.
            Role::Speaker { label } => {
                Some(self.named(&format!(" {label}"), label, Standing::Speaker, linked))
            }
            Role::Name { key, label, is_proper } => {
                let standing = if *is_proper { Standing::Proper } else { Standing::Common };
                Some(self.named(key, label, standing, linked))
            }
        }
    }

    fn named(
        &mut self,
        key: &str,
        label: &str,
        standing: Standing,
        linked: Option<usize>,
    ) -> usize {
        if let Some(&(entity, name)) = self.by_key.get(key) {
            // A short form may be that of two entities, and stays the name of the first.
            if let Some(other) = linked.filter(|&other| other != entity) {
                return other;
            }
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
            || standing != Standing::Common
            || key.rsplit(' ').next() == entity.name().key.rsplit(' ').next()
        {
            self.by_key.insert(key.to_owned(), (number, entity.names.len()));
            entity.names.push(Name {
                key: key.trim_start().to_lowercase(),
                label: label.to_owned(),
                standing,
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

    /// Adds a phrase to its entity's tally.
    pub fn count(&mut self, entity: usize, phrase: &Phrase) {
        let tally = &mut self.all[entity].tally;
        tally.mentions += 1;
        tally.total_score += phrase.score;
        tally.is_proper |= matches!(phrase.role, Role::Name { is_proper: true, .. });
        tally.is_speaker |= matches!(phrase.role, Role::Speaker { .. });
    }
}
