//! Typed transcripts: "Ana: text", with or without times, or a name and a time above the text.

mod rows;
mod verdict;

use mindtrack_core::Turn;

use self::rows::Row;
use crate::speech::label::Line;
use crate::speech::time::{self, EARLIEST_HOUR, Time};
use crate::speech::{self, Cue, Kind, Speaker, header, sentence};

/// Nobody says more words than this in a second.
const FASTEST_SPEECH: f64 = 6.0;

/// Whether a text opens as a chat does, whose messages may hold anything, Markdown too.
pub(crate) fn is_chat(text: &str) -> bool {
    rows::is_chat(&text.lines().take(100).map(Line::parse).collect::<Vec<_>>())
}

/// The turns of a transcript, or `None` if these paragraphs are an article.
pub(crate) fn read(blocks: &[Turn]) -> Option<Vec<Turn>> {
    let (rows, is_chat) = rows::rows(blocks);
    let (preamble, body) = rows.split_at(rows.iter().position(Row::is_marked)?);
    if !is_chat && !verdict::is_transcript(preamble, body) {
        return None;
    }
    let mut cues = preamble_cues(preamble, body);
    let (mut start, kind) = (None, if is_chat { Kind::Item } else { Kind::Typed });
    for (index, (row, seconds)) in body.iter().zip(seconds(body)).enumerate() {
        start = seconds.or(start);
        let precedes_a_name = body.get(index + 1).is_some_and(|next| next.name.is_some());
        let cue = |speaker, kind| Cue { speaker, text: row.speech.into(), start, end: None, kind };
        match (row.name, cues.last_mut()) {
            (Some(name), _) => cues.push(cue(Speaker::Named(name.into()), kind)),
            (None, Some(last)) if last.text.is_empty() && row.level.is_none() => {
                (last.text, last.start) = (row.speech.into(), start);
            }
            // A time stamped in the middle of a turn leaves its sentence whole, as a caption does.
            (None, _) if row.time.is_some() => cues.push(cue(Speaker::Same, Kind::Caption)),
            (None, _) if let Some(level) = row.level => {
                cues.push(cue(Speaker::Same, Kind::Heading(level)))
            }
            // A label between two turns, such as "Issue 41: Leak", is nobody's speech.
            (None, _)
                if row.is_field
                    && row.opens_block
                    && precedes_a_name
                    && !is_chat
                    && !sentence::is_finished(row.speech) =>
            {
                cues.push(cue(Speaker::Other, Kind::Item));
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

/// Of a header, only prose is kept, and a heading if it is the first of several. Minutes that stand
/// above a transcript are too long to be one.
fn preamble_cues(preamble: &[Row<'_>], body: &[Row<'_>]) -> Vec<Cue> {
    let has_sections = body.iter().any(|row| row.level.is_some() && !row.is_marked());
    let is_long = verdict::words(preamble) > verdict::MOST_HEADER_WORDS;
    let blocks: Vec<_> = preamble.chunk_by(|_, next| !next.opens_block).collect();
    let cue = |(index, block): (usize, &&[Row<'_>])| {
        let text = block.iter().map(|row| row.speech).collect::<Vec<_>>().join("\n");
        let (kind, is_kept) = match block[0].level {
            Some(level) => (Kind::Heading(level), has_sections && index + 1 == blocks.len()),
            None => (Kind::Item, is_long || header::is_prose(&text)),
        };
        (is_kept || is_long).then(|| Cue { text, kind, ..Cue::default() })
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

/// `14:02` is hours and minutes if it comes first, and the words could not be said in the seconds.
fn seconds(body: &[Row<'_>]) -> Vec<Option<f64>> {
    let times = || body.iter().filter_map(|row| row.time);
    let last = body.iter().rposition(|row| row.time.is_some()).unwrap_or(0);
    let words = verdict::words(&body[..last]);
    let are_of_day = times().next().zip(times().next_back()).is_some_and(|(first, last)| {
        first.seconds >= EARLIEST_HOUR * 60.0
            && times().all(|time| !time.has_hours && time.seconds < 24.0 * 60.0)
            && words as f64 > FASTEST_SPEECH * (last.seconds - first.seconds)
    });
    let read = |time: Time| if are_of_day { time.of_day() } else { time };
    time::elapsed(&body.iter().map(|row| row.time.map(read)).collect::<Vec<_>>())
}
