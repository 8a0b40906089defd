//! Finds the records in JSON, wherever a program has nested them.
//!
//! Values are parsed only as they are needed, and numbers from their own digits, so that no feature
//! that another crate turns on in serde_json changes the result.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use mindtrack_core::Turn;
use regex::{Captures, Regex};
use serde_json::value::RawValue;

use super::fields::{self, Field, OUTER_SPEAKER, Record, TEXT};
use crate::speech::name::{self, is_in};
use crate::speech::time::Time;
use crate::{Error, plain};

const MOST_DEPTH: usize = 12;
/// Lists of guesses at the same words, the best first.
const GUESSES: &str = "alternatives nbest";
/// Fields whose text may come in pieces.
const PIECES: &str = "text content parts segs utf8 value";
/// Lists that make an empty document when they are empty.
const LISTS: &str = "turns segments chunks transcription utterances messages";

/// Whether the text starts as an object or a list of objects does. "[00:12] Ana" does not.
pub(crate) fn detect(text: &str) -> bool {
    let mut signs = text.chars().filter(|c| !c.is_whitespace());
    matches!(
        (signs.next(), signs.next(), signs.next()),
        (Some('{'), Some('"'), _)
            | (Some('['), Some('{'), Some('"'))
            | (Some('['), Some(']'), None)
    )
}

/// Blanks a few lines of words above the JSON, so that the other lines keep their numbers.
pub(crate) fn without_title(text: &str) -> String {
    let title =
        text.split_inclusive('\n').take(8).take_while(|line| !line.contains(['{', '[', '"']));
    let (lines, bytes) = title.fold((0, 0), |(lines, bytes), line| (lines + 1, bytes + line.len()));
    if detect(&text[bytes..]) { "\n".repeat(lines) + &text[bytes..] } else { text.into() }
}

pub(crate) fn read(text: &str) -> Result<Vec<Turn>, Error> {
    let file = &without_nan(text);
    let values = serde_json::Deserializer::from_str(file).into_iter();
    let values: Vec<&RawValue> = values
        .collect::<Result<_, _>>()
        .map_err(|source| Error::Json { line: source.line().max(1), source })?;
    let mut lists = Lists { file, by_path: BTreeMap::new() };
    values.iter().for_each(|value| lists.gather(value, 0, None, 0));
    let is_list_of_documents = values.len() > 1
        && values[0].get().starts_with('{')
        && lists.by_path[&0].iter().all(|record| record.start().is_none());
    match lists.into_best() {
        Some((1.., _)) if is_list_of_documents => Err(Error::SeveralDocuments),
        Some((_, records)) => super::turns(&records, file),
        None if values.iter().all(|value| is_empty(value)) => Ok(Vec::new()),
        None => {
            Err(Error::NoText { line: plain::line_at(file, file.len() - file.trim_start().len()) })
        }
    }
}

/// One object as one turn, and its time if that is one of day.
pub(crate) fn read_turn(line: &str) -> Result<(Turn, Option<Time>), Error> {
    let line = &without_nan(line);
    let object: &RawValue =
        serde_json::from_str(line).map_err(|error| Error::NotATurn(Some(error)))?;
    let record = Record { offset: 0, fields: fields_of(&members(object), "") };
    super::check(&record, line, false).map_err(|_| Error::NotATurn(None))?;
    let time = record.start().filter(|time| time.opens_a_day() && record.seconds().is_none());
    Ok((super::turn(&record), time))
}

/// `text` with `null` for each NaN or infinity, which Python and C++ write although JSON lacks them.
pub fn without_nan(text: &str) -> Cow<'_, str> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"-?(?-u:\b)(?:NaN|nan|Infinity|inf)(?-u:\b)").expect("valid"));
    static STRING_OR_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r#"("(?:[^"\\]|\\.)*"?)|{}"#, *NUMBER)).expect("valid")
    });
    if !NUMBER.is_match(text) {
        return text.into();
    }
    let kept =
        |found: &Captures<'_>| found.get(1).map_or("null", |string| string.as_str()).to_owned();
    STRING_OR_NUMBER.replace_all(text, kept)
}

/// Every object of a file, under a hash of the names that lead to it.
struct Lists<'a> {
    file: &'a str,
    by_path: BTreeMap<u64, Vec<Record<'a>>>,
}

impl<'a> Lists<'a> {
    fn gather(&mut self, value: &'a RawValue, path: u64, outer: Option<&Field<'a>>, depth: usize) {
        if depth > MOST_DEPTH {
            return;
        }
        if !value.get().starts_with('{') {
            return items(value)
                .into_iter()
                .for_each(|item| self.gather(item, path, outer, depth + 1));
        }
        let members = members(value);
        let offset = value.get().as_ptr().addr() - self.file.as_ptr().addr();
        let mut record = Record { offset, fields: fields_of(&members, "") };
        let own =
            record.named(OUTER_SPEAKER).next().filter(|own| own.value.len() <= name::MOST_BYTES);
        let speaker = own.or(outer).cloned();
        record.fields.extend(speaker.clone().filter(|_| record.speaker().is_none()));
        self.by_path.entry(path).or_default().push(record);
        for (name, mut member) in members.into_iter().filter(|(name, _)| name != "tokens") {
            if is_in(GUESSES, &name) {
                member = items(member).first().copied().unwrap_or(member);
            }
            self.gather(member, path_to(path, &name), speaker.as_ref(), depth + 1);
        }
    }

