//! One model's folder: what it lacks, and how a file enters it whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::model::{Part, Source};
use crate::{Error, Model};

pub(crate) struct Store {
    pub model: Model,
    pub folder: PathBuf,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum State {
    Whole,
    Absent,
    Damaged { bytes: u64 },
}

impl Store {
    pub fn new(root: &Path, model: Model) -> Self {
        Self { model, folder: root.join(model.name()) }
    }

    pub fn state(&self, part: &Part) -> Result<State, Error> {
        let path = self.folder.join(part.name);
        match fs::metadata(&path) {
            Ok(file) if part.bytes.contains(&file.len()) => Ok(State::Whole),
            Ok(file) => Ok(State::Damaged { bytes: file.len() }),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(State::Absent),
            Err(error) => Err(Error::at(&path)(error)),
        }
    }

    /// The first of a source's files that is absent or damaged.
    pub fn lacks<'a>(&self, source: &'a Source) -> Result<Option<&'a Part>, Error> {
        for part in &source.parts {
            if self.state(part)? != State::Whole {
                return Ok(Some(part));
            }
        }
        Ok(None)
    }

    /// How many of the sources' files are here. A damaged one is an error.
    pub fn count(&self, sources: &[Source]) -> Result<usize, Error> {
        let mut count = 0;
        for source in sources {
            for part in &source.parts {
                match self.state(part)? {
                    State::Whole => count += 1,
                    State::Absent => {}
                    State::Damaged { bytes } => return Err(self.damaged(source, part, bytes)),
                }
            }
        }
        Ok(count)
    }

    pub fn missing(&self, source: &Source, part: &Part, reason: &'static str) -> Error {
        let path = self.folder.join(part.name);
        Error::Missing { model: self.model, path, reason, url: source.url.clone() }
    }

    pub fn damaged(&self, source: &Source, part: &Part, bytes: u64) -> Error {
        Error::Damaged {
            model: self.model,
            path: self.folder.join(part.name),
            bytes,
            expected: part.bytes.start().midpoint(*part.bytes.end()),
            url: source.url.clone(),
        }
    }

    /// Waits until no other thread or process is writing here.
    pub fn writer(&self) -> Result<Writer<'_>, Error> {
        fs::create_dir_all(&self.folder).map_err(Error::at(&self.folder))?;
        let path = self.folder.join(".lock");
        let lock = File::create(&path).map_err(Error::at(&path))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                log::info!("waiting for another download of {}", self.model);
                lock.lock().map_err(Error::at(&path))?;
            }
            Err(TryLockError::Error(error)) => return Err(Error::at(&path)(error)),
        }
        Ok(Writer { folder: &self.folder, _lock: lock })
    }
}

/// The sole right to write in a [`Store`]. The system takes it back from a process that dies.
pub(crate) struct Writer<'a> {
    folder: &'a Path,
    _lock: File,
}

impl Writer<'_> {
    /// Writes a file under a temporary name, and renames it once `content` has ended well.
    pub fn put(&self, part: &Part, content: impl Read) -> io::Result<()> {
        // A fixed name, so that what a killed process left is overwritten and does not pile up.
        let partial = self.folder.join(format!(".{}.partial", part.name));
        let result = write_whole(&partial, part, content)
            .and_then(|()| fs::rename(&partial, self.folder.join(part.name)));
        if result.is_err() {
            let _ = fs::remove_file(&partial);
        }
        result
    }
}

fn write_whole(path: &Path, part: &Part, content: impl Read) -> io::Result<()> {
    let mut file = File::create(path)?;
    let bytes = io::copy(&mut content.take(part.bytes.end() + 1), &mut file)?;
    if !part.bytes.contains(&bytes) {
        let fault = if bytes < *part.bytes.start() { "too short" } else { "too long" };
        return Err(io::Error::new(ErrorKind::InvalidData, format!("{} is {fault}", part.name)));
    }
    file.sync_all()
}
