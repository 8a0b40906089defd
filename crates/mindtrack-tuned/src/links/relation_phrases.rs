//! The verb and preposition phrases that may join two mentions.

use std::ops::Range;
use std::sync::LazyLock;

use mindtrack_chunk::Grammar;
use mindtrack_core::{Candidate, Tag};

use crate::Sentence;
use crate::lexicon::{is_negation, plain};

/// Longer phrases lose words from the front, unless that would lose a negation.
const MOST_WORDS: usize = 5;

/// Wider than the paper's pattern, so that "never supports" and "is not fit for" stay whole.
static PATTERN: LazyLock<Grammar> = LazyLock::new(|| {
    Grammar::new("(<ADV|PART>*<AUX|VERB>)+ <ADV|PART>* (<ADJ>?<ADP>+)? | <PART>?<ADP>+")
        .expect("the pattern is sound")
});

/// The relation phrases of a sentence: by `grammar` if there is one, else by the built-in pattern.
pub(super) fn find(sentence: &Sentence, grammar: Option<&Grammar>) -> Vec<Candidate> {
    // A participle within a mention ("distributed systems") is no relation.
    let mut tagged = sentence.line.sentence.clone();
    for word in sentence.chunks.iter().flat_map(|chunk| chunk.words.clone()) {
        tagged.words[word].tag = Tag::Noun;
    }
    if let Some(grammar) = grammar {
        return grammar.find(&tagged);
    }
    let trim = |found: Candidate| sentence.candidate(trimmed(sentence, found.words));
    PATTERN.find(&tagged).into_iter().map(trim).collect()
}

/// The words without adverbs at their ends, stutters and surplus auxiliaries.
fn trimmed(sentence: &Sentence, mut words: Range<usize>) -> Range<usize> {
    let negates = |word: usize| is_negation(&plain(sentence.word(word)));
    let is_padding = |word: usize| matches!(sentence.tag(word), Tag::Adverb | Tag::Particle);
    while words.len() > 1 && is_padding(words.end - 1) && !negates(words.end - 1) {
        words.end -= 1;
    }
    while words.len() > 1 {
        let (first, next) = (words.start, words.start + 1);
        // "does|n't" is one written word, and so is "it|'s", whose second half reads badly alone.
        let is_needed = negates(first) || negates(next) && sentence.tag(first) == Tag::Auxiliary;
        let is_spare_clitic = sentence.word(first).starts_with(['\'', '’'])
            && (next..words.end).any(|word| sentence.tag(word) == Tag::Verb);
        let is_repeated = sentence.word(first).eq_ignore_ascii_case(sentence.word(next));
        let is_spare =
            is_padding(first) || is_repeated || is_spare_clitic || words.len() > MOST_WORDS;
        if is_needed || !is_spare {
            break;
        }
        words.start = next;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{sentence, texts};

    #[test]
    fn a_relation_loses_its_padding_and_keeps_its_negation() {
        for (marked, relation) in [
            ("[it/PRON] really/ADV needs/VERB needs/VERB just/ADV [oil/NOUN]", "needs"),
            ("[it/PRON] does/AUX +n't/PART need/VERB [oil/NOUN]", "doesn't need"),
            ("[it/PRON] never/ADV runs/VERB on/ADP [used/VERB oil/NOUN]", "never runs on"),
            ("[it/PRON] +'s/AUX leaking/VERB [oil/NOUN]", "leaking"),
        ] {
            let sentence = sentence(marked);
            assert_eq!(
                texts(&sentence, find(&sentence, None).iter().map(|own| own.span)),
                [relation]
            );
        }
    }
}
