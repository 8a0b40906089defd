//! Transcripts that are lists of records: JSON, and tables.

mod fields;
pub mod json;
pub mod table;

use mindtrack_core::Turn;

use self::fields::{Record, START, TEXT};
use crate::speech::{self, Cue, Kind, Speaker, name, sentence, time};
use crate::{Error, doubts, plain};

/// Nobody takes this many seconds over a word, so such times are in milliseconds.
const SLOWEST_WORD: f64 = 30.0;

/// Timed records are speech to be rejoined. Saved turns stay exactly as they are, so that a
/// conversation resumes where it stopped.
fn turns(records: &[Record<'_>], file: &str) -> Result<Vec<Turn>, Error> {
    let is_saved = records.iter().any(|record| record.get("seconds heading").is_some());
    let is_timed = records.iter().any(|record| record.start().is_some()) && !is_saved;
    for record in records {
        check(record, file, is_timed)?;
    }
    report_unread_field(records, file);
    if !is_timed {
        let turns = records.iter().map(turn);
        let tidy = |turn: Turn| {
            Some(Turn { text: plain::paragraph(&plain::tidy(&turn.text))?.text, ..turn })
        };
        let is_exact = records.iter().all(|record| record.get("text").is_some());
        return Ok(if is_exact { turns.collect() } else { turns.filter_map(tidy).collect() });
    }
    let cues = cues(records);
    let mut speakers: Vec<_> = cues.iter().map(|cue| &cue.speaker).collect();
    speakers.dedup();
    let is_by_channel = matches!(speakers[..], [Speaker::Named(_), Speaker::Named(_)]);
    let is_chat = cues.iter().all(|cue| cue.kind == Kind::Item);
    let mut turns = speech::turns(cues);
    // A call may be listed one side after the other, and a chat with its newest message first.
    if (is_by_channel || is_chat) && turns.iter().all(|turn| turn.seconds.is_some()) {
        turns.sort_by(|a, b| a.seconds.unwrap_or(0.0).total_cmp(&b.seconds.unwrap_or(0.0)));
    }
    Ok(turns)
}

/// A timed record may lack words, as a photo in a chat does.
fn check(record: &Record<'_>, file: &str, may_lack_words: bool) -> Result<(), Error> {
    let line = || plain::line_at(file, record.offset);
    let is_timed = record.start().is_some() || record.seconds().is_some();
    let mut times = record.named(START).chain(record.named("seconds"));
    if let Some(field) = times.find(|field| !is_timed && !fields::is_blank(&field.value)) {
        return Err(Error::Time { line: line(), found: plain::excerpt(&field.value) });
    }
    if record.get(TEXT).is_none() && !(may_lack_words && is_timed) {
        return Err(Error::NoText { line: line() });
    }
    Ok(())
}

fn turn(record: &Record<'_>) -> Turn {
    Turn {
        speaker: record.speaker(),
        text: record.get(TEXT).unwrap_or_default().into(),
        seconds: record
            .seconds()
            .or_else(|| Some(record.start().filter(|time| !time.is_of_day)?.seconds)),
        heading: record.get("heading") == Some("true"),
        level: record.get("level").and_then(|level| level.parse().ok()),
    }
}

fn cues(records: &[Record<'_>]) -> Vec<Cue> {
    let times: Vec<_> = records.iter().map(Record::start).collect();
    let per_second = if are_milliseconds(records) { 1e3 } else { 1.0 };
    let mut cues: Vec<Cue> = Vec::with_capacity(records.len());
    for ((record, time), start) in records.iter().zip(&times).zip(time::elapsed(&times)) {
        let text = record.get(TEXT).unwrap_or_default();
        let is_message = time.is_some_and(|time| time.date.is_some());
        // In a list of words, a comma may be a record of its own.
        if !is_message && !text.contains(char::is_alphanumeric) {
            if let Some(last) =
                cues.last_mut().filter(|_| text.starts_with(['.', ',', '?', '!', ';', ':']))
            {
                last.text.push_str(text.trim());
            }
            continue;
        }
        let name = record.speaker().map(|name| match plain::tidy(&name).trim() {
            number if number.parse::<u16>().is_ok() => format!("Speaker {number}"),
            name => name.to_owned(),
        });
        let end = start.zip(record.duration()).map(|(start, duration)| start + duration);
        cues.push(Cue {
            speaker: name.filter(|name| !name.is_empty()).map_or(Speaker::Same, Speaker::Named),
            text: text.into(),
            start: start.map(|start| start / per_second),
            end: end.map(|end| end / per_second),
            kind: if is_message { Kind::Item } else { Kind::Caption },
        });
    }
    cues
}

/// `start` is in seconds for Whisper's JSON, and in milliseconds for its tables and for AssemblyAI.
/// Only the pace of the speech tells which.
fn are_milliseconds(records: &[Record<'_>]) -> bool {
    let number = |record: &Record<'_>| record.get(START)?.trim().parse::<f64>().ok();
    let (mut slow, mut all) = (0, 0);
    for (index, record) in records.iter().enumerate() {
        let Some(start) = number(record) else { continue };
        if start.fract() != 0.0 || record.get("offsets.from").is_some() {
            return false;
        }
        let duration = record.duration().or_else(|| Some(number(records.get(index + 1)?)? - start));
        let words = sentence::word_count(record.get(TEXT).unwrap_or_default());
        if let Some(duration) = duration.filter(|_| words > 0) {
            slow += usize::from(duration > SLOWEST_WORD * words as f64);
            all += 1;
        }
    }
    slow * 2 > all
}

/// Warns of a field that seems to hold the speakers or times that were not found.
fn report_unread_field(records: &[Record<'_>], file: &str) {
    let lacks_speakers = records.iter().all(|record| record.speaker().is_none());
    let lacks_times =
        records.iter().all(|record| record.start().is_none() && record.seconds().is_none());
    let unread = records.windows(2).find_map(|pair| {
        let (text, next) = (pair[0].get(TEXT), &pair[1].fields);
        let field = pair[0].fields.iter().zip(next).find_map(|(field, next)| {
            let varies = field.name == next.name && field.value != next.value;
            let is_time = ["time", "start"].iter().any(|word| field.name.contains(word));
            let is_name = || name::is_somebody(&field.value) && name::is_somebody(&next.value);
            let is_unread = varies && Some(&*field.value) != text;
            (is_unread && (lacks_times && is_time || lacks_speakers && is_name())).then_some(field)
        });
        Some((pair[0].offset, field?))
    });
    if let Some((offset, field)) = unread {
        let layout = "Name the fields `speaker`, `start` (in seconds) and `text`";
        doubts::report(plain::line_at(file, offset), &field.value, layout);
    }
}
