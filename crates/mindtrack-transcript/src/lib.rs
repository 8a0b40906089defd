//! Transcripts, captions and articles as people save them, read into a
//! [mindtrack](https://docs.rs/mindtrack) [`Document`].
//!
//! [`read`] takes plain text, Markdown, WebVTT, SRT, JSON, tables, typed transcripts, saved chats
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
mod doubts;
mod error;
mod journal;
mod live;
mod markdown;
mod markup;
mod plain;
mod records;
mod speech;
mod typed;

use std::path::Path;

use mindtrack_core::{Document, Turn};

use crate::records::{json, table};

pub use decode::decode;
pub use error::{Error, FileKind};
pub use journal::whole_lines;
pub use live::{LineReader, read_line};
pub use records::json::without_nan;

/// The size of the largest file that [`read`] takes: some five million words of plain text.
pub const MAX_BYTES: usize = 32 << 20;

/// The most lines that a file other than JSON may have.
pub const MAX_LINES: usize = 1_000_000;

/// The most that the body of a Word file may unpack to.
pub const MAX_UNPACKED_BYTES: usize = 128 << 20;

/// Reads a file's content. The content decides the format; the extension of `name` is a hint.
///
/// Speakers or times that were not understood, and an encoding that had to be guessed, are logged as
/// warnings. Lines that are left out as an export's header are logged at the level `debug`.
pub fn read(bytes: &[u8], name: Option<&Path>) -> Result<Document, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::TooLarge { limit: MAX_BYTES >> 20, unit: "MiB" });
    }
    if bytes.starts_with(docx::SIGNATURE) {
        return read_word(bytes).map(Document::from_turns);
    }
    let bytes = whole_lines(bytes);
    let (text, guess) = decode::decode_and_name(bytes)?;
    if let Some(encoding) = guess {
        if json::detect(&text) {
            return read_damaged_json(bytes).map(Document::from_turns);
        }
        let name = name.unwrap_or(Path::new("the file")).display();
        log::warn!(
            "{name} is not UTF-8, and is read as {encoding}. If letters look wrong, save it as UTF-8"
        );
    }
    read_text(&text, Hint::of(name)).map(Document::from_turns)
}

/// What a file's name suggests.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Hint {
    Captions,
    Json,
    Markdown,
    Table,
    None,
}

impl Hint {
    fn of(name: Option<&Path>) -> Self {
        let extension = name.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("vtt" | "srt" | "sbv") => Self::Captions,
            Some("json" | "json3" | "jsonl" | "ndjson") => Self::Json,
            Some("md" | "markdown" | "mdown" | "mkd") => Self::Markdown,
            Some("csv" | "tsv") => Self::Table,
            _ => Self::None,
        }
    }
}

fn read_word(bytes: &[u8]) -> Result<Vec<Turn>, Error> {
    let paragraphs = docx::paragraphs(bytes)?;
    let text = paragraphs.iter().map(|turn| turn.text.as_str()).collect::<Vec<_>>().join("\n\n");
    let turns = match captions::detect(&text, Hint::None) {
        true => captions::read(&text)?,
        false => typed::read(&paragraphs).unwrap_or(paragraphs),
    };
    doubts::check(&turns, &text);
    Ok(turns)
}

/// JSON is UTF-8, but Whisper's ports cut characters in half in fields that nobody reads.
fn read_damaged_json(bytes: &[u8]) -> Result<Vec<Turn>, Error> {
    let text = String::from_utf8_lossy(bytes);
    let turns = json::read(&plain::with_line_feeds(&text))?;
    let texts = || turns.iter().flat_map(|turn| turn.speaker.iter().chain([&turn.text]));
    let is_damaged = texts().any(|text| text.contains(char::REPLACEMENT_CHARACTER));
    match is_damaged {
        true => Err(decode::malformed(&text, encoding_rs::UTF_8)),
        false => Ok(turns),
    }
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
        return captions::read(&tidy).inspect(|turns| doubts::check(turns, &tidy));
    }
    if hint == Hint::Json {
        return json::read(&json::without_title(text));
    }
    table::read(&tidy, hint).unwrap_or_else(|| read_prose(&tidy, hint))
}

fn read_prose(text: &str, hint: Hint) -> Result<Vec<Turn>, Error> {
    let is_chat = typed::is_chat(text);
    if let Some(kind) = FileKind::of_markup(text).filter(|_| hint != Hint::Markdown && !is_chat) {
        return Err(Error::Unsupported(kind));
    }
    let is_markdown = !is_chat && (hint == Hint::Markdown || markdown::detect(text));
    let blocks = if is_markdown { markdown::blocks(text, hint) } else { plain::paragraphs(text) };
    let turns = match typed::read(&blocks) {
        None if hint == Hint::Table && !blocks.is_empty() => return Err(Error::Columns),
        turns => turns.unwrap_or(blocks),
    };
    doubts::check(&turns, text);
    Ok(if is_markdown { markdown::unwrapped(turns) } else { turns })
}
