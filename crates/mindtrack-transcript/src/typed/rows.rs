//! Reads each line in the light of the others, to find its speaker and its time.

use mindtrack_core::Turn;

use crate::speech::cast::{self, Cast};
use crate::speech::label::{Form, Label, Line};
use crate::speech::time::Time;
use crate::speech::{header, sentence};

const MOST_TITLE_LINES: usize = 8;

#[derive(Debug)]
pub(super) struct Row<'a> {
    pub name: Option<&'a str>,
    pub time: Option<Time>,
    pub speech: &'a str,
    pub opens_block: bool,
    pub level: Option<u8>,
}

impl Row<'_> {
    pub fn is_marked(&self) -> bool {
        self.name.is_some() || self.time.is_some()
    }
}

pub(super) fn rows(blocks: &[Turn]) -> Vec<Row<'_>> {
    let mut rows: Vec<Row<'_>> = blocks
        .iter()
        .flat_map(|block| {
            block.text.lines().enumerate().map(|(index, speech)| Row {
                name: None,
                time: None,
                speech,
                opens_block: index == 0,
                level: block.level,
            })
        })
        .collect();
    let mut lines: Vec<Line<'_>> = rows.iter().map(|row| Line::parse(row.speech)).collect();
    unname_remarks(&mut lines);
    name_beside_times(&mut lines);

    let labels: Vec<_> =
        lines.iter().enumerate().filter_map(|(index, line)| Some((index, line.label?))).collect();
    let cast = Cast::new(&labels, lines.len());
    let mut follows_an_end = true;
    for (row, line) in rows.iter_mut().zip(&lines) {
        let label = line.label.as_ref().filter(|label| {
            // A line of wrapped text may start with anything.
            let is_set_off = row.opens_block || follows_an_end;
            let is_timed = label.time.or(line.time).is_some();
            let is_header = is_set_off && label.time.is_some();
            (is_header || cast.includes(label)) && (is_timed || row.level.is_none())
        });
        let is_said = line.time_may_be_said && !row.opens_block && !follows_an_end;
        follows_an_end = sentence::is_finished(row.speech);
        if let Some(label) = label {
            (row.name, row.time, row.speech) =
                (Some(label.name), label.time.or(line.time), label.speech);
        } else if line.time.is_some() && !(is_said && cast.is_dense()) {
            (row.time, row.speech) = (line.time, line.text);
        }
    }
    unmark_title(&mut rows, blocks, &cast);
    rows.retain(|row| row.name.is_some() || !header::is_notice(row.speech));
    rows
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

/// "Project Wren: Weekly Review" and "Weekly Review 10:00" look like labels, but are titles.
fn unmark_title<'a>(rows: &mut [Row<'a>], blocks: &'a [Turn], cast: &Cast<'_>) {
    let marked: Vec<usize> =
        (0..rows.len()).filter(|&index| rows[index].is_marked()).take(MOST_TITLE_LINES).collect();
    for pair in marked.windows(2) {
        let (row, next) = (&rows[pair[0]], &rows[pair[1]]);
        let is_title = match (row.time, next.time) {
            (Some(time), Some(next)) => {
                time.seconds > next.seconds && (!next.is_of_day || !time.is_of_day)
            }
            (None, Some(_)) if !row.speech.is_empty() => !sentence::is_finished(row.speech),
            _ => is_title_case(row.speech),
        };
        if !is_title || row.name.is_some_and(|name| cast.recurs(name)) {
            return;
        }
        let line =
            blocks.iter().flat_map(|block| block.text.lines()).nth(pair[0]).unwrap_or_default();
        rows[pair[0]] = Row { name: None, time: None, speech: line, ..*row };
    }
}

fn is_title_case(text: &str) -> bool {
    let is_capitalised = |word: &str| !word.starts_with(char::is_lowercase) || word.len() <= 3;
    let has_capitals =
        text.split(' ').skip(1).any(|word| !word.starts_with(char::is_lowercase) && word != "I");
    has_capitals && text.split(' ').all(is_capitalised) && !sentence::is_finished(text)
}
