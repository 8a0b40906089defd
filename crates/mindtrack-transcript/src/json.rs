//! Whisper's JSON, and saved turns.

use mindtrack_core::Turn;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::Error;
use crate::speech::{self, Cue, Speaker, time::Time};

/// A turn, or a segment as one of Whisper's implementations writes it.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `text`")]
pub(crate) struct Item {
    text: String,
    speaker: Option<Scalar>,
    seconds: Option<Seconds>,
    #[serde(default)]
    heading: bool,
    level: Option<u8>,
    start: Option<Seconds>,
    end: Option<Seconds>,
    /// From Hugging Face's pipeline.
    timestamp: Option<Timestamp>,
    /// From whisper.cpp.
    offsets: Option<Milliseconds>,
}

/// An object that holds the items in a list.
#[derive(Deserialize)]
#[serde(expecting = "an object with `segments`, `turns` or a `text`")]
struct Envelope {
    turns: Option<Vec<Item>>,
    #[serde(alias = "chunks", alias = "transcription")]
    segments: Option<Vec<Item>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a string or a number")]
enum Scalar {
    Text(String),
    Number(f64),
}

#[derive(Deserialize, Clone, Copy)]
#[serde(try_from = "Scalar")]
struct Seconds(f64);

impl TryFrom<Scalar> for Seconds {
    type Error = String;

    fn try_from(scalar: Scalar) -> Result<Self, String> {
        match scalar {
            Scalar::Number(seconds) => Ok(Self(seconds)),
            Scalar::Text(text) => {
                let time = Time::take(&text).filter(|(_, rest)| rest.is_empty());
                let seconds = time.map(|(time, _)| time.seconds).or(text.trim().parse().ok());
                seconds.map(Self).ok_or_else(|| format!("{text:?} is not a time"))
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Timestamp {
    Range(Option<f64>, Option<f64>),
    /// Other programs use the same name for a date.
    Other(serde::de::IgnoredAny),
}

#[derive(Deserialize)]
struct Milliseconds {
    from: f64,
    to: f64,
}

impl Item {
    /// The start and the end, which only a segment has.
    fn times(&self) -> (Option<f64>, Option<f64>) {
        match (&self.offsets, &self.timestamp) {
            (Some(offsets), _) => (Some(offsets.from / 1000.0), Some(offsets.to / 1000.0)),
            (_, Some(Timestamp::Range(start, end))) => (*start, *end),
            _ => (self.start.map(|start| start.0), self.end.map(|end| end.0)),
        }
    }

    pub fn into_turn(self) -> Turn {
        let seconds = self.seconds.map(|seconds| seconds.0).or(self.times().0);
        let speaker = self.speaker.map(|speaker| match speaker {
            Scalar::Text(name) => name,
            Scalar::Number(number) => format!("Speaker {number}"),
        });
        let seconds = seconds.filter(is_time);
        Turn { speaker, text: self.text, seconds, heading: self.heading, level: self.level }
    }

    fn into_cue(self) -> Cue {
        let end = self.times().1.filter(is_time);
        let Turn { speaker, text, seconds: start, .. } = self.into_turn();
        Cue {
            speaker: speaker.map_or(Speaker::Same, Speaker::Named),
            text,
            start,
            end,
            ..Cue::default()
        }
    }
}

/// Programs write -1 or NaN for a time that they do not know.
fn is_time(seconds: &f64) -> bool {
    (0.0..f64::INFINITY).contains(seconds)
}

/// Whether the text starts as an object or a list of objects does. "[00:12] Ana" does not.
pub(crate) fn detect(text: &str) -> bool {
    let mut signs = text.chars().filter(|c| !c.is_whitespace());
    matches!(
        (signs.next(), signs.next(), signs.next()),
        (Some('{'), Some('"'), _)
            | (Some('['), Some('{'), Some('"'))
            | (Some('['), Some(']'), None)
    )
}

/// Blanks a few lines of words above the JSON, so that the other lines keep their numbers.
pub(crate) fn without_title(text: &str) -> String {
    let title =
        text.split_inclusive('\n').take(8).take_while(|line| !line.contains(['{', '[', '"']));
    let (lines, bytes) = title.fold((0, 0), |(lines, bytes), line| (lines + 1, bytes + line.len()));
    if detect(&text[bytes..]) { "\n".repeat(lines) + &text[bytes..] } else { text.into() }
}

pub(crate) fn read(text: &str) -> Result<Vec<Turn>, Error> {
    if text.trim_start().starts_with('[') {
        let lists: Vec<Vec<Item>> = values(text).collect::<Result<_, _>>()?;
        return Ok(turns(lists.into_iter().flatten().collect()));
    }
    let mut envelopes = values::<Envelope>(text);
    let first = envelopes.next().transpose()?;
    let Some(items) = first.and_then(|envelope| envelope.turns.or(envelope.segments)) else {
        return Ok(turns(values(text).collect::<Result<_, _>>()?));
    };
    match envelopes.next().transpose()? {
        Some(_) => Err(Error::SeveralDocuments),
        None => Ok(turns(items)),
    }
}

fn values<T: DeserializeOwned>(text: &str) -> impl Iterator<Item = Result<T, Error>> {
    let values = serde_json::Deserializer::from_str(text).into_iter();
    values.map(|value| value.map_err(|source| Error::Json { line: source.line().max(1), source }))
}

/// Segments are speech to be rejoined. Saved turns stay exactly as they are, so that a conversation
/// resumes where it stopped.
fn turns(items: Vec<Item>) -> Vec<Turn> {
    if items.iter().any(|item| item.times().0.is_some()) {
        speech::turns(items.into_iter().map(Item::into_cue))
    } else {
        items.into_iter().map(Item::into_turn).collect()
    }
}
