use mindtrack_core::Turn;

use crate::records::json;
use crate::speech::label::{Form, Line};
use crate::speech::name::Shape;
use crate::speech::time::{self, Time};
use crate::speech::{header, noise};
use crate::{Error, plain};

/// Reads one line of a live conversation: `Name: text` with or without a time, a turn as a JSON
/// object, or bare text.
///
/// A line without words gives `None`. Broken JSON is an error.
///
/// ```
/// use mindtrack_core::Turn;
/// use mindtrack_transcript::read_line;
///
/// assert_eq!(read_line("[01:05] Ana: It ships.")?, Some(Turn::spoken("Ana", "It ships.").at(65.0)));
/// assert_eq!(read_line("Note: bring water")?, Some(Turn::written("Note: bring water")));
/// assert_eq!(read_line("[music]")?, None);
/// assert!(read_line(r#"{"text": "It sh"#).is_err());
/// # Ok::<(), mindtrack_transcript::Error>(())
/// ```
pub fn read_line(line: &str) -> Result<Option<Turn>, Error> {
    Ok(turn_and_time(line)?.map(|(turn, _)| turn))
}

/// Reads the lines of one conversation as [`read_line`] does, and counts times of day from the first.
///
/// ```
/// let mut reader = mindtrack_transcript::LineReader::default();
/// reader.read("[11:59 PM] Ana: Still here?")?;
/// assert_eq!(reader.read("[12:01 AM] Raj: Yes.")?.unwrap().seconds, Some(120.0));
/// # Ok::<(), mindtrack_transcript::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct LineReader {
    /// The first time that was read, and the last.
    times: Option<[Time; 2]>,
    seconds: f64,
}

impl LineReader {
    /// Goes on from these saved turns, so that its first time of day is the last of their times.
    pub fn after(turns: &[Turn]) -> Self {
        let seconds = turns.iter().rev().find_map(|turn| turn.seconds);
        Self { times: None, seconds: seconds.unwrap_or(0.0) }
    }

    /// Reads the next line.
    pub fn read(&mut self, line: &str) -> Result<Option<Turn>, Error> {
        let Some((turn, time)) = turn_and_time(line)? else { return Ok(None) };
        let Some(time) = time else { return Ok(Some(turn)) };
        let [first, last] = self.times.unwrap_or([time; 2]);
        self.times = Some([first, time]);
        if !first.opens_a_day() {
            return Ok(Some(turn));
        }
        if let [Some(before), Some(now)] =
            time::elapsed(&[last.of_day(), time.of_day()].map(Some))[..]
        {
            self.seconds += now - before;
        }
        Ok(Some(turn.at(self.seconds.max(0.0))))
    }
}

fn turn_and_time(line: &str) -> Result<Option<(Turn, Option<Time>)>, Error> {
    let line = line.trim_start_matches('\u{feff}').trim();
    // Either end of an object shows it, but "{curly} words" are speech.
    let is_opened = line.starts_with('{') && (line.ends_with('}') || !line.contains('}'));
    let is_closed = line.ends_with('}') && line.contains("\":");
    if json::detect(line) || is_opened || is_closed && !line.contains('{') {
        return json::read_turn(line).map(Some);
    }
    let whole = plain::tidy(line);
    let line = Line::parse(&whole);
    // With no other line to compare with, only a name that speaks for itself will do.
    let label = line.label.as_ref().filter(|label| {
        let is_word = label.shape == Shape::Loose && !label.name.contains(' ');
        label.form == Form::Message
            || label.form == Form::Clear && (label.shape == Shape::Proper || is_word)
    });
    let (time, speech) = match label {
        Some(label) if line.is_message() => {
            (line.any_time(), header::without_quotation(label.speech))
        }
        Some(label) => (line.any_time(), label.speech),
        None if line.time_may_be_said => (None, whole.as_str()),
        None => (line.time, line.text),
    };
    let text = noise::remove(speech);
    let speaker = label.map(|label| label.name.to_owned());
    let turn = Turn { speaker, seconds: time.map(|time| time.seconds), ..Turn::written(text) };
    Ok((!turn.text.is_empty()).then_some((turn, time)))
}
