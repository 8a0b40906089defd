//! Which entity each mention is of.
//!
//! [`links`](crate::links) rates the latest mentions as antecedents, for many sentences at once. A
//! [`Resolver`] then takes the mentions in order, and weighs each against whole entities, with all
//! their names so far. Only a new mention joins, so entities never merge or split.

mod entity;
mod joins;
mod name;
mod speakers;

use std::sync::Arc;

pub(crate) use joins::Traits;
pub use joins::{JoinFeatures, Target};
use mindtrack_tree::{Link, Phrase, Role};
pub(crate) use name::{Kinship, Name};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use self::entity::Entity;
use crate::lexicon::{Determiner, Pronoun};
use crate::links::Choice;
use crate::words::is_person;
use crate::{Scorer, Weights};

/// Which entity a mention joins.
pub const JOINS: Scorer<JoinFeatures> = Scorer::new("join", 32);

/// A wrong join deletes one entity and gives its facts to another, so a name must be more likely
/// than not to be of it. A wrong pronoun deletes nothing.
const LEAST_CHANCE_OF_NAME: f32 = 0.5;
const LEAST_CHANCE_OF_PRONOUN: f32 = 0.2;
/// A part of a person's name, with nothing against it, is seldom that of another.
const LEAST_CHANCE_OF_SURNAME: f32 = 0.1;
/// How many entities are remembered under one word.
const NAMESAKES: usize = 16;

/// A mention whose entity is yet to be decided.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Reference {
    /// The mention, without its `same_as`.
    pub phrase: Phrase,
    /// The earlier mentions that may be of its entity.
    pub(crate) antecedents: Vec<Link>,
    pub(crate) pronoun: Option<Pronoun>,
    pub(crate) determiner: Determiner,
    pub(crate) name: Option<Name>,
    pub(crate) traits: Traits,
}

impl Reference {
    /// Whether it is a pronoun other than "I", "we" and "you".
    pub fn is_pronoun(&self) -> bool {
        self.phrase.role == Role::Pronoun
    }

    /// The entity that the network joins it to, with the chance of that; none if it is in doubt.
    pub fn join(
        &self,
        choice: &Choice<Target, JoinFeatures>,
        weights: &Weights,
    ) -> Option<(Target, f32)> {
        let (target, chance) = choice.best(&JOINS, weights, 0.0)?;
        let least = match (target.kinship, target.is_proper) {
            _ if self.is_pronoun() => LEAST_CHANCE_OF_PRONOUN,
            (Some(Kinship::Same | Kinship::Shorter), true) if self.names_a_person() => {
                LEAST_CHANCE_OF_SURNAME
            }
            // GPT-2 sees "the dog" as it sees "the puppy" and "the cat", so half of such joins are wrong.
            (Some(Kinship::Unrelated), false) if !self.is_proper() => return None,
            _ => LEAST_CHANCE_OF_NAME,
        };
        (chance >= least).then_some((target, chance))
    }

    fn is_proper(&self) -> bool {
        self.name.as_ref().is_some_and(|name| name.is_proper)
    }

    fn names_a_person(&self) -> bool {
        self.is_proper() && is_person(&self.traits.kind)
    }

    fn key(&self) -> Option<&str> {
        match &self.phrase.role {
            Role::Name { key, .. } => Some(key),
            _ => None,
        }
    }
}

/// Where a mention is in the whole text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// Its sentence.
    pub sentence: usize,
    /// Which of that sentence's mentions it is.
    pub index: usize,
}

#[derive(Debug, Clone, Copy)]
struct Resolved {
    entity: usize,
    is_pronoun: bool,
    /// The mention itself, or for a pronoun the name that it stands for.
    anchor: Place,
}

/// The entity that a wording stands for unless the network chooses another.
#[derive(Debug, Clone, Copy)]
struct Wording {
    entity: usize,
    /// Whether it is the proper name under which the entity came up, which no other is given.
    is_fixed: bool,
}

/// The entities of one text so far. A mention costs the same however many there are.
#[derive(Debug, Clone)]
pub struct Resolver {
    weights: Arc<Weights>,
    entities: Vec<Entity>,
    sentences: Vec<Vec<Option<Resolved>>>,
    by_key: FxHashMap<String, Wording>,
    /// The latest entities with each word or acronym in a name.
    by_word: FxHashMap<String, Vec<usize>>,
    speakers: FxHashMap<String, usize>,
    /// The key of each label that may be a name or a plural.
    keys: FxHashMap<String, String>,
}

impl Resolver {
    /// A resolver that has seen nothing.
    pub fn new(weights: Arc<Weights>) -> Self {
        let (entities, sentences, by_key, by_word, speakers, keys) = Default::default();
        Self { weights, entities, sentences, by_key, by_word, speakers, keys }
    }

