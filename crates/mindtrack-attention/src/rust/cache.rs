//! Quantised layers on disk, so that a start need not read and quantise four times their size.
//!
//! The cache only saves time. A file that is missing, damaged or of another version is made again,
//! and one that cannot be written is done without.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Raise this whenever quantising or the layout changes.
const VERSION: u8 = 2;

/// The file of one linear layer: its parts end to end, and then their CRC-32.
pub(crate) struct Entry {
    path: PathBuf,
    /// Enters the checksum, so that a file does not pass under another name.
    name: String,
}

impl Entry {
    pub(super) fn new(folder: &Path, fingerprint: u64, layer: &str) -> Self {
        let name = format!("{fingerprint:016x}-v{VERSION}-{layer}.int8");
        Self { path: folder.join(&name), name }
    }

    /// Fills `parts`, and tells whether they are sound.
    pub(super) fn read(&self, parts: &mut [&mut [u8]]) -> bool {
        let Ok(mut file) = File::open(&self.path) else { return false };
        let mut stored = [0; 4];
        let is_sound = parts.iter_mut().all(|part| file.read_exact(part).is_ok())
            && file.read_exact(&mut stored).is_ok()
            && stored == self.checksum(parts);
        if !is_sound {
            log::warn!("{} is damaged; making it again from the checkpoint", self.path.display());
        }
        is_sound
    }

    /// The file gets its name only once it is whole.
    pub(super) fn write(&self, parts: &[&mut [u8]]) {
        let write = || -> io::Result<()> {
            let folder = self.path.parent().unwrap_or(&self.path);
            fs::create_dir_all(folder)?;
            // Unlike a plain temporary file, this is as readable to others as the user's other files.
            let mut file =
                tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            parts.iter().try_for_each(|part| file.write_all(part))?;
            file.write_all(&self.checksum(parts))?;
            file.persist(&self.path)?;
            Ok(())
        };
        if let Err(error) = write() {
            log::debug!("cannot keep {}: {error}", self.path.display());
        }
    }

    fn checksum(&self, parts: &[&mut [u8]]) -> [u8; 4] {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.name.as_bytes());
        parts.iter().for_each(|part| hasher.update(part));
        hasher.finalize().to_ne_bytes()
    }
}
