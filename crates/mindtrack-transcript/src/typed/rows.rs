//! Reads each line in the light of the others, to find its speaker and its time.

use std::collections::HashSet;

use mindtrack_core::Turn;

use crate::speech::cast::{self, Cast};
use crate::speech::label::{Form, Label, Line};
use crate::speech::name::{self, Shape};
use crate::speech::time::Time;
use crate::speech::{header, sentence};

const MOST_TITLE_LINES: usize = 8;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Row<'a> {
    pub name: Option<&'a str>,
    pub time: Option<Time>,
    pub speech: &'a str,
    /// The whole line.
    pub line: &'a str,
    /// Whether it opens with a label that is not a speaker, as "Issue 41: " is not.
    pub is_field: bool,
    pub opens_block: bool,
    pub level: Option<u8>,
}

impl Row<'_> {
    pub fn is_marked(&self) -> bool {
        self.name.is_some() || self.time.is_some()
    }

    fn unmark(&mut self) {
        (self.name, self.time, self.speech) = (None, None, self.line);
    }
}

/// Whether a chat program wrote these lines.
pub(super) fn is_chat(lines: &[Line<'_>]) -> bool {
    let messages = lines.iter().filter(|line| line.is_message()).count();
    let is_named = |line: &&Line<'_>| line.label.is_some_and(|label| label.shape == Shape::Proper);
    let is_timed = |line: &&Line<'_>| line.time.is_some();
    let others = || lines.iter().filter(|line| !line.is_message());
    messages >= 2
        && messages * 10 >= lines.len()
        && messages > others().filter(is_named).count()
        && messages * 4 > others().filter(is_timed).count()
}

/// The rows, and whether they are a chat.
pub(super) fn rows(blocks: &[Turn]) -> (Vec<Row<'_>>, bool) {
    let mut rows: Vec<Row<'_>> = blocks
        .iter()
        .flat_map(|block| {
            block.text.lines().enumerate().map(|(index, line)| Row {
                speech: line,
                line,
                opens_block: index == 0,
                level: block.level,
                ..Row::default()
            })
        })
        .collect();
    let mut lines: Vec<Line<'_>> = rows.iter().map(|row| Line::parse(row.line)).collect();
    let is_chat = is_chat(&lines);
    if is_chat {
        mark_messages(&mut rows, &lines);
    } else {
        unname_remarks(&mut lines);
        name_beside_times(&mut lines);
        name_above_speech(&mut lines, &rows);
        mark_turns(&mut rows, &lines);
    }
    rows.retain(|row| row.name.is_some() || !header::is_notice(row.speech));
    (rows, is_chat)
}

/// Every message has a name, however odd. Any other line is more of it, or the program's own.
fn mark_messages<'a>(rows: &mut [Row<'a>], lines: &[Line<'a>]) {
    let mut is_quoting = false;
    for (row, line) in rows.iter_mut().zip(lines) {
        let is_stamped = line.time.is_some_and(|time| time.has_hours);
        let is_sender =
            |label: &Label<'_>| line.is_message() || is_stamped && label.form == Form::Clear;
        // IRC marks who came and went with stars or arrows.
        let is_event =
            line.time.is_some() && line.text.starts_with(['*', '!', '=', '>', '→', '←', '⇐', '↔']);
        let is_notice = is_event
            || line.time.is_some_and(|time| time.date.is_some()) && !line.text.contains(": ");
        if let Some(label) = line.label.filter(|label| is_sender(label) && !is_event) {
            let speech = header::without_quotation(label.speech);
            (row.name, row.time, row.speech) = (Some(label.name), line.any_time(), speech);
            is_quoting = header::leaves_quotation_open(label.speech, false);
        } else if is_notice || is_quoting {
            log::debug!("left out a notice or a quotation: {:?}", row.line);
            row.speech = "";
            is_quoting = header::leaves_quotation_open(row.line, is_quoting);
        }
    }
}

fn mark_turns<'a>(rows: &mut [Row<'a>], lines: &[Line<'a>]) {
    let worded: Vec<_> = lines.iter().filter(|line| !line.text.is_empty()).collect();
    let cast = Cast::new(worded.iter().map(|line| line.label.into_iter()));
    let timed: Vec<_> = lines
        .iter()
        .filter(|line| {
            line.time.is_some()
                || line.label.is_some_and(|label| label.time.is_some() && label.shape != Shape::Odd)
        })
        .collect();
    let is_dated = |line: &Line<'_>| line.any_time().is_some_and(|time| time.date.is_some());
    let dated = timed.iter().filter(|line| is_dated(line)).count();
    // A date or two are those of this meeting and the next.
    let are_dated = dated > 2 && dated * 2 > timed.len();
    let timed = Cast::new(timed.iter().map(|line| line.label.into_iter()));
    let mut follows_an_end = true;
    for (row, line) in rows.iter_mut().zip(lines) {
        let label = line.label.filter(|label| {
            let is_timed = line.any_time().is_some();
            // A line of wrapped text may start with anything.
            let is_set_off = (row.opens_block || follows_an_end) && label.shape != Shape::Odd;
            let is_speaker = is_set_off && label.time.is_some()
                || is_timed && timed.includes_in_place(label)
                || cast.includes(label);
            is_speaker && (is_timed || row.level.is_none())
        });
        let is_said = line.time_may_be_said && !row.opens_block && !follows_an_end;
        follows_an_end = sentence::is_finished(row.speech);
        row.is_field = label.is_none() && line.label.is_some();
        if let Some(label) = label {
            (row.name, row.time, row.speech) = (Some(label.name), line.any_time(), label.speech);
        } else if line.time.is_some()
            && !(is_said && cast.is_dense())
            && (are_dated || !is_dated(line))
        {
            (row.time, row.speech) = (line.time, line.text);
        }
    }
    unmark_contents(rows, &cast);
    unmark_title(rows, &cast);
}

