//! What may be a keyphrase: noun phrases, their parts, and whatever else the classifier favours.

use std::ops::Range;

use mindtrack_chunk::is_stop_word;
use mindtrack_core::{Candidate, Tag};
use mindtrack_driver::Line;

use crate::Parse;
use crate::chunks::{is_phrasal, is_stutter};
use crate::links::names_nothing;
use crate::words::{Question, Words, is_acronym};

const MOST_WORDS: usize = 6;

/// What is no part of a noun phrase needs this chance of being a key: "quality of service".
const LEAST_CHANCE: f32 = 0.02;

pub(super) fn find(line: &Line, parse: &Parse) -> Vec<Candidate> {
    let count = line.word_count();
    let is_usable: Vec<bool> = (0..count)
        .map(|word| is_phrasal(line, word) && !is_stutter(line, &parse.sentence, word))
        .collect();
    let can_be_an_end: Vec<bool> = (0..count)
        .map(|index| {
            let word = line.word(index);
            word.contains(char::is_alphanumeric)
                && (!is_stop_word(word) || is_acronym(word) || parse.tag(index) == Tag::ProperNoun)
        })
        .collect();
    let chunk_of = |word: usize| parse.chunks.iter().find(|chunk| chunk.words.contains(&word));

    let mut found = Vec::new();
    for start in (0..count).filter(|&word| is_usable[word]) {
        let chunk = chunk_of(start).map_or(0..0, |chunk| chunk.words.clone());
        for end in (start + 1..=count.min(start + MOST_WORDS)).take_while(|&end| is_usable[end - 1])
        {
            let words = start..end;
            let has_letters =
                || words.clone().any(|word| line.word(word).contains(char::is_alphabetic));
            let is_whole = words == chunk;
            let is_part = end <= chunk.end && parse.tag(end - 1).is_noun();
            let is_clause = parse.tag(end - 1) == Tag::Verb && !line.word(end - 1).ends_with("ing");
            let is_likely =
                || is_part || !is_clause && key_chance(&parse.words, words.clone()) >= LEAST_CHANCE;
            let is_wanted = is_whole
                || !parse.has_own_grammar
                    && can_be_an_end[start]
                    && can_be_an_end[end - 1]
                    && is_likely();
            if is_wanted && has_letters() && !names_nothing(line, parse, words.clone()) {
                found.push(Candidate { span: parse.sentence.span_of(words.clone()), words });
            }
        }
    }
    Candidate::yielding_to(&parse.terms, found)
}

/// The classifier's chance of each word's part in exactly this keyphrase.
pub(super) fn part_chances(classes: &Words, words: Range<usize>) -> impl Iterator<Item = f32> {
    let (first, last) = (words.start, words.end - 1);
    words.map(move |word| {
        let part = match (word == first, word == last) {
            (true, false) => 1,
            (false, false) => 2,
            (false, true) => 3,
            (true, true) => 4,
        };
        classes.answers(word, Question::Key)[part]
    })
}

fn key_chance(classes: &Words, words: Range<usize>) -> f32 {
    part_chances(classes, words).fold(1.0, f32::min)
}
