//! `--batch`: JSON Lines in, and a line of JSON out for each, in order.

use std::path::PathBuf;
use std::sync::mpsc::{channel, sync_channel};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use mindtrack::render::json_line;
use mindtrack::{Document, Turn};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::input::{self, Line};
use crate::output::Output;
use crate::{Failures, messages};

/// When the input pauses this long, what has come is answered. So a program may write a line and
/// wait for its answer.
const PAUSE: Duration = Duration::from_millis(10);
const LINES_READ_AHEAD: usize = 8;

/// Any JSON value, handed back as it was written.
type Id = Option<Box<RawValue>>;

/// Documents, drawn as they are needed.
pub type Documents<'a> = Box<dyn Iterator<Item = Document> + 'a>;
/// A result for each of them.
pub type Results<'a, T> = Box<dyn Iterator<Item = mindtrack::Result<T>> + 'a>;

#[derive(Deserialize)]
#[serde(expecting = "an object with \"text\" or \"turns\"")]
struct Record {
    id: Id,
    text: Option<String>,
    turns: Option<Vec<Turn>>,
}

#[derive(Deserialize)]
struct OnlyId {
    id: Id,
}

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

fn parse(line: &Line) -> Result<(Id, Document)> {
    match serde_json::from_str(line.text()?) {
        Ok(Record { id, turns: Some(turns), .. }) => Ok((id, Document::from_turns(turns))),
        Ok(Record { id, text: Some(text), .. }) => Ok((id, Document::from_text(text))),
        Ok(_) => bail!("it has neither \"text\" nor \"turns\""),
        Err(error) => {
            bail!("it is not a JSON record: {}", error.to_string().replace(" at line 1 ", " at "))
        }
    }
}

pub fn run<T: Serialize>(
    paths: &[PathBuf],
    mut output: Output,
    work: impl Fn(Documents<'_>) -> Results<'_, T>,
) -> Result<Failures> {
    let (sender, lines) = sync_channel(LINES_READ_AHEAD);
    let paths = paths.to_vec();
    let reader = std::thread::spawn(move || -> Result<()> {
        for path in paths {
            input::lines(&path)?.try_for_each(|line| anyhow::Ok(sender.send(line?)?))?;
        }
        Ok(())
    });

    let (bar, mut failures) = (messages::bar("{spinner} {human_pos} documents in {elapsed}"), 0);
    for first in &lines {
        let (remember, remembered) = channel();
        let at_hand =
            std::iter::once(first).chain(std::iter::from_fn(|| lines.recv_timeout(PAUSE).ok()));
        // An empty document holds a bad line's place.
        let documents = at_hand.map(|line: Line| {
            let (id, document, fault) = match parse(&line) {
                Ok((id, document)) => (id, document, None),
                Err(fault) => {
                    let id =
                        serde_json::from_str(&line.lossy_text()).ok().and_then(|OnlyId { id }| id);
                    (id, Document::default(), Some(fault))
                }
            };
            let _ = remember.send((id, line.number, fault));
            document
        });
        for (result, (id, number, fault)) in work(Box::new(documents)).zip(remembered.try_iter()) {
            output.write(&match fault.map_or_else(|| Ok(result?), Err) {
                Ok(result) => json_line(&Answer { id, result })?,
                Err(error) => {
                    failures += 1;
                    json_line(&Answer {
                        id,
                        result: Failure { error: format!("line {number}: {error:#}") },
                    })?
                }
            })?;
            bar.inc(1);
        }
    }
    reader.join().map_err(|_| anyhow!("reading the input failed"))??;
    output.finish()?;
    if failures > 0 {
        log::error!(
            "{failures} of {} lines failed; their answers hold an \"error\"",
            bar.position()
        );
    }
    Ok(failures)
}
