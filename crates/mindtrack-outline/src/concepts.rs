//! Which of a map's nodes speak for the whole text, and which for each segment.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use mindtrack_core::TopicMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::words::Words;

/// The words in which a segment usually announces its subject.
const OPENING_WORDS: f32 = 200.0;
/// What is left of a stem's weight once the reader has seen it.
const REPEATED: f32 = 0.2;
/// A second theme joins the first if it has this share of its weight.
const SECOND_THEME: f32 = 0.95;

/// A map's nodes, ranked for the whole and for each part.
pub(crate) struct Concepts {
    /// By node: the stems of its label; none unless it names a subject.
    pub stems: Vec<Vec<usize>>,
    /// The one or two nodes that the whole text is about.
    pub themes: Vec<usize>,
    /// By segment: its nodes, each the one that adds most to those before it.
    pub ranked: Vec<Vec<usize>>,
    /// By segment: how much each stem tells it from the others.
    pub telling: Vec<FxHashMap<usize, f32>>,
}

/// A node, and how much it is mentioned in a segment, an average mention counting 1.
type Mentioned = (usize, f32);

impl Concepts {
    pub fn new(map: &TopicMap, words: &Words<'_>, segments: &[Range<usize>]) -> Self {
        let stems: Vec<_> = (map.nodes.iter().enumerate())
            .map(|(number, node)| {
                let is_subject = number != TopicMap::ROOT && !node.attribution;
                if is_subject { words.stems_of(&node.label) } else { Vec::new() }
            })
            .collect();
        let mentioned: Vec<_> = segments.iter().map(|s| mentioned(map, s, &stems)).collect();
        let mut totals = vec![0.0_f32; words.stem_count];
        words.stems_at(0..words.len()).for_each(|stem| totals[stem] += 1.0);

        // A word that is seldom part of a keyphrase, such as most verbs, names no subject.
        let mut naming = vec![0.0_f32; words.stem_count];
        for &(node, amount) in mentioned.iter().flatten() {
            stems[node].iter().for_each(|&stem| naming[stem] += amount);
        }
        let specific: Vec<_> = (words.specificity().into_iter().zip(naming).zip(&totals))
            .map(|((own, naming), total)| own * (0.2 + 0.8 * (naming / (total + 0.5)).min(1.0)))
            .collect();

        let themes = if segments.len() > 1 {
            themes(&stems, &mentioned, &specific, &totals)
        } else {
            main_subjects(map, &stems)
        };
        let known = themes.iter().filter(|_| segments.len() > 1).flat_map(|&node| &stems[node]);
        let known: FxHashSet<_> = known.collect();
        let (mut ranked, mut telling) = (Vec::new(), Vec::new());
        for (sentences, mentioned) in segments.iter().zip(&mentioned) {
            let uses = uses(words, sentences);
            let tells = |stem: usize, count: f32| {
                specific[stem] * count.powf(0.85) * (count / (totals[stem] + 1.0)).powf(0.2)
            };
            // A text's first words are about all of it, or are greetings.
            let trust = if sentences.start == 0 { 1.2 } else { 2.4 };
            let announced = uses.iter().map(|(&stem, &(first, count))| {
                let earliness = (-(first as f32) / OPENING_WORDS).exp();
                (stem, tells(stem, count) * (trust * earliness).exp())
            });
            let own = announced.filter(|(stem, _)| !known.contains(stem));
            ranked.push(rank(&stems, mentioned, &own.collect()));
            telling
                .push(uses.iter().map(|(&stem, &(_, count))| (stem, tells(stem, count))).collect());
        }
        Self { stems, themes, ranked, telling }
    }
}

/// The subjects that these sentences mention.
fn mentioned(map: &TopicMap, sentences: &Range<usize>, stems: &[Vec<usize>]) -> Vec<Mentioned> {
    let first = |sentence| map.mentions.partition_point(|mention| mention.sentence < sentence);
    let mentions = map.mentions.get(first(sentences.start)..first(sentences.end));
    let subjects = mentions.unwrap_or_default().iter().filter_map(|mention| {
        let node = mention.node.filter(|&node| stems.get(node).is_some_and(|s| !s.is_empty()))?;
        // Scores have no fixed scale, and a pronoun's may be next to nothing.
        Some((node, f64::from(mention.score.max(1e-6))))
    });
    let scores = subjects.clone().map(|(_, score)| score);
    let mean = scores.clone().sum::<f64>() / scores.count() as f64;
    let mut amounts = std::collections::BTreeMap::<usize, f32>::new();
    for (node, score) in subjects {
        *amounts.entry(node).or_default() += (score / mean).clamp(0.2, 2.5) as f32;
    }
    amounts.into_iter().collect()
}

