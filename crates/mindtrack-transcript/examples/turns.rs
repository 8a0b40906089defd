//! Prints the turns of a transcript or an article as JSON Lines, which mindtrack also reads.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

/// The reader logs what it did not understand.
struct Warnings;

impl log::Log for Warnings {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        eprintln!("warning: {}", record.args());
    }

    fn flush(&self) {}
}

fn main() -> anyhow::Result<()> {
    log::set_logger(&Warnings).map_err(anyhow::Error::msg)?;
    log::set_max_level(log::LevelFilter::Warn);
    let path = PathBuf::from(std::env::args_os().nth(1).context("usage: turns FILE")?);
    let document = mindtrack_transcript::read(&std::fs::read(&path)?, Some(&path))?;
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    for turn in document.to_turns() {
        writeln!(out, "{}", serde_json::to_string(&turn)?)?;
    }
    Ok(out.flush()?)
}
