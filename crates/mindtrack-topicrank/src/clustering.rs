//! The two ways to group phrases into topics.

use mindtrack_chunk::is_stop_word;
use mindtrack_core::{Join, phrase_key, word_stem};

use crate::{Senses, WordNet, form, semantic};

/// What puts two phrases in one topic.
#[derive(Debug, Clone, Copy, Default)]
pub enum Clustering<'a> {
    /// They share stems: average-linkage clustering, down to an overlap of 25%. This is the
    /// original TopicRank, and measures best.
    #[default]
    Form,
    /// Their last words are the same, or synonyms, or one is a hypernym of the other. Each phrase
    /// joins the earliest topic whose first phrase is so related to it.
    WordNet(&'a WordNet, Senses),
}

/// Phrases that name one thing.
#[derive(Debug, Clone, PartialEq)]
pub struct Cluster {
    /// Their places in the list of phrases, in ascending order; never empty.
    pub members: Vec<usize>,
    /// Why they belong together: a tree over the members, which counts places in `members`.
    pub joins: Vec<Join>,
}

/// A phrase to be clustered.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Phrase<'a> {
    pub text: &'a str,
    pub ends_in_adjective: bool,
}

impl Clustering<'_> {
    /// Groups any noun phrases. Each is in exactly one cluster, and the clusters are in the order
    /// of their first members.
    ///
    /// `context` is the text that the phrases come from. Only [`Senses::InContext`] reads it.
    ///
    /// ```
    /// use mindtrack_topicrank::Clustering;
    ///
    /// let clusters = Clustering::Form.cluster(&["solar panel", "invoice", "Panels"], "");
    /// assert_eq!(clusters[0].members, [0, 2]);
    /// assert_eq!(clusters[1].members, [1]);
    /// ```
    pub fn cluster(&self, phrases: &[&str], context: &str) -> Vec<Cluster> {
        let phrases = phrases.iter().map(|text| Phrase { text, ends_in_adjective: false });
        self.cluster_phrases(&phrases.collect::<Vec<_>>(), context)
    }

    pub(crate) fn cluster_phrases(&self, phrases: &[Phrase<'_>], context: &str) -> Vec<Cluster> {
        let joins = match *self {
            Self::Form => form::joins(phrases),
            Self::WordNet(wordnet, senses) => semantic::joins(wordnet, senses, phrases, context),
        };
        connected(phrases.len(), joins)
    }
}

/// The clusters that `joins`, a forest over `count` phrases, makes of them.
fn connected(count: usize, mut joins: Vec<Join>) -> Vec<Cluster> {
    // Union-find, in which each set is named by its first phrase.
    let mut parent: Vec<usize> = (0..count).collect();
    for join in &joins {
        let [a, b] = [join.member, join.with].map(|mut at| {
            while parent[at] != at {
                parent[at] = parent[parent[at]];
                at = parent[at];
            }
            at
        });
        parent[a.max(b)] = a.min(b);
    }
    let mut clusters: Vec<Cluster> = Vec::new();
    // The cluster of each phrase, and its place there.
    let mut places: Vec<(usize, usize)> = Vec::with_capacity(count);
    for (phrase, parent) in parent.into_iter().enumerate() {
        let cluster = places.get(parent).map_or(clusters.len(), |place| place.0);
        if cluster == clusters.len() {
            clusters.push(Cluster { members: Vec::new(), joins: Vec::new() });
        }
        places.push((cluster, clusters[cluster].members.len()));
        clusters[cluster].members.push(phrase);
    }
    joins.sort_by_key(|join| (join.member, join.with));
    for Join { member, with, reason } in joins {
        let (cluster, member) = places[member];
        clusters[cluster].joins.push(Join { member, with: places[with].1, reason });
    }
    clusters
}

/// The distinct stems of a phrase's words, without stop words unless it has no others.
pub(crate) fn stems(phrase: &str) -> Vec<String> {
    // The key turns "mice" into "mouse", which the stemmer does not.
    let key = phrase_key(phrase);
    let has_content = !key.split(' ').all(is_stop_word);
    let words = key.split(' ').filter(|word| !(has_content && is_stop_word(word)));
    let mut stems: Vec<_> = words.map(word_stem).collect();
    stems.sort_unstable();
    stems.dedup();
    stems
}
