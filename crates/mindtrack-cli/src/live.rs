//! `mindtrack live`: a turn a line in, and an update for each out.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::{Context, Result};
use mindtrack::render::{clock, json_line, terminal_safe};
use mindtrack::transcript::read_line;
use mindtrack::{Format, Movement, Tracker, Turn, Update};

use crate::args::{Common, MapOptions};
use crate::documents::Job;
use crate::input::{self, Line};
use crate::output::{self, Output};
use crate::{Failures, settings};

/// Turns that have queued up go through the model together, so that the output catches up.
const MOST_TURNS_AT_ONCE: usize = 64;

/// A line, or the end of the conversation.
type Event = Option<Result<Line>>;

struct Conversation {
    tracker: Tracker,
    journal: Option<File>,
    format: Format,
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
    let (journal_file, saved) = journal.map(open_journal).transpose()?.unzip();
    let inputs: Vec<PathBuf> =
        journal.into_iter().chain([Path::new("-")]).map(Path::to_path_buf).collect();
    let mut output = Output::open(path, &common.all_inputs(&inputs))?;
    let events = listen()?;

    let mut tracker = settings::build(options.apply(common.builder()?))?.tracker();
    tracker.extend(saved.unwrap_or_default())?;
    let mut conversation = Conversation { tracker, journal: journal_file, format, failures: 0 };
    // Whatever ends the conversation, its map is kept.
    let followed = conversation.follow(&events);
    if path.is_some() {
        output.write(&options.draw(&conversation.tracker.map(), map_format, output.is_stdout()))?;
        output.finish()?;
    }
    followed.map(|()| conversation.failures)
}

/// The file, ready to be added to, and the turns in it.
fn open_journal(path: &Path) -> Result<(File, Vec<Turn>)> {
    let open = || -> Result<_> {
        let (mut file, mut saved) =
            (File::options().read(true).append(true).create(true).open(path)?, String::new());
        file.read_to_string(&mut saved)?;
        let turns = serde_json::Deserializer::from_str(saved.trim_start_matches('\u{feff}'))
            .into_iter()
            .collect::<Result<_, _>>()?;
        if !saved.is_empty() && !saved.ends_with('\n') {
            file.write_all(b"\n")?;
        }
        Ok((file, turns))
    };
    open().with_context(|| {
        format!(
            "cannot use {} as a journal, which holds a turn as JSON on each line",
            path.display()
        )
    })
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
            let (mut turns, mut has_ended) = (Vec::new(), false);
            for event in std::iter::once(first).chain(events.try_iter()).take(MOST_TURNS_AT_ONCE) {
                has_ended = event.is_none();
                let Some(line) = event else { break };
                match line.and_then(|line| {
                    line.text()
                        .and_then(|text| Ok(read_line(text)?))
                        .with_context(|| format!("line {}", line.number))
                }) {
                    Ok(turn) => turns.extend(turn),
                    Err(error) => self.fail(&error),
                }
            }
            self.add(&turns)?;
            if has_ended {
                break;
            }
        }
        Ok(())
    }

    fn fail(&mut self, error: &anyhow::Error) {
        log::error!("{error:#}");
        self.failures += 1;
    }

    /// A turn that is refused costs only itself.
    fn add(&mut self, turns: &[Turn]) -> Result<()> {
        let updates = match self.tracker.extend(turns.to_vec()) {
            Ok(updates) => updates,
            Err(mindtrack::Error::NotEnglish(_) | mindtrack::Error::TooLong { .. })
                if turns.len() > 1 =>
            {
                return turns.chunks(1).try_for_each(|turn| self.add(turn));
            }
            Err(error) => {
                self.fail(&error.into());
                return Ok(());
            }
        };
        if let Some(journal) = &mut self.journal {
            let lines = turns.iter().map(json_line).collect::<Result<String, _>>()?;
            journal.write_all(lines.as_bytes()).context("cannot add to the journal")?;
        }
        updates.iter().try_for_each(|update| {
            Output::Stdout.write(&if self.format == Format::Json {
                json_line(update)?
            } else {
                describe(update)
            })
        })
    }
}

/// One line, such as `1:05 Ana │ new: battery ← (depends on) launch │ + launch, battery`.
fn describe(update: &Update) -> String {
    let who: Vec<String> =
        update.seconds.map(clock).into_iter().chain(update.speaker.clone()).collect();

    let mut topic = String::from(match update.movement {
        None => "no topic yet",
        Some(Movement::New) => "new: ",
        Some(Movement::Continues) => "continues: ",
        Some(Movement::Returns) => "returns to: ",
    });
    for (index, step) in update.path.iter().enumerate() {
        topic += if index > 0 { " " } else { "" };
        topic += &step.label;
        topic += if index + 1 < update.path.len() { " ←" } else { "" };
        topic.extend(step.relation.iter().map(|relation| format!(" ({relation})")));
    }

    let mut parts = vec![who.join(" "), topic];
    let mut named: Vec<&str> = update
        .mentions
        .iter()
        .filter(|mention| mention.node.is_some())
        .map(|mention| mention.text.as_str())
        .collect();
    named.dedup();
    parts.extend((!named.is_empty()).then(|| format!("+ {}", named.join(", "))));
    parts.extend(update.renamed.iter().map(|renamed| format!("now called {}", renamed.label)));
    parts.retain(|part| !part.is_empty());
    format!("{}\n", terminal_safe(&parts.join(" │ ")))
}
