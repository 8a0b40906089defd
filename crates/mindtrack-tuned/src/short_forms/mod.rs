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
use crate::{Scorer, Sentence, Weights};

/// The network's name among the [`Weights`].
pub const NETWORK: &str = "short_forms";

/// Whether a sentence ends after a word. GPT-2's state there has seen nothing of what follows, so
/// the chance is next to none wherever the words so far are not whole.
pub const ENDINGS: Scorer<State> = Scorer::new("ending", 48);

/// A sentence of fewer words is left whole.
const FEWEST_WORDS: usize = 4;
/// A word earns its place from this chance of being kept. The bar rises while the form is too long.
const BARS: [f32; 3] = [0.35, 0.55, 0.75];
const MOST_WORDS: usize = 32;
/// How much the likelihood of each step counts, beside the words that are kept.
const STEP_WEIGHT: f32 = 0.08;
/// No words are skipped by a step that is less likely than this.
const LEAST_CHANCE_OF_SKIP: f32 = 0.005;
/// No sentence is cut short where it has less chance than this of ending.
const LEAST_CHANCE_OF_END: f32 = 0.05;
/// A form is good if its words have this expected F1 with those that should be kept.
const GOOD_AGREEMENT: f32 = 0.725;
/// How steeply a form's quality falls below that, and below the least chance of an end.
const AGREEMENT_POWER: f32 = 0.75;
const ENDING_POWER: f32 = 0.08;

/// What is left of a sentence.
#[derive(Debug, Clone)]
pub struct ShortForm {
    /// The pieces that are kept.
    pub pieces: Vec<Span>,
    /// From 0 to 1. It is low where the guards kept what the network would cut, and where the
    /// sentence breaks off.
    pub quality: f32,
}

/// A sentence's short form; none if it is to stay whole.
pub fn shorten(weights: &Weights, sentence: &Sentence, states: &Rows<State>) -> Option<ShortForm> {
    let written = Written::new(sentence);
    if written.words.len() < FEWEST_WORDS {
        return None;
    }
    // Steps are asked about from the start, and from each word in turn.
    let origins = || std::iter::once(None).chain((0..written.words.len()).map(Some));
    let (endings, mut input) = (endings(weights, &written, states), Sentences::default());
    input.push(sentence, &written, states, &endings, origins());
    let [keep, next] =
        input.forward(weights.network(NETWORK)).map(|logits| logits.into_raw_vec_and_offset().0);

    let may_stop = |Step { from, to }| {
        to.is_some() || from.is_some_and(|last| endings[last] >= LEAST_CHANCE_OF_END)
    };
    let (mut next, mut steps) = (&next[..], Vec::new());
    for from in origins() {
        let options: Vec<Step> = Step::all_from(from, written.words.len()).collect();
        let mut chances = next.split_off(..options.len())?.to_vec();
        softmax(&mut chances);
        let is_allowed = |&(step, chance): &(Step, f32)| {
            guards::is_open(&written, step)
                && (guards::skips_nothing(&written, step)
                    || chance >= LEAST_CHANCE_OF_SKIP
                        && may_stop(step)
                        && guards::is_sound(&written, step))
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
    let last = *path.last()?;
    let shared: f32 = path.iter().map(|&word| keep[word]).sum();
    let agreement = 2.0 * shared / (path.len() as f32 + keep.iter().sum::<f32>());
    let quality = (agreement / GOOD_AGREEMENT).min(1.0).powf(AGREEMENT_POWER)
        * (endings[last] / LEAST_CHANCE_OF_END).min(1.0).powf(ENDING_POWER);
    Some(ShortForm { pieces: written.pieces(sentence, &path), quality })
}

/// For each written word, the chance that a sentence ends after it.
pub fn endings(weights: &Weights, written: &Written, states: &Rows<State>) -> Vec<f32> {
    let logits = ENDINGS.logits(weights, states);
    written.words.iter().map(|word| sigmoid(logits[word.parts.end - 1])).collect()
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
    ENDINGS.check(weights)?;
    weights.network(NETWORK).check(|net| _ = Sentences::default().forward(net))
}
