//! Scores a preset on a labelled set.

pub mod keyphrases;
pub mod links;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use mindtrack::tuned::Weights;
use mindtrack::{Document, Keep, MindTrack, Precision, Preset};

use crate::data::{self, Keyed, Linked};
use crate::segments::{self, Meeting};

#[derive(clap::Args)]
pub struct Options {
    /// What is labelled
    task: Task,
    /// The labelled records
    file: PathBuf,
    #[arg(long, default_value_t)]
    preset: Preset,
    #[arg(long, default_value = "auto")]
    precision: Precision,
    /// Weights from `fit`, in place of the built-in ones
    #[arg(long)]
    weights: Option<PathBuf>,
    /// How many phrases of a sentence a map keeps
    #[arg(long, default_value = "all")]
    per_sentence: Keep,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Task {
    Keyphrases,
    Links,
    Segments,
}

pub fn run(options: &Options) -> Result<()> {
    let mut builder = MindTrack::builder().preset(options.preset).precision(options.precision);
    if let Some(path) = &options.weights {
        builder = builder.weights(Weights::from_bytes(&std::fs::read(path)?)?);
    }
    let mut means = Means::default();
    match options.task {
        Task::Keyphrases => {
            let records: Vec<Keyed> = data::read(&options.file)?;
            let results = builder
                .build()?
                .keyphrases_batch(records.iter().map(|record| &record.text), keyphrases::MOST);
            for (record, phrases) in records.iter().zip(results) {
                keyphrases::judge(&record.stems(), &phrases?, &mut means);
            }
        }
        Task::Links => {
            let records: Vec<Linked> = data::read(&options.file)?;
            let maps = builder
                .per_sentence(options.per_sentence)
                .build()?
                .map_batch(records.iter().map(|record| &record.text));
            for (record, map) in records.iter().zip(maps) {
                links::judge(record, &map?, &mut means);
            }
        }
        Task::Segments => {
            let meetings: Vec<Meeting> = data::read(&options.file)?;
            let documents =
                meetings.iter().map(|meeting| Document::from_turns(meeting.turns.clone()));
            let maps: Vec<_> = builder.build()?.map_batch(documents).collect::<Result<_, _>>()?;
            println!("{}", serde_json::to_string(&segments::score(&meetings, &maps)?)?);
            return Ok(());
        }
    }
    println!("{means}");
    Ok(())
}

/// Running means by name, shown as one JSON object of percentages.
#[derive(Debug, Default)]
pub struct Means(BTreeMap<&'static str, (f64, usize)>);

impl Means {
    pub fn add(&mut self, name: &'static str, value: impl Into<f64>) {
        let (sum, count) = self.0.entry(name).or_default();
        (*sum, *count) = (*sum + value.into(), *count + 1);
    }

    pub fn percent(&self, name: &str) -> f64 {
        self.0.get(name).map_or(0.0, |(sum, count)| 100.0 * sum / *count as f64)
    }
}

impl std::fmt::Display for Means {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let fields: Vec<_> =
            self.0.keys().map(|name| format!("\"{name}\": {:.2}", self.percent(name))).collect();
        write!(f, "{{{}}}", fields.join(", "))
    }
}
