//! What GPT-2's hidden states say about each word.
//!
//! A causal model knows little of a word until it has seen what follows, so a word is classified
//! from its own state and those of the next two words of its sentence.

use std::ops::Range;

use mindtrack_chunk::is_stop_word;
use mindtrack_core::Tag;
use mindtrack_core::attention::Readout;
use mindtrack_driver::Line;
use ndarray::{Array2, Axis, concatenate, s};

use crate::Weights;
use crate::net::{Rows, argmax, rough_log, softmax};
use crate::preset::HEADS;

/// The width of a hidden state.
pub const STATE: usize = 768;
/// Its width once projected.
pub const PROJECTED: usize = 72;
/// How many words' states are read: a word's own, and those after it.
pub const REACH: usize = 3;
/// How many features a word's spelling gives.
pub const SPELLING: usize = 10;
/// The classifier's inputs: the projected states, then the spelling.
pub const FEATURES: usize = REACH * PROJECTED + SPELLING;
/// The classifier's outputs: those of each [`Question`], in order.
pub const OUTPUTS: usize = Question::Topical.outputs().end;

/// What is asked about each word. Those about things are answered at a phrase's last word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// Its [`Tag`].
    Tag,
    /// Its place among [`ROLES`].
    Role,
    /// Whether it is outside a noun phrase, begins one, or goes on with one.
    Chunk,
    /// Its place among [`KINDS`].
    Kind,
    /// Whether the thing is a he, a she, an it or a they.
    Gender,
    /// Whether the thing was mentioned before: no or yes.
    Given,
    /// Whether it is mentioned again.
    Recurs,
    /// Whether a summary would name it.
    Salient,
    /// Whether the word is outside a keyphrase, or begins, continues, ends or is one.
    Key,
    /// Whether it is part of any keyphrase.
    Topical,
}

/// Roles in a sentence, each as the Universal Dependencies relations that it covers. The last is
/// any other.
pub const ROLES: [&[&str]; 20] = [
    &["nsubj", "csubj", "expl"],
    &["obj", "iobj"],
    &["obl"],
    &["nmod"],
    &["nmod:poss"],
    &["conj"],
    &["appos"],
    &["root", "parataxis"],
    &["advcl"],
    &["acl"],
    &["acl:relcl", "advcl:relcl"],
    &["xcomp"],
    &["ccomp"],
    &["case"],
    &["mark"],
    &["cc"],
    &["aux"],
    &["cop"],
    &["discourse", "reparandum", "vocative"],
    &[],
];

/// Kinds of thing, as the GUM corpus names them.
pub const KINDS: [&str; 10] = [
    "abstract",
    "person",
    "place",
    "object",
    "event",
    "time",
    "organization",
    "substance",
    "animal",
    "plant",
];

impl Question {
    /// Every question, in the order of the outputs.
    pub const ALL: [Self; 10] = [
        Self::Tag,
        Self::Role,
        Self::Chunk,
        Self::Kind,
        Self::Gender,
        Self::Given,
        Self::Recurs,
        Self::Salient,
        Self::Key,
        Self::Topical,
    ];

    const fn answers(self) -> usize {
        match self {
            Self::Tag => Tag::ALL.len(),
            Self::Role => ROLES.len(),
            Self::Chunk => 3,
            Self::Kind => KINDS.len(),
            Self::Gender => 4,
            Self::Given | Self::Recurs | Self::Salient | Self::Topical => 2,
            Self::Key => 5,
        }
    }

    /// Where its answers are among the outputs.
    pub const fn outputs(self) -> Range<usize> {
        let (mut start, mut earlier) = (0, 0);
        while earlier < self as usize {
            start += Self::ALL[earlier].answers();
            earlier += 1;
        }
        start..start + self.answers()
    }
}

/// What the model showed of each word of a line, before any fitted weight is applied.
#[derive(Debug, Clone, PartialEq)]
pub struct Observed {
    /// `[word, STATE]`: the hidden state at its last token.
    pub states: Array2<f32>,
    /// `[word, 2 × heads]`: each head's G, then each head's P, averaged over its tokens.
    pub scores: Array2<f32>,
}

