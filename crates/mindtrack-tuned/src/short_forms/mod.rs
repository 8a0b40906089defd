//! A sentence cut down to what would stand on a mind map, by deleting words only.
//!
//! A short form is a path through the sentence's words. The network says how likely each word is to
//! be kept, and which word should follow each, so that what is left still reads. Guards then forbid
//! the steps that would change the claim or break the grammar.

mod grammar;
mod guards;
mod network;
mod written;

use mindtrack_core::Span;
use mindtrack_net::{Rows, sigmoid, softmax};
pub use network::{Sentences, Step};
pub use written::Written;

use crate::words::State;
use crate::{Sentence, Weights};

/// The network's name among the [`Weights`].
pub const NETWORK: &str = "short_forms";

/// A sentence of fewer words is left whole.
const FEWEST_WORDS: usize = 4;
/// A word earns its place from this chance of being kept. The bar rises while the form is too long.
const BARS: [f32; 3] = [0.35, 0.55, 0.75];
const MOST_WORDS: usize = 26;
/// How much the likelihood of each step counts, beside the words that are kept.
const STEP_WEIGHT: f32 = 0.15;
/// No words are skipped by a step that is less likely than this.
const LEAST_CHANCE_OF_SKIP: f32 = 0.002;

/// What is left of a sentence.
#[derive(Debug, Clone)]
pub struct ShortForm {
    /// The pieces that are kept.
    pub pieces: Vec<Span>,
    /// How surely they read well, from 0 to 1. It is low where the guards kept what the network would cut.
    pub fluency: f32,
}

/// A sentence's short form; none if it is to stay whole.
pub fn shorten(weights: &Weights, sentence: &Sentence, states: &Rows<State>) -> Option<ShortForm> {
    let written = Written::new(sentence);
    if written.words.len() < FEWEST_WORDS {
        return None;
    }
    // Steps are asked about from the start, and from each word in turn.
    let origins = || std::iter::once(None).chain((0..written.words.len()).map(Some));
    let mut input = Sentences::default();
    input.push(sentence, &written, states, origins());
    let [keep, next] =
        input.forward(weights.network(NETWORK)).map(|logits| logits.into_raw_vec_and_offset().0);

    let (mut next, mut steps) = (&next[..], Vec::new());
    for from in origins() {
        let options: Vec<Step> = Step::all_from(from, written.words.len()).collect();
        let mut chances = next.split_off(..options.len())?.to_vec();
        softmax(&mut chances);
        let is_allowed = |&(step, chance): &(Step, f32)| {
            guards::is_open(&written, step)
                && (guards::skips_nothing(&written, step)
                    || chance >= LEAST_CHANCE_OF_SKIP && guards::is_sound(&written, step))
        };
        steps.extend(options.into_iter().zip(chances).filter(is_allowed));
    }

    let keep: Vec<f32> = keep.into_iter().map(sigmoid).collect();
    let mut path = Vec::new();
    for bar in BARS {
        path = best_path(&steps, &keep, bar);
        if path.len() <= MOST_WORDS {
            break;
        }
    }
    let kept = || path.iter().copied().map(Some);
    let taken = [None].into_iter().chain(kept()).zip(kept().chain([None]));
    let chance = |(from, to)| Some(steps.iter().find(|(step, _)| *step == Step { from, to })?.1);
    let fluency = taken.filter_map(chance).fold(1.0, f32::min);
    (!path.is_empty()).then(|| ShortForm { pieces: written.pieces(sentence, &path), fluency })
}

/// The words of the best path along `steps`, which are in the order of where they start.
fn best_path(steps: &[(Step, f32)], keep: &[f32], bar: f32) -> Vec<usize> {
    let end = keep.len();
    // For each word and for the end: the score of the best path to it, and the word before it there.
    let mut best: Vec<Option<(f32, Option<usize>)>> = vec![None; end + 1];
    for &(Step { from, to }, chance) in steps {
        let Some(so_far) = from.map_or(Some(0.0), |from| best[from].map(|(score, _)| score)) else {
            continue;
        };
        let score =
            so_far + STEP_WEIGHT * chance.max(1e-4).ln() + to.map_or(0.0, |to| keep[to] - bar);
        let known = &mut best[to.unwrap_or(end)];
        if known.is_none_or(|(other, _)| score > other) {
            *known = Some((score, from));
        }
    }
    let mut path: Vec<usize> =
        std::iter::successors(Some(end), |&word| best[word]?.1).skip(1).collect();
    path.reverse();
    path
}

pub(crate) fn check(weights: &Weights) -> Result<(), mindtrack_net::Error> {
    weights.network(NETWORK).check(|net| _ = Sentences::default().forward(net))
}
