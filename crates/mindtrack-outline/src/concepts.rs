//! Which of a map's nodes speak for the whole text, and which for each segment.

use std::ops::Range;

use mindtrack_core::TopicMap;
use rustc_hash::FxHashMap;

use crate::words::Words;

/// The words in which a segment usually announces its subject.
const OPENING_WORDS: f32 = 60.0;

/// A node, and how well it stands for some stretch of the text.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Concept {
    pub node: usize,
    pub weight: f32,
}

/// A map's nodes, ranked for the whole and for each part.
pub(crate) struct Concepts {
    /// By node: the stems of its label; none unless it names a subject.
    pub stems: Vec<Vec<usize>>,
    /// What the whole text is about, best first.
    pub overall: Vec<Concept>,
    /// By segment: what tells it from the others, best first.
    pub ranked: Vec<Vec<Concept>>,
    /// By segment: how much each stem tells it from the others.
    pub telling: Vec<FxHashMap<usize, f32>>,
}

impl Concepts {
    pub fn new(map: &TopicMap, words: &Words<'_>, segments: &[Range<usize>]) -> Self {
        let stems: Vec<_> = (map.nodes.iter().enumerate())
            .map(|(number, node)| {
                let is_subject = number != TopicMap::ROOT && !node.attribution;
                if is_subject { words.stems_of(&node.label) } else { Vec::new() }
            })
            .collect();
        let telling = telling(words, segments);
        let mut spread = vec![0.0; map.nodes.len()];
        let mut ranked = Vec::with_capacity(segments.len());
        for (sentences, telling) in segments.iter().zip(&telling) {
            let mut concepts = mentioned(map, sentences);
            concepts.retain(|concept| stems.get(concept.node).is_some_and(|s| !s.is_empty()));
            for concept in &mut concepts {
                let stems = &stems[concept.node];
                let told: f32 = stems.iter().filter_map(|stem| telling.get(stem)).sum();
                spread[concept.node] += concept.weight.sqrt() * (stems.len().min(2) as f32);
                concept.weight = concept.weight.sqrt() * told / (stems.len() as f32).sqrt();
            }
            ranked.push(best_first(concepts));
        }
        let overall = spread.into_iter().enumerate().filter(|&(_, weight)| weight > 0.0);
        let overall = best_first(overall.map(|(node, weight)| Concept { node, weight }).collect());
        Self { stems, overall, ranked, telling }
    }
}

fn best_first(mut concepts: Vec<Concept>) -> Vec<Concept> {
    concepts.sort_by(|a, b| b.weight.total_cmp(&a.weight).then(a.node.cmp(&b.node)));
    concepts
}

/// The nodes mentioned in these sentences, each weighing as much as its mentions' scores.
fn mentioned(map: &TopicMap, sentences: &Range<usize>) -> Vec<Concept> {
    let first = |sentence| map.mentions.partition_point(|mention| mention.sentence < sentence);
    let mentions = map.mentions.get(first(sentences.start)..first(sentences.end));
    let mentions = mentions.unwrap_or_default();
    let mean = mentions.iter().map(|m| m.score.max(0.0)).sum::<f32>() / mentions.len() as f32;
    let mut weights = FxHashMap::<usize, f32>::default();
    for mention in mentions {
        if let Some(node) = mention.node {
            *weights.entry(node).or_default() += (mention.score / mean).max(0.1).min(3.0);
        }
    }
    weights.into_iter().map(|(node, weight)| Concept { node, weight }).collect()
}

/// By segment: the weight of each of its stems, high if frequent there and rare elsewhere.
fn telling(words: &Words<'_>, segments: &[Range<usize>]) -> Vec<FxHashMap<usize, f32>> {
    let mut totals = vec![0.0_f32; words.stem_count];
    words.stems_at(0..words.len()).for_each(|stem| totals[stem] += 1.0);
    let weigh = |sentences: &Range<usize>| {
        let positions = words.of(sentences.clone());
        let mut counts = FxHashMap::<usize, [f32; 2]>::default();
        for (offset, stem) in words.stems[positions].iter().enumerate() {
            if let Some(stem) = *stem {
                let [count, earliness] = counts.entry(stem).or_default();
                *count += 1.0;
                *earliness += (-(offset as f32) / OPENING_WORDS).exp();
            }
        }
        let weight = |stem: usize, [count, earliness]: [f32; 2]| {
            count.sqrt() * count / (totals[stem] + 1.0) * (1.0 + earliness.min(1.0))
        };
        counts.into_iter().map(|(stem, counts)| (stem, weight(stem, counts))).collect()
    };
    segments.iter().map(weigh).collect()
}