impl Observed {
    /// Gathers a line's read-out by word. The read-out must follow [`Tuned::plan`](crate::Tuned::plan).
    pub fn new(line: &Line, readout: &Readout) -> Self {
        let mut states = Array2::zeros((line.word_count(), STATE));
        let mut scores = Array2::zeros((line.word_count(), 2 * HEADS));
        for word in 0..line.word_count() {
            let tokens = line.tokens_of(word..word + 1);
            states.row_mut(word).assign(&readout.states.row(tokens.end - 1));
            let share = (tokens.len() as f32).recip();
            for token in tokens {
                scores.slice_mut(s![word, ..HEADS]).scaled_add(share, &readout.global.row(token));
                scores
                    .slice_mut(s![word, HEADS..])
                    .scaled_add(share, &readout.proportional.row(token));
            }
        }
        Self { states, scores }
    }
}

/// `[word, SPELLING]`
pub fn spelling(line: &Line) -> Rows {
    let mut rows = Rows::with_capacity(line.word_count(), SPELLING);
    for index in 0..line.word_count() {
        let word = line.word(index);
        rows.add(|row| {
            row.flags([
                word.starts_with(char::is_uppercase),
                is_acronym(word),
                word.contains(char::is_numeric),
                word.contains('-') && word.len() > 1,
                is_stop_word(word),
                index == 0,
                index + 1 == line.word_count(),
                index + 2 >= line.word_count(),
            ]);
            row.numbers([
                rough_log(line.tokens_of(index..index + 1).len() as f32) / 2.0,
                rarity(line, index..index + 1),
            ]);
        });
    }
    rows
}

pub(crate) fn is_acronym(word: &str) -> bool {
    word.chars().filter(|letter| letter.is_uppercase()).nth(1).is_some()
}

/// How rare some words are, from about 0 to 1. GPT-2 numbers its tokens from common to rare, and
/// spells what is rarer still in several.
pub(crate) fn rarity(line: &Line, words: Range<usize>) -> f32 {
    let of_word = |word: usize| {
        let tokens = &line.tokens()[line.tokens_of(word..word + 1)];
        tokens.iter().map(|&token| rough_log(1.0 + token as f32 / 256.0)).sum::<f32>().min(10.0)
            / 10.0
    };
    words.clone().map(of_word).sum::<f32>() / words.len() as f32
}

/// The classifier's answers for each word of a line.
#[derive(Debug, Clone)]
pub struct Words {
    /// `[word, OUTPUTS]`
    probabilities: Vec<f32>,
}

impl Words {
    /// Asks every [`Question`] about every word.
    pub fn classify(weights: &Weights, line: &Line, observed: &Observed) -> Self {
        let count = line.word_count();
        let mut projected = Array2::zeros((count + REACH, PROJECTED));
        projected
            .slice_mut(s![..count, ..])
            .assign(&weights.projection.apply(observed.states.view()));
        let spelling = spelling(line);
        let mut inputs: Vec<_> =
            (0..REACH).map(|ahead| projected.slice(s![ahead..ahead + count, ..])).collect();
        inputs.push(spelling.view());
        let inputs = concatenate(Axis(1), &inputs).expect("each part has a row for each word");

        let mut logits = weights.words.apply(inputs.view());
        for mut word in logits.rows_mut() {
            Question::ALL
                .into_iter()
                .for_each(|question| softmax(word.slice_mut(s![question.outputs()])));
        }
        Self { probabilities: logits.into_iter().collect() }
    }

    /// The probability of each answer to a question about a word; all zero past the last word.
    pub fn answers(&self, word: usize, question: Question) -> &[f32] {
        const NOTHING: &[f32] = &[0.0; OUTPUTS];
        &self.probabilities.chunks_exact(OUTPUTS).nth(word).unwrap_or(NOTHING)[question.outputs()]
    }

    /// The probability of "yes".
    pub(crate) fn chance(&self, word: usize, question: Question) -> f32 {
        self.answers(word, question)[1]
    }

    /// The likeliest answer.
    pub fn best(&self, word: usize, question: Question) -> usize {
        argmax(self.answers(word, question))
    }

    pub(crate) fn tag(&self, word: usize) -> Tag {
        Tag::ALL[self.best(word, Question::Tag)]
    }
}
