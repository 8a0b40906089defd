//! Themes with nothing fitted, from the mentions' own scores and the nodes that recur.

use std::ops::Range;

use mindtrack_chunk::is_stop_word;
use mindtrack_core::{Mention, Node, TopicMap};
use rustc_hash::FxHashMap;

use crate::threads::mentions_in;
use crate::{Judge, Name, NodeRating, Positions, SentenceRating, Themes};

/// How many words are compared on each side of a cut, for threads and for segments.
const THREAD_REACH: usize = 150;
const SEGMENT_REACH: usize = 600;
/// The usual length of a thread, in words.
const THREAD_WORDS: f32 = 300.0;
/// How strongly shared words speak against a cut.
const STEEPNESS: f32 = 12.0;
/// A sentence of about this many words says something, and is still read at a glance.
const READABLE_WORDS: f32 = 20.0;

/// Expects a new topic where the mentions on the two sides of a sentence's start share few words,
/// as in Hearst's TextTiling. It leaves the tree and the nodes' scores as they are.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cohesion;

struct Counts<'a> {
    map: &'a TopicMap,
    sentences: Vec<SentenceRating>,
    nodes: Vec<NodeRating>,
}

impl Themes for Cohesion {
    fn judge<'a>(&'a self, map: &'a TopicMap) -> Box<dyn Judge + 'a> {
        let positions = Positions::new(map);
        let threads = cut_chances(map, &positions, THREAD_REACH);
        let segments = cut_chances(map, &positions, SEGMENT_REACH);
        let weights: Vec<f32> =
            (0..map.sentences.len()).map(|sentence| weight(map, &positions, sentence)).collect();
        let heaviest = weights.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let rate = |sentence: usize| SentenceRating {
            opens_thread: threads[sentence],
            opens_segment: segments[sentence],
            point: weights[sentence] / heaviest,
            ..SentenceRating::default()
        };
        let subjects = map.nodes.iter().filter(|node| is_subject(node));
        let best = subjects.map(|node| node.score).fold(f32::MIN_POSITIVE, f32::max);
        let nodes = map.nodes.iter().map(|node| {
            let score = if is_subject(node) { node.score / best } else { 0.0 };
            NodeRating { score, title: score }
        });
        let sentences = (0..map.sentences.len()).map(rate).collect();
        Box::new(Counts { map, sentences, nodes: nodes.collect() })
    }
}

impl Judge for Counts<'_> {
    fn sentences(&self) -> &[SentenceRating] {
        &self.sentences
    }

    fn nodes(&self) -> &[NodeRating] {
        &self.nodes
    }

    fn names(&self, stretches: &[Range<usize>]) -> Vec<Vec<Name>> {
        let names = |stretch: &Range<usize>| {
            let mut scores = FxHashMap::<usize, f32>::default();
            for (node, mention) in subjects(self.map, stretch.clone()) {
                *scores.entry(node).or_default() += mention.score.max(f32::EPSILON);
            }
            let best = scores.values().copied().fold(0.0, f32::max);
            let mut names: Vec<_> =
                scores.into_iter().map(|(node, score)| Name { node, fit: score / best }).collect();
            names.sort_by(|a, b| b.fit.total_cmp(&a.fit).then(a.node.cmp(&b.node)));
            names
        };
        stretches.iter().map(names).collect()
    }
}

/// The paper makes nodes of pronouns too.
fn is_subject(node: &Node) -> bool {
    !node.attribution && !is_stop_word(&node.key)
}

/// The mentions of subjects, each with its node.
fn subjects(map: &TopicMap, sentences: Range<usize>) -> impl Iterator<Item = (usize, &Mention)> {
    let with_nodes =
        mentions_in(map, sentences).iter().filter_map(|mention| Some((mention.node?, mention)));
    with_nodes.filter(|&(node, _)| is_subject(&map.nodes[node]))
}

/// By sentence, the chance of a cut before it. They sum to the usual number of cuts.
fn cut_chances(map: &TopicMap, positions: &Positions, reach: usize) -> Vec<f32> {
    let words_of = |sentences: Range<usize>| {
        let mut counts = FxHashMap::<&str, f32>::default();
        for word in subjects(map, sentences).flat_map(|(node, _)| map.nodes[node].key.split(' ')) {
            *counts.entry(word).or_default() += 1.0;
        }
        counts
    };
    let odds = |sentence: usize| {
        let (before, after) = (
            words_of(positions.leading_to(sentence, reach)),
            words_of(positions.following(sentence, reach)),
        );
        let norm = |counts: &FxHashMap<&str, f32>| {
            counts.values().map(|count| count * count).sum::<f32>().sqrt()
        };
        let shared: f32 =
            before.iter().filter_map(|(word, count)| Some(count * after.get(word)?)).sum();
        let cosine = shared / (norm(&before) * norm(&after)).max(1.0);
        // Near either end of the text, few words are shared because there are few.
        let nearer_end =
            positions.before(sentence).min(positions.total() - positions.before(sentence));
        let room = (nearer_end as f32 / reach as f32).min(1.0).powi(4);
        let words = positions.words_in(sentence..sentence + 1) as f32;
        room * words * (-STEEPNESS * cosine).exp()
    };
    let odds: Vec<f32> = (0..map.sentences.len()).map(odds).collect();
    let cuts = (positions.total() as f32 / THREAD_WORDS - 1.0).max(0.0);
    let total = odds.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    odds.into_iter().map(|odds| (cuts * odds / total).min(1.0)).collect()
}

/// How much a sentence says of the nodes that matter, for its length.
fn weight(map: &TopicMap, positions: &Positions, sentence: usize) -> f32 {
    let said: f32 = subjects(map, sentence..sentence + 1)
        .map(|(node, _)| map.nodes[node].score.max(0.0).sqrt())
        .sum();
    let length = positions.words_in(sentence..sentence + 1) as f32 / READABLE_WORDS;
    (1.0 + said) * length.min(length.recip())
}
