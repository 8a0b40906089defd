//! The one place where words are aligned with the model's tokens.

use std::ops::Range;

use mindtrack_core::attention::{Attention, ModelError};
use mindtrack_core::{MapSentence, Sentence, Span, TurnSpan, single_spaced};

/// A longer word, such as a URL, is shown to the model by its start alone.
const LONGEST_WORD_BYTES: usize = 48;

/// The paper's pad, which takes the attention that a model heaps on its first token.
const PAD: &str = ".";

/// The token that opens every window.
pub fn pad_token(model: &dyn Attention) -> Result<u32, ModelError> {
    let first = model.tokenize(PAD)?.first().map(|token| token.id);
    first.ok_or_else(|| "the model's tokeniser has no token for a full stop".into())
}

/// A sentence with its tokens, ready for the model.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    /// The sentence. Its spans are bytes of the whole document.
    pub sentence: Sentence,
    /// The turn that it is in.
    pub turn: TurnSpan,
    /// Whether it is the first of its document, and so must see nothing before it.
    pub opens_document: bool,
    text: String,
    tokens: Vec<u32>,
    word_tokens: Vec<Range<usize>>,
}

impl Line {
    /// The most tokens in a line, so that two lines and the pad fit a window of 512.
    pub const MAX_TOKENS: usize = 250;

    /// Tokenises a sentence of `text`. One with too many tokens is cut into several lines.
    pub fn from_sentence(
        model: &dyn Attention,
        text: &str,
        turn: &TurnSpan,
        mut sentence: Sentence,
    ) -> Result<Vec<Self>, ModelError> {
        let (shown, word_spans) = shown_to_model(text, &sentence);
        let tokens = model.tokenize(&shown)?;
        let most = Self::MAX_TOKENS.min(model.shape().window.saturating_sub(1) / 2);
        if tokens.len() > most && sentence.words.len() > 1 {
            let words = sentence.words.split_off(sentence.words.len() / 2);
            let rest = Sentence { words, ..sentence };
            let mut lines = Vec::new();
            for mut half in [sentence, rest] {
                half.span = half.span_of(0..half.words.len());
                lines.extend(Self::from_sentence(model, text, turn, half)?);
            }
            return Ok(lines);
        }
        let last = tokens.len().checked_sub(1).ok_or("the model found no tokens in a sentence")?;
        let overlapping = |word: &Span| {
            let start = tokens.partition_point(|token| token.span.end <= word.start).min(last);
            start..tokens.partition_point(|token| token.span.start < word.end).max(start + 1)
        };
        Ok(vec![Self {
            text: sentence.span.of(text).to_owned(),
            word_tokens: word_spans.iter().map(overlapping).collect(),
            tokens: tokens.iter().map(|token| token.id).collect(),
            turn: turn.clone(),
            opens_document: false,
            sentence,
        }])
    }

    /// The sentence as a map holds it, as yet without a topic.
    pub fn map_sentence(&self) -> MapSentence {
        let TurnSpan { speaker, seconds, heading, level, .. } = self.turn.clone();
        let Sentence { span, turn, .. } = self.sentence;
        MapSentence { span, turn, speaker, seconds, topic: None, heading, level }
    }

    /// Its tokens.
    pub fn tokens(&self) -> &[u32] {
        &self.tokens
    }

    /// Which of its tokens cover these words, of which there must be at least one.
    pub fn tokens_of(&self, words: Range<usize>) -> Range<usize> {
        self.word_tokens[words.start].start..self.word_tokens[words.end - 1].end
    }

    /// The text of a span of the document that lies within this sentence.
    pub fn text_of(&self, span: Span) -> &str {
        let start = self.sentence.span.start;
        Span::new(span.start.saturating_sub(start), span.end.saturating_sub(start)).of(&self.text)
    }

    /// The text of the word with this index; empty if there is none.
    pub fn word(&self, index: usize) -> &str {
        self.sentence.words.get(index).map_or("", |word| self.text_of(word.span))
    }

    /// How many words and punctuation marks it has.
    pub fn word_count(&self) -> usize {
        self.sentence.words.len()
    }
}

/// The sentence as the model is to see it, and where each word is in that.
///
/// Line wrapping, typographic quotes and a missing full stop should not change the result, so the
/// model gets single spaces, plain quotes and an end to every sentence.
fn shown_to_model(text: &str, sentence: &Sentence) -> (String, Vec<Span>) {
    let mut shown = String::with_capacity(sentence.span.len() + 2);
    let mut spans = Vec::with_capacity(sentence.words.len());
    let mut previous_end = None;
    for word in &sentence.words {
        if previous_end.replace(word.span.end) != Some(word.span.start) {
            shown.push(' ');
        }
        let (start, written) = (shown.len(), single_spaced(word.span.of(text)));
        let written = &written[..written.floor_char_boundary(LONGEST_WORD_BYTES)];
        shown.extend(written.chars().map(|character| match character {
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            other => other,
        }));
        spans.push(Span::new(start, shown.len()));
    }
    if !shown.ends_with(['.', '?', '!', ',', ':', ';', '"', '\'']) {
        shown.push('.');
    }
    (shown, spans)
}
