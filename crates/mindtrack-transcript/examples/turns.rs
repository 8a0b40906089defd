//! Prints the turns of a transcript or an article as JSON Lines, which mindtrack also reads.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let path = PathBuf::from(std::env::args_os().nth(1).context("usage: turns FILE")?);
    let document = mindtrack_transcript::read(&std::fs::read(&path)?, Some(&path))?;
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    for turn in document.to_turns() {
        writeln!(out, "{}", serde_json::to_string(&turn)?)?;
    }
    Ok(out.flush()?)
}
