//! The phrases that topics are made of.

use std::sync::LazyLock;

use mindtrack_chunk::{Grammar, is_opaque, is_stop_word};
use mindtrack_core::{Candidate, Sentence, Tag};

/// The most words in a candidate.
pub const MAX_CANDIDATE_WORDS: usize = 5;

static RUNS: LazyLock<Grammar> =
    LazyLock::new(|| Grammar::new("<ADJ|NOUN|PROPN>+").expect("the grammar is valid"));

/// The runs of nouns and adjectives in a tagged sentence, in any order of the two.
///
/// A stop word breaks a run. A longer run than [`MAX_CANDIDATE_WORDS`] keeps its end, where its
/// head is. One letter alone is no candidate.
pub fn candidates(text: &str, sentence: &Sentence) -> Vec<Candidate> {
    let mut sentence = sentence.clone();
    for word in &mut sentence.words {
        let written = word.span.of(text);
        // "US" and "IT" are names where the tagger says so.
        let is_acronym = written.len() > 1 && !written.contains(char::is_lowercase);
        let is_content = word.tag.is_noun() || word.tag == Tag::Adjective;
        let is_stop = || is_stop_word(written) && !(is_acronym && word.tag.is_noun());
        if is_content && (written.is_empty() || is_stop() || is_opaque(written)) {
            word.tag = Tag::Other;
        }
    }
    let shortened = RUNS.find(&sentence).into_iter().map(|Candidate { words, .. }| {
        let words = words.start.max(words.end.saturating_sub(MAX_CANDIDATE_WORDS))..words.end;
        Candidate { span: sentence.span_of(words.clone()), words }
    });
    shortened.filter(|candidate| candidate.span.of(text).chars().nth(1).is_some()).collect()
}
