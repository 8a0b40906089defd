//! Fits the scorers of occurrences and of phrases.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use mindtrack::{Document, phrase_stem};
use mindtrack_net::{Feature, Rows};
use mindtrack_tuned::keyphrases::{
    OCCURRENCES, OccurrenceFeatures, Occurrences, PHRASES, PhraseFeatures, Ranker,
};
use mindtrack_tuned::{Sentence, Tuned, Weights};
use rayon::prelude::*;

use super::{FOLDS, Family};
use crate::data::{self, Keyed, Themed};
use crate::observe::{Observer, Seen};
use crate::score::{Means, keyphrases};
use crate::train::{Dropout, Example, Goal, Recipe, fit_scorer};

const OCCURRENCE_RECIPE: Recipe = Recipe {
    epochs: 10,
    batch: 32,
    rate: 3e-3,
    decay: 0.1,
    dropout: Dropout { states: 0.0, features: 0.15, units: 0.0 },
};
const PHRASE_RECIPE: Recipe = Recipe {
    epochs: 20,
    batch: 8,
    rate: 5e-3,
    decay: 0.05,
    dropout: Dropout { states: 0.0, features: 0.0, units: 0.0 },
};

const SETS: [(&str, Domain); 6] = [
    ("fit/inspec-train", Domain::Abstracts),
    ("fit/inspec-dev", Domain::Abstracts),
    ("fit/semeval2010-train-abstract", Domain::Papers),
    ("fit/semeval2010-train-full", Domain::Papers),
    ("fit/kpcrowd", Domain::News),
    ("choose/news", Domain::News),
];

/// Papers are cut to each of these many words in turn, so that every length is fitted.
const PAPER_LENGTHS: [usize; 3] = [1500, 3000, usize::MAX];

/// Of the texts with themes, all that are shorter than this are fitted, and one in so many of the rest.
const SHORT_BYTES: usize = 12_000;
const LONG_TEXTS: usize = 10;

/// Further into a text, whether an occurrence is of a key depends mostly on what is not in view.
const OCCURRENCE_SENTENCES: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Domain {
    /// Inspec, labelled by indexers
    Abstracts,
    /// SemEval-2010, labelled by authors and readers
    Papers,
    /// KPCrowd, labelled by crowd workers
    News,
    /// The texts with themes, whose titles and concepts are taken for keys
    Themes,
}

pub struct KeyedText {
    /// The stems of what is worth marking where it occurs, and of what stands for the whole text.
    pub keys: HashSet<String>,
    main_keys: HashSet<String>,
    pub sentences: Vec<Seen>,
}

pub struct Set {
    name: &'static str,
    pub domain: Domain,
    is_held_out: bool,
    pub texts: Vec<KeyedText>,
}

impl Set {
    /// Whole papers mark only a few of their terms, which would teach that terms are no keys.
    pub fn teaches_words(&self) -> bool {
        !self.is_held_out && !self.name.ends_with("full") && self.domain != Domain::Themes
    }

    /// How much one of its texts counts. Papers are few, and the crowd's keys are many and loose.
    fn weight(&self) -> f32 {
        match self.domain {
            Domain::Abstracts | Domain::Themes => 1.0,
            Domain::Papers => 3.0,
            Domain::News => 0.6,
        }
    }
}

/// Rows of features, each with the phrase that it describes; none if there are no rows.
fn example<'a, F: Feature>(
    keys: &HashSet<String>,
    rows: impl Iterator<Item = (&'a str, F)>,
    weight: f32,
) -> Option<Example<Rows<F>>> {
    let (right, rows): (Vec<bool>, Vec<F>) =
        rows.map(|(phrase, row)| (keys.contains(&phrase_stem(phrase)), row)).unzip();
    (!right.is_empty()).then(|| Example { rows: rows.into_iter().collect(), right, weight })
}

impl KeyedText {
    fn ranker(&self, tuned: &Tuned) -> Ranker {
        let mut ranker = Ranker::new(tuned.clone());
        for seen in &self.sentences {
            ranker.push(&Occurrences::new(tuned, &seen.line, &seen.observed()));
        }
        ranker
    }
}

