//! A map and its sentences' cues, indexed for the features that are taken from them.

use std::ops::Range;

use mindtrack_core::TopicMap;
use mindtrack_outline::Positions;

use super::Cues;
use super::counts::{Gists, Occurrences, Stems};
use super::encoding::{has_content, stem_hash};

/// A mention that names its node in words of its own.
#[derive(Debug, Clone, Copy)]
pub struct NameMention {
    /// Its index among the map's mentions.
    pub mention: usize,
    /// Its sentence.
    pub sentence: usize,
    /// Its node.
    pub node: usize,
    /// Its row among the [`Vectors`](super::Vectors), which also hold names that the map left out.
    pub(super) row: usize,
}

/// What the text says of one node.
#[derive(Debug, Clone, Default)]
pub(super) struct Entity {
    /// Indexes among [`Text::names`].
    pub names: Vec<usize>,
    /// Pronouns too.
    pub mentions: Occurrences,
    /// The content words of its label.
    pub stems: Vec<usize>,
}

/// One text, or a stretch of one, with the cues of its sentences.
#[derive(Debug)]
pub struct Text<'a> {
    /// Its map.
    pub map: &'a TopicMap,
    /// Its names, in order.
    pub names: Vec<NameMention>,
    /// Where its sentences are.
    pub positions: Positions,
    pub(super) cues: Vec<&'a Cues>,
    /// By node.
    pub(super) entities: Vec<Entity>,
    pub(super) stems: Stems,
    pub(super) gists: Gists,
}

impl<'a> Text<'a> {
    /// There must be cues for each of the map's sentences.
    pub fn new(map: &'a TopicMap, cues: Vec<&'a Cues>) -> Self {
        let mut stems = Stems::new(&cues);
        let mut entity = |label: &str| {
            let words =
                label.split(' ').map(|word| word.trim_end_matches("'s").trim_end_matches("’s"));
            let words = words.filter(|word| has_content(word));
            Entity {
                stems: words.map(|word| stems.number(stem_hash(word))).collect(),
                ..Entity::default()
            }
        };
        let mut entities: Vec<Entity> = map.nodes.iter().map(|node| entity(&node.label)).collect();

        let mut rows = 0;
        let first_rows: Vec<usize> = cues
            .iter()
            .map(|cues| {
                rows += cues.names.len();
                rows - cues.names.len()
            })
            .collect();
        let mut names = Vec::new();
        for (index, mention) in map.mentions.iter().enumerate() {
            let (Some(node), sentence) = (mention.node, mention.sentence) else { continue };
            entities[node].mentions.0.push(sentence);
            let offset = mention.span.start - map.sentences[sentence].span.start;
            if let Some(own) = cues[sentence].names.iter().position(|name| name.offset == offset) {
                entities[node].names.push(names.len());
                names.push(NameMention {
                    mention: index,
                    sentence,
                    node,
                    row: first_rows[sentence] + own,
                });
            }
        }
        Self {
            map,
            names,
            positions: Positions::new(map),
            gists: Gists::new(&cues),
            cues,
            entities,
            stems,
        }
    }

    /// The indexes of the names in these sentences.
    pub(super) fn names_in(&self, sentences: &Range<usize>) -> Range<usize> {
        let first = |sentence: usize| self.names.partition_point(|name| name.sentence < sentence);
        first(sentences.start)..first(sentences.end)
    }

    /// How often the words of a node's label occur in these sentences: the rarest and the commonest.
    pub(super) fn stem_counts(&self, node: usize, sentences: &Range<usize>) -> [usize; 2] {
        let stems = self.entities[node].stems.iter();
        let counts = stems.map(|&stem| self.stems.occurrences[stem].within(sentences));
        counts
            .fold(None, |ends: Option<[usize; 2]>, count| {
                Some(ends.map_or([count; 2], |[least, most]| [least.min(count), most.max(count)]))
            })
            .unwrap_or_default()
    }

    /// How many content words the labels of two nodes share.
    pub(super) fn shared_stems(&self, one: usize, other: usize) -> usize {
        self.entities[one]
            .stems
            .iter()
            .filter(|stem| self.entities[other].stems.contains(stem))
            .count()
    }

    /// How alike the labels of two nodes are, from 0 to 1: the F1 of their content words.
    pub(super) fn likeness(&self, one: usize, other: usize) -> f32 {
        let words = self.entities[one].stems.len() + self.entities[other].stems.len();
        if one == other {
            1.0
        } else {
            (2.0 * self.shared_stems(one, other) as f32 / words.max(1) as f32).min(1.0)
        }
    }

    pub(super) fn sentences(&self) -> Range<usize> {
        0..self.cues.len()
    }
}
