//! Fits the networks that cut a point down.

use anyhow::Result;
use mindtrack::chunk::is_hesitation;
use mindtrack_net::{Network, Rows};
use mindtrack_tuned::short_forms::{ENDINGS, NETWORK, Sentences, Step, Written, endings};
use mindtrack_tuned::{Sentence, Tuned, Weights};

use super::Example;
use crate::data::{Minute, overlaps_any};
use crate::observe::Packed;
use crate::train::{self, Dropout, Recipe, losses};

const RECIPE: Recipe = Recipe {
    epochs: 9,
    batch: 16,
    rate: 3e-3,
    decay: 0.1,
    dropout: Dropout { states: 0.35, features: 0.05, units: 0.1 },
};

const ENDING_RECIPE: Recipe = Recipe {
    epochs: 2,
    batch: 32,
    rate: 3e-3,
    decay: 0.05,
    dropout: Dropout { states: 0.1, features: 0.0, units: 0.0 },
};

/// A sentence, and the written words that its short form keeps.
struct Shortened<'a> {
    sentence: Sentence,
    written: Written,
    states: &'a Packed,
    endings: Vec<f32>,
    kept: Vec<usize>,
}

impl<'a> Shortened<'a> {
    /// None unless the short form lies within one of the product's sentences.
    fn new(
        example: &'a Example,
        minute: &Minute,
        tuned: &Tuned,
        weights: &Weights,
    ) -> Option<Self> {
        let whole = minute.kept.first()?.through(*minute.kept.last()?);
        let read =
            example.text.sentences.iter().find(|own| own.line.sentence.span.contains(whole))?;
        let states = read.states.rows();
        let sentence = Sentence::parse(tuned, &read.line, &states);
        let written = Written::new(&sentence);
        let kept = (0..written.words.len())
            .filter(|&word| overlaps_any(written.words[word].span, &minute.kept))
            .collect();
        let endings = endings(weights, &written, &states);
        Some(Self { sentence, written, states: &read.states, endings, kept })
    }

    fn steps(&self) -> impl Iterator<Item = Step> {
        let kept = || self.kept.iter().copied().map(Some);
        [None]
            .into_iter()
            .chain(kept())
            .zip(kept().chain([None]))
            .map(|(from, to)| Step { from, to })
    }
}

/// The two networks, by name.
pub fn fit(examples: &[Example], tuned: &Tuned, seed: u64) -> Result<Vec<(String, Network)>> {
    let mut weights = Weights::default();
    weights.networks.by_name.insert(ENDINGS.name.to_owned(), fit_endings(examples, seed)?);
    let paths = fit_paths(examples, tuned, &weights, seed)?;
    Ok(weights.networks.by_name.into_iter().chain([(NETWORK.to_owned(), paths)]).collect())
}

/// This needs no labels, only sentences that have their end mark. One with a hesitation is left
/// out, since such speech often breaks off.
fn fit_endings(examples: &[Example], seed: u64) -> Result<Network> {
    let texts = examples.iter().filter(|example| example.gold().is_some());
    let sentences = texts.flat_map(|example| &example.text.sentences).filter_map(|read| {
        let mut words = (0..read.line.word_count()).map(|word| read.line.word(word));
        let last = words.clone().rposition(|word| word.contains(char::is_alphanumeric))?;
        let is_ended = words.clone().skip(last).any(|mark| matches!(mark, "." | "?" | "!"));
        (is_ended && !words.any(is_hesitation)).then_some((&read.states, last))
    });
    train::fit(&Vec::from_iter(sentences), ENDING_RECIPE, seed, |trainer, batch| {
        let (mut states, mut targets) = (Rows::default(), Vec::new());
        for &&(own, last) in batch {
            let own = own.rows();
            targets.extend(
                (0..own.len()).map(|word| (f32::from(word == last), f32::from(word <= last))),
            );
            states.append(&own);
        }
        losses::binary(&ENDINGS.forward(trainer, &states), targets.into_iter())
    })
}

/// `weights` must hold the scorer of endings.
fn fit_paths(examples: &[Example], tuned: &Tuned, weights: &Weights, seed: u64) -> Result<Network> {
    let minutes = examples.iter().flat_map(|example| {
        example
            .gold()
            .into_iter()
            .flat_map(|gold| &gold.minutes)
            .map(move |minute| (example, minute))
    });
    let shortened: Vec<_> = minutes
        .filter_map(|(example, minute)| Shortened::new(example, minute, tuned, weights))
        .collect();
    eprintln!("fitting short forms on {} sentences", shortened.len());
    train::fit(&shortened, RECIPE, seed, |trainer, batch| {
        let mut input = Sentences::default();
        for own in batch {
            input.push(
                &own.sentence,
                &own.written,
                &own.states.rows(),
                &own.endings,
                own.steps().map(|step| step.from),
            );
        }
        let [keep, next] = input.forward(trainer);
        let kept = batch.iter().flat_map(|own| {
            (0..own.written.words.len()).map(|word| (f32::from(own.kept.contains(&word)), 1.0))
        });
        let taken = batch.iter().flat_map(|own| {
            own.steps().map(|step| {
                (
                    Step::all_from(step.from, own.written.words.len())
                        .map(|option| f32::from(option == step))
                        .collect(),
                    1.0,
                )
            })
        });
        losses::binary(&keep, kept) + losses::choice(&next, taken)
    })
}