pub fn read(folder: &Path, observer: &Observer) -> Result<Vec<Set>> {
    let set = |(name, domain): (&'static str, Domain)| {
        eprintln!("reading {name}");
        let records: Vec<Keyed> = data::read(&folder.join(format!("keyphrases/{name}.jsonl")))?;
        let cut = |(Keyed { text, .. }, words): (&Keyed, usize)| {
            let end = text.match_indices(' ').nth(words).filter(|_| domain == Domain::Papers);
            Document::from(&text[..end.map_or(text.len(), |(end, _)| end)])
        };
        let documents: Vec<_> =
            records.iter().zip(PAPER_LENGTHS.into_iter().cycle()).map(cut).collect();
        let texts = records.iter().zip(observer.see(&documents)?);
        let texts = texts
            .map(|(record, sentences)| KeyedText {
                keys: record.stems(),
                main_keys: record.stems(),
                sentences,
            })
            .collect();
        Ok(Set {
            name,
            domain,
            is_held_out: name.ends_with("dev") || name.starts_with("choose"),
            texts,
        })
    };
    SETS.into_iter().map(set).chain([read_themes(folder, observer)]).collect()
}

fn read_themes(folder: &Path, observer: &Observer) -> Result<Set> {
    eprintln!("reading themes as keys");
    let mut records: Vec<Themed> = data::read(&folder.join("themes/train.jsonl"))?;
    records.extend(data::read(&folder.join("themes/more.jsonl"))?);
    let mut is_taken = (0..LONG_TEXTS).map(|place| place == 0).cycle();
    records.retain(|record| {
        record.document().text().len() < SHORT_BYTES || is_taken.next() == Some(true)
    });
    let seen = observer.see(&Vec::from_iter(records.iter().map(Themed::document)))?;
    let keyed = |(record, sentences): (&Themed, _)| {
        let keys = |topics: &mut dyn Iterator<Item = usize>| {
            let names = topics.flat_map(|topic| &record.topics[topic].names);
            names.chain(&record.titles).map(|name| phrase_stem(name)).collect()
        };
        let mut of_threads = record.chapters.iter().filter_map(|chapter| chapter.topic);
        KeyedText {
            keys: keys(&mut (0..record.topics.len())),
            main_keys: keys(&mut of_threads),
            sentences,
        }
    };
    let texts = records.iter().zip(seen).map(keyed).collect();
    Ok(Set { name: "themes", domain: Domain::Themes, is_held_out: false, texts })
}

pub fn fit(family: &mut Family, sets: &[Set], seed: u64) -> Result<()> {
    let fitted = sets.iter().filter(|set| !set.is_held_out);
    let texts: Vec<(&Set, &KeyedText, usize)> = fitted
        .flat_map(|set| {
            set.texts.iter().zip((0..FOLDS).cycle()).map(move |(text, fold)| (set, text, fold))
        })
        .collect();

    eprintln!("fitting occurrences");
    let strangers = family.strangers();
    let occurrences = texts.par_iter().flat_map_iter(|&(set, text, fold)| {
        let (tuned, is_crowd_labelled) = (&strangers[fold], set.domain == Domain::News);
        text.sentences.iter().take(OCCURRENCE_SENTENCES).filter_map(move |seen| {
            let observed = seen.observed();
            let rows = Occurrences::features(
                &Sentence::parse(tuned, &seen.line, &observed.states),
                &observed,
            );
            let rows = rows.into_iter().map(|(candidate, mut row): (_, OccurrenceFeatures)| {
                row.is_crowd_labelled = is_crowd_labelled;
                (seen.line.text_of(candidate.span), row)
            });
            example(&text.keys, rows, set.weight().min(1.0))
        })
    });
    family.add(fit_scorer(
        &OCCURRENCES,
        &occurrences.collect::<Vec<_>>(),
        Goal::JudgeEach,
        OCCURRENCE_RECIPE,
        seed,
    )?);

    eprintln!("fitting phrases");
    let strangers = family.strangers();
    let phrases = texts.par_iter().filter_map(|&(set, text, fold)| {
        let ranker = text.ranker(&strangers[fold]);
        let rows = ranker.features().map(|(phrase, mut row): (_, PhraseFeatures)| {
            row.is_crowd_labelled = set.domain == Domain::News;
            (phrase, row)
        });
        example(&text.main_keys, rows, set.weight())
    });
    family.add(fit_scorer(
        &PHRASES,
        &phrases.collect::<Vec<_>>(),
        Goal::JudgeEach,
        PHRASE_RECIPE,
        seed,
    )?);
    Ok(())
}

/// Prints the scores on the sets that were not fitted.
pub fn report(weights: &Weights, sets: &[Set]) {
    let tuned = Tuned::new(weights.clone().into());
    for set in sets.iter().filter(|set| set.is_held_out) {
        let mut means = Means::default();
        for text in &set.texts {
            keyphrases::judge(&text.keys, &text.ranker(&tuned).rank(keyphrases::MOST), &mut means);
        }
        println!("{} (held out): {means}", set.name);
    }
}
