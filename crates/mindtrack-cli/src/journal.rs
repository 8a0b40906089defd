//! The file in which `live` saves each turn, and from which it resumes.

use std::fs::{File, TryLockError};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use mindtrack::Turn;
use mindtrack::render::json_line;
use mindtrack::transcript::whole_lines;
use same_file::Handle;

use crate::WrongCall;

/// An open journal, which no other `live` can open meanwhile.
pub struct Journal(File);

impl Journal {
    /// The journal, ready to be added to, and the turns in it.
    pub fn open(path: &Path) -> Result<(Self, Vec<Turn>)> {
        let cannot = || {
            let name = path.display();
            format!("cannot use {name} as a journal, which holds a turn as JSON on each line")
        };
        let file = File::options().read(true).append(true).create(true).open(path);
        let mut journal = Self(file.with_context(cannot)?);
        if path.is_file() {
            journal.claim(path)?;
        }
        let turns = journal.resume().with_context(cannot)?;
        Ok((journal, turns))
    }

    pub fn add(&mut self, turns: &[Turn]) -> Result<()> {
        let lines = turns.iter().map(json_line).collect::<Result<String, _>>()?;
        self.0.write_all(lines.as_bytes()).context("cannot add to the journal")
    }

    fn claim(&self, path: &Path) -> Result<()> {
        let (name, own) = (path.display(), Handle::from_file(self.0.try_clone()?)?);
        for (stream, handle) in
            [("input", Handle::stdin()), ("output", Handle::stdout()), ("error", Handle::stderr())]
        {
            if handle.is_ok_and(|handle| handle == own) {
                bail!(WrongCall(format!(
                    "{name} is both the journal and standard {stream}; give the journal another name"
                )));
            }
        }
        match self.0.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "another mindtrack is writing to {name}; end it, or give the journal another name"
                )
            }
            locked => locked.with_context(|| format!("cannot lock {name}")),
        }
    }

    /// The file changes only once it is known to be a journal.
    fn resume(&mut self) -> Result<Vec<Turn>> {
        let mut saved = Vec::new();
        self.0.read_to_end(&mut saved)?;
        let whole = whole_lines(&saved);
        let text = str::from_utf8(whole)?.trim_start_matches('\u{feff}');
        let turns =
            serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>()?;
        if whole.len() < saved.len() {
            self.0.set_len(whole.len() as u64)?;
        }
        if !text.is_empty() && !text.ends_with('\n') {
            self.0.write_all(b"\n")?;
        }
        Ok(turns)
    }
}
