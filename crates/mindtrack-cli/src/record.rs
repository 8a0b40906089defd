//! One line of a batch.

use anyhow::{Result, anyhow, bail};
use mindtrack::transcript::without_nan;
use mindtrack::{Document, Turn};
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::input::Line;

/// Any JSON value, handed back as it was written.
pub type Id = Option<Box<RawValue>>;

#[derive(Deserialize)]
#[serde(expecting = "an object with \"text\" or \"turns\"")]
struct Record {
    id: Id,
    text: Option<String>,
    turns: Option<Vec<Value>>,
}

/// The line's `id`, if it can be made out, and its document.
pub fn read(line: &Line) -> (Id, Result<Document>) {
    match line.text().and_then(parse) {
        Ok((id, document)) => (id, Ok(document)),
        Err(error) => (id_of_damaged(&line.lossy_text()), Err(error)),
    }
}

/// Whether the first line of a file shows it to be a JSON array of records.
pub fn opens_an_array(line: &Line) -> bool {
    let rest = line.text().ok().and_then(|text| text.trim_start().strip_prefix('['));
    rest.is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('{'))
}

fn parse(line: &str) -> Result<(Id, Document)> {
    let line = without_nan(line);
    let mut json = serde_json::Deserializer::from_str(&line);
    let record = serde_path_to_error::deserialize(&mut json).map_err(|error| fault("", &error))?;
    if json.end().is_err() {
        bail!("more follows its JSON record; put each record on a line of its own");
    }
    match record {
        Record { id, turns: Some(turns), .. } => {
            let turns = turns.into_iter().enumerate().map(turn).collect::<Result<Vec<_>>>()?;
            Ok((id, turns.into()))
        }
        Record { id, text: Some(text), .. } => Ok((id, text.into())),
        _ => bail!("it has neither \"text\" nor \"turns\""),
    }
}

fn turn((index, mut turn): (usize, Value)) -> Result<Turn> {
    // Spreadsheets and databases put numbers in quotes, and leave an unknown one empty.
    if let Some(seconds) = turn.get_mut("seconds")
        && let Some(quoted) = seconds.as_str().map(str::trim)
        && (quoted.is_empty() || quoted.parse::<f64>().is_ok())
    {
        *seconds = quoted.parse::<f64>().ok().into();
    }
    serde_path_to_error::deserialize(turn)
        .map_err(|error| fault(&format!("turns[{index}]"), &error))
}

/// Names the field at fault, which lies within `outer`.
fn fault(outer: &str, error: &serde_path_to_error::Error<serde_json::Error>) -> anyhow::Error {
    let cause = error.inner().to_string().replace(" at line 1 ", " at ");
    match format!("{outer}.{}", error.path()).trim_matches(['.', '?']) {
        "" => anyhow!("it is not a JSON record: {cause}"),
        field => anyhow!("its field {field} is wrong: {cause}"),
    }
}

/// The `id`, if it comes before whatever breaks the JSON.
fn id_of_damaged(line: &str) -> Id {
    struct Finder<'a>(&'a mut Id);

    impl<'de> Visitor<'de> for Finder<'_> {
        type Value = ();

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
            while fields.next_key::<String>()?.is_some_and(|name| name != "id") {
                fields.next_value::<IgnoredAny>()?;
            }
            fields.next_value().map(|id| *self.0 = id)
        }
    }

    let (mut id, line) = (None, without_nan(line.trim_start_matches('\u{feff}')));
    // The fault itself is reported by `parse`.
    let _ = serde_json::Deserializer::from_str(&line).deserialize_map(Finder(&mut id));
    id
}