/// "0:03 Ana" is a name only if her words follow. Before another time it is a remark: "0:03 Yeah".
fn unname_remarks(lines: &mut [Line<'_>]) {
    let mut words_follow = false;
    for line in lines.iter_mut().rev() {
        line.label.take_if(|label| label.name == line.text && !words_follow);
        words_follow = line.time.is_none();
    }
}

/// Some programs put the name on a line of its own, above or below one that holds only the time.
fn name_beside_times(lines: &mut [Line<'_>]) {
    let is_time = |&index: &usize| lines[index].time.is_some() && lines[index].text.is_empty();
    let times: Vec<usize> = (0..lines.len()).filter(is_time).collect();
    for step in [-1, 1] {
        let beside = || {
            times
                .iter()
                .filter_map(|index| index.checked_add_signed(step))
                .filter(|&index| index < lines.len())
        };
        let (indexes, texts): (Vec<usize>, Vec<&str>) =
            beside().map(|index| (index, lines[index].text)).unzip();
        if cast::are_names(&texts) {
            for (index, text) in
                indexes.into_iter().zip(texts).filter(|(_, text)| cast::is_bare_name(text))
            {
                lines[index].label = Label::new(text, Form::Clear, None, "");
            }
            return;
        }
    }
}

/// A name may stand alone above the words, if a few keep coming back and the words are personal.
/// That tells them from "Pros" and "Cons".
fn name_above_speech<'a>(lines: &mut [Line<'a>], rows: &[Row<'a>]) {
    let is_alone = |at: usize| {
        let (line, row) = (&lines[at], &rows[at]);
        line.label.is_none()
            && line.time.is_none()
            && row.level.is_none()
            && cast::is_bare_name(row.line)
            && name::is_somebody(row.line)
    };
    let places: Vec<_> = (1..lines.len())
        .filter(|&next| {
            is_alone(next - 1) && rows[next - 1].opens_block && lines[next].time.is_none()
        })
        .collect();
    let names: HashSet<_> = places.iter().map(|&next| rows[next - 1].line).collect();
    let personal = places.iter().filter(|&&next| sentence::is_personal(rows[next].line)).count();
    let labels = lines
        .iter()
        .filter(|line| line.label.is_some_and(|label| label.shape == Shape::Proper))
        .count();
    if names.len() >= 2
        && names.len() * 3 <= places.len() * 2
        && personal * 3 >= places.len()
        && places.len() > labels
    {
        for next in places {
            lines[next - 1].label = Label::new(rows[next - 1].line, Form::Clear, None, "");
        }
    }
}

/// "Boiler care [12:10]" is an entry in a table of contents if it stands above an earlier time, or
/// if the speakers have no times.
fn unmark_contents(rows: &mut [Row<'_>], cast: &Cast<'_>) {
    let is_regular = |row: &Row<'_>| row.name.is_some_and(|name| cast.recurs(name));
    let Some(first) = rows.iter().position(is_regular) else { return };
    let is_entry = |row: &Row<'_>| {
        row.time.is_some_and(|time| !time.is_of_day)
            && (row.name.is_none() || row.speech.is_empty() && !is_regular(row))
            && row.line.contains(char::is_alphabetic)
    };
    let start = rows[first..].iter().filter(|row| !is_entry(row)).find_map(|row| row.time);
    let is_later = |row: &Row<'_>| {
        row.time.is_some_and(|time| time.seconds > start.map_or(60.0, |start| start.seconds))
    };
    let header = rows[..first].iter().rposition(|row| is_entry(row) && is_later(row));
    for (index, row) in rows.iter_mut().enumerate() {
        if Some(index) <= header || start.is_none() && row.name.is_some() && is_entry(row) {
            row.unmark();
        }
    }
}

/// "Project Wren: Weekly Review" and "Weekly Review 10:00" look like labels, but are titles.
fn unmark_title(rows: &mut [Row<'_>], cast: &Cast<'_>) {
    let marked: Vec<usize> =
        (0..rows.len()).filter(|&index| rows[index].is_marked()).take(MOST_TITLE_LINES).collect();
    for pair in marked.windows(2) {
        let (row, next) = (&rows[pair[0]], &rows[pair[1]]);
        let is_title = match (row.time, next.time) {
            (Some(time), Some(next)) if time.date.is_some() => {
                next.date.is_none() && !next.is_of_day
            }
            (Some(time), Some(next)) => {
                time.seconds > next.seconds
                    && (!next.is_of_day || !time.is_of_day)
                    && time.seconds < 23.0 * 3600.0
            }
            (Some(time), None) if time.date.is_some() => true,
            (None, Some(_)) if !row.speech.is_empty() => !sentence::is_finished(row.speech),
            // "Resources:" heads a list.
            (None, None) if row.speech.is_empty() => {
                !rows[pair[0] + 1..pair[1]]
                    .iter()
                    .any(|row| sentence::is_finished(row.line) || sentence::is_personal(row.line))
                    && !next.speech.is_empty()
            }
            _ => is_title_case(row.speech),
        };
        if !is_title || row.name.is_some_and(|name| cast.recurs(name)) {
            return;
        }
        rows[pair[0]].unmark();
    }
}

fn is_title_case(text: &str) -> bool {
    let is_capitalised = |word: &str| !word.starts_with(char::is_lowercase) || word.len() <= 3;
    let has_capitals =
        text.split(' ').skip(1).any(|word| !word.starts_with(char::is_lowercase) && word != "I");
    has_capitals && text.split(' ').all(is_capitalised) && !sentence::is_finished(text)
}
