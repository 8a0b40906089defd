//! Files and standard input: whole, or line by line.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use mindtrack::{Input, MAX_DOCUMENT_BYTES, transcript};

/// Room for the longest document and its JSON.
const MAX_LINE_BYTES: usize = 2 * MAX_DOCUMENT_BYTES;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    Ok(match path {
        _ if is_stdin(path) => Box::new(std::io::stdin()),
        _ => Box::new(File::open(path).with_context(|| format!("cannot read {}", name(path)))?),
    })
}

/// A document, or a saved map.
pub fn read(path: &Path) -> Result<Input> {
    Input::from_reader(open(path)?, path).map_err(|error| match error {
        mindtrack::Error::Read { .. } => error.into(),
        _ => anyhow!(error).context(name(path)),
    })
}

/// A list of phrases.
pub fn text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    open(path)?
        .take(MAX_DOCUMENT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {}", name(path)))?;
    ensure!(
        bytes.len() <= MAX_DOCUMENT_BYTES,
        "{} has more than {MAX_DOCUMENT_BYTES} bytes; shorten the list",
        name(path)
    );
    transcript::decode(&bytes).with_context(|| name(path))
}

/// One line that is not blank.
pub struct Line {
    /// From 1.
    pub number: usize,
    bytes: Vec<u8>,
}

impl Line {
    pub fn text(&self) -> Result<&str> {
        ensure!(
            self.bytes.len() <= MAX_LINE_BYTES,
            "it has more than {MAX_LINE_BYTES} bytes; split its text into several"
        );
        let text = str::from_utf8(&self.bytes)
            .map_err(|_| anyhow!("it is not UTF-8; save the input as UTF-8"))?;
        // Files that were joined with `cat` keep their marks.
        Ok(text.trim_start_matches('\u{feff}').trim_end())
    }

    pub fn lossy_text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}

/// Each line as soon as it ends, in LF, CRLF or CR. They end after the first failure to read.
pub fn lines(path: &Path) -> Result<impl Iterator<Item = Result<Line>> + Send + use<>> {
    let decoded =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(open(path)?);
    let (mut reader, name) = (BufReader::new(LineFeeds { decoded, after_cr: false }), name(path));
    let (mut number, mut is_cut, mut has_failed) = (0, false, false);
    let mut read = move || -> std::io::Result<Option<Line>> {
        // The rest of a line that is too long is skipped only once that has been reported.
        if is_cut {
            reader.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        (&mut reader).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        (number, is_cut) = (number + 1, bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n"));
        Ok(Some(Line { number, bytes }).filter(|line| !line.bytes.is_empty()))
    };
    let lines = std::iter::from_fn(move || {
        let line = (!has_failed).then(&mut read)?;
        has_failed = line.is_err();
        line.with_context(|| format!("cannot read {name}")).transpose()
    });
    Ok(lines.filter(|line| !line.as_ref().is_ok_and(|line| line.bytes.trim_ascii().is_empty())))
}

/// Turns CR and CRLF into LF, without waiting for what follows a CR.
struct LineFeeds<R> {
    decoded: R,
    after_cr: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        loop {
            let (count, mut kept) = (self.decoded.read(buffer)?, 0);
            for at in 0..count {
                let byte = buffer[at];
                if !(std::mem::replace(&mut self.after_cr, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            // Nothing kept would read as the end.
            if kept > 0 || count == 0 {
                return Ok(kept);
            }
        }
    }
}
