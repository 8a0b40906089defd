//! Tables whose first row names the columns: CSV and its relatives.

use csv::{ReaderBuilder, StringRecord};
use mindtrack_core::Turn;

use super::fields::{self, Field, Record, TEXT};
use crate::speech::{header, name};
use crate::{Error, Hint, plain};

/// How far down the names of the columns may be, in lines that are not blank.
const MOST_TITLE_LINES: usize = 10;

/// The turns of a table, or `None` if the text is not a table with a column of words.
pub(crate) fn read(file: &str, hint: Hint) -> Option<Result<Vec<Turn>, Error>> {
    let mut lines = file.lines().filter(|line| !line.trim().is_empty()).take(MOST_TITLE_LINES);
    let (start, delimiter, names) = lines.find_map(|line| {
        let (delimiter, names) = column_names(line, hint)?;
        Some((line.as_ptr().addr() - file.as_ptr().addr(), delimiter, names))
    })?;
    let (title, table) = file.split_at(start);

    // Whisper's tables quote nothing, so a quotation mark in them is part of the speech.
    let is_whole = |line: &str| line.split(char::from(delimiter)).count() == names.len();
    let is_bare = delimiter == b'\t'
        && !table.starts_with('"')
        && table.lines().all(|line| line.trim().is_empty() || is_whole(line));
    let rows = rows(table, delimiter, !is_bare).skip(1);
    let rows = rows.filter(|row| row.as_slice().contains(char::is_alphanumeric));
    let records: Result<Vec<_>, _> = rows
        .map(|row| {
            let at = start + row.position().map_or(0, |position| position.byte() as usize);
            let offset = file.len() - file[at..].trim_start_matches('\n').len();
            let is_left_open =
                row.as_slice().contains('\n') && file[at..].matches('"').take(2).count() == 1;
            record(&row, &names, delimiter, offset).filter(|_| !is_left_open).ok_or(offset)
        })
        .collect();
    // An article may hold a table too, or a line such as "Time, value".
    let is_marked = |record: &&Record<'_>| {
        record.start().is_some() || record.speaker().is_some_and(|name| name::is_usual(&name))
    };
    let is_speech =
        |records: &Vec<Record<'_>>| records.iter().filter(is_marked).count() * 2 > records.len();
    match records {
        _ if hint != Hint::Table && !records.as_ref().is_ok_and(is_speech) => None,
        Ok(records) => Some(super::turns(&records, file).map(|turns| {
            let prose =
                plain::paragraphs(title).into_iter().filter(|block| header::is_prose(&block.text));
            prose.chain(turns.into_iter().filter(|turn| !turn.text.is_empty())).collect()
        })),
        Err(offset) => {
            Some(Err(Error::Row { line: plain::line_at(file, offset), columns: names.len() }))
        }
    }
}

/// Unless the file is named as a table, a speaker or a time must stand beside the words.
fn column_names(line: &str, hint: Hint) -> Option<(u8, Vec<String>)> {
    let by_delimiter = b",;\t|".iter().filter_map(|&delimiter| {
        let names: Vec<_> =
            rows(line, delimiter, true).next()?.iter().map(fields::plain_name).collect();
        let sample = record(&names.iter().map(|_| "0").collect(), &names, delimiter, 0)?;
        let is_sure = hint == Hint::Table || sample.speaker().is_some() || sample.start().is_some();
        (is_sure && sample.get(TEXT).is_some()).then_some((delimiter, names))
    });
    by_delimiter.min_by_key(|(_, names)| std::cmp::Reverse(names.len()))
}

fn rows(text: &str, delimiter: u8, has_quotes: bool) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).quoting(has_quotes).has_headers(false).flexible(true);
    // Neither reading nor decoding can fail on a string.
    builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

/// A row with too many cells has a delimiter that nobody quoted, which is taken to be in the words.
/// A row that ends before its words is no record.
fn record(
    row: &StringRecord,
    names: &[String],
    delimiter: u8,
    offset: usize,
) -> Option<Record<'static>> {
    let column = |name| names.iter().position(|found| found == name);
    let words = TEXT.split_ascii_whitespace().find_map(column)?;
    let mut cells: Vec<String> = row.iter().map(String::from).collect();
    while cells.len() > names.len() && cells.last()?.trim().is_empty() {
        cells.pop();
    }
    let text = cells.get(words..=words + cells.len().saturating_sub(names.len()))?;
    let (count, text) = (text.len(), text.join(char::from(delimiter).encode_utf8(&mut [0; 4])));
    let text = match text.strip_prefix(" \"").and_then(|text| text.strip_suffix('"')) {
        Some(quoted) => quoted.replace("\"\"", "\""),
        None => text,
    };
    cells.splice(words..words + count, [text]);
    let fields = names.iter().zip(cells).enumerate().filter_map(|(index, (name, cell))| {
        let value = cell.trim().to_owned();
        let is_number = value.bytes().all(|byte| byte.is_ascii_digit());
        (index == words || !value.is_empty()).then(|| Field {
            name: name.clone(),
            value: value.into(),
            is_number,
        })
    });
    Some(Record { offset, fields: fields.collect() })
}
