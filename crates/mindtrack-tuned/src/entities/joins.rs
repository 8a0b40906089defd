//! Which entity a mention joins: a softmax over the entities that it may be of, and "a new one".

use mindtrack_net::{Count, Log, OneHot, features};
use serde::{Deserialize, Serialize};

use super::entity::Entity;
use super::name::{Kinship, Name};
use super::{Place, Reference, Resolver};
use crate::lexicon::{Determiner, Pronoun};
use crate::links::{Choice, Form};
use crate::words::{GENDERS, KINDS, agreement};

/// An entity is an option if the antecedents give it this chance, or if its name is related.
const LEAST_CHANCE: f32 = 0.01;
/// The training texts are short, so all that is further back than this is equally far.
const FARTHEST_SENTENCES: usize = 30;
/// Nor do they name one entity more often than this.
const MOST_MENTIONS: usize = 20;

features! {
    /// A mention as the classifier sees it.
    #[derive(Serialize, Deserialize)]
    pub(crate) struct Traits {
        pub form: Form,
        pub gender: [f32; GENDERS],
        pub kind: [f32; KINDS.len()],
        pub is_subject: f32,
        pub given: f32,
        pub refers: f32,
    }

    /// A mention, and an entity that it may be of.
    pub struct JoinFeatures {
        traits: Traits,
        pronoun: OneHot<{ Pronoun::THIRD_PERSON }>,
        determiner: OneHot<{ Determiner::COUNT }>,
        is_proper: bool,
        words: Count,
        has_known_words: bool,
        /// The chances of the antecedents that are of no option, and of there being none.
        elsewhere: Chance,
        no_antecedent: Chance,
        best_option: Chance,
        related_options: Count,
        entity: Option<Match>,
    }

    struct Match {
        /// The chances of all its mentions as antecedents, and of those that are no pronoun.
        chance: Chance,
        chance_of_names: Chance,
        against_best: Log,
        gender: [f32; GENDERS],
        same_gender: Chance,
        same_kind: Chance,
        same_pronouns: Count,
        other_pronouns: Count,
        named: Count,
        subjects: f32,
        was_subject: f32,
        first_given: f32,
        sentences_back: Count,
        sentences_to_name: Count,
        nearest_two: OneHot<2>,
        nearer_options: Count,
        form: Form,
        same_number: bool,
        is_person: bool,
        is_proper: bool,
        has_no_name: bool,
        has_our_words: bool,
        name: Option<NameMatch>,
    }

    struct NameMatch {
        kinship: OneHot<{ Kinship::Conflict as usize }>,
        same_head: bool,
        same_first_word: bool,
        are_both_proper: bool,
        has_a_title: bool,
        words_apart: Count,
        differ_by_a_number: bool,
    }

    struct Chance {
        plain: f32,
        log: Log,
    }
}

impl From<f32> for Chance {
    fn from(chance: f32) -> Self {
        Self { plain: chance.max(0.0), log: Log(chance.max(0.0)) }
    }
}

/// An entity that a mention may join.
#[derive(Debug, Clone, Copy)]
pub struct Target {
    pub(super) entity: usize,
    /// The mention that the link would lead to: the likeliest of its names.
    pub antecedent: Place,
    /// How the mention's words stand to the closest of its names.
    pub(super) kinship: Option<Kinship>,
    /// Whether it has a proper name.
    pub(super) is_proper: bool,
    /// Whether the mention's words stand for it by default.
    has_our_words: bool,
    chance: f32,
    chance_of_names: f32,
    best_chance: f32,
}

impl Target {
    fn is_related(&self) -> bool {
        self.kinship.is_some_and(|kinship| kinship < Kinship::Unrelated)
    }
}

impl Resolver {
    /// The entities that the sentence's next mention may join. None conflicts with its name.
    pub fn choice(&self, reference: &Reference) -> Choice<Target, JoinFeatures> {
        let known = reference.key().and_then(|key| self.by_key.get(key));
        let mut targets = self.targets(reference, known.map(|own| own.entity));
        targets.retain(|target| match &reference.name {
            _ if target.has_our_words => true,
            _ if known.is_some_and(|own| own.is_fixed) => false,
            // A speaker called "John" is not the "John Lennon" of whom he speaks.
            Some(name) if self.entities[target.entity].is_speaker => {
                reference.names_a_person() && self.entities[target.entity].is_called(name)
            }
            Some(_) if target.is_related() => true,
            Some(_) => target.chance >= LEAST_CHANCE && target.kinship.is_some(),
            None => target.chance >= LEAST_CHANCE,
        });

        let in_all: f32 = reference.antecedents.iter().map(|link| link.confidence).sum();
        let best = targets.iter().map(|target| target.chance).fold(0.0, f32::max);
        let related = targets.iter().filter(|target| target.is_related()).count();
        let row = |entity| JoinFeatures {
            traits: reference.traits,
            pronoun: OneHot(reference.pronoun.map_or(Pronoun::COUNT, |pronoun| pronoun as usize)),
            determiner: OneHot(reference.determiner as usize),
            is_proper: reference.is_proper(),
            words: Count(reference.name.as_ref().map_or(0, |name| name.words().len())),
            has_known_words: known.is_some(),
            elsewhere: (in_all - targets.iter().map(|target| target.chance).sum::<f32>()).into(),
            no_antecedent: (1.0 - in_all).into(),
            best_option: best.into(),
            related_options: Count(related),
            entity,
        };
        let options =
            targets.iter().map(|target| (*target, self.compare(reference, target, &targets, best)));
        Choice::new(options, row)
    }

