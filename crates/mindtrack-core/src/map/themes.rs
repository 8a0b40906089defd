//! What a map says of the text as a whole: its threads, segments and points.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Span, single_spaced};

/// A stretch in which one node is the current topic. A later thread on the same node is a return.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Thread {
    /// Its first sentence, and the one after its last.
    pub sentences: [usize; 2],
    /// Its topic; the root if it names nothing.
    pub node: usize,
    /// Its heading, or else its topic's name.
    pub label: String,
}

impl Thread {
    /// Its sentences as a range.
    pub const fn range(&self) -> Range<usize> {
        self.sentences[0]..self.sentences[1]
    }
}

/// A main subject of the text, made of whole threads.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    /// Its first sentence, and the one after its last.
    pub sentences: [usize; 2],
    /// Its heading, or the name of its main thread.
    pub label: String,
    /// When it begins and ends, if the text has times.
    #[serde(default)]
    pub seconds: Option<[f64; 2]>,
    /// Who speaks in it, from most words to fewest.
    #[serde(default)]
    pub speakers: Vec<String>,
    /// The sentences of its two best points.
    #[serde(default)]
    pub key_sentences: Vec<usize>,
}

impl Segment {
    /// Its sentences as a range.
    pub const fn range(&self) -> Range<usize> {
        self.sentences[0]..self.sentences[1]
    }
}

/// How a [`Node`](super::Node) came by its parent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum How {
    /// It is a part, kind, option, cause or effect of the parent, or a main branch of the root.
    Theme,
    /// The parent is its source in a sentence.
    Relation,
    /// It came up while the parent was the topic.
    Thread,
}

/// A sentence worth reading, cut down by deleting words only.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// The sentence.
    pub sentence: usize,
    /// The node that it is on: its thread's, or a concept that it mentions.
    pub node: usize,
    /// The pieces that are kept, in order, all within the sentence.
    pub spans: Vec<Span>,
    /// What it does.
    pub kind: PointKind,
    /// How much it matters, from 0 to 1.
    pub score: f32,
}

impl Point {
    /// Its pieces of the map's `text`, on one line.
    pub fn text(&self, text: &str) -> String {
        single_spaced(&self.spans.iter().map(|span| span.of(text)).collect::<Vec<_>>().join(" "))
    }
}

/// What a [`Point`] does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PointKind {
    /// Anything that is not surely one of the others.
    #[default]
    Statement,
    /// It settles something.
    Decision,
    /// It says what someone is to do afterwards.
    Action,
}
