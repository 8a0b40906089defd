use serde::{Deserialize, Serialize};

use crate::{SCHEMA, Span, phrase_key, single_spaced};

/// A phrase that says what a text is about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Keyphrase {
    /// The phrase as the text writes it.
    pub text: String,
    /// Its [normal form](phrase_key), for indexing.
    pub key: String,
    /// Higher is better. The `tuned` preset's scores lie between 0 and 1.
    pub score: f32,
    /// Where it occurs, in text order.
    pub spans: Vec<Span>,
}

impl Keyphrase {
    /// A keyphrase shown as `written`, on one line.
    pub fn new(written: &str, score: f32, spans: Vec<Span>) -> Self {
        Self { text: single_spaced(written), key: phrase_key(written), score, spans }
    }
}

/// A text's keyphrases, best first. It dereferences to a slice of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Keyphrases {
    /// The version of the JSON.
    pub schema: u32,
    /// The text that the spans refer to.
    pub text: String,
    /// The phrases.
    pub keyphrases: Vec<Keyphrase>,
}

impl Keyphrases {
    /// The ranked phrases of `text`.
    pub fn new(text: impl Into<String>, keyphrases: Vec<Keyphrase>) -> Self {
        Self { schema: SCHEMA, text: text.into(), keyphrases }
    }
}

impl std::ops::Deref for Keyphrases {
    type Target = [Keyphrase];

    fn deref(&self) -> &[Keyphrase] {
        &self.keyphrases
    }
}

impl IntoIterator for Keyphrases {
    type Item = Keyphrase;
    type IntoIter = std::vec::IntoIter<Keyphrase>;

    fn into_iter(self) -> Self::IntoIter {
        self.keyphrases.into_iter()
    }
}

impl<'a> IntoIterator for &'a Keyphrases {
    type Item = &'a Keyphrase;
    type IntoIter = std::slice::Iter<'a, Keyphrase>;

    fn into_iter(self) -> Self::IntoIter {
        self.keyphrases.iter()
    }
}
