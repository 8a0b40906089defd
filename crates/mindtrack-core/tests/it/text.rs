//! Spans, documents and keys.

use mindtrack_core::{
    Document, Span, Turn, Unescaped, phrase_key, phrase_stem, single_spaced, unwrapped, word_stem,
};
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
fn a_typesetters_hyphen_goes_and_a_compounds_stays() {
    // `|` marks the typesetter's hyphen, and `=` the word's own.
    for marked in "infra|structure mainte|nance tem|perature net|work Kuber|netes organi|sation \
                   oﬃ|ces IN|VOICE self-driv|ing battery=powered heat=pump Long=term internet=based \
                   e=mail COVID=19 anti=American GPU=bound state-of-the=art mother=in-law"
        .split(' ')
    {
        let whole = marked.replace('|', "").replace('=', "-").replace('ﬃ', "ffi");
        assert_eq!(single_spaced(&marked.replace(['|', '='], "-\n")), whole);
    }
    assert_eq!(single_spaced("soft\u{ad}ware heat\u{ad}\npump"), "software heatpump");
}

#[test]
fn a_phrase_has_one_key_however_it_is_encoded() {
    for written in [
        "cafe\u{301} oﬃces",
        "Caf&eacute;&nbsp;office",
        "caf&#233; of-\nfice",
        "café\x1b[0m \x1b[1;32moffice\x1b(B\x1b[m",
        "café \x1b]8;;https://example.org\x1b\\office\x1b]8;;\x07",
    ] {
        assert_eq!(phrase_key(written), "café office");
        assert_eq!(phrase_stem(written), phrase_stem("café office"));
    }
    for text in ["R&D; AT&T", "a &nonsense; b", "&#27;[0m", "x[32m"] {
        assert_eq!(single_spaced(text), text);
    }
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
    fn each_shown_character_leads_back_to_where_it_was_written(
        text in r"(a|é| |&|;|&amp;|&#233;|\x1b\[1m){0,20}",
    ) {
        let shown = Unescaped::new(&text);
        for (at, c) in shown.text().char_indices() {
            let written = shown.written(Span::new(at, at + c.len_utf8())).of(&text);
            prop_assert!(!written.contains('\x1b'));
            prop_assert_eq!(Unescaped::new(written).text().parse(), Ok(c));
        }
    }

    #[test]
    fn unwrapping_changes_nothing_but_white_space_and_hyphens(text in ANY_TEXT) {
        let bare = |text: &str| text.replace(|c: char| c.is_whitespace() || c == '-', "");
        prop_assert_eq!(bare(&unwrapped(&text)), bare(&text));
        let spaced = single_spaced(&text);
        prop_assert!(!spaced.contains("  ") && spaced.trim() == spaced);
        prop_assert_eq!(&single_spaced(&spaced), &spaced);
        prop_assert_eq!(phrase_key(&spaced), phrase_key(&text));
        prop_assert_eq!(phrase_stem(&spaced), phrase_stem(&text));
    }
}
