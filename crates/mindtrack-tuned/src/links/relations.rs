//! The verb and preposition phrases that may join two mentions.

use std::ops::Range;
use std::sync::LazyLock;

use mindtrack_chunk::Grammar;
use mindtrack_core::{Candidate, Tag};
use mindtrack_driver::Line;

use crate::Parse;
use crate::lexicon::{is_negation, plain};

/// Longer phrases lose words from the front, unless that would lose a negation.
const MOST_WORDS: usize = 5;

/// Wider than the paper's pattern, so that "never supports" and "is not fit for" stay whole.
static PATTERN: LazyLock<Grammar> = LazyLock::new(|| {
    Grammar::new("(<ADV|PART>*<AUX|VERB>)+ <ADV|PART>* (<ADJ>?<ADP>+)? | <PART>?<ADP>+")
        .expect("the pattern is sound")
});

pub(super) fn find(line: &Line, parse: &Parse, grammar: Option<&Grammar>) -> Vec<Candidate> {
    // A participle within a mention ("distributed systems") is no relation.
    let mut sentence = parse.sentence.clone();
    for word in parse.chunks.iter().flat_map(|chunk| chunk.words.clone()) {
        sentence.words[word].tag = Tag::Noun;
    }
    if let Some(grammar) = grammar {
        return grammar.find(&sentence);
    }
    let trim = |found: Candidate| {
        let words = trimmed(line, parse, found.words);
        Candidate { span: sentence.span_of(words.clone()), words }
    };
    PATTERN.find(&sentence).into_iter().map(trim).collect()
}

fn trimmed(line: &Line, parse: &Parse, mut words: Range<usize>) -> Range<usize> {
    let negates = |word: usize| is_negation(&plain(line.word(word)));
    // "does|n't" is one written word, and so is "it|'s", whose second half reads badly alone.
    let is_clitic = |word: usize| line.word(word).starts_with(['\'', '’']);
    let is_needed =
        |word: usize| negates(word) || negates(word + 1) && parse.tag(word) == Tag::Auxiliary;
    let is_padding = |word: usize| matches!(parse.tag(word), Tag::Adverb | Tag::Particle);
    while words.len() > 1 && is_padding(words.end - 1) && !negates(words.end - 1) {
        words.end -= 1;
    }
    while words.len() > 1 && !is_needed(words.start) {
        let (first, next) = (words.start, words.start + 1);
        let has_another_verb = (next..words.end).any(|word| parse.tag(word) == Tag::Verb);
        let is_stutter = line.word(first).eq_ignore_ascii_case(line.word(next));
        if !(is_padding(first)
            || is_stutter
            || words.len() > MOST_WORDS
            || is_clitic(first) && has_another_verb)
        {
            break;
        }
        words.start = next;
    }
    words
}
