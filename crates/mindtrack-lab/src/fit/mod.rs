//! Fits the tuned preset. Every feature comes from the product's own code.
//!
//! The stages build on one another: words first, then keyphrases, then links and nodes.

mod gum;
mod keyphrases;
mod links;
mod observe;
mod train;
mod words;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use mindtrack::tuned::Weights;
use mindtrack::{Attention, Device, Files, Gpt2, MindTrack, Precision};

use self::keyphrases::Domain;
use self::observe::Observer;
use crate::segments;

/// The labelled links are cut into this many folds.
const FOLDS: usize = 3;

#[derive(clap::Args)]
pub struct Options {
    /// The folder that holds keyphrases/fit/, links/ and meetings/
    data: PathBuf,
    /// Where gpt2.safetensors and boundaries.json are written
    #[arg(long, default_value = "crates/mindtrack-tuned/weights")]
    out: PathBuf,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Fit only these stages, and take the others from the weights in the output folder
    #[arg(long, value_delimiter = ',')]
    only: Vec<Stage>,
    /// Leave these domains of keyphrases out of the fit, and score on them
    #[arg(long, value_delimiter = ',')]
    leave_out: Vec<Domain>,
    /// Leave this third of the links' training texts out of the fit, and score on it
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=FOLDS as i64))]
    fold: Option<u8>,
    /// Also score segments by four-fold cross-validation on the training meetings
    #[arg(long)]
    cross_validate: bool,
    /// A folder in which to keep the model's read-outs between runs (3 GB)
    #[arg(long)]
    cache: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Stage {
    Words,
    Keyphrases,
    Links,
    Segments,
}

pub fn run(options: &Options) -> Result<()> {
    let wants = |stage| options.only.is_empty() || options.only.contains(&stage);
    std::fs::create_dir_all(&options.out)?;
    if wants(Stage::Segments) {
        segments::fit(&options.data.join("meetings"), &options.out, options.seed)?;
    }
    if options.cross_validate {
        let meetings = crate::data::read(&options.data.join("meetings/train.jsonl"))?;
        println!(
            "segments (held out): {}",
            serde_json::to_string(&segments::cross_validate(&meetings, 4, options.seed)?)?
        );
    }

    let model = Arc::new(Gpt2::load(Files::default().gpt2()?, Device::Cpu, Precision::Int8)?);
    let engine = MindTrack::builder().attention(model.clone()).lazy(true).build()?;
    let path = options.out.join("gpt2.safetensors");
    let mut weights = if wants(Stage::Words) {
        Weights { fingerprint: model.fingerprint(), ..Weights::default() }
    } else {
        Weights::from_bytes(
            &std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?,
        )?
    };
    let observer = Observer::new(engine, model, options.cache.clone())?;
    // Products this small gain little from a second thread, and round the same way on one.
    tch::set_num_threads(1);

    let (mut corpus, mut held_out) = (gum::read(&options.data.join("links"))?, Vec::new());
    if let Some(fold) = options.fold {
        let mut numbers = 0..;
        held_out.extend(corpus.extract_if(.., |_| {
            numbers.next().is_some_and(|number| number % FOLDS + 1 == usize::from(fold))
        }));
    }
    if wants(Stage::Words) || wants(Stage::Keyphrases) {
        let sets =
            keyphrases::read(&options.data.join("keyphrases/fit"), &observer, &options.leave_out)?;
        if wants(Stage::Words) {
            words::fit(&mut weights, &corpus, &sets, &observer, options.seed)?;
        }
        keyphrases::fit(&mut weights, &sets, options.seed);
    }
    if wants(Stage::Words) || wants(Stage::Links) {
        let held_out = match options.fold {
            Some(_) => held_out.into_iter().map(|text| text.gold).collect(),
            None => crate::data::read(&options.data.join("links/dev.jsonl"))?,
        };
        links::fit(&mut weights, &corpus, &held_out, &observer, options.seed)?;
    }
    std::fs::write(&path, weights.to_bytes()?)
        .with_context(|| format!("cannot write {}", path.display()))
}
