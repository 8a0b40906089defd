//! From token scores to ranked phrases.

use mindtrack_core::{Keyphrase, Vocabulary, phrase_stem};
use mindtrack_samrank::SamRank;
use proptest::prelude::*;

use crate::toy::{Toy, seeded};

/// Each token scores its position, from 1. A word of three letters is one token.
fn ranked(text: &str, window: usize, vocabulary: &Vocabulary) -> Vec<Keyphrase> {
    let scores: Vec<f32> = (1..1000_u16).map(f32::from).collect();
    SamRank::default().rank(&Toy { window: 1024 }.lines(text), &scores, window, vocabulary)
}

#[track_caller]
fn assert_scores(text: &str, window: usize, wanted: &[(&str, f32)]) {
    let ranked = ranked(text, window, &Vocabulary::default());
    assert_eq!(Vec::from_iter(ranked.iter().map(|phrase| (&*phrase.text, phrase.score))), wanted);
}

fn texts(text: &str, vocabulary: &Vocabulary) -> Vec<(String, usize)> {
    let ranked = ranked(text, 1024, vocabulary).into_iter();
    let mut texts: Vec<_> = ranked.map(|phrase| (phrase.text, phrase.spans.len())).collect();
    texts.sort();
    texts
}

#[test]
fn a_word_averages_its_occurrences_and_a_phrase_sums_them() {
    assert_scores(
        "cat see red fox, cat see red fox",
        100,
        &[("red fox", 3.0 + 4.0 + 8.0 + 9.0), ("cat", 3.5)],
    );
}

#[test]
fn a_word_counts_only_outside_longer_phrases_and_a_phrase_anywhere() {
    assert_scores(
        "fox see red fox, red fox den",
        100,
        &[("red fox den", 21.0), ("red fox", 7.0 + 13.0), ("fox", 1.0)],
    );
}

#[test]
fn windows_add() {
    assert_scores("cat see cat see cat", 4, &[("cat", (1.0 + 3.0) / 2.0 + 5.0)]);
}

#[test]
fn equal_stems_are_one_phrase_as_first_written() {
    let text = "Batteries see battery. Self-\ndriving car, self-driving cars";
    let none = Vocabulary::default();
    assert_eq!(texts(text, &none), [("Batteries".into(), 2), ("Self-driving car".into(), 2)]);
}

#[test]
fn short_words_long_runs_leading_stop_words_and_addresses_make_no_candidate() {
    let text = "AI lab, fox den cub paw fur tip, other cat, ana@example.org, owl";
    assert_eq!(texts(text, &Vocabulary::default()), [("owl".into(), 1)]);
}

#[test]
fn a_term_stays_whole_under_its_name_and_a_stop_phrase_goes() {
    let mut vocabulary = Vocabulary::default();
    vocabulary.term("Research and Development", ["R&D", "AI"]);
    vocabulary.stop("red fox");
    let text = "red foxes see owl. research and development, R&D see AI";
    assert_eq!(
        texts(text, &vocabulary),
        [("Research and Development".into(), 3), ("owl".into(), 1)]
    );
}

#[test]
fn an_alias_takes_nothing_from_a_word_with_its_stem() {
    let mut vocabulary = Vocabulary::default();
    vocabulary.term("Universal", []);
    for text in ["university see Universal", "Universal see university"] {
        assert_eq!(texts(text, &vocabulary), [("Universal".into(), 1), ("university".into(), 1)]);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_span_holds_its_phrase(text in r"((cats?|Cat|café|red|see|\PC{1,4})[ ,.\n] ?){0,40}") {
        let ranked = ranked(&text, 16, &Vocabulary::default());
        prop_assert!(ranked.is_sorted_by(|a, b| a.score >= b.score));
        for phrase in ranked {
            prop_assert!(phrase.score.is_finite() && !phrase.spans.is_empty() && phrase.spans.is_sorted());
            prop_assert!(phrase.spans.iter().all(|span| span.fits(&text)));
            let words = |text: &str| phrase_stem(text).replace(' ', "");
            prop_assert!(phrase.spans.iter().all(|span| words(span.of(&text)) == words(&phrase.text)), "{phrase:?}");
        }
    }
}
