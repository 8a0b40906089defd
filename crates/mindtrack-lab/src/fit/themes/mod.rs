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
use mindtrack_tuned::short_forms::NETWORK as SHORT_FORMS;
use mindtrack_tuned::themes::network_name;
use mindtrack_tuned::{Tuned, Weights};
use rayon::prelude::*;

use self::targets::Targets;
use self::texts::ReadText;
use super::{Options, Part};
use crate::data::{self, Linked, Themed};
use crate::observe::Observer;
use crate::score::themes::Scores;
use crate::train::{self, Dropout, Recipe, Trainer};

/// How many fits are averaged. Each adds half a megabyte, and a little to every map's time.
pub const FITS: usize = 3;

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

/// With `--validate`, one text in so many is held out.
const HELD_OUT: usize = 5;

struct Example {
    text: ReadText,
    targets: Targets,
}

/// Fits whichever of the themes and the short forms the options ask for.
pub fn fit(weights: &mut Weights, options: &Options, observer: &Observer) -> Result<()> {
    let is_theme =
        |name: &str| (0..weights.networks.by_name.len()).any(|fit| name == network_name(fit));
    let themes: Vec<String> =
        weights.networks.by_name.keys().filter(|name| is_theme(name)).cloned().collect();
    let mut mentions = weights.clone();
    mentions.networks.by_name.retain(|name, _| !themes.contains(name) && name != SHORT_FORMS);
    let tuned = Tuned::new(mentions.into());

    let read =
        |name: &str| data::read::<Themed>(&options.data.join(format!("themes/{name}.jsonl")));
    let (mut held_out, mut fitted) = (Vec::new(), read("more")?);
    for (index, gold) in read("train")?.into_iter().enumerate() {
        if options.validate && index % HELD_OUT == 0 { &mut held_out } else { &mut fitted }
            .push(gold);
    }
    eprintln!("reading the texts with themes");
    let texts =
        texts::read(fitted.iter().map(Themed::document), &tuned, observer)?.into_iter().zip(fitted);
    let mut examples: Vec<_> = texts
        .map(|(text, gold)| Example { targets: Targets::of_themes(&text, gold), text })
        .collect();
    let summarised: Vec<Linked> = data::read(&options.data.join("links/train.jsonl"))?;
    let texts = texts::read(summarised.iter().map(|gold| (&gold.text).into()), &tuned, observer)?
        .into_iter()
        .zip(&summarised);
    examples.extend(
        texts.map(|(text, gold)| Example { targets: Targets::of_salience(&text, gold), text }),
    );

    let fits = if options.only.contains(&Part::Themes) { options.fits } else { 0 };
    if fits > 0 {
        weights.networks.by_name.retain(|name, _| !themes.contains(name));
    }
    eprintln!("fitting themes");
    // The job after the last fit is that of the short forms.
    let jobs = 0..fits + usize::from(options.only.contains(&Part::ShortForms));
    let networks = jobs.into_par_iter().with_max_len(1).map(|job| match job < fits {
        true => Ok((network_name(job), train(&examples, options.seed + job as u64)?)),
        false => Ok((SHORT_FORMS.to_owned(), short_forms::fit(&examples, &tuned, options.seed)?)),
    });
    weights
        .networks
        .by_name
        .extend(observer.pool.install(|| networks.collect::<Result<Vec<_>>>())?);

    if options.validate {
        println!(
            "themes (held out): {}",
            score(&held_out, &Arc::new(weights.clone()), &tuned, observer)?
        );
    }
    Ok(())
}

fn score(
    golds: &[Themed],
    weights: &Arc<Weights>,
    tuned: &Tuned,
    observer: &Observer,
) -> Result<Scores> {
    let texts = texts::read(golds.iter().map(Themed::document), tuned, observer)?;
    let followed: Vec<_> = texts.par_iter().map(|text| text.follow(weights)).collect();
    let mut scores = Scores::default();
    for (gold, (topics, map)) in golds.iter().zip(followed) {
        scores.add_live(gold, &topics);
        scores.add_map(gold, &map);
    }
    Ok(scores)
}

fn train(examples: &[Example], seed: u64) -> Result<Network> {
    train::fit(examples, RECIPE, seed, |trainer, batch| {
        let stretches = batch.iter().flat_map(|example| {
            stretches(trainer, &example.text.positions, example.text.sentences.len())
                .into_iter()
                .map(move |sentences| (example, sentences))
        });
        stretches
            .map(|(example, sentences)| {
                loss::of_stretch(trainer, &example.text, &example.targets, sentences)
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
