use mindtrack_core::Turn;

use crate::speech::label::{Form, Line};
use crate::speech::name::Shape;
use crate::speech::noise;
use crate::{json, plain};

/// Reads one line of a live conversation: `Name: text` with or without a time, a turn as a JSON
/// object, or bare text.
///
/// A line without words gives `None`. So does broken JSON, which is logged as a warning.
///
/// ```
/// use mindtrack_core::Turn;
/// use mindtrack_transcript::read_line;
///
/// assert_eq!(read_line("[01:05] Ana: It ships."), Some(Turn::spoken("Ana", "It ships.").at(65.0)));
/// assert_eq!(read_line("Note: bring water"), Some(Turn::written("Note: bring water")));
/// assert_eq!(read_line("[music]"), None);
/// ```
pub fn read_line(line: &str) -> Option<Turn> {
    let line = line.trim_start_matches('\u{feff}');
    if json::detect(line) {
        let item = serde_json::from_str::<json::Item>(line);
        let item = item.inspect_err(|error| log::warn!("a line of JSON is not a turn: {error}"));
        return item.ok().map(json::Item::into_turn);
    }
    let whole = plain::tidy(line);
    let line = Line::parse(&whole);
    // With no other line to compare with, only a name that speaks for itself will do.
    let label = line.label.as_ref().filter(|label| {
        label.form == Form::Clear && (label.shape == Shape::Proper || !label.name.contains(' '))
    });
    let (time, speech) = match label {
        Some(label) => (label.time.or(line.time), label.speech),
        None if line.time_may_be_said => (None, whole.as_str()),
        None => (line.time, line.text),
    };
    let text = noise::remove(speech);
    (!text.is_empty()).then(|| Turn {
        speaker: label.map(|label| label.name.to_owned()),
        seconds: time.map(|time| time.seconds),
        ..Turn::written(text)
    })
}
