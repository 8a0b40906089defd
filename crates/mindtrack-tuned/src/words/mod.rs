//! What GPT-2's hidden states say about each word.
//!
//! A causal model knows little of a word until it has seen what follows, so a word is classified
//! from its own state and those of the next two words of its sentence.

mod classes;
mod observed;

use std::ops::Range;

pub(crate) use classes::{APPOSITION, GENDERS, OBJECT, PLURAL, SUBJECT, agreement, is_person};
pub use classes::{ChunkPart, Classes, KINDS, KeyPart, Question, ROLES};
use mindtrack_chunk::is_stop_word;
use mindtrack_driver::Line;
use mindtrack_net::{Backend, Count, Rows, features, rough_log};
pub use observed::{Observed, SamRankScores, State};

use crate::Weights;
use crate::lexicon::is_acronym;

/// The classifier's name among the [`Weights`].
pub const NETWORK: &str = "words";

const PROJECTED_UNITS: usize = 72;
const HIDDEN_UNITS: usize = 112;

features! {
    /// What a word shows without the model.
    struct Spelling {
        is_capitalised: bool,
        is_acronym: bool,
        has_digit: bool,
        has_hyphen: bool,
        is_stop_word: bool,
        is_first: bool,
        is_last: bool,
        is_among_last_two: bool,
        tokens: Count,
        rarity: f32,
    }
}

/// The words of some sentences, as the classifier reads them.
#[derive(Debug, Default)]
pub struct Words {
    states: Rows<State>,
    spellings: Rows<Spelling>,
    sentences: Vec<Range<usize>>,
}

impl Words {
    /// Adds a sentence, given the state of each of its words.
    pub fn push(&mut self, line: &Line, states: &Rows<State>) {
        let (first, count) = (self.states.len(), line.word_count());
        self.sentences.push(first..first + count);
        self.states.append(states);
        for (index, word) in (0..count).map(|index| (index, line.word(index))) {
            self.spellings.push(&Spelling {
                is_capitalised: word.starts_with(char::is_uppercase),
                is_acronym: is_acronym(word),
                has_digit: word.contains(char::is_numeric),
                has_hyphen: word.contains('-') && word.len() > 1,
                is_stop_word: is_stop_word(word),
                is_first: index == 0,
                is_last: index + 1 == count,
                is_among_last_two: index + 2 >= count,
                tokens: Count(line.tokens_of(index..index + 1).len()),
                rarity: rarity(line, index..index + 1),
            });
        }
    }

    /// `[word, answer]`: the logits of every [`Question`]'s answers.
    pub fn forward<B: Backend>(&self, net: &B) -> B::Matrix {
        let own = net.input("states", &self.states, PROJECTED_UNITS);
        let ahead = |step: usize| {
            let within = |sentence: &Range<usize>| {
                let end = sentence.end;
                sentence.clone().map(move |word| Some(word + step).filter(|&later| later < end))
            };
            net.select(&own, self.sentences.iter().flat_map(within))
        };
        let states = [&own, &ahead(1), &ahead(2)];
        let hidden = net.hidden("hidden", &self.spellings, &states, HIDDEN_UNITS);
        net.dense("answers", &[&hidden], Question::ANSWERS)
    }
}

/// Asks every [`Question`] about every word of a sentence.
pub fn classify(weights: &Weights, line: &Line, states: &Rows<State>) -> Vec<Classes> {
    let mut words = Words::default();
    words.push(line, states);
    let (mut logits, _) = words.forward(weights.network(NETWORK)).into_raw_vec_and_offset();
    logits.chunks_exact_mut(Question::ANSWERS).map(Classes::from_logits).collect()
}

pub(crate) fn check(weights: &Weights) -> Result<(), mindtrack_net::Error> {
    weights.network(NETWORK).check(|net| _ = Words::default().forward(net))
}

/// How rare some words are, from about 0 to 1. GPT-2 numbers its tokens from common to rare, and
/// spells what is rarer still in several.
pub(crate) fn rarity(line: &Line, words: Range<usize>) -> f32 {
    let of_word = |word: usize| {
        let tokens = &line.tokens()[line.tokens_of(word..word + 1)];
        let bits: f32 = tokens.iter().map(|&token| rough_log(1.0 + token as f32 / 256.0)).sum();
        bits.min(10.0) / 10.0
    };
    words.clone().map(of_word).sum::<f32>() / words.len() as f32
}
