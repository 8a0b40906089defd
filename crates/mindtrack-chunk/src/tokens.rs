//! A turn's tokens, looked up by position.

use crate::scanner::{Gap, Token, scan};

/// The tokens of a text. Past their end there are empty words, each after a blank line.
pub(crate) struct Tokens<'a> {
    pub text: &'a str,
    pub list: Vec<Token>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, list: scan(text) }
    }

    pub fn word(&self, at: usize) -> &str {
        self.list.get(at).map_or("", |token| token.span.of(self.text))
    }

    /// Whether the token `at` is a mark that can end a sentence.
    pub fn is_stop(&self, at: usize) -> bool {
        self.word(at).chars().all(|c| ".?!…。".contains(c))
    }

    pub fn gap(&self, at: usize) -> Gap {
        self.list.get(at).map_or(Gap::BlankLine, |token| token.gap)
    }
}
