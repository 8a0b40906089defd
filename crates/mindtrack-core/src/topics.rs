use serde::{Deserialize, Serialize};

use crate::{Keyphrase, Span};

/// A text's topics, best first, as TopicRank finds them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Topics {
    /// The version of the JSON.
    pub schema: u32,
    /// The text that the spans refer to.
    pub text: String,
    /// The phrase that stands for each topic, in the order of `topics`.
    pub keyphrases: Vec<Keyphrase>,
    /// The topics.
    pub topics: Vec<Topic>,
    /// The topic graph's edges among these topics.
    pub edges: Vec<TopicEdge>,
}

/// A cluster of phrases that name one thing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Topic {
    /// The phrase that stands for it.
    pub label: String,
    /// Its PageRank in the topic graph.
    pub score: f32,
    /// Its phrases, in the order in which they first occur.
    pub members: Vec<TopicMember>,
    /// Why the members belong together.
    pub joins: Vec<Join>,
}

/// One phrase of a [`Topic`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TopicMember {
    /// The phrase as the text first writes it.
    pub text: String,
    /// Its normal form.
    pub key: String,
    /// Where it occurs.
    pub spans: Vec<Span>,
}

/// Why one member of a [`Topic`] was put with another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Join {
    /// The member that joined.
    pub member: usize,
    /// The member that it joined.
    pub with: usize,
    /// What `member` is to `with`.
    pub reason: JoinReason,
}

/// What one phrase is to another in its topic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JoinReason {
    /// They share a stem.
    SameStem,
    /// They mean the same.
    Synonym,
    /// It is more general.
    Hypernym,
    /// It is more specific.
    Hyponym,
}

/// How near two topics stand in the text.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TopicEdge {
    /// The better ranked topic.
    pub from: usize,
    /// The other topic.
    pub to: usize,
    /// The sum of the reciprocal distances, in words, between their occurrences.
    pub weight: f32,
}
