//! Labelled records, one a line of JSON.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use mindtrack::{Document, Span, Turn, phrase_stem};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let context = || format!("cannot read the records in {}", path.display());
    let lines = std::fs::read_to_string(path).with_context(context)?;
    serde_json::Deserializer::from_str(&lines)
        .into_iter()
        .collect::<Result<_, _>>()
        .with_context(context)
}

/// A text and its keyphrases.
#[derive(Debug, Clone, Deserialize)]
pub struct Keyed {
    pub text: String,
    keyphrases: Vec<String>,
    #[serde(default)]
    stemmed: bool,
}

impl Keyed {
    pub fn stems(&self) -> HashSet<String> {
        let stem = |key: &String| if self.stemmed { key.clone() } else { phrase_stem(key) };
        self.keyphrases.iter().map(stem).collect()
    }
}

/// A text and the right links of some of its words.
#[derive(Debug, Clone, Deserialize)]
pub struct Linked {
    pub id: String,
    pub text: String,
    pub links: Vec<GoldLink>,
    #[serde(default)]
    pub entities: Vec<Entity>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct GoldLink {
    pub kind: Kind,
    pub word: Span,
    /// Any of these words is right.
    pub sources: Vec<Span>,
    pub relations: Vec<Span>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Pronoun,
    Rename,
    Argument,
    Modifier,
    New,
    Known,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["pronoun", "rename", "argument", "modifier", "new", "known"][self as usize]
    }
}

/// A thing, and the head word of each of its mentions.
#[derive(Debug, Clone, Deserialize)]
pub struct Entity {
    pub salient: bool,
    pub words: Vec<Span>,
}

pub fn overlaps_any(span: Span, words: &[Span]) -> bool {
    words.iter().any(|&word| span.overlaps(word))
}

/// A conversation or article, and whichever of its themes are labelled.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Themed {
    pub turns: Vec<Turn>,
    /// Names for the whole text.
    #[serde(deserialize_with = "only_strings")]
    pub titles: Vec<String>,
    pub topics: Vec<Topic>,
    /// The threads.
    pub chapters: Vec<Chapter>,
    /// The points.
    pub minutes: Vec<Minute>,
    /// The turns at which a main subject starts.
    pub boundaries: Vec<usize>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Topic {
    pub names: Vec<String>,
    /// Where it comes up.
    pub span: Span,
    /// An earlier topic; none for a main branch.
    pub origin: Option<usize>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Chapter {
    turn: usize,
    /// In bytes, where it may be within a turn.
    start: Option<usize>,
    title: String,
    #[serde(default)]
    names: Vec<String>,
    pub topic: Option<usize>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Minute {
    pub kind: String,
    /// The words that tell it.
    pub spans: Vec<Span>,
    /// The pieces of its short form.
    #[serde(default)]
    pub kept: Vec<Span>,
}

/// In the meetings, `titles` holds something else, which is not used.
fn only_strings<'de, D: serde::Deserializer<'de>>(list: D) -> Result<Vec<String>, D::Error> {
    let values = Vec::<serde_json::Value>::deserialize(list)?;
    Ok(values.iter().filter_map(|value| value.as_str().map(str::to_owned)).collect())
}

impl Themed {
    pub fn document(&self) -> Document {
        Document::from_turns(self.turns.clone())
    }

    pub fn has_speakers(&self) -> bool {
        self.turns.iter().any(|turn| turn.speaker.is_some())
    }

    /// The byte at which each chapter starts. Where topics are labelled, the first takes in any opening.
    pub fn chapter_starts(&self, document: &Document) -> Vec<usize> {
        let start = |(index, chapter): (usize, &Chapter)| match chapter.start {
            Some(_) if index == 0 => 0,
            start => start.unwrap_or(document.turns()[chapter.turn].span.start),
        };
        self.chapters.iter().enumerate().map(start).collect()
    }

    /// A topic's origin, that one's origin, and so on.
    pub fn lineage(&self, topic: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.topics[topic].origin, |&origin| self.topics[origin].origin)
    }
}

impl Chapter {
    pub fn names(&self) -> &[String] {
        if self.names.is_empty() { std::slice::from_ref(&self.title) } else { &self.names }
    }
}

impl Minute {
    pub fn is_outcome(&self) -> bool {
        ["decision", "action"].contains(&self.kind.as_str())
    }
}

/// For each stretch with one of these topics, whether it takes up a topic that was left.
pub fn are_returns(topics: &[Option<usize>]) -> impl Iterator<Item = bool> {
    (0..topics.len()).map(|at| {
        at > 1
            && topics[at].is_some()
            && topics[at] != topics[at - 1]
            && topics[..at].contains(&topics[at])
    })
}
