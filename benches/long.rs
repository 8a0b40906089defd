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

    let (opening, mut old) = (lasting(&turns, usual * 18 / 5), engine.tracker());
    let live = words_a_second(&opening, |turns| {
        turns.into_iter().try_for_each(|turn| old.push(turn).map(drop))
    })?;
    let file = words_a_second(&opening, |turns| engine.map(turns).map(drop))?;
    println!("turn by turn: {live:.0} words a second; as a file: {file:.0}");

    // A new conversation and the old one take the same turns in step, so that noise hits both.
    let (mut trackers, mut seconds) = ([engine.tracker(), old], [0.0; 2]);
    for turn in lasting(&turns, usual * 2 / 5) {
        for (tracker, seconds) in trackers.iter_mut().zip(&mut seconds) {
            let began = Instant::now();
            tracker.push(turn.clone())?;
            *seconds += began.elapsed().as_secs_f64();
        }
    }
    println!("a late turn takes {:.2} times as long as an early one", seconds[1] / seconds[0]);
    drop(trackers);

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
