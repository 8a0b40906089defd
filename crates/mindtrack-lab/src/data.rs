//! Labelled records, one a line of JSON.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use mindtrack::{Span, phrase_stem};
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
