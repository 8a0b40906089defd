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
use crate::{data, segments};

/// Training texts are dealt into this many folds.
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
    /// Leave these domains of keyphrases out of the fit, and score on them
    #[arg(long, value_delimiter = ',')]
    leave_out: Vec<Domain>,
    /// Also score links and segments by cross-validation on their training texts
    #[arg(long)]
    cross_validate: bool,
    /// A folder in which to keep the model's read-outs between runs (3 GB)
    #[arg(long)]
    cache: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    std::fs::create_dir_all(&options.out)?;
    let path = options.out.join("gpt2.safetensors");
    std::fs::write(&path, scorers(options)?.to_bytes()?)
        .with_context(|| format!("cannot write {}", path.display()))?;

    eprintln!("fitting segments");
    let meetings = data::read(&options.data.join("meetings/train.jsonl"))?;
    segments::fit(&meetings, &options.out, options.seed)?;
    if options.cross_validate {
        let scores = segments::cross_validate(&meetings, 4, options.seed)?;
        println!(
            "segments (cross-validated): Pk {:.2}, boundary F1 {:.2}",
            scores.pk, scores.boundary_f1
        );
    }
    Ok(())
}

fn scorers(options: &Options) -> Result<Weights> {
    let model = Arc::new(Gpt2::load(Files::default().gpt2()?, Device::Cpu, Precision::Int8)?);
    let engine = MindTrack::builder().attention(model.clone()).lazy(true).build()?;
    let unfitted = Weights { fingerprint: model.fingerprint(), ..Weights::default() };
    let observer = Observer::new(engine, model, options.cache.clone())?;
    // Products this small gain little from a second thread, and round the same way on one.
    tch::set_num_threads(1);

    let corpus = gum::read(&options.data.join("links"))?;
    let sets =
        keyphrases::read(&options.data.join("keyphrases/fit"), &observer, &options.leave_out)?;
    let classifiers = words::fit(&corpus, &sets, &observer, options.seed)?;
    let mut weights = classifiers.whole.within(&unfitted);
    keyphrases::fit(&mut weights, &classifiers, &sets, options.seed);
    keyphrases::report(&weights, &sets);
    drop(sets);

    eprintln!("fitting links");
    let read = links::read(
        corpus.iter().map(|text| &text.gold),
        &classifiers.strangers(&weights),
        &observer,
    )?;
    let corpus: Vec<_> = corpus.iter().zip(read.iter().map(Vec::as_slice)).collect();
    links::fit(&mut weights, &corpus, options.seed);
    if options.cross_validate {
        println!(
            "links (cross-validated): {}",
            links::cross_validate(&weights, &corpus, options.seed)
        );
    }
    Ok(weights)
}
