//! `mindtrack live`: a turn a line in, and an update for each out.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::{Context, Result, anyhow};
use mindtrack::chunk::OPENING_BYTES;
use mindtrack::render::{clock, json_line, terminal_safe};
use mindtrack::transcript::LineReader;
use mindtrack::{Format, Movement, Tracker, Turn, Update};

use crate::args::{Common, MapOptions};
use crate::input::{self, Line};
use crate::journal::Journal;
use crate::output::{self, Output};
use crate::{Failures, is_closed_pipe, settings};

/// Turns that have queued up go through the model together, so that the output catches up.
const MOST_TURNS_AT_ONCE: usize = 64;

/// A line, or the end of the conversation.
type Event = Option<Result<Line>>;

struct Conversation {
    tracker: Tracker,
    reader: LineReader,
    /// The length of the turns' texts so far.
    bytes: usize,
    journal: Option<Journal>,
    format: Format,
    /// Whether the turns go to a file too, and so are still wanted when nobody reads the updates.
    is_saved: bool,
    failures: Failures,
}

pub fn run(
    format: Format,
    journal: Option<&Path>,
    options: &MapOptions,
    common: &Common,
) -> Result<Failures> {
    let path = common.output.as_deref();
    let map_format = output::format(None, path, &Format::ALL)?;
    let (journal_file, saved) = journal.map(Journal::open).transpose()?.unzip();
    let inputs: Vec<PathBuf> =
        journal.into_iter().chain([Path::new("-")]).map(Path::to_path_buf).collect();
    let mut output = Output::open(path, &common.all_inputs(&inputs))?;
    let events = listen()?;

    let mut tracker = settings::build(options.apply(common.builder()?))?.tracker();
    let saved = saved.unwrap_or_default();
    let (bytes, is_saved) = (length(&saved), journal.is_some() || !output.is_stdout());
    let reader = LineReader::after(&saved);
    tracker.extend(saved)?;
    let mut conversation = Conversation {
        tracker,
        reader,
        bytes,
        journal: journal_file,
        format,
        is_saved,
        failures: 0,
    };
    // Whatever ends the conversation, its map is kept.
    let followed = conversation.follow(&events);
    if path.is_some() {
        output.write(&options.draw(&conversation.tracker.map(), map_format, output.is_stdout()))?;
        output.finish()?;
    }
    followed.map(|()| conversation.failures)
}

fn length(turns: &[Turn]) -> usize {
    turns.iter().map(|turn| turn.text.len()).sum()
}

/// Standard input's lines, until it ends or Ctrl-C is pressed.
fn listen() -> Result<Receiver<Event>> {
    let (sender, events) = sync_channel(MOST_TURNS_AT_ONCE);
    let (lines, interrupt) = (input::lines(Path::new("-"))?, sender.clone());
    ctrlc::set_handler(move || drop(interrupt.send(None))).context("cannot listen for Ctrl-C")?;
    std::thread::spawn(move || {
        lines.map(Some).chain([None]).try_for_each(|event| sender.send(event)).is_ok()
    });
    Ok(events)
}

impl Conversation {
    fn follow(&mut self, events: &Receiver<Event>) -> Result<()> {
        for first in events {
            let (mut turns, mut numbers, mut has_ended) = (Vec::new(), Vec::new(), false);
            // The opening's language is judged turn by turn, so that the pace changes nothing.
            let most = if self.bytes < OPENING_BYTES { 1 } else { MOST_TURNS_AT_ONCE };
            for event in std::iter::once(first).chain(events.try_iter()).take(most) {
                has_ended = event.is_none();
                let Some(line) = event else { break };
                match line.and_then(|line| self.read(&line)) {
                    Ok(Some((turn, number))) => {
                        turns.push(turn);
                        numbers.push(number);
                    }
                    Ok(None) => {}
                    Err(error) => self.fail(&error),
                }
            }
            self.add(&turns, &numbers)?;
            if has_ended {
                break;
            }
        }
        Ok(())
    }

    /// The line's turn, if it has words, and its number.
    fn read(&mut self, line: &Line) -> Result<Option<(Turn, usize)>> {
        let turn = line.text().and_then(|text| Ok(self.reader.read(text)?));
        Ok(turn.with_context(|| format!("line {}", line.number))?.map(|turn| (turn, line.number)))
    }

    fn fail(&mut self, error: &anyhow::Error) {
        log::error!("{error:#}");
        self.failures += 1;
    }

    /// A turn that is refused costs only itself. `numbers` are those of the turns' lines.
    fn add(&mut self, turns: &[Turn], numbers: &[usize]) -> Result<()> {
        let updates = match (self.tracker.extend(turns.to_vec()), numbers) {
            (Ok(updates), _) => updates,
            (Err(error), [number]) => {
                self.fail(&anyhow!(error).context(format!("line {number}")));
                return Ok(());
            }
            (Err(mindtrack::Error::TooLong { .. }), _) => {
                let mut each = turns.chunks(1).zip(numbers.chunks(1));
                return each.try_for_each(|(turn, number)| self.add(turn, number));
            }
            (Err(error), _) => {
                self.fail(&error.into());
                return Ok(());
            }
        };
        self.bytes += length(turns);
        if let Some(journal) = &mut self.journal {
            journal.add(turns)?;
        }
        let shown = updates.iter().try_for_each(|update| {
            Output::Stdout.write(&if self.format == Format::Json {
                json_line(update)?
            } else {
                describe(update)
            })
        });
        shown.or_else(
            |error| if self.is_saved && is_closed_pipe(&error) { Ok(()) } else { Err(error) },
        )
    }
}

/// One line, such as `1:05 Ana │ new: dynamo › crank │ from battery options ← components`.
fn describe(update: &Update) -> String {
    let who: Vec<String> =
        update.seconds.map(clock).into_iter().chain(update.speaker.clone()).collect();
    let labels: Vec<&str> =
        update.topic.iter().chain(&update.detail).map(|node| node.label.as_str()).collect();
    let movement = match update.movement {
        None => "no topic yet",
        Some(Movement::New) => "new: ",
        Some(Movement::Continues) => "",
        Some(Movement::Returns) => "returns to: ",
    };
    let mut parts = vec![who.join(" "), movement.to_owned() + &labels.join(" › ")];

    let origins: Vec<&str> = update.path.iter().skip(1).map(|step| step.label.as_str()).collect();
    if update.movement != Some(Movement::Continues) && !origins.is_empty() {
        parts.push(format!("from {}", origins.join(" ← ")));
    }
    parts.retain(|part| !part.is_empty());
    format!("{}\n", terminal_safe(&parts.join(" │ ")))
}
