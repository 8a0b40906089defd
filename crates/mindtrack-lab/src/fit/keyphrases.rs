//! Fits the scorers of occurrences and of phrases.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use mindtrack::phrase_stem;
use mindtrack::tuned::keyphrases::{Ranker, Spotter};
use mindtrack::tuned::net::Rows;
use mindtrack::tuned::{Tuned, Weights};
use ndarray::Array2;
use rayon::prelude::*;

use super::FOLDS;
use super::words::Classifiers;

use super::observe::{Observer, Seen};
use super::train::{Example, Goal, Recipe, scorer};
use crate::data::{self, Keyed};
use crate::score::{Means, keyphrases};

const OCCURRENCE: Recipe = Recipe {
    hidden: 48,
    epochs: 10,
    batch: 32,
    rate: 3e-3,
    decay: 0.1,
    input_dropout: 0.15,
    hidden_dropout: 0.0,
};
const PHRASE: Recipe = Recipe {
    hidden: 24,
    epochs: 20,
    batch: 8,
    rate: 5e-3,
    decay: 0.05,
    input_dropout: 0.0,
    hidden_dropout: 0.0,
};

/// Papers are cut to each of these many words in turn, so that every length is fitted.
const PAPER_LENGTHS: [usize; 3] = [1500, 3000, usize::MAX];

/// Further into a text, whether an occurrence is of a key depends mostly on what is not in view.
const OCCURRENCE_SENTENCES: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Domain {
    /// Inspec, labelled by indexers
    Abstracts,
    /// SemEval-2010, labelled by authors and readers
    Papers,
    /// KPCrowd, labelled by crowd workers
    News,
}

pub struct Text {
    pub keys: HashSet<String>,
    pub lines: Vec<Seen>,
}

pub struct Set {
    name: &'static str,
    pub domain: Domain,
    is_held_out: bool,
    pub texts: Vec<Text>,
}

impl Set {
    /// Whole papers mark only a few of their terms, which would teach that terms are no keys.
    pub fn teaches_words(&self) -> bool {
        !self.is_held_out && !self.name.ends_with("full")
    }

    /// How much one of its texts counts. Papers are few, and the crowd's keys are many and loose.
    fn weight(&self) -> f32 {
        match self.domain {
            Domain::Abstracts => 1.0,
            Domain::Papers => 3.0,
            Domain::News => 0.6,
        }
    }

    /// The rows, flagged if a crowd labelled them.
    fn marked(&self, rows: &Rows) -> Array2<f32> {
        let mut rows = rows.view().to_owned();
        rows.column_mut(0).fill((self.domain == Domain::News).into());
        rows
    }
}

pub fn read(folder: &Path, observer: &Observer, left_out: &[Domain]) -> Result<Vec<Set>> {
    let set = |(name, domain): (&'static str, Domain)| {
        eprintln!("reading {name}");
        let records: Vec<Keyed> = data::read(&folder.join(format!("{name}.jsonl")))?;
        let cut = |(record, words): (_, usize)| {
            let Keyed { text, .. }: &Keyed = record;
            let end = text.match_indices(' ').nth(words).filter(|_| domain == Domain::Papers);
            &text[..end.map_or(text.len(), |(end, _)| end)]
        };
        let seen = observer.see(
            &records.iter().zip(PAPER_LENGTHS.into_iter().cycle()).map(cut).collect::<Vec<_>>(),
        )?;
        let texts = records
            .iter()
            .zip(seen)
            .map(|(record, lines)| Text { keys: record.stems(), lines })
            .collect();
        Ok(Set {
            name,
            domain,
            is_held_out: name.ends_with("dev") || left_out.contains(&domain),
            texts,
        })
    };
    let names = [
        ("inspec-train", Domain::Abstracts),
        ("inspec-dev", Domain::Abstracts),
        ("semeval2010-train-abstract", Domain::Papers),
        ("semeval2010-train-full", Domain::Papers),
        ("kpcrowd", Domain::News),
    ];
    names.into_iter().map(set).collect()
}

pub fn fit(weights: &mut Weights, classifiers: &Classifiers, sets: &[Set], seed: u64) {
    let fitted: Vec<(&Set, &Text, usize)> = sets
        .iter()
        .filter(|set| !set.is_held_out)
        .flat_map(|set| {
            set.texts.iter().zip((0..FOLDS).cycle()).map(move |(text, fold)| (set, text, fold))
        })
        .collect();
    let train = |labelled: Vec<(Array2<f32>, Vec<bool>, f32)>, recipe| {
        let labelled = labelled.iter().filter(|(_, right, _)| !right.is_empty());
        let examples: Vec<_> = labelled
            .map(|(rows, right, weight)| Example {
                rows: rows.view(),
                right: right.clone(),
                weight: *weight,
            })
            .collect();
        scorer(&examples, Goal::JudgeEach, recipe, seed)
    };

    eprintln!("fitting occurrences");
    let spotters: Vec<_> = classifiers.strangers(weights).into_iter().map(Spotter).collect();
    let occurrences = fitted.par_iter().flat_map_iter(|&(set, text, fold)| {
        let spotter = &spotters[fold];
        text.lines.iter().take(OCCURRENCE_SENTENCES).map(move |seen| {
            let (_, candidates, rows) = spotter.candidates(&seen.line, &seen.observed());
            let is_key = candidates.iter().map(|candidate| {
                text.keys.contains(&phrase_stem(seen.line.text_of(candidate.span)))
            });
            (set.marked(&rows), is_key.collect(), set.weight().min(1.0))
        })
    });
    weights.occurrence = train(occurrences.collect(), OCCURRENCE);

    eprintln!("fitting phrases");
    let strangers = classifiers.strangers(weights);
    let phrases = fitted.par_iter().map(|&(set, text, fold)| {
        let ranker = ranker(&strangers[fold], text);
        let is_key = ranker.phrases().map(|phrase| text.keys.contains(&phrase_stem(phrase)));
        (set.marked(&ranker.features()), is_key.collect(), set.weight())
    });
    weights.phrase = train(phrases.collect(), PHRASE);
}

pub fn report(weights: &Weights, sets: &[Set]) {
    let tuned = Tuned::new(Arc::new(weights.clone()));
    for set in sets {
        let ranked: Vec<_> =
            set.texts.par_iter().map(|text| ranker(&tuned, text).rank(keyphrases::MOST)).collect();
        let mut means = Means::default();
        set.texts
            .iter()
            .zip(ranked)
            .for_each(|(text, ranked)| keyphrases::judge(&text.keys, &ranked, &mut means));
        println!("{} ({}): {means}", set.name, if set.is_held_out { "held out" } else { "fitted" });
    }
}

fn ranker(tuned: &Tuned, text: &Text) -> Ranker {
    let (spotter, mut ranker) = (Spotter(tuned.clone()), Ranker::new(tuned.clone()));
    text.lines
        .iter()
        .for_each(|seen| ranker.push(&seen.line, &spotter.spot(&seen.line, &seen.observed())));
    ranker
}
