//! Which words of a sentence are kept, and which follows which.

use std::ops::Range;

use mindtrack_chunk::{is_filler, is_stop_word};
use mindtrack_core::Tag;
use mindtrack_net::{Backend, Count, Log, OneHot, Pooling, Rows, features};

use super::written::{Mark, Word, Written};
use crate::Sentence;
use crate::words::{ROLES, State, rarity};

const STATE_UNITS: usize = 64;
const WORD_UNITS: usize = 64;
const RECURRENT_UNITS: usize = 40;
const STEP_UNITS: usize = 32;

const MARKS: usize = Mark::Break as usize + 1;

features! {
    struct WordFeatures {
        tag: [f32; Tag::ALL.len()],
        role: [f32; ROLES.len()],
        topical: Log,
        rarity: f32,
        ending: Log,
        chunk_goes_on: bool,
        is_stop_word: bool,
        is_filler: bool,
        is_debris: bool,
        negates: bool,
        is_said_again_soon: bool,
        was_just_said: bool,
        mark_before: OneHot<MARKS>,
        mark_after: OneHot<MARKS>,
        words_before: Count,
        words_after: Count,
    }

    /// What a step passes over.
    struct StepFeatures {
        is_first: bool,
        is_last: bool,
        is_to_next_word: bool,
        words: Count,
        debris: Count,
        subjects: Count,
        verbs: Count,
        nouns: Count,
        marks: Count,
    }
}

/// From one kept word to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    /// None for the start of the sentence.
    pub from: Option<usize>,
    /// None for its end.
    pub to: Option<usize>,
}

impl Step {
    /// The steps to each later word of so many, and to the end.
    pub fn all_from(from: Option<usize>, words: usize) -> impl Iterator<Item = Self> {
        let later = from.map_or(0, |from| from + 1)..words;
        later.map(Some).chain([None]).map(move |to| Self { from, to })
    }

    /// The words that it passes over, in a sentence of so many.
    pub(super) fn skipped(self, words: usize) -> Range<usize> {
        self.from.map_or(0, |from| from + 1)..self.to.unwrap_or(words)
    }
}

/// Some sentences, and the steps that are asked about in them.
#[derive(Debug, Default)]
pub struct Sentences {
    states: Rows<State>,
    /// Each written word's rows among the states.
    parts: Vec<Range<usize>>,
    words: Rows<WordFeatures>,
    sentences: Vec<Range<usize>>,
    /// With words numbered through all the sentences.
    steps: Vec<Step>,
    step_features: Rows<StepFeatures>,
}

impl Sentences {
    /// Adds a sentence and its [`endings`](super::endings), with [every step](Step::all_from) from each of `origins`.
    pub fn push(
        &mut self,
        sentence: &Sentence,
        written: &Written,
        states: &Rows<State>,
        endings: &[f32],
        origins: impl Iterator<Item = Option<usize>>,
    ) {
        const SOON: usize = 5;
        let (first_part, first_word, words) = (self.states.len(), self.parts.len(), &written.words);
        self.states.append(states);
        self.sentences.push(first_word..first_word + words.len());
        for (index, word) in words.iter().enumerate() {
            let (classes, is_alike) =
                (sentence.classes(word.parts.start), |other: &Word| other.text == word.text);
            self.parts.push(first_part + word.parts.start..first_part + word.parts.end);
            self.words.push(&WordFeatures {
                tag: classes.tag,
                role: classes.role,
                topical: Log(classes.topical),
                rarity: rarity(&sentence.line, word.parts.clone()),
                ending: Log(endings[index]),
                chunk_goes_on: word.chunk_goes_on,
                is_stop_word: is_stop_word(&word.text),
                is_filler: is_filler(&word.text),
                is_debris: word.is_debris,
                negates: word.negates,
                is_said_again_soon: words[index + 1..].iter().take(SOON).any(is_alike),
                was_just_said: words[..index].iter().rev().take(SOON).any(is_alike),
                mark_before: OneHot(
                    words[..index].last().map_or(MARKS, |before| before.mark_after as usize),
                ),
                mark_after: OneHot(word.mark_after as usize),
                words_before: Count(index),
                words_after: Count(words.len() - index - 1),
            });
        }

        let running = |holds: fn(&Word) -> bool| {
            let sums = words.iter().scan(0, move |sum, word| {
                *sum += usize::from(holds(word));
                Some(*sum)
            });
            let sums: Vec<usize> = [0].into_iter().chain(sums).collect();
            move |skipped: &Range<usize>| Count(sums[skipped.end] - sums[skipped.start])
        };
        let (debris, subjects) = (running(|word| word.is_debris), running(|word| word.is_subject));
        let (verbs, nouns) = (running(|word| word.has_verb), running(|word| word.tag.is_noun()));
        let marks = running(|word| word.mark_after >= Mark::Comma);
        for step in origins.flat_map(|from| Step::all_from(from, words.len())) {
            let (skipped, shifted) = (step.skipped(words.len()), |word: Option<usize>| {
                word.map(|word| first_word + word)
            });
            self.steps.push(Step { from: shifted(step.from), to: shifted(step.to) });
            self.step_features.push(&StepFeatures {
                is_first: step.from.is_none(),
                is_last: step.to.is_none(),
                is_to_next_word: skipped.is_empty(),
                words: Count(skipped.len()),
                debris: debris(&skipped),
                subjects: subjects(&skipped),
                verbs: verbs(&skipped),
                nouns: nouns(&skipped),
                marks: marks(&skipped),
            });
        }
    }

    /// A column of logits for whether each word is kept, and one for a softmax over the steps from each origin.
    pub fn forward<B: Backend>(&self, net: &B) -> [B::Matrix; 2] {
        let states = net.relu(net.input("states", &self.states, STATE_UNITS));
        let states = net.pool(&states, &self.parts.iter().cloned().collect(), Pooling::Mean);
        let words = net.hidden("words", &self.words, &[&states], WORD_UNITS);
        let read = net.recurrent("reading", &words, &self.sentences, RECURRENT_UNITS);
        let words = net.relu(net.dense("words_in_context", &[&words, &read], WORD_UNITS));

        let from = net.select(
            &net.dense("from", &[&words], STEP_UNITS),
            self.steps.iter().map(|step| step.from),
        );
        let to = net
            .select(&net.dense("to", &[&words], STEP_UNITS), self.steps.iter().map(|step| step.to));
        let steps = net.relu(
            net.add(net.add(net.input("steps", &self.step_features, STEP_UNITS), &from), &to),
        );
        [net.dense("keep", &[&words], 1), net.dense("next", &[&steps], 1)]
    }
}
