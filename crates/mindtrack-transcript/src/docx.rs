//! The paragraphs of a Word file.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use mindtrack_core::Turn;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::{Error, FileKind, MAX_BYTES, MAX_LINES, MAX_UNPACKED_BYTES, plain};

/// How every zip archive starts, a Word file among them.
pub(crate) const SIGNATURE: &[u8] = b"PK\x03\x04";

pub(crate) fn paragraphs(bytes: &[u8]) -> Result<Vec<Turn>, Error> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // Word for the web numbers the part.
    let names = ["word/document.xml", "word/document2.xml"];
    let Some(index) = names.into_iter().find_map(|name| archive.index_for_name(name)) else {
        return Err(Error::Unsupported(FileKind::of_binary(bytes)));
    };
    let part = archive.by_index(index).map_err(damaged)?;
    let size = part.size();
    if size > MAX_UNPACKED_BYTES as u64 {
        return Err(Error::TooLarge { limit: MAX_UNPACKED_BYTES >> 20, unit: "MiB unpacked" });
    }
    // The archive may lie about the size. One byte more lets an honest one check its checksum.
    read_body(BufReader::new(part.take(size + 1)))
}

fn damaged(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::Word(io::Error::new(io::ErrorKind::InvalidData, error))
}

fn read_body(xml: impl BufRead) -> Result<Vec<Turn>, Error> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    let (mut buffer, mut skipped) = (Vec::new(), Vec::new());
    let mut body = Body::default();
    let (mut in_text, mut is_whole) = (false, false);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => match tag.local_name().into_inner() {
                "t" => in_text = true,
                // A second copy of a text box, text that has moved away, and the tab stops.
                "Fallback" | "moveFrom" | "tabs" => {
                    reader.read_to_end_into(tag.name(), &mut skipped).map_err(damaged)?;
                }
                _ => body.mark(&tag),
            },
            Event::Empty(tag) => body.mark(&tag),
            Event::End(tag) => match tag.local_name().into_inner() {
                "t" => in_text = false,
                "p" => body.end_paragraph()?,
                "document" => is_whole = true,
                _ => {}
            },
            Event::Text(text) if in_text => body.open.push_str(&text),
            Event::CData(text) if in_text => body.open.push_str(&text),
            Event::GeneralRef(name) if in_text => match name.resolve_char_ref().map_err(damaged)? {
                Some(character) => body.open.push(character),
                None => body.open.push_str(resolve_xml_entity(&name).unwrap_or(" ")),
            },
            Event::Eof if is_whole => return Ok(body.paragraphs),
            Event::Eof => return Err(damaged("the document breaks off")),
            _ => {}
        }
    }
}

#[derive(Default)]
struct Body {
    paragraphs: Vec<Turn>,
    open: String,
    level: Option<u8>,
    bytes: usize,
    lines: usize,
}

impl Body {
    fn mark(&mut self, tag: &BytesStart<'_>) {
        let value = || tag.try_get_attribute("w:val").ok().flatten().map(|found| found.value);
        match tag.local_name().into_inner() {
            "br" | "cr" => self.open.push('\n'),
            "tab" => self.open.push('\t'),
            "noBreakHyphen" => self.open.push('-'),
            "pStyle" => {
                self.level = value().and_then(|style| match &*style {
                    "Title" => Some(1),
                    style => style.strip_prefix("Heading")?.parse().ok(),
                });
            }
            // Level 9 is body text.
            "outlineLvl" => {
                let level = value().and_then(|level| level.parse::<u8>().ok());
                self.level = level.filter(|&level| level < 9).map(|level| level + 1);
            }
            _ => {}
        }
    }

    fn end_paragraph(&mut self) -> Result<(), Error> {
        self.bytes += self.open.len();
        self.lines += self.open.lines().count();
        if self.bytes > MAX_BYTES {
            return Err(Error::TooLarge { limit: MAX_BYTES >> 20, unit: "MiB of text" });
        }
        if self.lines > MAX_LINES {
            return Err(Error::TooLarge { limit: MAX_LINES, unit: "lines" });
        }
        let (heading, level) = (self.level.is_some(), self.level.take());
        let paragraph = plain::paragraph(&plain::tidy(&self.open));
        self.paragraphs.extend(paragraph.map(|paragraph| Turn { heading, level, ..paragraph }));
        self.open.clear();
        Ok(())
    }
}