    /// The next sentence's mentions, each linked to an earlier one of its entity if there is one.
    pub fn resolve(&mut self, speaker: Option<&str>, references: Vec<Reference>) -> Vec<Phrase> {
        let weights = Arc::clone(&self.weights);
        self.resolve_with(speaker, references, |reference, choice| {
            reference.join(&choice, &weights)
        })
    }

    /// The same, with `decide` in place of the network. It returns an option and its chance.
    pub fn resolve_with(
        &mut self,
        speaker: Option<&str>,
        references: Vec<Reference>,
        mut decide: impl FnMut(&Reference, Choice<Target, JoinFeatures>) -> Option<(Target, f32)>,
    ) -> Vec<Phrase> {
        self.sentences.push(Vec::with_capacity(references.len()));
        let speaker = speaker.map(|label| self.speaker(label));
        let resolve = |(index, mut reference): (usize, Reference)| {
            let place = Place { sentence: self.sentences.len() - 1, index };
            self.keep_key(&mut reference.phrase.role);
            let chosen = decide(&reference, self.choice(&reference));
            let is_the_speaker = reference.pronoun == Some(Pronoun::I);
            let entity = match chosen {
                Some((target, _)) => Some(target.entity),
                None if is_the_speaker => speaker,
                None => self.unchosen(&reference),
            };
            let anchor = entity.and_then(|entity| self.entities[entity].anchor);
            let antecedent = chosen.map(|(target, _)| target.antecedent).or(anchor);
            reference.phrase.same_as = antecedent.map(|earlier| Link {
                sentences_back: self.sentences_since(earlier),
                phrase: earlier.index,
                confidence: chosen.map_or(0.0, |(_, chance)| chance),
            });
            reference.phrase.is_fresh =
                chosen.is_none() && !is_the_speaker && !reference.is_proper();

            let resolved = entity.map(|entity| {
                self.enter(entity, &reference, place);
                let stands_for = antecedent.filter(|_| reference.pronoun.is_some());
                Resolved {
                    entity,
                    is_pronoun: stands_for.is_some(),
                    anchor: stands_for.unwrap_or(place),
                }
            });
            self.sentences[place.sentence].push(resolved);
            reference.phrase
        };
        references.into_iter().enumerate().map(resolve).collect()
    }

    /// The classifier may take "Evans" for a plural in one sentence of many, so its first word stands.
    fn keep_key(&mut self, role: &mut Role) {
        if let Role::Name { key, label, .. } = role
            && label.ends_with('s')
            && label.starts_with(char::is_uppercase)
        {
            key.clone_from(self.keys.entry(label.clone()).or_insert_with(|| key.clone()));
        }
    }

    /// The entity of a mention for which the network chose none. "That" and an empty noun have one
    /// without a name, since a pronoun may yet point at them.
    fn unchosen(&mut self, reference: &Reference) -> Option<usize> {
        if reference.pronoun.is_some_and(|pronoun| pronoun != Pronoun::This) {
            return None;
        }
        let known = reference.key().and_then(|key| self.by_key.get(key)).map(|own| own.entity);
        let name = reference.name.as_ref().filter(|_| reference.names_a_person());
        Some(known.or_else(|| self.speaker_called(name?)).unwrap_or_else(|| self.found()))
    }

    fn found(&mut self) -> usize {
        self.entities.push(Entity::default());
        self.entities.len() - 1
    }

    fn enter(&mut self, entity: usize, reference: &Reference, place: Place) {
        let own = &mut self.entities[entity];
        let is_first = own.anchor.is_none();
        own.add_mention(reference, place);
        let Some((key, name)) = reference.key().zip(reference.name.as_ref()) else { return };
        if let Some(known) = self.by_key.get(key) {
            if known.entity != entity {
                self.add_name(entity, name);
            }
            return;
        }
        // "The company" means this one here and another elsewhere, so it is decided each time.
        let has_known_head = own.heads.iter().any(|head| head == name.head());
        if is_first || name.is_proper || has_known_head {
            own.heads.extend((!has_known_head).then(|| name.head().to_owned()));
            self.by_key
                .insert(key.to_owned(), Wording { entity, is_fixed: is_first && name.is_proper });
        }
        self.add_name(entity, name);
    }

    fn add_name(&mut self, entity: usize, name: &Name) {
        self.entities[entity].add_name(name);
        let words = name.words().iter().filter(|word| name.is_proper || *word == name.head());
        for word in words.cloned().chain(name.acronym()) {
            let latest = self.by_word.entry(word).or_default();
            latest.retain(|&other| other != entity);
            latest.insert(0, entity);
            latest.truncate(NAMESAKES);
        }
    }

    fn sentences_since(&self, place: Place) -> usize {
        self.sentences.len().saturating_sub(place.sentence + 1)
    }

    fn place_of(&self, link: Link) -> Option<Place> {
        let sentence = self.sentences.len().checked_sub(link.sentences_back + 1)?;
        Some(Place { sentence, index: link.phrase })
    }

    fn resolved(&self, place: Place) -> Option<Resolved> {
        *self.sentences[place.sentence].get(place.index)?
    }
}
