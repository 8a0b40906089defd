//! Whether a long conversation stays fast: `cargo bench --bench long [-- TRANSCRIPT]`.
//!
//! Each figure is one long run, which criterion's repeats would only make slower.

use std::time::Instant;

use mindtrack::{MindTrack, Result, Turn};

fn words(turn: &Turn) -> usize {
    turn.text.split_whitespace().count()
}

/// The turns, over and over, until they have this many words.
fn lasting(turns: &[Turn], wanted: usize) -> Vec<Turn> {
    let mut said = 0;
    let is_wanted = |turn: &&Turn| {
        said += words(turn);
        said <= wanted
    };
    turns.iter().cycle().take_while(is_wanted).cloned().collect()
}

fn words_a_second(turns: &[Turn], work: impl FnOnce(Vec<Turn>) -> Result<()>) -> Result<f64> {
    let began = Instant::now();
    work(turns.to_vec())?;
    Ok(turns.iter().map(words).sum::<usize>() as f64 / began.elapsed().as_secs_f64())
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let is_a_trial = !arguments.contains(&"--bench".into()) || arguments.contains(&"--test".into());
    let usual = if is_a_trial { 200 } else { 25_000 };
    // Any other argument is a filter, meant for the criterion benchmarks.
    let path = match arguments.iter().find(|argument| !argument.starts_with("--")) {
        Some(path) if std::path::Path::new(path).is_file() => path,
        Some(_) => return Ok(()),
        None => concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/meeting.vtt"),
    };
    let turns: Vec<Turn> = mindtrack::read(path)?.to_turns().collect();
    let engine = MindTrack::new()?;

    // The same turns open and close the conversation, so that early and late compare.
    let (ends, middle) = (lasting(&turns, usual * 2 / 5), lasting(&turns, usual * 16 / 5));
    let mut tracker = engine.tracker();
    for (name, part) in [("early", &ends), ("middle", &middle), ("late", &ends)] {
        let push =
            |turns: Vec<Turn>| turns.into_iter().try_for_each(|turn| tracker.push(turn).map(drop));
        println!("live, {name}: {:.0} words a second", words_a_second(part, push)?);
    }
    drop(tracker);

    let book = lasting(&turns, 10 * usual);
    for files in [10, 1] {
        let map_each = |turns: Vec<Turn>| {
            turns
                .chunks(turns.len().div_ceil(files))
                .try_for_each(|file| engine.map(file.to_vec()).map(drop))
        };
        println!(
            "{} words in {files} files: {:.0} words a second",
            10 * usual,
            words_a_second(&book, map_each)?
        );
    }
    Ok(())
}
