//! What the model is shown, and how its tokens align with words.

use mindtrack_core::Attention;
use mindtrack_driver::Line;
use proptest::prelude::*;

use crate::toy::{Toy, seeded};

const MODEL: Toy = Toy { window: 1024 };

fn tokens(text: &str) -> Vec<u32> {
    MODEL.lines(text).iter().flat_map(Line::tokens).copied().collect()
}

fn ids(shown: &str) -> Vec<u32> {
    MODEL.tokenize(shown).unwrap().iter().map(|token| token.id).collect()
}

#[test]
fn wrapping_quotes_and_a_missing_stop_do_not_change_the_tokens() {
    for text in [
        "Ann's \"self-driving\" car stalled.",
        "Ann’s “self-driving”\r\n  car\tstalled",
        "Ann's \"self-\ndriving\" car stalled.",
        "  Ann's \"self- \r\n    driving\" car stalled.\n",
    ] {
        assert_eq!(tokens(text), ids(" Ann's \"self-driving\" car stalled."), "{text}");
    }
}

#[test]
fn a_word_owns_the_tokens_that_overlap_it() {
    let line = &MODEL.lines("Hi. Big lobsters, 🦀 too.")[1];
    let own = |word: usize| line.tokens()[line.tokens_of(word..word + 1)].to_vec();
    assert_eq!((line.word(1), own(1)), ("lobsters", ids(" lobsters")));
    assert_eq!((line.word(2), own(2)), (",", ids(",")));
    assert_eq!((line.word(3), own(3)), ("🦀", ids(" 🦀")));
    assert_eq!(line.tokens_of(0..line.word_count()), 0..line.tokens().len());
    assert_eq!(line.word(99), "");
}

#[test]
fn an_address_is_shown_by_its_start_alone() {
    let text = |parts| format!("Read https://example.org/{}a now.", "part/".repeat(parts));
    assert_eq!(tokens(&text(10)), tokens(&text(30)));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn lines_are_bounded_and_keep_every_word(text in r"(\PC|[ a-z]|[ a-z]|\n){0,600}") {
        let lines = MODEL.lines(&text);
        let sentences = mindtrack_chunk::split(&text.as_str().into());
        let all_words = sentences.iter().flat_map(|sentence| &sentence.words).map(|word| word.span.of(&text));
        prop_assert!(all_words.eq(lines.iter().flat_map(|line| (0..line.word_count()).map(|word| line.word(word)))));
        for line in &lines {
            prop_assert!(line.sentence.span.fits(&text) && line.tokens().len() <= Line::MAX_TOKENS);
            let ranges: Vec<_> = (0..line.word_count()).map(|word| line.tokens_of(word..word + 1)).collect();
            prop_assert!(ranges.iter().all(|range| !range.is_empty() && range.end <= line.tokens().len()));
            prop_assert!(ranges.is_sorted_by_key(|range| range.start));
        }
    }
}
