//! The paragraphs of a Word file.

use std::collections::HashMap;
use std::io::{self, BufReader, Cursor, Read};

use mindtrack_core::Turn;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::{Error, FileKind, MAX_BYTES, MAX_LINES, MAX_UNPACKED_BYTES, plain};

/// How every zip archive starts, a Word file among them.
pub(crate) const SIGNATURE: &[u8] = b"PK\x03\x04";

/// A second copy of a text box, text that has moved away, former styles, tab stops, and ruby text.
const UNREAD: [&str; 6] = ["Fallback", "moveFrom", "pPrChange", "rPrChange", "tabs", "rt"];

/// The level of a document's title, above that of every heading.
const TITLE: u8 = 0;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// What the XML of a part holds, in order.
enum Piece<'a> {
    Start(&'a str, &'a BytesStart<'a>),
    End(&'a str),
    Text(&'a str),
}

pub(crate) fn paragraphs(bytes: &[u8]) -> Result<Vec<Turn>, Error> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // Word for the web numbers the parts.
    let part = |name| {
        ["", "2"].into_iter().find_map(|n| archive.index_for_name(&format!("word/{name}{n}.xml")))
    };
    let (Some(document), styles) = (part("document"), part("styles")) else {
        return Err(Error::Unsupported(FileKind::of_binary(bytes)));
    };
    let levels = styles.map(|styles| heading_styles(&mut archive, styles)).transpose()?;
    let mut body = Body { levels: levels.unwrap_or_default(), ..Body::default() };
    read_part(&mut archive, document, |piece| body.take(piece))?;
    if body.done.iter().any(|turn| turn.level == Some(TITLE)) {
        body.done.iter_mut().flat_map(|turn| &mut turn.level).for_each(|level| *level += 1);
    }
    Ok(body.done)
}

fn damaged(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::Word(io::Error::new(io::ErrorKind::InvalidData, error))
}

fn read_part(
    archive: &mut Archive<'_>,
    index: usize,
    mut take: impl FnMut(Piece<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let part = archive.by_index(index).map_err(damaged)?;
    let size = part.size();
    if size > MAX_UNPACKED_BYTES as u64 {
        return Err(Error::TooLarge { limit: MAX_UNPACKED_BYTES >> 20, unit: "MiB unpacked" });
    }
    // The archive may lie about the size. One byte more lets an honest one check its checksum.
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(part.take(size + 1)));
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut skipped, mut is_whole) = (Vec::new(), Vec::new(), false);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) if UNREAD.contains(&tag.local_name().into_inner()) => {
                reader.read_to_end_into(tag.name(), &mut skipped).map_err(damaged)?;
            }
            Event::Start(tag) => take(Piece::Start(tag.local_name().into_inner(), &tag))?,
            Event::End(tag) => {
                is_whole = matches!(tag.local_name().into_inner(), "document" | "styles");
                take(Piece::End(tag.local_name().into_inner()))?;
            }
            Event::Text(text) => take(Piece::Text(&text))?,
            Event::CData(text) => take(Piece::Text(&text))?,
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(damaged)? {
                Some(character) => take(Piece::Text(character.encode_utf8(&mut [0; 4])))?,
                None => take(Piece::Text(resolve_xml_entity(&name).unwrap_or(" ")))?,
            },
            Event::Eof if is_whole => return Ok(()),
            Event::Eof => return Err(damaged("the document breaks off")),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> String {
    let found = tag.try_get_attribute(name).ok().flatten();
    found.map(|found| found.value.into_owned()).unwrap_or_default()
}

