//! Typed transcripts: "Ana: text", with or without times, or a name and a time above the text.

mod rows;
mod verdict;

use mindtrack_core::Turn;

use self::rows::Row;
use crate::speech::time::Time;
use crate::speech::{self, Cue, Kind, Speaker, header, sentence};

const DAY_SECONDS: f64 = 86_400.0;

/// The turns of a transcript, or `None` if these paragraphs are an article.
pub(crate) fn read(blocks: &[Turn]) -> Option<Vec<Turn>> {
    let rows = rows::rows(blocks);
    let (preamble, body) = rows.split_at(rows.iter().position(Row::is_marked)?);
    if !verdict::is_transcript(preamble, body) {
        return None;
    }
    let mut cues = preamble_cues(preamble, body);
    let mut clock = Clock::default();
    for row in body {
        let start = clock.read(row.time);
        let cue = |speaker, kind| Cue { speaker, text: row.speech.into(), start, end: None, kind };
        match (row.name, cues.last_mut()) {
            (Some(name), _) => cues.push(cue(Speaker::Named(name.into()), Kind::Typed)),
            (None, Some(last)) if last.text.is_empty() && row.level.is_none() => {
                (last.text, last.start) = (row.speech.into(), start);
            }
            // A time stamped in the middle of a turn leaves its sentence whole, as a caption does.
            (None, _) if row.time.is_some() => cues.push(cue(Speaker::Same, Kind::Caption)),
            (None, _) if let Some(level) = row.level => {
                cues.push(cue(Speaker::Same, Kind::Heading(level)))
            }
            (None, Some(last)) if carries_on(last, row) => last.text.extend([" ", row.speech]),
            (None, _) => cues.push(Cue {
                text: without_bullet(row.speech).into(),
                ..cue(Speaker::Same, Kind::Item)
            }),
        }
    }
    Some(speech::turns(cues))
}

/// Above the first speaker, only prose is kept, and a heading if it is the first of several.
fn preamble_cues(preamble: &[Row<'_>], body: &[Row<'_>]) -> Vec<Cue> {
    let has_sections = body.iter().any(|row| row.level.is_some() && !row.is_marked());
    let blocks: Vec<_> = preamble.chunk_by(|_, next| !next.opens_block).collect();
    let cue = |(index, block): (usize, &&[Row<'_>])| {
        let text = block.iter().map(|row| row.speech).collect::<Vec<_>>().join("\n");
        let (kind, is_kept) = match block[0].level {
            Some(level) => (Kind::Heading(level), has_sections && index + 1 == blocks.len()),
            None => (Kind::Typed, header::is_prose(&text)),
        };
        is_kept.then(|| Cue { text, kind, ..Cue::default() })
    };
    blocks.iter().enumerate().filter_map(cue).collect()
}

/// Whether a line belongs to the turn above it. An item of a list does not, nor does a new
/// paragraph that would run into an unfinished one.
fn carries_on(last: &Cue, row: &Row<'_>) -> bool {
    let runs_in =
        row.opens_block && !sentence::is_finished(&last.text) && !sentence::resumes(row.speech);
    !matches!(last.kind, Kind::Heading(_)) && without_bullet(row.speech) == row.speech && !runs_in
}

fn without_bullet(line: &str) -> &str {
    ["- ", "* ", "• "].into_iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line)
}

/// Keeps the last time given, and counts times of day from the first of them.
#[derive(Default)]
struct Clock {
    first_of_day: Option<f64>,
    now: Option<f64>,
}

impl Clock {
    fn read(&mut self, time: Option<Time>) -> Option<f64> {
        if let Some(Time { seconds, is_of_day }) = time {
            self.now = Some(match is_of_day {
                true => {
                    (seconds - *self.first_of_day.get_or_insert(seconds)).rem_euclid(DAY_SECONDS)
                }
                false => seconds,
            });
        }
        self.now
    }
}
