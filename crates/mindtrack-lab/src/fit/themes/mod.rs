//! Fits the network of threads, concepts, points and origins.

mod loss;
mod short_forms;
mod targets;
mod texts;

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use mindtrack::outline::Positions;
use mindtrack_net::Network;
use mindtrack_tuned::short_forms::{ENDINGS, NETWORK as SHORT_FORMS};
use mindtrack_tuned::themes::network_name;
use mindtrack_tuned::{Tuned, Weights};
use rayon::prelude::*;

use self::targets::Labels;
use self::texts::ReadText;
use super::{Options, Part};
use crate::data::{self, Linked, Themed};
use crate::observe::Observer;
use crate::score::themes::Scores;
use crate::train::{self, Dropout, Recipe, Trainer};

/// How many fits are averaged. Each adds half a megabyte, and a little to every map's time.
pub const FITS: usize = 4;

const RECIPE: Recipe = Recipe {
    epochs: 8,
    batch: 2,
    rate: 2e-3,
    decay: 0.1,
    dropout: Dropout { states: 0.3, features: 0.05, units: 0.1 },
};

/// How often a text is read in pieces, as a live conversation's tail is, and their lengths in words.
const SHARE_IN_PIECES: f32 = 0.25;
const PIECE_WORDS: Range<usize> = 150..1000;

/// The sets in which people labelled meetings.
const MEETINGS: [&str; 3] = ["outlines/ami-train", "outlines/icsi-train", "meetings/train"];

/// Texts are dealt into so many folds, and each fit leaves one out, on which it can be scored.
const FOLDS: usize = 8;

struct Example {
    text: ReadText,
    labels: Labels,
    fold: usize,
}

impl Example {
    fn gold(&self) -> Option<&Themed> {
        match &self.labels {
            Labels::Themes(targets) => Some(&targets.gold),
            _ => None,
        }
    }
}

/// Fits whichever of the themes and the short forms the options ask for.
pub fn fit(weights: &mut Weights, options: &Options, observer: &Observer) -> Result<()> {
    let is_theme =
        |name: &str| (0..weights.networks.by_name.len()).any(|fit| name == network_name(fit));
    let themes: Vec<String> =
        weights.networks.by_name.keys().filter(|name| is_theme(name)).cloned().collect();
    let mut mentions = weights.clone();
    mentions.networks.by_name.retain(|name, _| {
        !themes.contains(name) && ![SHORT_FORMS, ENDINGS.name].contains(&name.as_str())
    });
    let tuned = Tuned::new(mentions.into());

    let examples = read(options, &tuned, observer)?;

    let fits = if options.only.contains(&Part::Themes) { options.fits } else { 0 };
    if fits > 0 {
        weights.networks.by_name.retain(|name, _| !themes.contains(name));
    }
    eprintln!("fitting themes");
    // The job after the last fit is that of the short forms.
    let jobs = 0..fits + usize::from(options.only.contains(&Part::ShortForms));
    let networks = jobs.into_par_iter().with_max_len(1).map(|job| match job < fits {
        true => Ok(vec![(network_name(job), train(&examples, job, options.seed)?)]),
        false => short_forms::fit(&examples, &tuned, options.seed),
    });
    weights
        .networks
        .by_name
        .extend(observer.pool.install(|| networks.collect::<Result<Vec<_>>>())?.concat());

    if options.validate {
        println!("themes (cross-validated): {}", cross_validate(&examples, weights));
    }
    Ok(())
}

fn read(options: &Options, tuned: &Tuned, observer: &Observer) -> Result<Vec<Example>> {
    eprintln!("reading the texts with themes");
    let path = |name: &str| options.data.join(format!("{name}.jsonl"));
    let themed: Vec<Themed> =
        [data::read(&path("themes/train"))?, data::read(&path("themes/more"))?].concat();
    let meetings = MEETINGS.map(|name| data::read::<Themed>(&path(name)));
    let meetings = meetings.into_iter().collect::<Result<Vec<_>>>()?.concat();
    let summarised: Vec<Linked> = data::read(&path("links/train"))?;
    let documents = themed.iter().chain(&meetings).map(Themed::document);
    let documents = documents.chain(summarised.iter().map(|gold| (&gold.text).into()));
    let texts = texts::read(documents, tuned, observer)?;

    let (mut themed, mut meetings, mut summarised) =
        (themed.into_iter(), meetings.iter(), summarised.iter());
    let example = |(text, fold): (ReadText, usize)| {
        let labels = (themed.next().map(|gold| Labels::of_themes(&text, gold)))
            .or_else(|| Some(Labels::of_meeting(&text, meetings.next()?)))
            .or_else(|| Some(Labels::of_salience(&text, summarised.next()?)))?;
        Some(Example { text, labels, fold })
    };
    Ok(texts.into_iter().zip((0..FOLDS).cycle()).filter_map(example).collect())
}

/// The weights with only this fit of the themes.
fn only_fit(weights: &Weights, fit: usize) -> Option<Arc<Weights>> {
    let mut own = weights.clone();
    let all: Vec<_> =
        (0..).map_while(|fit| own.networks.by_name.remove(&network_name(fit))).collect();
    own.networks.by_name.insert(network_name(0), all.into_iter().nth(fit)?);
    Some(Arc::new(own))
}

/// Scores each fit alone, on the texts that it left out. The short forms were fitted on all.
fn cross_validate(examples: &[Example], weights: &Weights) -> Scores {
    let fits: Vec<_> = (0..FOLDS).map(|fit| only_fit(weights, fit)).collect();
    let followed = examples.par_iter().filter_map(|example| {
        Some((example.gold()?, example.text.follow(fits[example.fold].as_ref()?)))
    });
    let mut scores = Scores::default();
    for (gold, (topics, map)) in followed.collect::<Vec<_>>() {
        scores.add_live(gold, &topics);
        scores.add_map(gold, &map);
    }
    scores
}

fn train(examples: &[Example], fit: usize, seed: u64) -> Result<Network> {
    let others: Vec<_> = examples.iter().filter(|example| example.fold != fit % FOLDS).collect();
    train::fit(&others, RECIPE, seed + fit as u64, |trainer, batch| {
        let stretches = batch.iter().flat_map(|example| {
            stretches(trainer, &example.text.positions, example.text.sentences.len())
                .into_iter()
                .map(move |sentences| (example, sentences))
        });
        stretches
            .map(|(example, sentences)| {
                loss::of_stretch(trainer, &example.text, &example.labels, sentences)
            })
            .sum()
    })
}

/// All of a text's sentences, as one stretch or as several.
fn stretches(trainer: &Trainer, positions: &Positions, sentences: usize) -> Vec<Range<usize>> {
    let (is_in_pieces, mut start) = (trainer.rng().f32() < SHARE_IN_PIECES, 0);
    let next = || {
        let words =
            if is_in_pieces { trainer.rng().usize(PIECE_WORDS) } else { positions.total() + 1 };
        let stretch = (start < sentences).then(|| positions.following(start, words))?;
        start = stretch.end;
        Some(stretch)
    };
    std::iter::from_fn(next).collect()
}
