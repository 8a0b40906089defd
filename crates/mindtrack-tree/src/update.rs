//! What a turn changed, for those who follow a conversation as it runs.

use mindtrack_core::{MapSentence, Span, single_spaced};
use serde::{Deserialize, Serialize};

use crate::snapshot::relation_text;
use crate::things::Thing;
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
    /// The topic now. A turn that has none ("Yeah.") leaves it as it was.
    pub topic: Option<NamedNode>,
    /// How the topic relates to those before it; none until there is a topic.
    pub movement: Option<Movement>,
    /// The topic, its source, and so on, up to the node that hangs from the root.
    pub path: Vec<Step>,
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
    /// It first came up in this turn.
    New,
    /// It is the topic already, or was mentioned along with it.
    Continues,
    /// It came up earlier, and was left.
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
    /// The words that join the next step to it.
    pub relation: Option<String>,
}

/// A mention that the map gained. It points at nodes, as mentions' numbers can shift.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NewMention {
    /// Where it is in the conversation's text.
    pub span: Span,
    /// Its words.
    pub text: String,
    /// The thing that it names.
    pub node: Option<usize>,
    /// How much it matters.
    pub score: f32,
    /// The node that it is attached to.
    pub source_node: Option<usize>,
    /// The words that attach it.
    pub relation: Option<String>,
}

impl Assembler {
    /// Adds the sentences of a turn, whose spans refer to `text`, and says what changed.
    /// `before` is the last turn's update. The caller fills in the turn's number, speaker and time.
    pub fn push_turn(
        &mut self,
        text: &str,
        sentences: Vec<(MapSentence, Vec<Phrase>)>,
        before: &Update,
    ) -> Update {
        let (first_sentence, first_entry) = (self.sentences.len(), self.entries.len());
        let known = sentences.iter().flat_map(|(_, phrases)| phrases);
        let names: Vec<Option<String>> = known
            .map(|phrase| match &phrase.role {
                Role::Name { key, .. } => Some(key.clone()),
                _ => None,
            })
            .collect();
        self.things.start_journal();
        let kept: Vec<usize> = sentences
            .into_iter()
            .flat_map(|(sentence, phrases)| self.add(sentence, phrases))
            .collect();
        let journal = self.things.take_journal();

        let mut update = Update {
            mentions: kept.iter().map(|&entry| self.describe(text, entry)).collect(),
            ..Update::default()
        };
        for (&thing, was) in journal.iter().filter(|(_, was)| was.has_node) {
            let named = self.named(thing);
            update.renamed.extend(named.filter(|named| named.label != was.label));
        }
        for (entry, key) in self.entries[first_entry..].iter().zip(names) {
            let Some((thing, key)) = entry.thing.map(|thing| &self.things.all[thing]).zip(key)
            else {
                continue;
            };
            let label = single_spaced(entry.span.of(text));
            update.merged.extend(
                thing
                    .node
                    .filter(|_| key != thing.name().key)
                    .map(|node| NamedNode { node, label }),
            );
        }

        let topic =
            self.sentences[first_sentence..].iter().rev().find_map(|sentence| sentence.topic);
        let previous = before.topic.as_ref().map(|topic| topic.node);
        let Some(node) = topic.or(previous) else { return update };
        let thing = self.nodes[node - 1];
        let last_topical = || {
            self.sentences[..first_sentence].iter().rposition(|sentence| sentence.topic.is_some())
        };
        update.movement = Some(match journal.get(&thing) {
            _ if previous == Some(node) => Movement::Continues,
            Some(was) if Some(was.last_sentence) >= last_topical() => Movement::Continues,
            Some(_) => Movement::Returns,
            None => Movement::New,
        });
        update.topic = self.named(thing);
        update.path =
            std::iter::successors(Some(&self.things.all[thing]), |thing| self.parent(thing))
                .filter_map(|thing| {
                    let relation = self.parent(thing).and(self.entries[thing.first_kept?].relation);
                    Some(Step {
                        node: thing.node?,
                        label: thing.name().label.clone(),
                        relation: relation_text(text, relation),
                    })
                })
                .collect();
        update
    }

    fn parent(&self, thing: &Thing) -> Option<&Thing> {
        let source = self.entries[thing.first_kept?].source?;
        Some(&self.things.all[self.entries[source].thing?])
    }

    fn named(&self, thing: usize) -> Option<NamedNode> {
        let thing = &self.things.all[thing];
        Some(NamedNode { node: thing.node?, label: thing.name().label.clone() })
    }

    fn describe(&self, text: &str, index: usize) -> NewMention {
        let entry = &self.entries[index];
        NewMention {
            span: entry.span,
            text: single_spaced(entry.span.of(text)),
            node: self.node_of(index),
            score: entry.score,
            source_node: entry.source.and_then(|source| self.node_of(source)),
            relation: relation_text(text, entry.relation),
        }
    }
}
