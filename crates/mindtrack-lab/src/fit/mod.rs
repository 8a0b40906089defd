//! Fits the tuned preset. Every feature comes from the product's own code.
//!
//! The stages build on one another: words first, then keyphrases, then links and joins, then themes and
//! short forms.

mod coreference;
mod drills;
mod gum;
mod keyphrases;
mod links;
mod stories;
mod themes;
mod words;

use std::path::PathBuf;

use anyhow::{Context, Result};
use mindtrack_net::Networks;
use mindtrack_tuned::Weights;

use crate::observe::Observer;

/// Training texts are dealt into this many folds.
const FOLDS: usize = 3;

const EMBEDDED: &str = "crates/mindtrack-tuned/weights/gpt2.safetensors";

#[derive(clap::Args)]
pub struct Options {
    /// The folder that scripts/data wrote
    data: PathBuf,
    /// Where the weights are written
    #[arg(long, default_value = EMBEDDED)]
    out: PathBuf,
    /// Fit only these parts, and take the others from --from
    #[arg(long, value_delimiter = ',', default_value = "mentions,themes,short-forms")]
    only: Vec<Part>,
    /// The weights that --only starts from
    #[arg(long, default_value = EMBEDDED)]
    from: PathBuf,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Also score joins and themes by cross-validation
    #[arg(long)]
    validate: bool,
    /// How many fits of the themes are averaged
    #[arg(long, default_value_t = themes::FITS)]
    fits: usize,
    /// A folder in which to keep the model's read-outs between runs (12 GB)
    #[arg(long)]
    cache: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// Words, keyphrases and links, on which the other parts are fitted
    Mentions,
    /// Threads, concepts, points and origins
    Themes,
    /// The trimming of points
    ShortForms,
}

pub fn run(options: &Options) -> Result<()> {
    let observer = Observer::new(options.cache.clone())?;
    let mut weights = if options.only.contains(&Part::Mentions) {
        fit_mentions(options, &observer)?
    } else {
        let context = || format!("cannot read the weights in {}", options.from.display());
        let file = std::fs::read(&options.from).with_context(context)?;
        Weights { networks: Networks::from_bytes(&file).with_context(context)? }
    };
    if options.only.iter().any(|&part| part != Part::Mentions) {
        themes::fit(&mut weights, options, &observer)?;
    }
    let out = &options.out;
    std::fs::write(out, weights.networks.to_bytes()?)
        .with_context(|| format!("cannot write {}", out.display()))
}

fn fit_mentions(options: &Options, observer: &Observer) -> Result<Weights> {
    let corpus = gum::read(&options.data.join("links"))?;
    let sets = keyphrases::read(&options.data, observer)?;
    let mut family = words::fit(&corpus, &sets, observer, options.seed)?;
    observer.pool.install(|| keyphrases::fit(&mut family, &sets, options.seed))?;
    keyphrases::report(&family.whole, &sets);
    drop(sets);
    links::fit(&mut family, &corpus, observer, options)?;
    Ok(family.whole)
}

/// The weights so far, and for each fold the same with a word classifier that has not seen it.
///
/// A classifier is too sure of the texts that it was fitted on, and scorers fitted on its answers
/// there would trust it too far. So they learn from the answers of a stranger to each text.
struct Family {
    whole: Weights,
    strangers: Vec<Weights>,
}

impl Family {
    fn add(&mut self, (name, network): (String, mindtrack_net::Network)) {
        for weights in self.strangers.iter_mut().chain([&mut self.whole]) {
            weights.networks.by_name.insert(name.clone(), network.clone());
        }
    }

    /// The preset for each fold. A text's fold follows from its place in its set.
    fn strangers(&self) -> Vec<mindtrack_tuned::Tuned> {
        self.strangers
            .iter()
            .map(|weights| mindtrack_tuned::Tuned::new(weights.clone().into()))
            .collect()
    }
}
