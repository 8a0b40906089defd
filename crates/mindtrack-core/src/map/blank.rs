//! A map that may be passed on without its transcript.

use std::collections::BTreeMap;
use std::ops::Range;

use super::TopicMap;

/// Whether a heading says as much as a sentence does: it has over six words, or ends like one.
pub fn is_sentence_long(heading: &str) -> bool {
    let words = heading.split_whitespace().count();
    words > 6 || words > 3 && heading.trim_end().ends_with(['.', '!', '?'])
}

impl TopicMap {
    /// This map with nothing that quotes a sentence.
    ///
    /// Its text is spaces but for its short headings, so spans still fit the original. It has no
    /// points or key sentences, and a label that was a [sentence-long](is_sentence_long) heading is
    /// its topic's name. Nodes, relations, times and speakers remain.
    pub fn without_transcript(&self) -> Self {
        let mut map = Self { text: String::new(), points: Vec::new(), ..self.clone() };
        for turn in self.sentences.chunk_by(|a, b| a.turn == b.turn) {
            let span = turn[0].span.through(turn[turn.len() - 1].span);
            if turn[0].heading && !is_sentence_long(span.of(&self.text)) && span.fits(&self.text) {
                map.text += &" ".repeat(span.start.saturating_sub(map.text.len()));
                map.text += span.of(&self.text);
            }
        }
        map.text += &" ".repeat(self.text.len().saturating_sub(map.text.len()));

        let rename = |label: &mut String, sentences: Range<usize>| {
            let own = self.sentences.get(sentences.clone()).unwrap_or_default();
            if is_sentence_long(label) && own.iter().any(|sentence| sentence.heading) {
                self.main_topic(sentences).clone_into(label);
            }
        };
        if let Some(root) = map.nodes.first_mut() {
            rename(&mut root.label, 0..self.sentences.len());
        }
        for thread in &mut map.threads {
            let sentences = thread.range();
            rename(&mut thread.label, sentences);
        }
        for segment in &mut map.segments {
            let sentences = segment.range();
            rename(&mut segment.label, sentences);
            segment.key_sentences.clear();
        }
        map
    }

    /// Whether it holds the words of its sentences, as one [without](Self::without_transcript) its
    /// transcript does not.
    pub fn has_transcript(&self) -> bool {
        let mut body = self.sentences.iter().filter(|sentence| !sentence.heading).peekable();
        body.peek().is_none() || body.any(|it| !it.span.of(&self.text).trim().is_empty())
    }

    /// The label of the node that most of these sentences are on, by their threads if they have any.
    fn main_topic(&self, sentences: Range<usize>) -> &str {
        let mut counts = BTreeMap::<usize, usize>::new();
        for sentence in sentences {
            let thread = self.threads.partition_point(|thread| thread.range().end <= sentence);
            let is_named = |node: &usize| *node != Self::ROOT;
            let node = self.threads.get(thread).map(|thread| thread.node).filter(is_named);
            if let Some(node) = node.or(self.sentences[sentence].topic).filter(is_named) {
                *counts.entry(node).or_default() += 1;
            }
        }
        let main = counts.into_iter().rev().max_by_key(|&(_, count)| count);
        main.and_then(|(node, _)| self.nodes.get(node)).map_or("Untitled", |node| &node.label)
    }
}
