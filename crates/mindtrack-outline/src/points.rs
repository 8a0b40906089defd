//! The sentences worth reading, without those that repeat a better one.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::ops::Range;

use mindtrack_chunk::{is_filler, is_stop_word};
use mindtrack_core::{Point, Thread, TopicMap, word_stem};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::sections::Sections;
use crate::threads::{mentions_in, thread_at};
use crate::{Judge, Positions};

/// A map lists a point for so many words, and at least so many in all and in each segment.
const WORDS_FOR_A_POINT: usize = 100;
const FEWEST: usize = 24;
const FEWEST_IN_A_SEGMENT: usize = 2;
/// A point repeats another that has this share of its content words.
const REPEATED_SHARE: f32 = 0.7;
/// A point loses this share of its score for a better one beside it, and nothing for one so many
/// words away. Neighbours tend to tell the same thing, and leave other subjects untold.
const CROWDING: f32 = 0.18;
const CROWDING_WORDS: usize = 300;
/// A point is on a concept that it mentions if that has this score, and else on its thread's topic.
const LEAST_CONCEPT_SCORE: f32 = 0.5;

/// The points, in text order.
pub(crate) fn choose(
    map: &TopicMap,
    judge: &dyn Judge,
    positions: &Positions,
    sections: &Sections,
    threads: &[Thread],
    segments: &[Range<usize>],
) -> Vec<Point> {
    let ratings = judge.sentences();
    let is_prose =
        |&sentence: &usize| !map.sentences[sentence].heading && !sections.in_bibliography[sentence];
    // Each sentence, after the bits of its last known score, which only ever falls.
    let mut queue: BinaryHeap<(u32, Reverse<usize>)> = (0..map.sentences.len())
        .filter(is_prose)
        .filter(|&sentence| ratings[sentence].point > 0.0)
        .map(|sentence| (ratings[sentence].point.to_bits(), Reverse(sentence)))
        .collect();

    let most = FEWEST.max(positions.total() / WORDS_FOR_A_POINT);
    let (mut points, mut said, mut counts) = (Vec::new(), Said::default(), vec![0; segments.len()]);
    let mut chosen = BTreeSet::new();
    while let Some((queued, Reverse(sentence))) = queue.pop() {
        let count = &mut counts[segments.partition_point(|segment| segment.end <= sentence)];
        if points.len() >= most && *count >= FEWEST_IN_A_SEGMENT {
            continue;
        }
        let score = ratings[sentence].point * room(positions, &chosen, sentence);
        if score.to_bits() < queued {
            queue.push((score.to_bits(), Reverse(sentence)));
            continue;
        }
        let point = Point {
            sentence,
            node: subject(map, judge, sentence)
                .unwrap_or(threads[thread_at(threads, sentence)].node),
            spans: judge.short_form(sentence).unwrap_or_else(|| vec![map.sentences[sentence].span]),
            kind: ratings[sentence].kind,
            score,
        };
        if said.add(&point.text(&map.text)) {
            *count += 1;
            chosen.insert(sentence);
            points.push(point);
        }
    }
    points.sort_by_key(|point| point.sentence);
    points
}

/// The share of its score that a sentence keeps, given the sentences of better points.
fn room(positions: &Positions, better: &BTreeSet<usize>, sentence: usize) -> f32 {
    let left_by = |&other: &usize| {
        let distance = positions.before(other).abs_diff(positions.before(sentence));
        1.0 - CROWDING * (1.0 - distance as f32 / CROWDING_WORDS as f32)
    };
    better.range(positions.around(sentence, CROWDING_WORDS)).map(left_by).product()
}

/// The best concept that a sentence mentions.
fn subject(map: &TopicMap, judge: &dyn Judge, sentence: usize) -> Option<usize> {
    let nodes = mentions_in(map, sentence..sentence + 1).iter().filter_map(|mention| mention.node);
    let rated = nodes.map(|node| (node, judge.nodes()[node].score));
    let best = rated.max_by(|a, b| a.1.total_cmp(&b.1));
    best.filter(|&(_, score)| score >= LEAST_CONCEPT_SCORE).map(|(node, _)| node)
}

/// The points so far, by the stems of their content words.
#[derive(Default)]
struct Said {
    points_with: FxHashMap<String, Vec<usize>>,
    points: usize,
}

impl Said {
    /// Adds a point, unless it has no content or repeats one that is there.
    fn add(&mut self, text: &str) -> bool {
        // Enough to find a repeat, and it keeps the time linear in a text that harps on one word.
        const MOST_REMEMBERED: usize = 64;
        let words = text
            .split_whitespace()
            .map(|word| word.trim_matches(|mark: char| !mark.is_alphanumeric()));
        let content =
            words.filter(|word| !word.is_empty() && !is_stop_word(word) && !is_filler(word));
        let stems: FxHashSet<String> = content.map(word_stem).collect();
        let mut shared = FxHashMap::<usize, usize>::default();
        for earlier in stems.iter().filter_map(|stem| self.points_with.get(stem)) {
            earlier
                .iter()
                .rev()
                .take(MOST_REMEMBERED)
                .for_each(|&point| *shared.entry(point).or_default() += 1);
        }
        let is_new =
            (shared.into_values().max().unwrap_or(0) as f32) < REPEATED_SHARE * stems.len() as f32;
        if is_new {
            stems
                .into_iter()
                .for_each(|stem| self.points_with.entry(stem).or_default().push(self.points));
            self.points += 1;
        }
        is_new
    }
}
