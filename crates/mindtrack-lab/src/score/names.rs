//! How alike a label and a labelled name are.

use std::collections::BTreeSet;

use mindtrack::word_stem;

use crate::data::Topic;

const FUNCTION_WORDS: &str = "a about an and are as at be by can do does for from how i in into is \
    it its of on or our s that the their this to us versus vs we what when where which who why with \
    you your";

/// A node answers for a topic from this likeness on.
const LEAST_LIKENESS: f32 = 0.6;

/// The Porter stems of a phrase, without its function words.
#[derive(Debug, Clone, Default)]
pub struct Stems(BTreeSet<String>);

impl Stems {
    pub fn of(phrase: &str) -> Self {
        Self::of_first(phrase, usize::MAX)
    }

    /// A label counts by its first six words, so that length gains it nothing.
    pub fn of_label(label: &str) -> Self {
        Self::of_first(label, 6)
    }

    fn of_first(phrase: &str, words: usize) -> Self {
        let lower = phrase.to_lowercase();
        let is_content = |word: &&str| {
            !word.is_empty() && !FUNCTION_WORDS.split(' ').any(|known| known == *word)
        };
        Self(
            lower
                .split(|mark: char| !mark.is_alphanumeric())
                .filter(is_content)
                .take(words)
                .map(word_stem)
                .collect(),
        )
    }

    fn f1(&self, other: &Self) -> f32 {
        2.0 * self.0.intersection(&other.0).count() as f32
            / (self.0.len() + other.0.len()).max(1) as f32
    }

    /// The F1 with the name that is most like it.
    pub fn likeness(&self, names: &[Self]) -> f32 {
        names.iter().map(|name| self.f1(name)).fold(0.0, f32::max)
    }
}

/// The likeness of a label to the best of some names.
pub fn likeness(label: &str, names: &[String]) -> f32 {
    Stems::of_label(label).likeness(&names.iter().map(|name| Stems::of(name)).collect::<Vec<_>>())
}

/// A node that could answer for a topic.
#[derive(Debug, Clone, Copy)]
pub struct Match {
    pub topic: usize,
    pub node: usize,
    pub likeness: f32,
}

/// Each pair in which one holds all of the other's stems, and they are nearly the same. The pairs
/// are in the order of `nodes`.
pub fn matches(topics: &[Topic], nodes: &[(usize, Stems)]) -> Vec<Match> {
    let names = topics
        .iter()
        .enumerate()
        .flat_map(|(topic, own)| own.names.iter().map(move |name| (topic, Stems::of(name))));
    let names: Vec<(usize, Stems)> = names.collect();
    let pairs = nodes.iter().flat_map(|(node, own)| {
        let nested =
            names.iter().filter(|(_, name)| own.0.is_subset(&name.0) || name.0.is_subset(&own.0));
        nested.map(|(topic, name)| Match { topic: *topic, node: *node, likeness: own.f1(name) })
    });
    pairs.filter(|pair| pair.likeness >= LEAST_LIKENESS).collect()
}

/// For each topic, the node that answers for it: the most alike first, and among those the earlier.
pub fn matching(topics: &[Topic], nodes: &[(usize, Stems)]) -> Vec<Option<usize>> {
    let (mut pairs, mut node_of) = (matches(topics, nodes), vec![None; topics.len()]);
    pairs.sort_by(|a, b| b.likeness.total_cmp(&a.likeness));
    for Match { topic, node, .. } in pairs {
        if node_of[topic].is_none() && !node_of.contains(&Some(node)) {
            node_of[topic] = Some(node);
        }
    }
    node_of
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_topic_gets_its_most_like_node_and_no_node_answers_twice() {
        let topic =
            |name: &str| Topic { names: vec![name.into()], span: Default::default(), origin: None };
        let topics = ["the price of batteries", "battery", "solar roof panels", "cable"].map(topic);
        let labels = ["battery", "battery prices", "panel", "cable tie"].map(Stems::of);
        let nodes: Vec<_> = labels.into_iter().enumerate().collect();
        assert_eq!(matching(&topics, &nodes), [Some(1), Some(0), None, Some(3)]);
    }
}
