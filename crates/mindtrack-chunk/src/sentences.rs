//! Groups words into sentences.

use mindtrack_core::{Document, Sentence, Span, Tag, Unescaped, Word};

use crate::abbreviations::{Stop, full_stop};
use crate::scanner::{Gap, Token};
use crate::stop_words::is_listed;
use crate::tokens::Tokens;

/// The most words and punctuation marks in a sentence. A longer one is cut, at a comma or before a
/// conjunction if its second half has one.
pub const MAX_SENTENCE_WORDS: usize = 100;

/// The most bytes in a sentence, so that any sentence fits a window of 1,024 byte-level tokens.
/// Colour codes and entities count as they are shown.
pub const MAX_SENTENCE_BYTES: usize = 900;

const BULLETS: &[&str] = &["-", "*", "+", "•", "◦", "▪", "‣", "●"];
const CONJUNCTIONS: &[&str] =
    &["although", "and", "because", "but", "so", "whereas", "which", "while"];

/// The sentences of every turn of `document`, with each word tagged [`Tag::Other`].
///
/// A heading is one sentence, whatever its punctuation.
pub fn split(document: &Document) -> Vec<Sentence> {
    split_from(document, 0)
}

/// As [`split`], from the turn with this number on, for a document that grows.
pub fn split_from(document: &Document, first_turn: usize) -> Vec<Sentence> {
    let turns = document.turns().iter().enumerate().skip(first_turn);
    turns
        .flat_map(|(number, turn)| split_turn(document.text(), turn.span, number, turn.heading))
        .collect()
}

/// The sentences of the turn that covers `span` of `text`, with each word tagged [`Tag::Other`].
///
/// Nothing outside `span` is read. A sentence ends at `.`, `?` or `!` with any closing quotes and
/// brackets, at a blank line, around a list item, and around a Markdown heading.
///
/// ```
/// use mindtrack_core::Span;
///
/// let text = "Dr. Ng moved to C++. She can't go back.";
/// let sentences = mindtrack_chunk::sentences(text, Span::new(0, text.len()), 0);
/// let words: Vec<_> = sentences[1].words.iter().map(|word| word.span.of(text)).collect();
/// assert_eq!(words, ["She", "ca", "n't", "go", "back", "."]);
/// ```
pub fn sentences(text: &str, span: Span, turn: usize) -> Vec<Sentence> {
    split_turn(text, span, turn, false)
}

fn split_turn(text: &str, span: Span, turn: usize, is_heading: bool) -> Vec<Sentence> {
    let shown = Unescaped::new(span.of(text));
    let tokens = Tokens::new(shown.text());
    let ends = if is_heading { vec![tokens.list.len()] } else { tokens.sentence_ends() };
    let mut sentences = Vec::with_capacity(ends.len());
    let mut start = 0;
    for end in ends {
        while start < end {
            let cut = tokens.bounded_end(start, end);
            let word = |token: &Token| Word {
                span: shown.written(token.span).shifted(span.start),
                tag: Tag::Other,
            };
            let words: Vec<_> = tokens.list[start..cut].iter().map(word).collect();
            let span = words[0].span.through(words[words.len() - 1].span);
            sentences.push(Sentence { span, turn, words });
            start = cut;
        }
    }
    sentences
}

impl Tokens<'_> {
    /// Where sentences end, in ascending order; an end may be repeated.
    fn sentence_ends(&self) -> Vec<usize> {
        let mut ends = self.bare_line_ends();
        let is_label = self.inline_labels();
        let (mut at, mut in_heading, mut in_numbered_list) = (0, false, false);
        while at < self.list.len() {
            if self.gap(at) >= Gap::Line {
                let is_fresh = in_heading || self.gap(at) == Gap::BlankLine;
                in_heading = self.opens_heading(at);
                // Wrapping can bring "12." to the start of a line, so a list starts from 1.
                let is_numbered = self.opens_numbered_item(at)
                    && (is_fresh || in_numbered_list || self.word(at) == "1");
                in_numbered_list |= is_numbered;
                if is_fresh || in_heading || is_numbered || self.opens_bulleted_item(at) {
                    ends.push(at);
                }
                if is_numbered {
                    at += 2;
                    continue;
                }
            }
            let is_in_label =
                is_label[at] || at > 0 && is_label[at - 1] && self.gap(at) == Gap::None;
            let end = if in_heading || is_in_label { None } else { self.end_from(at) };
            ends.extend(end);
            at = end.unwrap_or(at + 1);
        }
        ends.push(self.list.len());
        ends.sort_unstable();
        ends
    }

    fn opens_heading(&self, at: usize) -> bool {
        self.word(at).bytes().all(|byte| byte == b'#') && self.gap(at + 1) == Gap::Space
    }

    fn opens_bulleted_item(&self, at: usize) -> bool {
        let word = self.word(at);
        BULLETS.contains(&word) && (self.gap(at + 1) == Gap::Space || !word.is_ascii())
    }

    fn opens_numbered_item(&self, at: usize) -> bool {
        let word = self.word(at);
        word.len() <= 3
            && word.bytes().all(|byte| byte.is_ascii_digit())
            && matches!(self.word(at + 1), "." | ")")
            && (self.gap(at + 1), self.gap(at + 2)) == (Gap::None, Gap::Space)
    }

    /// The end of the sentence, if the token `at` is the mark that closes it.
    fn end_from(&self, at: usize) -> Option<usize> {
        let mark = self.word(at);
        if !self.list[at].is_final && !self.is_stop(at) {
            return None;
        }
        // Tokenised text parts an abbreviation from its full stop: "Fig . 3".
        if mark == "." && at > 0 && self.gap(at) == Gap::Space && self.word(at - 1).len() > 1 {
            let after = &self.text[self.list[at].span.end..];
            if full_stop(self.word(at - 1), after) == Stop::Abbreviation {
                return None;
            }
        }
        let closers = (at + 1..self.list.len()).take_while(|&next| self.is_closer(next)).count();
        let end = at + 1 + closers;
        let next = self.word(end);
        let is_ellipsis = mark.starts_with("..") || mark == "…";
        // As in `"Why?" she asked` and `well... maybe`.
        let needs_capital = is_ellipsis || closers > 0 && mark != ".";
        let goes_on = matches!(next, "," | ";" | ":")
            || needs_capital
                && !next.starts_with(char::is_uppercase)
                && next.starts_with(char::is_alphanumeric);
        (!goes_on).then_some(end)
    }

    fn is_closer(&self, at: usize) -> bool {
        match self.word(at) {
            ")" | "]" | "}" | "”" | "’" | "»" | "''" => self.gap(at) < Gap::BlankLine,
            "\"" | "'" | "*" | "**" | "_" => self.gap(at) == Gap::None,
            _ => false,
        }
    }

    /// Where to end the sentence `start..end` so that it keeps within the bounds.
    fn bounded_end(&self, start: usize, end: usize) -> usize {
        let tokens = &self.list[start..end.min(start + MAX_SENTENCE_WORDS)];
        let last_byte = tokens[0].span.start + MAX_SENTENCE_BYTES;
        let limit = start + tokens.partition_point(|token| token.span.end <= last_byte);
        if limit == end {
            return end;
        }
        let cuts = || (start.midpoint(limit) + 1..=limit).rev();
        cuts()
            .find(|&cut| matches!(self.word(cut - 1), "," | ";" | ":"))
            .or_else(|| cuts().find(|&cut| is_listed(CONJUNCTIONS, self.word(cut))))
            .or_else(|| cuts().find(|&cut| self.gap(cut) != Gap::None))
            .unwrap_or(limit)
    }
}
