//! What a turn changed, for those who follow a conversation as it runs.

use std::collections::BTreeMap;

use mindtrack_core::{MapSentence, Span, single_spaced};
use serde::{Deserialize, Serialize};

use crate::snapshot::relation_text;
use crate::{Assembler, Phrase, Role};

/// What one turn did to the map. Node numbers are those of the map, and never change.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Update {
    /// The turn's number, from 0.
    pub turn: usize,
    /// Who spoke.
    pub speaker: Option<String>,
    /// When the turn began.
    pub seconds: Option<f64>,
    /// The topic of the current thread. It changes only when the evidence is clear.
    pub topic: Option<NamedNode>,
    /// How the topic relates to those before it; none until there is a topic.
    pub movement: Option<Movement>,
    /// The topic, its origin, and so on towards the root, for at most eight steps.
    pub path: Vec<Step>,
    /// What this turn itself was about, unless that is the topic or nothing ("Yeah.").
    #[serde(default)]
    pub detail: Option<NamedNode>,
    /// The mentions that the map gained, which may include earlier ones that are now sources.
    pub mentions: Vec<NewMention>,
    /// Earlier nodes that now have a better name.
    pub renamed: Vec<NamedNode>,
    /// Other wordings that were merged into a node, such as "girl" into "Alice".
    pub merged: Vec<NamedNode>,
}

/// How a topic relates to those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Movement {
    /// It became the topic in this turn, for the first time.
    New,
    /// It was the topic before this turn.
    Continues,
    /// It was the topic earlier, was left, and is taken up again in this turn.
    Returns,
}

/// A node and a name for it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedNode {
    /// Its number.
    pub node: usize,
    /// The name.
    pub label: String,
}

/// One node on the way from a topic to the root.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// Its number.
    pub node: usize,
    /// Its name.
    pub label: String,
    /// The words that join the next step to it, if that is its grammatical source.
    pub relation: Option<String>,
}

/// A mention that the map gained. It points at nodes, as mentions' numbers can shift.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NewMention {
    /// Where it is in the conversation's text.
    pub span: Span,
    /// Its words.
    pub text: String,
    /// The entity that it names.
    pub node: Option<usize>,
    /// How much it matters.
    pub score: f32,
    /// The node that it is attached to.
    pub source_node: Option<usize>,
    /// The words that attach it.
    pub relation: Option<String>,
}

impl Assembler {
    /// Adds the sentences of a turn, whose spans refer to `text`, and says what they changed. The
    /// turn's number, speaker and time are left to the caller, and so is the steady topic.
    pub fn push_turn(&mut self, text: &str, sentences: Vec<(MapSentence, Vec<Phrase>)>) -> Update {
        let (first_sentence, first_mention) = (self.sentences.len(), self.mentions.len());
        let known_nodes = self.nodes.len();
        let phrases = sentences.iter().flat_map(|(_, phrases)| phrases);
        let keys: Vec<Option<String>> = phrases
            .map(|phrase| match &phrase.role {
                Role::Name { key, .. } => Some(key.clone()),
                _ => None,
            })
            .collect();
        self.entities.relabelled.clear();
        let kept: Vec<usize> = sentences
            .into_iter()
            .flat_map(|(sentence, phrases)| self.add(sentence, phrases))
            .collect();

        // Of several changes to one label, the first has the label that the last update gave.
        let labels_before: BTreeMap<_, _> =
            self.entities.relabelled.iter().rev().cloned().collect();
        let renamed = labels_before.into_iter().filter_map(|(entity, before)| {
            let node = self.entities.all[entity].node.filter(|&node| node <= known_nodes)?;
            self.named(node).filter(|named| named.label != before)
        });
        let merged =
            self.mentions[first_mention..].iter().zip(keys).filter_map(|(mention, key)| {
                let entity = &self.entities.all[mention.entity?];
                let (node, label) = (entity.node?, single_spaced(mention.span.of(text)));
                (key? != entity.name().key).then_some(NamedNode { node, label })
            });
        let mut topics = self.sentences[first_sentence..].iter().filter_map(|said| said.topic);
        Update {
            detail: topics.next_back().and_then(|node| self.named(node)),
            mentions: kept.iter().map(|&mention| self.describe(text, mention)).collect(),
            renamed: renamed.collect(),
            merged: merged.collect(),
            ..Update::default()
        }
    }

    /// A node other than the root, with its present name.
    pub fn named(&self, node: usize) -> Option<NamedNode> {
        Some(NamedNode { node, label: self.label(node)?.to_owned() })
    }

    fn describe(&self, text: &str, index: usize) -> NewMention {
        let mention = &self.mentions[index];
        NewMention {
            span: mention.span,
            text: single_spaced(mention.span.of(text)),
            node: self.node_of(index),
            score: mention.score,
            source_node: mention.source.and_then(|source| self.node_of(source)),
            relation: relation_text(text, mention.relation),
        }
    }
}
