//! A speaker is the person of that name.

use mindtrack_core::{name_key, untitled};

use super::Resolver;
use super::entity::Entity;
use super::name::{Kinship, Name};

impl Resolver {
    /// The entity of the speaker with this label. A new speaker is the one person so far who was
    /// called by that name or by a part of it, if there is one.
    pub(super) fn speaker(&mut self, label: &str) -> usize {
        if let Some(&entity) = self.speakers.get(label) {
            return entity;
        }
        let key = name_key(untitled(label));
        let name = Name::new(&key, &key, true, false);
        let was_called_so = |entity: &Entity| {
            let is_part = |(kinship, own): (Kinship, &Name)| {
                own.is_proper && matches!(kinship, Kinship::Same | Kinship::Longer)
            };
            !entity.is_speaker && entity.is_person() && entity.closest(&name).is_some_and(is_part)
        };
        let number = self.only_namesake(&name, was_called_so).unwrap_or_else(|| self.found());
        self.entities[number].is_speaker = true;
        self.add_name(number, &name);
        self.speakers.insert(label.to_owned(), number);
        number
    }

    /// The one speaker who has this name, or whose name it is a part of.
    pub(super) fn speaker_called(&self, name: &Name) -> Option<usize> {
        self.only_namesake(name, |entity| entity.is_speaker && entity.is_called(name))
    }

    fn only_namesake(&self, name: &Name, fits: impl Fn(&Entity) -> bool) -> Option<usize> {
        let mut fitting = self.namesakes(name).filter(|&entity| fits(&self.entities[entity]));
        let first = fitting.next()?;
        fitting.all(|other| other == first).then_some(first)
    }
}