/// The level of each style, by its id. Word translates the ids, but not the built-in styles' names.
fn heading_styles(
    archive: &mut Archive<'_>,
    part: usize,
) -> Result<HashMap<String, Option<u8>>, Error> {
    let (mut levels, mut id) = (HashMap::new(), String::new());
    read_part(archive, part, |piece| {
        let Piece::Start(element, tag) = piece else { return Ok(()) };
        let value = attribute(tag, "w:val");
        match element {
            "style" => id = attribute(tag, "w:styleId"),
            "name" => drop(levels.insert(id.clone(), level_of_name(&value))),
            "outlineLvl" if levels.get(&id) != Some(&Some(TITLE)) => {
                levels.insert(id.clone(), level_of_outline(&value));
            }
            "basedOn" if levels.get(&id) == Some(&None) => {
                levels.insert(id.clone(), levels.get(&value).copied().flatten());
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(levels)
}

fn level_of_name(name: &str) -> Option<u8> {
    match &*name.to_lowercase() {
        "title" => Some(TITLE),
        name => name.strip_prefix("heading")?.trim().parse().ok().filter(|n| (1..=9).contains(n)),
    }
}

/// Outline levels count from 0, and 9 is body text.
fn level_of_outline(value: &str) -> Option<u8> {
    value.parse::<u8>().ok().filter(|&level| level < 9).map(|level| level + 1)
}

#[derive(Default)]
struct Body {
    levels: HashMap<String, Option<u8>>,
    done: Vec<Turn>,
    /// The paragraph being read, after those whose text box it is in.
    open: Vec<Turn>,
    /// Those of the text boxes, which wait for the end of the paragraph that they stand in.
    boxed: Vec<Turn>,
    in_text: bool,
    is_hidden: bool,
    bytes: usize,
    lines: usize,
}

impl Body {
    fn take(&mut self, piece: Piece<'_>) -> Result<(), Error> {
        match piece {
            Piece::Start("p", _) if self.open.len() < MAX_LINES => self.open.push(Turn::default()),
            Piece::End("p") => return self.end_paragraph(),
            Piece::Start("r", _) | Piece::End("r") => self.is_hidden = false,
            Piece::Start("vanish", tag) => {
                self.is_hidden = !matches!(&*attribute(tag, "w:val"), "0" | "false" | "off");
            }
            Piece::Start("t", _) => self.in_text = true,
            Piece::End("t") => self.in_text = false,
            Piece::Text(text) if self.in_text => self.write(text),
            Piece::Start("br" | "cr", _) => self.write("\n"),
            Piece::Start("tab", _) => self.write("\t"),
            Piece::Start("noBreakHyphen", _) => self.write("-"),
            Piece::Start("pStyle", tag) if let Some(open) = self.open.last_mut() => {
                let id = attribute(tag, "w:val");
                open.level = self.levels.get(&id).copied().unwrap_or_else(|| level_of_name(&id));
            }
            Piece::Start("outlineLvl", tag) if let Some(open) = self.open.last_mut() => {
                open.level = level_of_outline(&attribute(tag, "w:val"));
            }
            _ => {}
        }
        Ok(())
    }

    fn write(&mut self, text: &str) {
        if let Some(open) = self.open.last_mut().filter(|_| !self.is_hidden) {
            open.text.push_str(text);
        }
    }

    fn end_paragraph(&mut self) -> Result<(), Error> {
        let Turn { text, level, .. } = self.open.pop().unwrap_or_default();
        self.bytes += text.len();
        self.lines += text.lines().count();
        if self.bytes > MAX_BYTES {
            return Err(Error::TooLarge { limit: MAX_BYTES >> 20, unit: "MiB of text" });
        }
        if self.lines > MAX_LINES {
            return Err(Error::TooLarge { limit: MAX_LINES, unit: "lines" });
        }
        let paragraph = plain::paragraph(&plain::tidy(&text));
        let paragraph = paragraph.map(|turn| Turn { heading: level.is_some(), level, ..turn });
        if self.open.is_empty() {
            self.done.extend(paragraph.into_iter().chain(self.boxed.drain(..)));
        } else {
            self.boxed.extend(paragraph);
        }
        Ok(())
    }
}
