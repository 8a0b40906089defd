//! A model of themes whose answers are written out.

use std::ops::Range;

use mindtrack_core::{Document, Thread, TopicMap};
use mindtrack_outline::{
    Cohesion, Judge, Name, NodeRating, Origin, SentenceRating, Themes, outline,
};

use crate::maps::map_of;

/// Names stretches as [`Cohesion`] does, and otherwise answers as it is told.
#[derive(Debug, Clone, Default)]
pub struct Scripted {
    /// Sentences, each with the chance that a thread and a segment start there.
    pub cuts: Vec<(usize, f32)>,
    /// Threads, each with the one that it returns to.
    pub returns: Vec<(usize, usize)>,
    /// Concepts, each with its origin: none if that is in doubt, and "" for the root.
    pub origins: Vec<(String, Option<String>)>,
    /// If there are any, the only sentences that may be points, each with its chance.
    pub points: Vec<(usize, f32)>,
}

impl Scripted {
    pub fn cutting_at(sentences: &[usize]) -> Self {
        Self {
            cuts: sentences.iter().map(|&sentence| (sentence, 1.0)).collect(),
            ..Self::default()
        }
    }

    pub fn outlined(&self, document: impl Into<Document>) -> TopicMap {
        let mut map = map_of(document);
        outline(&mut map, self);
        assert_eq!(map.validate(), Ok(()));
        map
    }
}

struct Answers<'a> {
    script: &'a Scripted,
    map: &'a TopicMap,
    cohesion: Box<dyn Judge + 'a>,
    sentences: Vec<SentenceRating>,
}

impl Themes for Scripted {
    fn judge<'a>(&'a self, map: &'a TopicMap) -> Box<dyn Judge + 'a> {
        let cohesion = Cohesion.judge(map);
        let rate = |(sentence, rating): (usize, &SentenceRating)| {
            let among = |all: &[(usize, f32)]| {
                all.iter().find(|own| own.0 == sentence).map_or(0.0, |own| own.1)
            };
            let chance = among(&self.cuts);
            let point = if self.points.is_empty() { rating.point } else { among(&self.points) };
            SentenceRating { opens_thread: chance, opens_segment: chance, point, ..*rating }
        };
        let sentences = cohesion.sentences().iter().enumerate().map(rate).collect();
        Box::new(Answers { script: self, map, cohesion, sentences })
    }
}

impl Judge for Answers<'_> {
    fn sentences(&self) -> &[SentenceRating] {
        &self.sentences
    }

    fn nodes(&self) -> &[NodeRating] {
        self.cohesion.nodes()
    }

    fn names(&self, stretches: &[Range<usize>]) -> Vec<Vec<Name>> {
        let mut names = self.cohesion.names(stretches);
        names
            .iter_mut()
            .for_each(|own| own.retain(|name| self.map.nodes[name.node].key != "thermostat"));
        names
    }

    fn returns(&self, threads: &[Range<usize>], _: &[Vec<Name>]) -> Vec<Option<usize>> {
        let earlier =
            |thread| self.script.returns.iter().find(|pair| pair.0 == thread).map(|pair| pair.1);
        (0..threads.len()).map(earlier).collect()
    }

    fn origins(&self, _: &[Thread]) -> Option<Vec<Origin>> {
        let origins = self.script.origins.iter().filter_map(|(concept, origin)| {
            let node = self.map.find(concept)?;
            let parent =
                origin.as_ref().map(|origin| self.map.find(origin).unwrap_or(TopicMap::ROOT));
            Some(Origin { node, sentence: self.map.sentences_of(node)[0], parent })
        });
        Some(origins.collect())
    }
}
