//! Fits the network that cuts a point down.

use anyhow::Result;
use mindtrack_net::Network;
use mindtrack_tuned::short_forms::{Sentences, Step, Written};
use mindtrack_tuned::{Sentence, Tuned};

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

/// A sentence, and the written words that its short form keeps.
struct Shortened<'a> {
    sentence: Sentence,
    written: Written,
    states: &'a Packed,
    kept: Vec<usize>,
}

impl<'a> Shortened<'a> {
    /// None unless the short form lies within one of the product's sentences.
    fn new(example: &'a Example, minute: &Minute, tuned: &Tuned) -> Option<Self> {
        let whole = minute.kept.first()?.through(*minute.kept.last()?);
        let read =
            example.text.sentences.iter().find(|own| own.line.sentence.span.contains(whole))?;
        let sentence = Sentence::parse(tuned, &read.line, &read.states.rows());
        let written = Written::new(&sentence);
        let kept = (0..written.words.len())
            .filter(|&word| overlaps_any(written.words[word].span, &minute.kept))
            .collect();
        Some(Self { sentence, written, states: &read.states, kept })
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

pub fn fit(examples: &[Example], tuned: &Tuned, seed: u64) -> Result<Network> {
    let minutes = examples.iter().flat_map(|example| {
        example
            .gold()
            .into_iter()
            .flat_map(|gold| &gold.minutes)
            .map(move |minute| (example, minute))
    });
    let shortened: Vec<_> =
        minutes.filter_map(|(example, minute)| Shortened::new(example, minute, tuned)).collect();
    eprintln!("fitting short forms on {} sentences", shortened.len());
    train::fit(&shortened, RECIPE, seed, |trainer, batch| {
        let mut input = Sentences::default();
        for own in batch {
            input.push(
                &own.sentence,
                &own.written,
                &own.states.rows(),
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
