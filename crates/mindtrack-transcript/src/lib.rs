//! Transcripts, captions and articles as people save them, read into a
//! [mindtrack](https://docs.rs/mindtrack) [`Document`].
//!
//! [`read`] takes plain text, Markdown, WebVTT, SRT, Whisper's JSON, saved turns, typed transcripts
//! and Word files. Of speech it keeps the words, with their speaker and time: it rejoins sentences
//! across cues and interruptions, and leaves out markup, export headers and sound cues.
//!
//! ```
//! use mindtrack_core::Turn;
//!
//! let captions = "WEBVTT
//!
//! 00:01.000 --> 00:03.000
//! <v Ana>The launch depends on</v>
//!
//! 00:02.500 --> 00:03.000
//! <v Raj>Yeah. [coughs]</v>
//!
//! 00:03.000 --> 00:04.000
//! <v Ana>the battery.</v>";
//!
//! let meeting = mindtrack_transcript::read(captions.as_bytes(), None)?;
//! assert_eq!(
//!     meeting.to_turns().collect::<Vec<_>>(),
//!     [
//!         Turn::spoken("Ana", "The launch depends on the battery.").at(1.0),
//!         Turn::spoken("Raj", "Yeah.").at(2.5),
//!     ]
//! );
//! # Ok::<(), mindtrack_transcript::Error>(())
//! ```

mod captions;
mod decode;
mod docx;
mod error;
mod json;
mod live;
mod markdown;
mod markup;
mod plain;
mod speech;
mod typed;

use std::path::Path;

use mindtrack_core::{Document, Turn};

pub use decode::decode;
pub use error::{Error, FileKind};
pub use live::read_line;

/// The size of the largest file that [`read`] takes: some five million words of plain text.
pub const MAX_BYTES: usize = 32 << 20;

/// The most lines that a file other than JSON may have.
pub const MAX_LINES: usize = 1_000_000;

/// The most that the body of a Word file may unpack to.
pub const MAX_UNPACKED_BYTES: usize = 128 << 20;

/// Reads a file's content. The content decides the format; the extension of `name` is a hint.
///
/// Lines that are left out as an export's header are logged at the level `debug`.
pub fn read(bytes: &[u8], name: Option<&Path>) -> Result<Document, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::TooLarge { limit: MAX_BYTES >> 20, unit: "MiB" });
    }
    let turns = if bytes.starts_with(docx::SIGNATURE) {
        read_word(bytes)?
    } else {
        read_text(&decode(bytes)?, Hint::of(name))?
    };
    Ok(Document::from_turns(turns))
}

/// What a file's name suggests.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Hint {
    Captions,
    Json,
    Markdown,
    None,
}

impl Hint {
    fn of(name: Option<&Path>) -> Self {
        let extension = name.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("vtt" | "srt" | "sbv") => Self::Captions,
            Some("json" | "jsonl" | "ndjson") => Self::Json,
            Some("md" | "markdown" | "mdown" | "mkd") => Self::Markdown,
            _ => Self::None,
        }
    }
}

fn read_word(bytes: &[u8]) -> Result<Vec<Turn>, Error> {
    let paragraphs = docx::paragraphs(bytes)?;
    let text = paragraphs.iter().map(|turn| turn.text.as_str()).collect::<Vec<_>>().join("\n\n");
    if captions::detect(&text, Hint::None) {
        return captions::read(&text);
    }
    Ok(typed::read(&paragraphs).unwrap_or(paragraphs))
}

fn read_text(text: &str, hint: Hint) -> Result<Vec<Turn>, Error> {
    let text = plain::with_line_feeds(text);
    let text = plain::unfenced(&text);
    if json::detect(text) {
        return json::read(text);
    }
    if text.lines().nth(MAX_LINES).is_some() {
        return Err(Error::TooLarge { limit: MAX_LINES, unit: "lines" });
    }
    let tidy = plain::tidy(text);
    if captions::detect(&tidy, hint) {
        return captions::read(&tidy);
    }
    if hint == Hint::Json {
        return json::read(&json::without_title(text));
    }
    if hint == Hint::Markdown || markdown::detect(&tidy) {
        let blocks = markdown::blocks(&tidy, hint);
        return Ok(typed::read(&blocks).unwrap_or_else(|| markdown::unwrapped(blocks)));
    }
    if let Some(kind) = FileKind::of_markup(&tidy) {
        return Err(Error::Unsupported(kind));
    }
    let paragraphs = plain::paragraphs(&tidy);
    Ok(typed::read(&paragraphs).unwrap_or(paragraphs))
}
