//! What may be a keyphrase: noun phrases, their parts, and whatever else the classifier favours.

use std::ops::Range;

use mindtrack_core::{Candidate, Tag};

use crate::Sentence;
use crate::chunks::{can_be_in_a_phrase, is_function_word, is_stutter, names_nothing};
use crate::words::KeyPart;

const MOST_WORDS: usize = 6;

/// What is no part of a noun phrase needs this chance of being a key: "quality of service".
const LEAST_CHANCE: f32 = 0.02;

pub(super) fn find(sentence: &Sentence) -> Vec<Candidate> {
    let is_usable = |word| can_be_in_a_phrase(sentence, word) && !is_stutter(sentence, word);
    let can_be_an_end = |word| {
        sentence.word(word).contains(char::is_alphanumeric) && !is_function_word(sentence, word)
    };
    let is_usable: Vec<bool> = sentence.words().map(is_usable).collect();
    let can_be_an_end: Vec<bool> = sentence.words().map(can_be_an_end).collect();

    let mut found = Vec::new();
    for first in sentence.words() {
        let chunk = sentence.chunk_at(first);
        for last in (first..is_usable.len()).take(MOST_WORDS).take_while(|&last| is_usable[last]) {
            let words = first..last + 1;
            let is_wanted = words == chunk
                || !sentence.has_own_grammar
                    && can_be_an_end[first]
                    && can_be_an_end[last]
                    && is_likely(sentence, words.clone(), &chunk);
            let has_letters =
                || words.clone().any(|word| sentence.word(word).contains(char::is_alphabetic));
            if is_wanted && has_letters() && !names_nothing(sentence, words.clone()) {
                found.push(sentence.candidate(words));
            }
        }
    }
    Candidate::yielding_to(&sentence.terms, found)
}

/// Whether words that start in `chunk` are a part of it that ends in a noun, or look like a key.
fn is_likely(sentence: &Sentence, words: Range<usize>, chunk: &Range<usize>) -> bool {
    let last = words.end - 1;
    let is_part = last < chunk.end && sentence.tag(last).is_noun();
    let is_clause = sentence.tag(last) == Tag::Verb && !sentence.word(last).ends_with("ing");
    is_part || !is_clause && key_chances(sentence, words).all(|chance| chance >= LEAST_CHANCE)
}

/// The classifier's chance of each word's part in exactly this keyphrase.
pub(super) fn key_chances(sentence: &Sentence, words: Range<usize>) -> impl Iterator<Item = f32> {
    let parts = KeyPart::in_phrase(words.len());
    words.zip(parts).map(|(word, part)| sentence.classes(word).key[part as usize])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{sentence, texts};

    #[test]
    fn the_parts_of_a_chunk_are_candidates_if_they_end_in_a_noun() {
        let sentence = sentence("the/DET [cheap/ADJ heat/NOUN pump/NOUN] costs/VERB [40/NUM]");
        let found = texts(&sentence, find(&sentence).into_iter().map(|candidate| candidate.span));
        assert_eq!(found, ["cheap heat", "cheap heat pump", "heat", "heat pump", "pump"]);
    }
}
