//! Fits mindtrack's weights, scores its presets, and surveys GPT-2's heads.

mod data;
mod fit;
mod observe;
mod score;
mod survey;
mod train;

use clap::Parser;

/// The data's layout and formats are in data/README.md.
#[derive(Parser)]
enum Command {
    /// Fit the tuned preset's weights on a folder of labelled data
    Fit(fit::Options),
    /// Score a preset on a labelled set
    Score(score::Options),
    /// Rate each of GPT-2's heads, alone, at each task
    Survey(survey::Options),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Fit(options) => fit::run(&options),
        Command::Score(options) => score::run(&options),
        Command::Survey(options) => survey::run(&options),
    }
}
