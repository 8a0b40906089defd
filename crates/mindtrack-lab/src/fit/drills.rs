//! Made-up sentences that teach the word classifier what GUM has too little of.

use fastrand::Rng;
use mindtrack::{Span, Tag};
use mindtrack_tuned::words::ChunkPart;

/// Each line is a pattern. A slot is `choices/TAG`, and brackets mark the noun phrases.
const PATTERNS: &str = include_str!("drills.txt");
const SENTENCES_A_PATTERN: usize = 40;

/// A sentence, with the tag of each word and its part in a noun phrase.
pub struct Drill {
    pub text: String,
    pub words: Vec<(Span, Tag, ChunkPart)>,
}

pub fn generate(seed: u64) -> Vec<Drill> {
    let mut rng = Rng::with_seed(seed);
    let patterns = PATTERNS.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let repeated = patterns.flat_map(|pattern| std::iter::repeat_n(pattern, SENTENCES_A_PATTERN));
    repeated.map(|pattern| fill(pattern, &mut rng)).collect()
}

fn fill(pattern: &str, rng: &mut Rng) -> Drill {
    let (mut drill, mut part) =
        (Drill { text: String::new(), words: Vec::new() }, ChunkPart::Outside);
    for slot in pattern.split(' ') {
        let (choices, tag) =
            slot.trim_matches(['[', ']']).split_once('/').expect("a slot has a tag");
        let tag = Tag::from_name(tag).expect("a test reads every pattern");
        let word = rng.choice(choices.split('|').collect::<Vec<_>>()).unwrap_or_default();
        if !drill.text.is_empty() && tag != Tag::Punctuation {
            drill.text.push(' ');
        }
        if slot.starts_with('[') {
            part = ChunkPart::Begins;
        }
        drill.words.push((Span::new(0, word.len()).shifted(drill.text.len()), tag, part));
        drill.text.push_str(word);
        let is_open = part != ChunkPart::Outside && !slot.ends_with(']');
        part = if is_open { ChunkPart::Continues } else { ChunkPart::Outside };
    }
    drill
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_gives_its_words_their_tags_and_parts() {
        let drill = fill("It/PRON has/VERB [no/DET lid/NOUN] ./PUNCT", &mut Rng::with_seed(0));
        assert_eq!(drill.text, "It has no lid.");
        let parts =
            drill.words.iter().map(|&(span, _, part)| (span.of(&drill.text), part as usize));
        assert_eq!(Vec::from_iter(parts), [("It", 0), ("has", 0), ("no", 1), ("lid", 2), (".", 0)]);
        assert!(generate(0).iter().all(|drill| drill.text.ends_with(['.', '?'])));
    }
}