    /// A file may give its words several times over: whole, by sentence and word by word. The best
    /// list has most of them, with speakers and times, in the fewest pieces.
    fn into_best(mut self) -> Option<(u64, Vec<Record<'a>>)> {
        let letters = |records: &[Record<'_>]| {
            let texts = records.iter().filter_map(|record| record.get(TEXT));
            texts.map(|text| text.matches(char::is_alphanumeric).count()).reduce(|a, b| a + b)
        };
        let sizes: Vec<_> = self
            .by_path
            .iter()
            .filter_map(|(&path, records)| Some((path, letters(records)?)))
            .collect();
        let most = sizes.iter().map(|&(_, size)| size).max()?;
        let is_saved = |path| path == path_to(0, "turns");
        let whole = sizes.into_iter().filter(|&(path, size)| size * 2 >= most || is_saved(path));
        let (path, _) = whole.max_by_key(|&(path, _)| {
            let records = &self.by_path[&path];
            let has_times = records.iter().any(|r| r.start().is_some() || r.seconds().is_some());
            // One name on the whole file may be its title.
            let is_named = path != 0 || records.len() > 1;
            (
                is_saved(path),
                is_named && has_speakers(records),
                has_times,
                Reverse((records.len(), records[0].offset)),
            )
        })?;
        let mut records = self.by_path.remove(&path)?;
        if !has_speakers(&records) {
            let is_diary =
                |list: &&Vec<Record<'_>>| list[0].start().is_some() && has_speakers(list);
            let diary = self.by_path.values().filter(is_diary).max_by_key(|list| list.len());
            diary.into_iter().for_each(|diary| name_by_time(&mut records, diary));
        }
        // Google lists all the words once more, and only then with their speakers.
        let named = records.iter().position(|record| record.speaker().is_some()).unwrap_or(0);
        if records[0].get("word").is_some() && records[named].start() == records[0].start() {
            records.drain(..named);
        }
        Some((path, records))
    }
}

fn has_speakers(records: &[Record<'_>]) -> bool {
    records.iter().any(|record| record.speaker().is_some())
}

/// Takes the speakers from a list of who spoke when.
fn name_by_time(records: &mut [Record<'_>], diary: &[Record<'_>]) {
    let changes: Vec<_> =
        diary.iter().filter_map(|entry| Some((entry.start()?.seconds, entry.speaker()?))).collect();
    for record in records {
        let Some(time) = record.start() else { continue };
        let begun = changes.partition_point(|(start, _)| *start <= time.seconds);
        let name = changes[..begun].last().filter(|(_, name)| name.len() <= name::MOST_BYTES);
        record.fields.extend(name.map(|(_, name)| Field {
            name: "speaker".into(),
            value: name.clone().into(),
            is_number: false,
        }));
    }
}

/// A name with a digit in it is an identifier, so what it names is one item of a list.
fn path_to(path: u64, name: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    (path, Some(name).filter(|name| !name.contains(|c: char| c.is_ascii_digit())))
        .hash(&mut hasher);
    hasher.finish()
}

fn is_empty(value: &RawValue) -> bool {
    let is_empty_list = |value: &RawValue| value.get().starts_with('[') && items(value).is_empty();
    is_empty_list(value)
        || members(value).iter().any(|(name, list)| is_in(LISTS, name) && is_empty_list(list))
}

fn fields_of<'a>(members: &[(String, &'a RawValue)], prefix: &str) -> Vec<Field<'a>> {
    let mut fields = Vec::with_capacity(members.len());
    for (name, value) in members {
        let (raw, full) = (value.get(), format!("{prefix}{name}"));
        let is_nested = raw.starts_with(['{', '[']);
        if is_nested && fields::leads_into(&full) {
            let ends = ["0", "1"].map(String::from).into_iter().zip(items(value));
            let inner: Vec<_> = ends.chain(self::members(value)).collect();
            fields.extend(fields_of(&inner, &format!("{full}.")));
        } else if is_in(PIECES, name) && (is_nested || raw == "null") {
            fields.push(Field { name: full, value: joined(value, 0).into(), is_number: false });
        } else if !is_nested && raw != "null" {
            let is_number = raw.starts_with(|c: char| c.is_ascii_digit());
            fields.push(Field { name: full, value: scalar(value), is_number });
        }
    }
    fields
}

fn joined(value: &RawValue, depth: usize) -> String {
    if value.get().starts_with('"') {
        return scalar(value).into_owned();
    }
    let inner = members(value).into_iter().filter(|(name, _)| is_in(PIECES, name));
    let pieces = inner.map(|(_, piece)| piece).chain(items(value)).take_while(|_| depth < 3);
    pieces.map(|piece| joined(piece, depth + 1)).fold(String::new(), |text, piece| {
        let is_glued = text.ends_with(|c| c != ' ') && piece.starts_with(char::is_alphanumeric);
        text + if is_glued { " " } else { "" } + &piece
    })
}

/// A string that holds half of a character keeps its escapes.
fn scalar(value: &RawValue) -> Cow<'_, str> {
    let raw = value.get();
    let unescaped = raw.contains('\\').then(|| serde_json::from_str::<String>(raw).ok());
    unescaped.flatten().map_or(raw.trim_matches('"').into(), Cow::Owned)
}

/// What an object holds, in the file's order. Any other value holds nothing.
fn members(value: &RawValue) -> Vec<(String, &RawValue)> {
    let object = value.get().starts_with('{').then(|| serde_json::from_str(value.get()).ok());
    let object: BTreeMap<String, &RawValue> = object.flatten().unwrap_or_default();
    let mut members: Vec<_> =
        object.into_iter().map(|(name, member)| (fields::plain_name(&name), member)).collect();
    members.sort_by_key(|(_, member)| member.get().as_ptr());
    members
}

/// What a list holds. Any other value holds nothing.
fn items(value: &RawValue) -> Vec<&RawValue> {
    let list = value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok());
    list.flatten().unwrap_or_default()
}
