//! Spans, documents and keys.

use mindtrack_core::{Document, Span, Turn, phrase_key, phrase_stem, single_spaced, word_stem};
use proptest::prelude::*;

use crate::seeded;

const ANY_TEXT: &str = r"(\PC|[ \t\r\n-]|s|İ|ß){0,40}";

#[test]
fn a_word_wrapped_after_its_hyphen_is_the_same_word() {
    for wrap in ["\n", "\r\n", "\r", " \n", "\n    ", "\r\n\t"] {
        let wrapped = format!("Self-{wrap}Driving{wrap}cars");
        assert_eq!(single_spaced(&wrapped), "Self-Driving cars");
        assert_eq!(phrase_key(&wrapped), "self-driving car");
        assert_eq!(phrase_stem(&wrapped), phrase_stem("self-driving car"));
        assert_eq!(word_stem(&format!("set-{wrap}ups")), word_stem("set-up"));
    }
    assert_eq!(
        single_spaced("black-\nand-white U.S.-\nmade film"),
        "black-and-white U.S.-made film"
    );
}

#[test]
fn a_dash_or_a_suspended_hyphen_keeps_its_space() {
    for text in
        ["pre-\nand post-war", "one-\nor\ntwo-day", "wait -\nwhat", "wait--\nwhat", "re- read"]
    {
        assert_eq!(single_spaced(text), text.replace('\n', " "));
    }
    assert_eq!(single_spaced("cut-\n\nNext"), "cut- Next");
}

#[test]
fn a_key_ignores_case_number_and_typography() {
    for written in ["Children’s e‑books", " children's\u{a0} E-Book\n", "CHILDREN'S E-BOOKS"] {
        assert_eq!(phrase_key(written), "children's e-book");
    }
    assert_eq!(phrase_key("sales figures"), "sales figure");
    assert_ne!(phrase_key("universe"), phrase_key("university"));
    assert_ne!(phrase_key("C++"), phrase_key("C#"));
}

#[test]
fn a_span_that_does_not_fit_covers_nothing() {
    assert_eq!(Span::new(3, 5).of("café"), "é");
    for span in [Span::new(3, 4), Span::new(4, 5), Span::new(0, 6), Span::new(2, 1)] {
        assert_eq!((span.fits("café"), span.of("café")), (false, ""));
    }
    assert!(!Span::new(0, 2).overlaps(Span::new(2, 4)));
    assert_eq!(serde_json::to_string(&Span::new(3, 5)).unwrap(), "[3,5]");
}

#[test]
fn a_time_that_is_no_number_is_dropped() {
    let document =
        Document::from_turns([f64::NAN, f64::INFINITY, 2.5].map(|at| Turn::written("Hi").at(at)));
    assert_eq!(
        Vec::from_iter(document.turns().iter().map(|turn| turn.seconds)),
        [None, None, Some(2.5)]
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn paragraphs_lie_on_character_boundaries_and_lose_nothing(text in ANY_TEXT) {
        let document = Document::from_text(&text);
        prop_assert_eq!(document.text(), &text);
        prop_assert!(document.turns().iter().all(|turn| turn.span.fits(&text)));
        let kept: Vec<_> = document.turns().iter().flat_map(|turn| turn.span.of(&text).split_whitespace()).collect();
        prop_assert_eq!(kept, Vec::from_iter(text.split_whitespace()));
    }

    #[test]
    fn turns_come_back_as_they_were_given(texts in prop::collection::vec(ANY_TEXT, 0..5)) {
        let turns: Vec<_> = texts.iter().map(|text| Turn::spoken("Ana", text).at(1.5)).collect();
        let document = Document::from_turns(turns.clone());
        prop_assert_eq!(document.text(), texts.join("\n"));
        let saved = serde_json::to_string(&Vec::from_iter(document.to_turns())).unwrap();
        prop_assert_eq!(serde_json::from_str::<Vec<Turn>>(&saved).unwrap(), turns);
    }

    #[test]
    fn spacing_changes_nothing_but_white_space(text in ANY_TEXT) {
        let spaced = single_spaced(&text);
        prop_assert_eq!(spaced.replace(' ', ""), text.replace(char::is_whitespace, ""));
        prop_assert!(!spaced.contains("  ") && spaced.trim() == spaced);
        prop_assert_eq!(&single_spaced(&spaced), &spaced);
        prop_assert_eq!(phrase_key(&spaced), phrase_key(&text));
        prop_assert_eq!(phrase_stem(&spaced), phrase_stem(&text));
    }
}
