//! Scores a preset on a labelled set.

mod cuts;
#[cfg(test)]
mod fixtures;
pub mod keyphrases;
pub mod links;
pub mod names;
mod points;
pub mod themes;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use mindtrack::tuned::Weights;
use mindtrack::{Keep, MindTrack, Precision, Preset};

use self::themes::Scores;
use crate::data::{self, Keyed, Linked, Themed};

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
    /// How many phrases of a sentence a map keeps [default: all for links, else 3]
    #[arg(long)]
    per_sentence: Option<Keep>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Task {
    Keyphrases,
    Links,
    /// Whichever of concepts, origins, threads, segments and points are labelled
    Themes,
    /// The topic after each turn
    Live,
}

pub fn run(options: &Options) -> Result<()> {
    let mut builder = MindTrack::builder().preset(options.preset).precision(options.precision);
    if let Some(path) = &options.weights {
        builder = builder.weights(Weights::from_bytes(&std::fs::read(path)?)?);
    }
    let keep = if matches!(options.task, Task::Links) { Keep::All } else { Keep::default() };
    let engine = builder.per_sentence(options.per_sentence.unwrap_or(keep)).build()?;
    let file = &options.file;
    match options.task {
        Task::Keyphrases => println!("{}", score_keyphrases(&engine, &data::read(file)?)?),
        Task::Links => println!("{}", score_links(&engine, &data::read(file)?)?),
        Task::Themes => println!("{}", score_themes(&engine, &data::read(file)?)?),
        Task::Live => println!("{}", score_live(&engine, &data::read(file)?)?),
    }
    Ok(())
}

fn score_keyphrases(engine: &MindTrack, records: &[Keyed]) -> Result<Means> {
    let mut means = Means::default();
    let results =
        engine.keyphrases_batch(records.iter().map(|record| &record.text), keyphrases::MOST);
    for (record, phrases) in records.iter().zip(results) {
        keyphrases::judge(&record.stems(), &phrases?, &mut means);
    }
    Ok(means)
}

fn score_links(engine: &MindTrack, records: &[Linked]) -> Result<Means> {
    let mut means = Means::default();
    for (record, map) in
        records.iter().zip(engine.map_batch(records.iter().map(|record| &record.text)))
    {
        links::judge(record, &map?, &mut means);
    }
    Ok(means)
}

fn score_themes(engine: &MindTrack, records: &[Themed]) -> Result<Scores> {
    let mut scores = Scores::default();
    for (record, map) in records.iter().zip(engine.map_batch(records.iter().map(Themed::document)))
    {
        scores.add_map(record, &map?);
    }
    Ok(scores)
}

fn score_live(engine: &MindTrack, records: &[Themed]) -> Result<Scores> {
    let mut scores = Scores::default();
    for record in records.iter().filter(|record| !record.chapters.is_empty()) {
        let updates = engine.tracker().extend(record.turns.clone())?.into_iter();
        let labels =
            updates.map(|update| update.topic.map(|topic| topic.label).unwrap_or_default());
        scores.add_live(record, &labels.collect::<Vec<_>>());
    }
    Ok(scores)
}

/// Running means by name, shown as one JSON object of percentages.
#[derive(Debug, Default)]
pub struct Means(BTreeMap<&'static str, (f64, usize)>);

impl Means {
    pub fn add(&mut self, name: &'static str, value: impl Into<f64>) {
        let (sum, count) = self.0.entry(name).or_default();
        (*sum, *count) = (*sum + value.into(), *count + 1);
    }

    pub fn extend(&mut self, name: &'static str, values: impl IntoIterator<Item: Into<f64>>) {
        values.into_iter().for_each(|value| self.add(name, value));
    }

    pub fn merge(&mut self, other: &Self) {
        for (name, (more, more_count)) in &other.0 {
            let (sum, count) = self.0.entry(name).or_default();
            (*sum, *count) = (*sum + more, *count + more_count);
        }
    }

    pub fn percent(&self, name: &str) -> f64 {
        self.0.get(name).map_or(0.0, |(sum, count)| 100.0 * sum / *count as f64)
    }
}

impl std::fmt::Display for Means {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let fields: Vec<_> =
            self.0.keys().map(|name| format!("\"{name}\": {:.1}", self.percent(name))).collect();
        write!(f, "{{{}}}", fields.join(", "))
    }
}
