//! What a model of themes is asked. This crate turns its answers into an outline.

use std::ops::Range;

use mindtrack_core::{PointKind, Span, Thread, TopicMap};

/// A model of themes. Implement it to bring your own.
pub trait Themes {
    /// Reads the map of a text, or of its last few sentences.
    fn judge<'a>(&'a self, map: &'a TopicMap) -> Box<dyn Judge + 'a>;
}

/// A model's opinions of one map.
pub trait Judge {
    /// A rating for each sentence.
    fn sentences(&self) -> &[SentenceRating];

    /// A rating for each node.
    fn nodes(&self) -> &[NodeRating];

    /// For each of these runs of sentences, the nodes that may be its topic, best first.
    fn names(&self, stretches: &[Range<usize>]) -> Vec<Vec<Name>>;

    /// For each of a text's threads, given with their [`names`](Self::names), the earlier one
    /// whose topic it takes up again.
    fn returns(&self, threads: &[Range<usize>], _names: &[Vec<Name>]) -> Vec<Option<usize>> {
        vec![None; threads.len()]
    }

    /// Where the threads' topics and the other concepts came from, in the order in which they
    /// came up. With none, the tree and the scores stay as the mentions made them.
    fn origins(&self, _threads: &[Thread]) -> Option<Vec<Origin>> {
        None
    }

    /// The pieces of a sentence that a point keeps; none to keep all of it.
    fn short_form(&self, _sentence: usize) -> Option<Vec<Span>> {
        None
    }
}

/// What a [`Judge`] makes of a sentence.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct SentenceRating {
    /// The chance that a thread starts with it.
    pub opens_thread: f32,
    /// The chance that a main subject starts with it.
    pub opens_segment: f32,
    /// The chance that it is worth reading.
    pub point: f32,
    /// What it would do as a point.
    pub kind: PointKind,
}

/// What a [`Judge`] makes of a node.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct NodeRating {
    /// How far it deserves a place on the map.
    pub score: f32,
    /// How well it names the whole text.
    pub title: f32,
}

/// A node that may be the topic of a stretch.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Name {
    /// The node.
    pub node: usize,
    /// How well it names the stretch, from 0 to 1.
    pub fit: f32,
}

/// Where a concept came from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Origin {
    /// The concept.
    pub node: usize,
    /// The sentence in which it came up.
    pub sentence: usize,
    /// The concept or root that it came from; none if that is in doubt.
    pub parent: Option<usize>,
}
