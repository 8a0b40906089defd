//! Standard output, or a file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use mindtrack::Format;
use same_file::Handle;

use crate::{WrongCall, input, messages};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The format that was asked for, else that of the output's extension, else plain text.
pub fn format(asked: Option<Format>, output: Option<&Path>, offered: &[Format]) -> Result<Format> {
    let extension = output
        .filter(|path| !path.is_dir())
        .and_then(Path::extension)
        .map(|extension| extension.to_string_lossy());
    let (None, Some(extension)) = (asked, extension) else { return Ok(asked.unwrap_or_default()) };
    let named = if extension.eq_ignore_ascii_case("jsonl") {
        Some(Format::Json)
    } else {
        Format::from_extension(&extension)
    };
    named.filter(|format| offered.contains(format)).ok_or_else(|| {
        let known: Vec<_> =
            offered.iter().map(|format| format!(".{}", format.extensions()[0])).collect();
        WrongCall(format!(
            "this command writes no .{extension} file; end the name in one of {}",
            known.join(", ")
        ))
        .into()
    })
}

pub enum Output {
    Stdout,
    /// A device, a named pipe or an open descriptor, which cannot be replaced.
    Stream(File),
    /// The draft has no name, so a run that is killed leaves nothing behind.
    File {
        path: PathBuf,
        draft: File,
    },
}

impl Output {
    /// Fails now, and not after the work, if `path` cannot be written or is one of `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let Some(path) = path.filter(|path| !input::is_stdin(path)) else {
            return Ok(Self::Stdout);
        };
        let cannot = || format!("cannot write {}", path.display());
        if path.is_file() && inputs.iter().any(|input| is_same_file(input, path)) {
            bail!(WrongCall(format!(
                "{} is an input; choose another name for the output",
                path.display()
            )));
        }
        // A link stays a link, and what it points to is replaced.
        let path = followed(path).with_context(cannot)?;
        if is_descriptor(&path) && path.ends_with("1") {
            return Ok(Self::Stdout);
        }
        if path.exists() {
            let file = File::options().append(true).open(&path).with_context(cannot)?;
            if is_descriptor(&path) || !path.is_file() {
                return Ok(Self::Stream(file));
            }
        }
        let draft = tempfile::tempfile_in(folder_of(&path)).with_context(cannot)?;
        Ok(Self::File { path, draft })
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self, Self::Stdout)
    }

    /// A reader of standard output gets it at once.
    pub fn write(&mut self, text: &str) -> Result<()> {
        let written = match self {
            Self::Stdout => messages::above_bars(|| {
                let mut stdout = std::io::stdout().lock();
                stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
            }),
            Self::Stream(file) | Self::File { draft: file, .. } => file.write_all(text.as_bytes()),
        };
        written.context("cannot write the output")
    }

    /// Puts a file in its place. Without this call, what was there stays.
    pub fn finish(self) -> Result<()> {
        let Self::File { path, draft } = self else { return Ok(()) };
        replace(&path, draft).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Where a chain of links ends, whether or not a file is there. A descriptor ends it too.
fn followed(path: &Path) -> Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        if is_descriptor(&path) || !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    bail!("its links form a loop")
}

/// Whether `path` is like `/dev/fd/1`, to which `/dev/stdout` leads. The shell has opened that file,
/// perhaps to add to it.
fn is_descriptor(path: &Path) -> bool {
    let descriptors = fs::canonicalize("/dev/fd");
    descriptors.is_ok_and(|descriptors| fs::canonicalize(folder_of(path)).ok() == Some(descriptors))
}

fn is_same_file(input: &Path, output: &Path) -> bool {
    // Opening a named pipe would wait for its writer.
    let read = if input::is_stdin(input) {
        Handle::stdin().ok()
    } else {
        input.is_file().then(|| Handle::from_path(input).ok()).flatten()
    };
    read.is_some() && read == Handle::from_path(output).ok()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn replace(path: &Path, mut draft: File) -> std::io::Result<()> {
    let mut file =
        tempfile::Builder::new().make_in(folder_of(path), |name| File::create_new(name))?;
    if let Ok(metadata) = fs::metadata(path) {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    draft.rewind()?;
    std::io::copy(&mut draft, file.as_file_mut())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
