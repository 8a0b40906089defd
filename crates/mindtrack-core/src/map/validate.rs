//! The invariants of a map, checked where one comes from outside.

use super::TopicMap;
use crate::{SCHEMA, Span};

/// Why a [`TopicMap`] cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidMap {
    /// It was written in a format that this release does not know.
    #[error("the map has schema {0}, and this mindtrack reads schema {SCHEMA}; upgrade mindtrack")]
    Schema(u32),
    /// One of its entries is out of place, or refers to something that is not there.
    #[error("the map is damaged at {list}[{index}]; make it again from its text")]
    Entry {
        /// The list that holds the entry.
        list: &'static str,
        /// Its place in the list.
        index: usize,
    },
    /// Its nodes do not all hang from the root.
    #[error("the map's nodes do not form a tree under node 0; make it again from its text")]
    NotATree,
}

impl TopicMap {
    /// Checks that every span and reference is in range and in order, that every score is a
    /// number, and that the nodes form a tree.
    pub fn validate(&self) -> Result<(), InvalidMap> {
        if self.schema != SCHEMA {
            return Err(InvalidMap::Schema(self.schema));
        }
        let is_node = |node: usize| node < self.nodes.len();
        each("sentences", &self.sentences, |_, before, sentence| {
            sentence.span.fits(&self.text)
                && before.is_none_or(|before| before.span.end <= sentence.span.start)
                && sentence.topic.is_none_or(is_node)
        })?;
        each("mentions", &self.mentions, |index, before, mention| {
            let sentence = self.sentences.get(mention.sentence);
            mention.span.fits(&self.text)
                && sentence.is_some_and(|sentence| sentence.span.contains(mention.span))
                && before.is_none_or(|before| before.span.end <= mention.span.start)
                && mention.node.is_none_or(is_node)
                && mention.score.is_finite()
                && mention.same_as.into_iter().chain(mention.source).all(|link| link < index)
                && mention.relation.is_none_or(|span| span.fits(&self.text))
        })?;
        each("nodes", &self.nodes, |_, _, node| node.score.is_finite())?;
        each("edges", &self.edges, |_, _, edge| {
            is_node(edge.from)
                && is_node(edge.to)
                && edge.mention < self.mentions.len()
                && edge.confidence.is_finite()
        })?;
        each("segments", &self.segments, |_, before, segment| {
            let range = segment.range();
            !range.is_empty()
                && range.end <= self.sentences.len()
                && range.start == before.map_or(0, |before| before.range().end)
                && segment.key_sentences.iter().all(|sentence| range.contains(sentence))
        })?;
        each("threads", &self.threads, |index, before, thread| {
            let (range, is_last) = (thread.range(), index + 1 == self.threads.len());
            !range.is_empty()
                && range.start == before.map_or(0, |before| before.range().end)
                && (!is_last || range.end == self.sentences.len())
                && is_node(thread.node)
        })?;
        each("points", &self.points, |_, before, point| {
            let sentence = self.sentences.get(point.sentence);
            let is_within = |span: &Span| {
                span.fits(&self.text) && sentence.is_some_and(|own| own.span.contains(*span))
            };
            before.is_none_or(|before| before.sentence < point.sentence)
                && !point.spans.is_empty()
                && point.spans.iter().all(is_within)
                && point.spans.is_sorted_by(|a, b| a.end <= b.start)
                && is_node(point.node)
                && point.score.is_finite()
        })?;
        let has_root = self.nodes.first().is_some_and(|root| root.parent.is_none());
        if has_root && self.walk().count() == self.nodes.len() {
            Ok(())
        } else {
            Err(InvalidMap::NotATree)
        }
    }
}

/// Fails at the first entry that is not sound, given its index and the entry before it.
fn each<T>(
    list: &'static str,
    entries: &[T],
    is_sound: impl Fn(usize, Option<&T>, &T) -> bool,
) -> Result<(), InvalidMap> {
    (0..entries.len())
        .find(|&index| !is_sound(index, entries[..index].last(), &entries[index]))
        .map_or(Ok(()), |index| Err(InvalidMap::Entry { list, index }))
}
