use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Span;
use crate::speakers::Speakers;

/// What one speaker said at one go, or one paragraph or heading of an article.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// Who spoke.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// The words, without the speaker's name.
    pub text: String,
    /// When the turn began, from the start of the recording.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// Whether this is a heading, which always opens a segment.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub heading: bool,
    /// How deep a heading lies, if that is known. Level 1 is the outermost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
}

impl Turn {
    /// A turn of a conversation.
    pub fn spoken(speaker: impl Into<String>, text: impl Into<String>) -> Self {
        Self { speaker: Some(speaker.into()), ..Self::written(text) }
    }

    /// A paragraph, or speech by nobody in particular.
    pub fn written(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// A heading of an article.
    pub fn heading(text: impl Into<String>) -> Self {
        Self { heading: true, ..Self::written(text) }
    }

    /// The same turn as a heading of this level, where 1 is the outermost.
    pub fn with_level(self, level: u8) -> Self {
        Self { heading: true, level: Some(level), ..self }
    }

    /// The same turn, beginning at this time.
    pub fn at(self, seconds: f64) -> Self {
        Self { seconds: Some(seconds), ..self }
    }
}

/// A [`Turn`] as a [`Document`] holds it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TurnSpan {
    /// Where its words are in the document's text.
    pub span: Span,
    /// Who spoke. Someone whose label comes with and without a bracketed title keeps the first.
    pub speaker: Option<String>,
    /// When the turn began.
    pub seconds: Option<f64>,
    /// Whether it is a heading.
    pub heading: bool,
    /// How deep a heading lies, if that is known. Level 1 is the outermost.
    pub level: Option<u8>,
}

/// One text, and the turns or paragraphs that it is made of.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Document {
    text: String,
    turns: Vec<TurnSpan>,
    speakers: Box<Speakers>,
    /// The label that a turn came with, where its speaker has another.
    given_labels: BTreeMap<usize, String>,
}

impl Document {
    /// Keeps `text` byte for byte. Its paragraphs, which blank lines part, are the turns.
    pub fn from_text(text: impl Into<String>) -> Self {
        let text = text.into();
        let turns = paragraphs(&text)
            .into_iter()
            .map(|span| TurnSpan { span, ..TurnSpan::default() })
            .collect();
        Self { text, turns, ..Self::default() }
    }

    /// Joins the turns' texts with a newline, without their speakers' names.
    pub fn from_turns(turns: impl IntoIterator<Item = Turn>) -> Self {
        let mut document = Self::default();
        turns.into_iter().for_each(|turn| document.push(turn));
        document
    }

    /// Adds a turn at the end.
    pub fn push(&mut self, turn: Turn) {
        if !self.text.is_empty() || !self.turns.is_empty() {
            self.text.push('\n');
        }
        let start = self.text.len();
        self.text.push_str(&turn.text);
        let speaker = turn.speaker.as_ref().map(|label| self.speakers.identify(label).to_owned());
        if speaker != turn.speaker {
            self.given_labels.extend(turn.speaker.map(|label| (self.turns.len(), label)));
        }
        self.turns.push(TurnSpan {
            span: Span::new(start, self.text.len()),
            speaker,
            seconds: turn.seconds.filter(|seconds| seconds.is_finite()),
            heading: turn.heading,
            level: turn.level,
        });
    }

    /// Removes all but the first so many turns, with their text.
    pub fn truncate(&mut self, turns: usize) {
        if turns < self.turns.len() {
            self.turns.truncate(turns);
            self.text.truncate(self.turns.last().map_or(0, |last| last.span.end));
            self.given_labels.split_off(&turns);
            let mut speakers = Speakers::default();
            (0..turns)
                .filter_map(|turn| self.label(turn))
                .for_each(|label| _ = speakers.identify(label));
            *self.speakers = speakers;
        }
    }

    /// The whole text, which every [`Span`] refers to.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The turns, in order.
    pub fn turns(&self) -> &[TurnSpan] {
        &self.turns
    }

    /// Copies of the turns, to save or to replay.
    pub fn to_turns(&self) -> impl Iterator<Item = Turn> + '_ {
        self.turns.iter().enumerate().map(|(number, turn)| Turn {
            speaker: self.label(number).cloned(),
            text: turn.span.of(&self.text).to_owned(),
            seconds: turn.seconds,
            heading: turn.heading,
            level: turn.level,
        })
    }

    fn label(&self, turn: usize) -> Option<&String> {
        self.given_labels.get(&turn).or(self.turns[turn].speaker.as_ref())
    }
}

/// The runs of lines that are not blank. A line ends at LF, CRLF or a lone CR.
fn paragraphs(text: &str) -> Vec<Span> {
    let mut paragraphs: Vec<Span> = Vec::new();
    let (mut start, mut is_open, mut after_cr) = (0, false, false);
    for line in text.split_inclusive(['\n', '\r']) {
        let content = line.trim_end();
        if !content.is_empty() {
            let span = Span::new(start, start + content.len());
            match paragraphs.last_mut() {
                Some(last) if is_open => last.end = span.end,
                _ => paragraphs.push(span),
            }
            is_open = true;
        } else if !(after_cr && line == "\n") {
            is_open = false;
        }
        after_cr = line.ends_with('\r');
        start += line.len();
    }
    paragraphs
}

impl From<&str> for Document {
    fn from(text: &str) -> Self {
        Self::from_text(text)
    }
}

impl From<&String> for Document {
    fn from(text: &String) -> Self {
        Self::from_text(text)
    }
}

impl From<String> for Document {
    fn from(text: String) -> Self {
        Self::from_text(text)
    }
}

impl From<Vec<Turn>> for Document {
    fn from(turns: Vec<Turn>) -> Self {
        Self::from_turns(turns)
    }
}

impl From<&Document> for Document {
    fn from(document: &Document) -> Self {
        document.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(document: &Document) -> Vec<String> {
        document.to_turns().map(|turn| turn.text).collect()
    }

    #[test]
    fn blank_lines_part_paragraphs_whatever_ends_a_line() {
        for newline in ["\n", "\r\n", "\r"] {
            let text = "\nTitle\n \nOne line\nand another.\n\n\nEnd\n".replace('\n', newline);
            let document = Document::from_text(&text);
            assert_eq!(document.text(), text);
            assert_eq!(
                texts(&document),
                ["Title", &format!("One line{newline}and another."), "End"]
            );
        }
    }

    #[test]
    fn empty_turns_keep_their_place() {
        let document = Document::from_turns(["", "Hello.", ""].map(Turn::written));
        assert_eq!(document.text(), "\nHello.\n");
        assert_eq!(texts(&document), ["", "Hello.", ""]);
    }
}
