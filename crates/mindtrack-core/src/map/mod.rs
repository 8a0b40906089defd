//! The topic map, as it is stored and as programs read it.

mod blank;
mod themes;
mod validate;
mod walk;

pub use blank::is_sentence_long;
use serde::{Deserialize, Serialize};
pub use themes::{How, Point, PointKind, Segment, Thread};
pub use validate::InvalidMap;
pub use walk::Triple;
pub(crate) use walk::depth_first;

use crate::{SCHEMA, Span};

/// What each sentence of a text is about, where that came from, and how the two are related.
///
/// References are indexes into the map's own lists, and spans are bytes of [`text`](Self::text).
/// Call [`validate`](Self::validate) on a map that was read from a file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TopicMap {
    /// The version of the JSON.
    pub schema: u32,
    /// The text that was mapped.
    pub text: String,
    /// Its sentences, in order.
    pub sentences: Vec<MapSentence>,
    /// The phrases that were kept, in text order and never overlapping.
    pub mentions: Vec<Mention>,
    /// The tree. Node 0 is the root.
    pub nodes: Vec<Node>,
    /// Every attachment between nodes; those outside the tree are its cross-links.
    pub edges: Vec<Edge>,
    /// The main subjects, each made of whole threads. Together they cover the sentences.
    pub segments: Vec<Segment>,
    /// The stretches with one current topic, which together cover the sentences. A map that was
    /// saved without them has none.
    #[serde(default)]
    pub threads: Vec<Thread>,
    /// The sentences worth reading, in text order.
    #[serde(default)]
    pub points: Vec<Point>,
    /// The phrase that it was cut down to, if it is only a part of a text's map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
}

impl TopicMap {
    /// The number of the root node.
    pub const ROOT: usize = 0;
}

impl Default for TopicMap {
    /// The map of no text: a root alone.
    fn default() -> Self {
        Self {
            schema: SCHEMA,
            text: String::new(),
            sentences: Vec::new(),
            mentions: Vec::new(),
            nodes: vec![Node::default()],
            edges: Vec::new(),
            segments: Vec::new(),
            threads: Vec::new(),
            points: Vec::new(),
            about: None,
        }
    }
}

/// A sentence of a [`TopicMap`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MapSentence {
    /// Where it is.
    pub span: Span,
    /// The turn or paragraph that it is in.
    pub turn: usize,
    /// Who said it.
    pub speaker: Option<String>,
    /// When its turn began.
    pub seconds: Option<f64>,
    /// The node that it is about, if any.
    pub topic: Option<usize>,
    /// Whether it is a heading.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub heading: bool,
    /// A heading's level, from 1 for the outermost, where the text tells it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
}

/// One occurrence of a phrase, with its two links to earlier mentions.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    /// Where it is.
    pub span: Span,
    /// The sentence that it is in.
    pub sentence: usize,
    /// The thing that it names; none for an unresolved "it" or an empty noun.
    pub node: Option<usize>,
    /// How much it matters, judged at the end of its sentence.
    pub score: f32,
    /// An earlier mention of the same thing.
    pub same_as: Option<usize>,
    /// The earlier mention that it is attached to.
    pub source: Option<usize>,
    /// The words that attach it.
    pub relation: Option<Span>,
}

/// One thing that the text speaks of.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// Its best name, as the text writes it.
    pub label: String,
    /// The [normal form](crate::phrase_key) of that name; empty for the root.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub key: String,
    /// Where it came from; none for the root alone. It may have a higher number than this node.
    pub parent: Option<usize>,
    /// How it came by its parent; none for the root.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub how: Option<How>,
    /// The words that join the parent to it, if that is its grammatical source.
    pub relation: Option<String>,
    /// Whether a reader would give it a place on the map.
    pub score: f32,
    /// Whether it stands for people talking ("I", "we", "you") rather than for a subject.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub attribution: bool,
}

/// One mention's attachment, between the nodes at its two ends.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    /// The source's node.
    pub from: usize,
    /// The mention's node.
    pub to: usize,
    /// The words that join them.
    pub relation: Option<String>,
    /// The mention that makes this edge.
    pub mention: usize,
    /// How sure the link is, from 0 to 1.
    pub confidence: f32,
}