    /// The entities of a mention's antecedents, and those that have one of its words.
    fn targets(&self, reference: &Reference, known: Option<usize>) -> Vec<Target> {
        let antecedents = reference.antecedents.iter().filter_map(|link| {
            let resolved = self.resolved(self.place_of(*link)?)?;
            Some((resolved.entity, Some((resolved, link.confidence))))
        });
        let namesakes = reference.name.iter().flat_map(|name| self.namesakes(name)).chain(known);
        let mut targets: Vec<Target> = Vec::new();
        for (entity, antecedent) in antecedents.chain(namesakes.map(|entity| (entity, None))) {
            let Some(anchor) = self.entities[entity].anchor else { continue };
            let at =
                targets.iter().position(|target| target.entity == entity).unwrap_or_else(|| {
                    let [chance, chance_of_names, best_chance] = [0.0; 3];
                    targets.push(Target {
                        entity,
                        antecedent: anchor,
                        kinship: self.closest(reference, entity).map(|(kinship, _)| kinship),
                        has_our_words: known == Some(entity),
                        is_proper: self.entities[entity].is_proper(),
                        chance,
                        chance_of_names,
                        best_chance,
                    });
                    targets.len() - 1
                });
            let (target, Some((resolved, chance))) = (&mut targets[at], antecedent) else {
                continue;
            };
            target.chance += chance;
            target.chance_of_names += if resolved.is_pronoun { 0.0 } else { chance };
            if chance > target.best_chance {
                (target.antecedent, target.best_chance) = (resolved.anchor, chance);
            }
        }
        targets
    }

    /// The latest entities that have a word of this name, or its initials. A common noun is
    /// forgotten after a while, and a proper name never.
    pub(super) fn namesakes(&self, name: &Name) -> impl Iterator<Item = usize> {
        let is_remembered = |&entity: &usize| {
            name.is_proper
                || self.sentences_since(self.entities[entity].latest) < FARTHEST_SENTENCES
        };
        let words = name.words().iter().cloned().chain(name.acronym());
        words.filter_map(|word| self.by_word.get(&word)).flatten().copied().filter(is_remembered)
    }

    fn closest(&self, reference: &Reference, entity: usize) -> Option<(Kinship, &Name)> {
        self.entities[entity].closest(reference.name.as_ref()?)
    }

    /// `best` is the highest chance among `all` the options.
    fn compare(&self, reference: &Reference, target: &Target, all: &[Target], best: f32) -> Match {
        let (entity, traits): (&Entity, _) = (&self.entities[target.entity], &reference.traits);
        let gender = reference.pronoun.and_then(Pronoun::gender);
        let same_pronouns = gender.map_or(0, |gender| entity.pronouns[gender]);
        let back = |place: Place| self.sentences_since(place).min(FARTHEST_SENTENCES);
        let count = |mentions: usize| Count(mentions.min(MOST_MENTIONS));
        let is_nearer = |other: &&Target| self.entities[other.entity].latest > entity.latest;
        Match {
            chance: target.chance.into(),
            chance_of_names: target.chance_of_names.into(),
            against_best: Log(target.chance / best.max(LEAST_CHANCE)),
            gender: entity.gender(),
            same_gender: agreement(&traits.gender, &entity.gender()).into(),
            same_kind: agreement(&traits.kind, &entity.kind()).into(),
            same_pronouns: count(same_pronouns),
            other_pronouns: count(entity.pronouns.iter().sum::<usize>() - same_pronouns),
            named: count(entity.named),
            subjects: entity.subjects.min(MOST_MENTIONS as f32).sqrt(),
            was_subject: entity.is_subject,
            first_given: entity.first_given,
            sentences_back: Count(back(entity.latest)),
            sentences_to_name: Count(back(entity.anchor.unwrap_or(entity.latest))),
            nearest_two: OneHot(back(entity.latest)),
            nearer_options: Count(all.iter().filter(is_nearer).count()),
            form: entity.form,
            same_number: entity.form.is_plural == traits.form.is_plural,
            is_person: entity.is_person(),
            is_proper: entity.is_proper(),
            has_no_name: entity.names.is_empty(),
            has_our_words: target.has_our_words,
            name: self
                .closest(reference, target.entity)
                .zip(reference.name.as_ref())
                .map(NameMatch::new),
        }
    }
}

impl NameMatch {
    fn new(((kinship, theirs), ours): ((Kinship, &Name), &Name)) -> Self {
        let apart = || ours.beyond(theirs).chain(theirs.beyond(ours));
        let is_number = |word: &str| word.contains(char::is_numeric) || word.chars().count() == 1;
        Self {
            kinship: OneHot(kinship as usize),
            same_head: ours.head() == theirs.head(),
            same_first_word: ours.words().first() == theirs.words().first(),
            are_both_proper: ours.is_proper && theirs.is_proper,
            has_a_title: ours.has_title() || theirs.has_title(),
            words_apart: Count(apart().count()),
            differ_by_a_number: apart().any(is_number),
        }
    }
}
