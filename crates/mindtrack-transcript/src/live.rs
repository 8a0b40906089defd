use mindtrack_core::Turn;

use crate::records::json;
use crate::speech::label::{Form, Line};
use crate::speech::name::Shape;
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
    Ok((!text.is_empty()).then(|| Turn {
        speaker: label.map(|label| label.name.to_owned()),
        seconds: time.map(|time| time.seconds),
        ..Turn::written(text)
    }))
}
