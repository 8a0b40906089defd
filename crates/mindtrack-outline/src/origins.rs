//! The thematic tree.
//!
//! A concept hangs from its origin, or where that is in doubt, from the topic under which it came
//! up. A minor node keeps the source that its sentence gives it, unless that is a speaker.

use mindtrack_core::{How, Thread, TopicMap};
use rustc_hash::FxHashSet;

use crate::Judge;
use crate::sections::Sections;
use crate::threads::thread_at;

/// A thread's topic is on the map in any case, so its score rises by this share of what it lacks.
const TOPIC_BONUS: f32 = 0.15;

/// A parent and a score for each node.
pub(crate) struct Tree {
    /// None for the root, and for a node that keeps its grammatical source.
    parents: Vec<Option<(usize, How)>>,
    scores: Vec<f32>,
}

impl Tree {
    /// None if the judge tells no origins.
    pub fn new(
        map: &TopicMap,
        judge: &dyn Judge,
        sections: &Sections,
        threads: &[Thread],
    ) -> Option<Self> {
        let origins = judge.origins(threads)?;
        let scores = judge.nodes().iter().map(|rating| rating.score).collect();
        let mut tree = Self { parents: vec![None; map.nodes.len()], scores };
        let has_topics = threads.len() > 1;
        let topic_at = |sentence: usize| {
            if has_topics { threads[thread_at(threads, sentence)].node } else { TopicMap::ROOT }
        };

        if has_topics {
            tree.follow_headings(sections, threads);
            for origin in &origins {
                let parent = origin.parent.map(|parent| (parent, How::Theme));
                // A thread's own topic came up out of the thread before.
                let so_far = threads[..=thread_at(threads, origin.sentence)].iter().rev();
                let under = so_far.map(|thread| thread.node).find(|&node| node != origin.node);
                tree.attach(
                    origin.node,
                    parent.unwrap_or((under.unwrap_or(TopicMap::ROOT), How::Thread)),
                );
            }
            threads
                .iter()
                .for_each(|thread| tree.attach(thread.node, (TopicMap::ROOT, How::Theme)));
        }

        for node in threads.iter().map(|thread| thread.node).collect::<FxHashSet<_>>() {
            tree.scores[node] += TOPIC_BONUS * (1.0 - tree.scores[node]);
        }

        let (mut is_met, mut is_in_body) =
            (vec![false; map.nodes.len()], vec![false; map.nodes.len()]);
        // What others came from is no minor node, and could close a cycle through its source.
        let parents = origins.iter().filter_map(|origin| origin.parent);
        let is_origin: FxHashSet<usize> = parents.filter(|_| has_topics).collect();
        for mention in &map.mentions {
            let Some(node) = mention.node else { continue };
            is_in_body[node] |= !sections.in_bibliography[mention.sentence];
            if std::mem::replace(&mut is_met[node], true) {
                continue;
            }
            let own = &map.nodes[node];
            let source = own.parent.filter(|_| own.how == Some(How::Relation));
            if own.attribution {
                tree.attach(node, (TopicMap::ROOT, How::Thread));
            } else if is_origin.contains(&node)
                || source.is_none_or(|source| map.nodes[source].attribution)
            {
                tree.attach(node, (topic_at(mention.sentence), How::Thread));
            }
        }
        tree.scores
            .iter_mut()
            .zip(is_in_body)
            .for_each(|(score, is_in_body)| *score *= f32::from(is_in_body));
        Some(tree)
    }

    /// Hangs each heading's topic from that of the heading above it.
    fn follow_headings(&mut self, sections: &Sections, threads: &[Thread]) {
        let mut above: Vec<(u8, usize)> = Vec::new();
        for thread in threads {
            let Some(heading) = sections.heading_of(&thread.range()) else { continue };
            above.retain(|&(level, _)| level < heading.level);
            self.attach(
                thread.node,
                (above.last().map_or(TopicMap::ROOT, |&(_, node)| node), How::Theme),
            );
            above.extend((thread.node != TopicMap::ROOT).then_some((heading.level, thread.node)));
        }
    }

    /// Gives a node its parent, unless it has one. Where that would close a cycle, it gets the root.
    fn attach(&mut self, node: usize, (parent, how): (usize, How)) {
        if node != TopicMap::ROOT && self.parents[node].is_none() {
            let mut ancestors =
                std::iter::successors(Some(parent), |&own| Some(self.parents[own]?.0));
            let is_cycle = ancestors.any(|ancestor| ancestor == node);
            self.parents[node] = Some((if is_cycle { TopicMap::ROOT } else { parent }, how));
        }
    }

    pub fn plant(self, map: &mut TopicMap) {
        for ((node, parent), score) in map.nodes.iter_mut().zip(self.parents).zip(self.scores) {
            node.score = score;
            let Some((parent, how)) = parent else { continue };
            // Where the origin is also the grammatical source, the relation still holds.
            if node.how != Some(How::Relation) || node.parent != Some(parent) {
                (node.parent, node.how, node.relation) = (Some(parent), Some(how), None);
            }
        }
    }
}
