use std::sync::LazyLock;
use std::{fmt, io};

use infer::MatcherType;
use regex::Regex;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is of a kind that mindtrack does not read.
    #[error("this is {kind}, which mindtrack does not read. {advice}", kind = .0, advice = .0.advice())]
    Unsupported(FileKind),

    /// The file is not in the encoding that its byte-order mark or its format demands.
    #[error("line {line} is not valid {encoding}. Save the file as UTF-8")]
    Encoding {
        /// The first line that is not, counting from 1.
        line: usize,
        /// The encoding that it was read in.
        encoding: &'static str,
    },

    /// The file is text, but for a zero byte.
    #[error(
        "line {line} holds a NUL character, so the file may be damaged. Take it out, or export the file again"
    )]
    Nul {
        /// The line, counting from 1.
        line: usize,
    },

    /// A line of a caption file is broken.
    #[error(
        "line {line} should give a cue's times, as in `00:01:02.500 --> 00:01:04.000`, but is \
         {found:?}"
    )]
    Caption {
        /// The line, counting from 1.
        line: usize,
        /// How it starts.
        found: String,
    },

    /// The file is broken JSON.
    #[error(
        "line {line} is not valid JSON. A turn looks like {{\"speaker\": \"Ana\", \"text\": \"Hello.\"}}"
    )]
    Json {
        /// The line, counting from 1.
        line: usize,
        /// What the parser said.
        source: serde_json::Error,
    },

    /// A line of a live conversation is broken JSON, with what the parser said, or JSON of another shape.
    #[error(
        "this is not a turn like {{\"speaker\": \"Ana\", \"text\": \"Hello.\", \"seconds\": 62.5}}"
    )]
    NotATurn(#[source] Option<serde_json::Error>),

    /// A record of JSON has no words under any name that is known.
    #[error(
        "line {line} has no field of words. A turn looks like {{\"speaker\": \"Ana\", \"text\": \"Hello.\"}}"
    )]
    NoText {
        /// The line where the record starts, counting from 1.
        line: usize,
    },

    /// A record's start is not a time.
    #[error(
        "the record on line {line} starts at {found:?}, which is not a time. Write it as 62.5 or 1:02.5"
    )]
    Time {
        /// The line where the record starts, counting from 1.
        line: usize,
        /// What it gives.
        found: String,
    },

    /// No row of a table names a column of words.
    #[error("line 1 should name the columns, as in `speaker,start,text`. Only `text` is required")]
    Columns,

    /// A row of a table ends before its words, or leaves a quotation open.
    #[error(
        "line {line} should have {columns} cells, as the row of names does. Check its delimiters and quotation marks"
    )]
    Row {
        /// The line, counting from 1.
        line: usize,
        /// How many columns the table has.
        columns: usize,
    },

    /// The file is JSON Lines with a whole document on each line.
    #[error("this JSON holds several documents. Give one of them, or read them all with --batch")]
    SeveralDocuments,

    /// The file starts as a Word file does, but cannot be unpacked.
    #[error("this Word file or archive is damaged. Export it again, or save it as plain text")]
    Word(#[source] io::Error),

    /// The file is past one of the limits.
    #[error("the file is past the limit of {limit} {unit}. Split it into parts")]
    TooLarge {
        /// The limit.
        limit: usize,
        /// What it counts.
        unit: &'static str,
    },
}

/// A kind of file that mindtrack does not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// PDF.
    Pdf,
    /// A sound recording, with its usual extension.
    Audio(&'static str),
    /// A video, with its usual extension.
    Video(&'static str),
    /// A picture, with its usual extension.
    Image(&'static str),
    /// A document in another program's format, with its usual extension.
    Document(&'static str),
    /// An archive or a compressed file, with its usual extension.
    Archive(&'static str),
    /// HTML, XML or another markup language, with its name.
    Markup(&'static str),
    /// Any other bytes that are not text.
    Binary,
}

impl FileKind {
    /// Names bytes that are known not to be text. Some signatures are only two letters long, so
    /// text must not be put to this test: "BMW" starts as a bitmap does.
    pub(crate) fn of_binary(bytes: &[u8]) -> Self {
        let Some(found) = infer::get(bytes) else { return Self::Binary };
        match (found.matcher_type(), found.extension()) {
            (_, "pdf") => Self::Pdf,
            (MatcherType::Doc | MatcherType::Book, name) | (_, name @ ("rtf" | "epub")) => {
                Self::Document(name)
            }
            (MatcherType::Audio, name) => Self::Audio(name),
            (MatcherType::Video, name) => Self::Video(name),
            (MatcherType::Image, name) => Self::Image(name),
            (_, name @ ("zip" | "gz" | "tar" | "bz2" | "xz" | "zst" | "7z" | "rar")) => {
                Self::Archive(name)
            }
            _ => Self::Binary,
        }
    }

    /// Recognises text whose markup would be taken for words.
    pub(crate) fn of_markup(text: &str) -> Option<Self> {
        static OPENING: LazyLock<Regex> = LazyLock::new(|| {
            // Part of a page opens with any tag, and ends by closing one.
            let html = r"<(?:!doctype html|html|head|body)\b|<[a-z][^<>]*>.*</[a-z0-9]+>\s*$";
            let kinds = format!(r"(?<XML><\?xml)|(?<HTML>{html})|(?<ASS>\[script info\])");
            Regex::new(&format!(r"(?is)^\s*(?:<!--.*?-->\s*)*(?:{kinds})")).expect("valid")
        });
        let found = OPENING.captures(text)?;
        ["XML", "HTML", "ASS"].into_iter().find(|name| found.name(name).is_some()).map(Self::Markup)
    }

    fn advice(self) -> &'static str {
        match self {
            Self::Pdf => "Give its text instead, for example from `pdftotext`",
            Self::Audio(_) | Self::Video(_) => {
                "Give a transcript instead, for example Whisper's or the meeting program's .vtt"
            }
            Self::Image(_) => "Give its text instead, for example from `tesseract`",
            Self::Document(_) => "Save it as plain text, or as .docx without a password",
            Self::Archive(_) => "Unpack it, and give the transcript or text inside",
            Self::Markup(_) => "Convert it to plain text, Markdown or WebVTT",
            Self::Binary => "Give a transcript or an article as UTF-8 text, or as .docx",
        }
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pdf => write!(f, "a PDF file"),
            Self::Audio(name) => write!(f, "an audio file (.{name})"),
            Self::Video(name) => write!(f, "a video file (.{name})"),
            Self::Image(name) => write!(f, "an image (.{name})"),
            Self::Document(name) => write!(f, "a .{name} document"),
            Self::Archive(name) => write!(f, "a .{name} archive"),
            Self::Markup(name) => write!(f, "an {name} file"),
            Self::Binary => write!(f, "a binary file, or UTF-16 without a byte-order mark"),
        }
    }
}
