//! The map of the text so far.

use mindtrack_core::{Edge, Mention, Node, Span, TopicMap, single_spaced};

use crate::{Assembler, Tally};

impl Assembler {
    /// The map of the sentences so far, whose spans refer to `text`. `score` rates all things at
    /// once, from their tallies. The root's label and the segments are left empty.
    pub fn map(&self, text: &str, score: impl FnOnce(&[Tally]) -> Vec<f32>) -> TopicMap {
        self.grouped_map(text, score, |labels| (0..labels.len()).collect())
    }

    /// As [`map`](Self::map), with some nodes made one. Given the nodes' labels, `group` names for
    /// each the index of the label that is to stand for it. Speakers and proper names stay apart.
    pub fn grouped_map(
        &self,
        text: &str,
        score: impl FnOnce(&[Tally]) -> Vec<f32>,
        group: impl FnOnce(&[&str]) -> Vec<usize>,
    ) -> TopicMap {
        let scores = score(&self.tallies());
        let things = || self.nodes.iter().map(|&thing| &self.things.all[thing]);
        let leaders = group(&things().map(|thing| thing.name().label.as_str()).collect::<Vec<_>>());

        let mut map = TopicMap { text: text.to_owned(), ..TopicMap::default() };
        let mut node_of_leader = vec![None; self.nodes.len()];
        let mut renumbered = vec![TopicMap::ROOT];
        for (index, thing) in things().enumerate() {
            let is_common = |&index: &usize| {
                let tally = self.nodes.get(index).map(|&thing| &self.things.all[thing].tally);
                tally.is_some_and(|tally| !tally.is_speaker && !tally.is_proper)
            };
            let leader = leaders
                .get(index)
                .copied()
                .filter(|leader| is_common(leader) && is_common(&index))
                .unwrap_or(index);
            let node = *node_of_leader[leader].get_or_insert_with(|| {
                let name = self.things.all[self.nodes[leader]].name();
                let (label, key) = (name.label.clone(), name.key.clone());
                map.nodes.push(Node {
                    label,
                    key,
                    attribution: thing.tally.is_speaker,
                    ..Node::default()
                });
                map.nodes.len() - 1
            });
            let own = scores.get(self.nodes[index]).copied().unwrap_or_default();
            map.nodes[node].score = map.nodes[node].score.max(own);
            renumbered.push(node);
        }

        let mut mention_of = vec![None; self.entries.len()];
        for (index, entry) in self.entries.iter().enumerate().filter(|(_, entry)| entry.is_kept) {
            mention_of[index] = Some(map.mentions.len());
            let mention = Mention {
                span: entry.span,
                sentence: entry.sentence,
                node: self.node_of(index).map(|node| renumbered[node]),
                score: entry.score,
                same_as: entry.same_as.and_then(|entry| mention_of[entry]),
                source: entry.source.and_then(|entry| mention_of[entry]),
                relation: entry.relation,
            };
            attach(&mut map, mention, entry.confidence);
        }
        map.sentences.clone_from(&self.sentences);
        map.sentences
            .iter_mut()
            .for_each(|sentence| sentence.topic = sentence.topic.map(|node| renumbered[node]));
        map
    }

    /// The tally of every thing so far, with a node or without.
    pub fn tallies(&self) -> Vec<Tally> {
        self.things
            .all
            .iter()
            .map(|thing| Tally { key: thing.name().key.clone(), ..thing.tally.clone() })
            .collect()
    }
}

/// Adds a mention and its edge. A node's first mention gives it its parent, whose own first
/// mention is earlier still, so no cycle can form.
fn attach(map: &mut TopicMap, mention: Mention, confidence: f32) {
    if let Some(to) = mention.node {
        let from =
            mention.source.and_then(|source| map.mentions[source].node).filter(|&from| from != to);
        let relation = from.and(relation_text(&map.text, mention.relation));
        let node = &mut map.nodes[to];
        if node.parent.is_none() {
            node.parent = Some(from.unwrap_or(TopicMap::ROOT));
            node.relation.clone_from(&relation);
        }
        map.edges.extend(from.map(|from| Edge {
            from,
            to,
            relation,
            mention: map.mentions.len(),
            confidence,
        }));
    }
    map.mentions.push(mention);
}

pub(crate) fn relation_text(text: &str, relation: Option<Span>) -> Option<String> {
    relation.map(|span| single_spaced(span.of(text)))
}