/// By stem: where in these sentences it first occurs, and how often.
fn uses(words: &Words<'_>, sentences: &Range<usize>) -> FxHashMap<usize, (usize, f32)> {
    let mut uses = FxHashMap::default();
    for (offset, stem) in words.stems[words.of(sentences.clone())].iter().enumerate() {
        if let Some(stem) = *stem {
            uses.entry(stem).or_insert((offset, 0.0)).1 += 1.0;
        }
    }
    uses
}

/// The two nodes that matter most. Counts of words say little in a text too short to divide.
fn main_subjects(map: &TopicMap, stems: &[Vec<usize>]) -> Vec<usize> {
    let mut nodes: Vec<usize> = (0..stems.len()).filter(|&node| !stems[node].is_empty()).collect();
    nodes.sort_by(|&a, &b| map.nodes[b].score.total_cmp(&map.nodes[a].score));
    let Some(&first) = nodes.first() else { return nodes };
    let second =
        nodes.into_iter().find(|&node| !stems[node].iter().any(|stem| stems[first].contains(stem)));
    std::iter::once(first).chain(second).collect()
}

/// The node that is most present throughout, itself and in its words, and the next if it is nearly as much so.
fn themes(
    stems: &[Vec<usize>],
    mentioned: &[Vec<Mentioned>],
    specific: &[f32],
    totals: &[f32],
) -> Vec<usize> {
    let mut presence = vec![0.0; stems.len()];
    for &(node, amount) in mentioned.iter().flatten() {
        let total: f32 =
            stems[node].iter().map(|&stem| specific[stem].sqrt() * totals[stem].powf(0.6)).sum();
        presence[node] += amount.powf(0.65) * total / (stems[node].len() as f32).sqrt();
    }
    let best = |is_allowed: &dyn Fn(usize) -> bool| {
        let nodes = (0..stems.len()).rev().filter(|&node| presence[node] > 0.0 && is_allowed(node));
        nodes.max_by(|&a, &b| presence[a].total_cmp(&presence[b]))
    };
    let Some(first) = best(&|_| true) else { return Vec::new() };
    let second = best(&|node| {
        presence[node] >= SECOND_THEME * presence[first]
            && !stems[node].iter().any(|stem| stems[first].contains(stem))
    });
    std::iter::once(first).chain(second).collect()
}

/// Orders a segment's nodes so that each adds the most to those before it.
fn rank(
    stems: &[Vec<usize>],
    mentioned: &[Mentioned],
    weights: &FxHashMap<usize, f32>,
) -> Vec<usize> {
    let mut seen: FxHashSet<usize> = FxHashSet::default();
    // The bits of a positive number are in the same order as the number.
    let gain = |(node, amount): Mentioned, seen: &FxHashSet<usize>| {
        let weight = |stem| {
            weights.get(stem).unwrap_or(&0.0) * if seen.contains(stem) { REPEATED } else { 1.0 }
        };
        let total = stems[node].iter().map(weight).fold(f32::MIN_POSITIVE, |a, b| a + b);
        (amount.powf(0.25) * total / (stems[node].len() as f32).powf(0.4)).to_bits()
    };
    let mut queue: BinaryHeap<_> =
        (0..mentioned.len()).map(|at| (gain(mentioned[at], &seen), Reverse(at))).collect();
    let mut ranked = Vec::with_capacity(mentioned.len());
    // Gains only fall, so one that has not fallen since it was queued is still the highest.
    while let Some((queued, Reverse(at))) = queue.pop() {
        let current = gain(mentioned[at], &seen);
        if current < queued {
            queue.push((current, Reverse(at)));
        } else {
            ranked.push(mentioned[at].0);
            seen.extend(&stems[mentioned[at].0]);
        }
    }
    ranked
}
