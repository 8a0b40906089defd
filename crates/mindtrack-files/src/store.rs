//! One model's folder: what it lacks, and how a file enters it whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::model::{Part, Source};
use crate::{Error, Model, checksum};

pub(crate) struct Store {
    pub model: Model,
    pub folder: PathBuf,
    pub check: Check,
}

/// How closely a file is looked at.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Check {
    Size,
    Content,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Fault {
    Absent,
    Size(u64),
    Content,
}

impl Check {
    /// What keeps the file at `path` from being `part`.
    pub fn fault(self, path: &Path, part: &Part) -> io::Result<Option<Fault>> {
        let bytes = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Some(Fault::Absent)),
            file => file?.len(),
        };
        if !part.bytes.contains(&bytes) {
            return Ok(Some(Fault::Size(bytes)));
        }
        let is_whole = match (self, part.sha256) {
            (Self::Size, _) => true,
            (Self::Content, Some(expected)) => checksum::sha256(path)? == expected,
            (Self::Content, None) => checksum::is_text(path)?,
        };
        Ok((!is_whole).then_some(Fault::Content))
    }
}

impl Store {
    pub fn new(root: &Path, model: Model, check: Check) -> Self {
        Self { model, folder: root.join(model.name()), check }
    }

    fn fault(&self, part: &Part) -> Result<Option<Fault>, Error> {
        let path = self.folder.join(part.name);
        self.check.fault(&path, part).map_err(Error::at(&path))
    }

    /// The first of a source's files that is absent or damaged.
    pub fn lacks<'a>(&self, source: &'a Source) -> Result<Option<(&'a Part, Fault)>, Error> {
        for part in &source.parts {
            if let Some(fault) = self.fault(part)? {
                return Ok(Some((part, fault)));
            }
        }
        Ok(None)
    }

    /// Fails unless all the sources' files are here. `reason` says why none is downloaded.
    pub fn require(&self, sources: &[Source], reason: &'static str) -> Result<(), Error> {
        sources.iter().try_for_each(|source| match self.lacks(source)? {
            Some((part, fault)) => Err(self.error(source, part, fault, reason)),
            None => Ok(()),
        })
    }

    /// How many of the sources' files are here. A damaged one is an error.
    pub fn count(&self, sources: &[Source]) -> Result<usize, Error> {
        let mut count = 0;
        for source in sources {
            for part in &source.parts {
                match self.fault(part)? {
                    None => count += 1,
                    Some(Fault::Absent) => {}
                    Some(damage) => return Err(self.error(source, part, damage, "")),
                }
            }
        }
        Ok(count)
    }

    /// `reason` says why an absent file is not downloaded.
    pub fn error(&self, source: &Source, part: &Part, fault: Fault, reason: &'static str) -> Error {
        let (model, path, url) = (self.model, self.folder.join(part.name), source.url.clone());
        match fault {
            Fault::Absent => Error::Missing { model, path, reason, url },
            Fault::Size(bytes) => {
                let expected = part.bytes.start().midpoint(*part.bytes.end());
                Error::Damaged { model, path, bytes, expected, url }
            }
            Fault::Content => Error::Altered { model, path, url },
        }
    }

    /// Takes the right to write, in order to put an end to a part's fault.
    pub fn writer_for(&self, part: &Part, fault: Fault) -> Result<Writer<'_>, Error> {
        if fault == Fault::Absent {
            return self.writer();
        }
        let path = self.folder.join(part.name);
        match self.writer() {
            Err(Error::Io { source, .. }) => Err(Error::Unreplaceable { path, source }),
            writer => writer.inspect(|_| log::warn!("{} is damaged; replacing it", path.display())),
        }
    }

    /// Waits until no other thread or process is writing here.
    fn writer(&self) -> Result<Writer<'_>, Error> {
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
    /// Where a file grows until it is checked. The name is fixed, so that what a killed process
    /// left is found again and does not pile up.
    pub fn partial(&self, name: &str) -> PathBuf {
        self.folder.join(format!(".{name}.partial"))
    }

    /// Writes a file, which gets its name only if it is whole.
    pub fn put(&self, part: &Part, content: impl Read) -> io::Result<()> {
        let partial = self.partial(part.name);
        let result = File::create(&partial)
            .and_then(|mut file| io::copy(&mut content.take(part.bytes.end() + 1), &mut file))
            .and_then(|_| self.accept(part));
        if result.is_err() {
            let _ = fs::remove_file(&partial);
        }
        result
    }

    /// Checks a partial file, and gives it its name.
    pub fn accept(&self, part: &Part) -> io::Result<()> {
        let partial = self.partial(part.name);
        let fault = match Check::Content.fault(&partial, part)? {
            None => {
                File::options().write(true).open(&partial)?.sync_all()?;
                return fs::rename(&partial, self.folder.join(part.name));
            }
            Some(Fault::Size(bytes)) if bytes > *part.bytes.end() => "is too long",
            Some(Fault::Size(_) | Fault::Absent) => "is too short",
            Some(Fault::Content) if part.sha256.is_some() => "has the wrong SHA-256",
            Some(Fault::Content) => "is not text",
        };
        Err(io::Error::new(ErrorKind::InvalidData, format!("{} {fault}", part.name)))
    }
}
