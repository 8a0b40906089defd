//! What is remembered of an entity.

use super::name::{Kinship, Name};
use super::{Place, Reference};
use crate::links::Form;
use crate::words::{GENDERS, KINDS, is_person};

/// An entity with so many different descriptions takes no more, which bounds the cost of a mention.
const MOST_NAMES: usize = 12;

#[derive(Debug, Clone, Default)]
pub(super) struct Entity {
    /// The fullest form of each of its names and descriptions.
    pub names: Vec<Name>,
    /// The last word of each wording that stands for it by default.
    pub heads: Vec<String>,
    /// Its latest mention other than a pronoun; none for a speaker who is yet to be mentioned.
    pub anchor: Option<Place>,
    /// The form of that mention.
    pub form: Form,
    pub latest: Place,
    pub is_speaker: bool,
    /// How many of its mentions are no pronoun, and how many are "he", "she", "it" and "they".
    pub named: usize,
    pub pronouns: [usize; GENDERS],
    /// Sums over the former.
    gender: [f32; GENDERS],
    kind: [f32; KINDS.len()],
    /// The chances that its latest mention is a subject, and the sum over all.
    pub is_subject: f32,
    pub subjects: f32,
    /// The chance that its first mention was of something known.
    pub first_given: f32,
}

impl Entity {
    pub fn gender(&self) -> [f32; GENDERS] {
        self.gender.map(|sum| sum / self.named.max(1) as f32)
    }

    pub fn kind(&self) -> [f32; KINDS.len()] {
        self.kind.map(|sum| sum / self.named.max(1) as f32)
    }

    pub fn is_person(&self) -> bool {
        self.is_speaker || is_person(&self.kind())
    }

    pub fn is_proper(&self) -> bool {
        self.names.iter().any(|name| name.is_proper)
    }

    /// Its name that is closest to `name`, and how close; none if any of its names conflicts.
    pub fn closest(&self, name: &Name) -> Option<(Kinship, &Name)> {
        let kinships = self.names.iter().map(|own| (name.kinship(own), own));
        let closest = kinships.clone().min_by_key(|&(kinship, _)| kinship)?;
        let has_room = closest.0 != Kinship::Unrelated || self.names.len() < MOST_NAMES;
        let conflicts = kinships.into_iter().any(|(kinship, _)| kinship == Kinship::Conflict);
        (has_room && !conflicts).then_some(closest)
    }

    /// Whether `name` is one of its names, or a part of one.
    pub fn is_called(&self, name: &Name) -> bool {
        matches!(self.closest(name), Some((Kinship::Same | Kinship::Shorter, _)))
    }

    pub fn add_name(&mut self, name: &Name) {
        match self.names.iter_mut().find(|own| name.kinship(own) < Kinship::Unrelated) {
            Some(own) => own.absorb(name),
            None => self.names.push(name.clone()),
        }
    }

    pub fn add_mention(&mut self, reference: &Reference, place: Place) {
        let traits = &reference.traits;
        let gender = reference.pronoun.and_then(|pronoun| pronoun.gender());
        if let Some(gender) = gender {
            self.pronouns[gender] += 1;
        } else if reference.pronoun.is_none() || self.anchor.is_none() {
            if self.named == 0 {
                self.first_given = traits.given;
            }
            (self.anchor, self.form, self.named) = (Some(place), traits.form, self.named + 1);
            self.gender.iter_mut().zip(traits.gender).for_each(|(sum, own)| *sum += own);
            self.kind.iter_mut().zip(traits.kind).for_each(|(sum, own)| *sum += own);
        }
        (self.latest, self.is_subject) = (place, traits.is_subject);
        self.subjects += traits.is_subject;
    }
}
