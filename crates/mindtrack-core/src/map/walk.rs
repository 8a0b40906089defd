//! Questions that programs ask of a map.

use super::{Edge, Mention, Node, TopicMap};
use crate::phrase_key;

/// A statement of the map: *Alice* — *is eating* — *burger*.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Triple<'a> {
    /// The label of the node that it starts from.
    pub source: &'a str,
    /// The words that join the two.
    pub relation: Option<&'a str>,
    /// The label of the node that it leads to.
    pub phrase: &'a str,
    /// The sentence that says so.
    pub sentence: usize,
    /// How sure the link is, from 0 to 1.
    pub confidence: f32,
}

impl TopicMap {
    /// The nodes that hang from `node`, by number.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        (0..self.nodes.len()).filter(move |&child| self.nodes[child].parent == Some(node))
    }

    /// Every node with its depth, from the root, each before its children.
    pub fn walk(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        depth_first(self.nodes.iter().map(|node| node.parent))
    }

    /// `node`, its parent, and so on, ending with the root.
    pub fn path_to_root(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        let first = (node < self.nodes.len()).then_some(node);
        std::iter::successors(first, |&node| self.nodes.get(node)?.parent).take(self.nodes.len())
    }

    /// The edges between nodes that are not parent and child.
    pub fn cross_links(&self) -> impl Iterator<Item = &Edge> {
        let parent = |edge: &Edge| self.nodes.get(edge.to).and_then(|node| node.parent);
        self.edges.iter().filter(move |edge| parent(edge) != Some(edge.from))
    }

    /// The node that has this name, or a mention in these words, whatever the case and number.
    pub fn find(&self, phrase: &str) -> Option<usize> {
        let key = phrase_key(phrase);
        let named = self.nodes.iter().position(|node| !key.is_empty() && node.key == key);
        named.or_else(|| {
            let alike = |mention: &&Mention| phrase_key(mention.span.of(&self.text)) == key;
            self.mentions.iter().filter(alike).find_map(|mention| mention.node)
        })
    }

    /// The mentions of `node`, in text order.
    pub fn mentions_of(&self, node: usize) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(move |mention| mention.node == Some(node))
    }

    /// The sentences that mention `node`, in text order.
    pub fn sentences_of(&self, node: usize) -> Vec<usize> {
        let mut sentences: Vec<_> =
            self.mentions_of(node).map(|mention| mention.sentence).collect();
        sentences.dedup();
        sentences
    }

    /// The words of a sentence; empty if there is no such sentence.
    pub fn sentence_text(&self, sentence: usize) -> &str {
        self.sentences.get(sentence).map_or("", |sentence| sentence.span.of(&self.text))
    }

    /// Every edge as (source, relation, phrase), in text order.
    pub fn triples(&self) -> impl Iterator<Item = Triple<'_>> {
        let label = |node: usize| self.nodes.get(node).map(|node: &Node| node.label.as_str());
        self.edges.iter().filter_map(move |edge| {
            Some(Triple {
                source: label(edge.from)?,
                relation: edge.relation.as_deref(),
                phrase: label(edge.to)?,
                sentence: self.mentions.get(edge.mention)?.sentence,
                confidence: edge.confidence,
            })
        })
    }
}

/// The (index, depth) of all that can be reached from index 0, given each index's parent.
///
/// It keeps its own stack, as a chain of sources can be thousands of nodes long.
pub(crate) fn depth_first(
    parents: impl ExactSizeIterator<Item = Option<usize>>,
) -> std::vec::IntoIter<(usize, usize)> {
    let mut children = vec![Vec::new(); parents.len()];
    for (child, parent) in parents.enumerate().skip(1) {
        if let Some(siblings) = parent.and_then(|parent| children.get_mut(parent)) {
            siblings.push(child);
        }
    }
    let mut order = Vec::with_capacity(children.len());
    let mut stack = Vec::from_iter((!children.is_empty()).then_some((0, 0)));
    while let Some((index, depth)) = stack.pop() {
        order.push((index, depth));
        stack.extend(children[index].iter().rev().map(|&child| (child, depth + 1)));
    }
    order.into_iter()
}
