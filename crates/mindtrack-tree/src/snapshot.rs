//! The map of the text so far, or of a stretch of it.

use std::ops::Range;

use mindtrack_core::{Edge, How, MapSentence, Mention, Node, Span, TopicMap, single_spaced};

use crate::{Assembler, Tally};

/// The map of some sentences, as if they were all of the text.
#[derive(Debug, Clone)]
pub struct Excerpt {
    /// Their map, with its own text, spans and numbers. A node's score is the sum of its mentions'.
    pub map: TopicMap,
    /// The number that each of its nodes has in the whole map.
    pub nodes: Vec<usize>,
}

impl Assembler {
    /// The map of the sentences so far, whose spans refer to `text`. `score` rates all nodes but
    /// the root at once, from their tallies. The root's label, threads, segments and points are
    /// left empty.
    pub fn map(&self, text: &str, score: impl FnOnce(&[Tally]) -> Vec<f32>) -> TopicMap {
        let mut map = self.excerpt(text, 0..self.sentences.len()).map;
        let tallies: Vec<_> = (1..map.nodes.len()).map(|node| self.tally(node).clone()).collect();
        map.nodes[1..].iter_mut().zip(score(&tallies)).for_each(|(node, own)| node.score = own);
        map
    }

    /// The map of these sentences alone, in time that depends only on their number.
    pub fn excerpt(&self, text: &str, sentences: Range<usize>) -> Excerpt {
        self.snapshot(text, sentences, |node| node)
    }

    /// The map with some nodes made one. Given the nodes' labels, `group` names for each the index
    /// of the label that is to stand for it. Speakers and proper names stay apart.
    pub fn grouped_map(&self, text: &str, group: impl FnOnce(&[&str]) -> Vec<usize>) -> TopicMap {
        let labels: Vec<_> = (1..=self.nodes.len()).filter_map(|node| self.label(node)).collect();
        let leaders = group(&labels);
        let is_common = |node: usize| {
            node <= labels.len() && !self.tally(node).is_speaker && !self.tally(node).is_proper
        };
        let leader = |node: usize| {
            let leader = leaders.get(node - 1).map(|leader| leader.saturating_add(1));
            leader.filter(|&leader| is_common(leader) && is_common(node)).unwrap_or(node)
        };
        self.snapshot(text, 0..self.sentences.len(), leader).map
    }

    fn tally(&self, node: usize) -> &Tally {
        &self.entities.all[self.nodes[node - 1]].tally
    }

    /// `leader` gives the node that stands for each node.
    fn snapshot(
        &self,
        text: &str,
        sentences: Range<usize>,
        leader: impl Fn(usize) -> usize,
    ) -> Excerpt {
        let first_mention =
            |sentence: usize| self.starts.get(sentence).copied().unwrap_or(self.mentions.len());
        let mentions = first_mention(sentences.start)..first_mention(sentences.end);
        let kept: Vec<usize> =
            mentions.clone().filter(|&index| self.mentions[index].is_kept).collect();
        let mut nodes: Vec<usize> =
            kept.iter().filter_map(|&index| self.node_of(index)).map(&leader).collect();
        nodes.push(TopicMap::ROOT);
        nodes.sort_unstable();
        nodes.dedup();

        let starts_at =
            |sentence: usize| self.sentences.get(sentence).map_or(text.len(), |own| own.span.start);
        let offset = if sentences.start == 0 { 0 } else { starts_at(sentences.start) };
        let own_span = |span: Span| {
            Span::new(span.start.saturating_sub(offset), span.end.saturating_sub(offset))
        };
        let own_node = |node: usize| nodes.binary_search(&leader(node)).ok();
        let own_mention = |index: usize| kept.binary_search(&index).ok();

        let text = Span::new(offset, starts_at(sentences.end)).of(text).to_owned();
        let mut map = TopicMap { text, ..TopicMap::default() };
        map.nodes.extend(nodes[1..].iter().map(|&node| self.unattached(node)));
        for index in mentions {
            if let Some(node) = self.node_of(index).and_then(own_node) {
                map.nodes[node].score += self.mentions[index].score;
            }
        }
        for sentence in self.sentences.get(sentences.clone()).unwrap_or_default() {
            let (span, topic) = (own_span(sentence.span), sentence.topic.and_then(own_node));
            map.sentences.push(MapSentence { span, topic, ..sentence.clone() });
        }
        for (&index, known) in kept.iter().map(|index| (index, &self.mentions[*index])) {
            let mention = Mention {
                span: own_span(known.span),
                sentence: known.sentence - sentences.start,
                node: self.node_of(index).and_then(own_node),
                score: known.score,
                same_as: known.same_as.and_then(own_mention),
                source: known.source.and_then(own_mention),
                relation: known.relation.filter(|span| span.start >= offset).map(own_span),
            };
            attach(&mut map, mention, known.confidence);
        }
        Excerpt { map, nodes }
    }

    fn unattached(&self, node: usize) -> Node {
        let entity = &self.entities.all[self.nodes[node - 1]];
        Node {
            label: entity.name().label.clone(),
            key: entity.name().key.clone(),
            attribution: entity.tally.is_speaker,
            ..Node::default()
        }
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
            node.how = Some(if from.is_some() { How::Relation } else { How::Thread });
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
