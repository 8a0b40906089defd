//! `--batch`: JSON Lines in, and a line of JSON out for each, in order.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, channel, sync_channel};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use mindtrack::render::json_line;
use mindtrack::{Document, Format, MindTrack};
use serde::Serialize;

use crate::documents::Job;
use crate::input::{self, Line};
use crate::output::Output;
use crate::{Failures, messages, record};

/// When the input pauses this long, what has come is answered. So a program may write a line and
/// wait for its answer.
const PAUSE: Duration = Duration::from_millis(10);
const LINES_READ_AHEAD: usize = 8;

/// Documents, drawn as they are needed.
pub type Documents<'a> = Box<dyn Iterator<Item = Document> + 'a>;
/// A result for each of them.
pub type Results<'a, T> = Box<dyn Iterator<Item = mindtrack::Result<T>> + 'a>;

#[derive(Serialize)]
pub struct Answer<I, T> {
    pub id: I,
    #[serde(flatten)]
    pub result: T,
}

#[derive(Serialize)]
struct Failure {
    error: String,
}

/// Sends a file's lines, each with the file's `index`, for as long as they are wanted.
fn send_lines(path: &Path, index: usize, sender: &SyncSender<(usize, Line)>) -> Result<()> {
    for (count, line) in input::lines(path)?.enumerate() {
        let line = line?;
        ensure!(
            count > 0 || !record::opens_an_array(&line),
            "{} is a JSON array, and --batch reads a record on each line; `jq -c '.[]'` converts it",
            input::name(path)
        );
        if sender.send((index, line)).is_err() {
            break;
        }
    }
    Ok(())
}

pub fn run(
    paths: &[PathBuf],
    mut output: Output,
    job: &impl Job,
    engine: &MindTrack,
) -> Result<Failures> {
    let (sender, lines) = sync_channel(LINES_READ_AHEAD);
    let files = paths.to_vec();
    let reader = std::thread::spawn(move || {
        let sent = files.iter().enumerate().map(|(index, path)| send_lines(path, index, &sender));
        sent.filter_map(Result::err).inspect(|error| log::error!("{error:#}")).count()
    });

    let (bar, mut failures) = (messages::bar("{spinner} {human_pos} documents in {elapsed}"), 0);
    for first in &lines {
        let (remember, remembered) = channel();
        let at_hand =
            std::iter::once(first).chain(std::iter::from_fn(|| lines.recv_timeout(PAUSE).ok()));
        // An empty document holds a bad line's place.
        let documents = at_hand.map(|(file, line)| {
            let (id, document) = record::read(&line);
            let (document, fault) = match document {
                Ok(document) => (document, None),
                Err(fault) => (Document::default(), Some(fault)),
            };
            let _ = remember.send((id, file, line.number, fault));
            document
        });
        let results = job.work_on_each(engine, Box::new(documents));
        for (result, (id, file, number, fault)) in results.zip(remembered.try_iter()) {
            output.write(
                &match fault.map_or_else(|| Ok(job.cut_down(result?, Format::Json)?), Err) {
                    Ok(result) => json_line(&Answer { id, result })?,
                    Err(error) => {
                        failures += 1;
                        let mut error = format!("line {number}: {error:#}");
                        if paths.len() > 1 {
                            error = format!("{}: {error}", input::name(&paths[file]));
                        }
                        json_line(&Answer { id, result: Failure { error } })?
                    }
                },
            )?;
            bar.inc(1);
        }
    }
    let unread_files = reader.join().map_err(|_| anyhow!("reading the input failed"))?;
    // With nothing read, an earlier output is worth more than an empty one.
    if unread_files == 0 || bar.position() > 0 {
        output.finish()?;
    }
    if failures > 0 {
        log::error!(
            "{failures} of {} lines failed; their answers hold an \"error\"",
            bar.position()
        );
    }
    Ok(failures + unread_files)
}
