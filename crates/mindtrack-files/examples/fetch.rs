//! Fills the cache with the models named (`gpt2`, `nlprule`, `wordnet`), or with all of them.

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Context;
use mindtrack_files::{Files, Model, Progress};

fn main() -> anyhow::Result<()> {
    let named = |name: String| {
        let model = Model::ALL.into_iter().find(|model| model.name() == name);
        model.with_context(|| format!("there is no model called {name}"))
    };
    let models: Vec<_> = std::env::args().skip(1).map(named).collect::<Result<_, _>>()?;

    let shown = AtomicU64::new(0);
    let files = Files::default().on_progress(move |Progress { file, bytes, total, .. }| {
        let step = bytes / 50_000_000;
        if shown.swap(step, Ordering::Relaxed) != step || bytes == 0 {
            let of = total.map(|total| format!(" of {:.1}", total as f64 / 1e6));
            eprintln!("downloading {file}: {}{} MB", bytes / 1_000_000, of.unwrap_or_default());
        }
    });
    for &model in if models.is_empty() { &Model::ALL[..] } else { &models } {
        eprintln!("{model} is in {}", files.fetch(model)?.display());
    }
    Ok(())
}
