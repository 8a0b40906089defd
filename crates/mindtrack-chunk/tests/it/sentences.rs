use mindtrack_chunk::{MAX_SENTENCE_BYTES, MAX_SENTENCE_WORDS, sentences};
use mindtrack_core::{Document, Span, Turn};
use proptest::prelude::*;

use crate::{seeded, split};

fn texts(text: &str) -> Vec<&str> {
    split(text).iter().map(|sentence| sentence.span.of(text)).collect()
}

/// `|` marks where a sentence ends.
fn check(marked: &str) {
    let expected: Vec<_> = marked.split('|').map(str::trim).collect();
    assert_eq!(texts(&marked.replace('|', "")), expected);
}

#[test]
fn blank_text_has_no_sentences() {
    for text in ["", " \n\t", "\u{feff}\u{200b}"] {
        assert_eq!(split(text), []);
    }
    assert_eq!(sentences("é", Span::new(1, 9), 0), []);
}

#[test]
fn closing_quotes_and_brackets_stay_with_their_sentence() {
    check("Yes.| Okay?!| He said \"go.\"| (She left.)| “Why?” she asked.| \"Now\" is late.");
    check("Well... maybe.| It rained…| Then it stopped");
}

#[test]
fn abbreviations_and_initials_end_nothing() {
    check("Dr. J. A. Smith et al. saw Fig. 3, i.e. the U.S. Senate vs. Acme Inc. in Jan. 2020.");
    check(
        "They moved to the U.S.| The rest stayed.| Try plan B.| It is no.| So am I.| Tom is too.",
    );
    check("We sell figs, etc.| Prices rose.| It took 5 ms.| Then we solve for x.| Results follow.");
}

#[test]
fn lower_cased_and_tokenised_text_is_split_too() {
    check("the cat sat.| then dr. john f. smith left.| did he?| yes");
    check("See Fig . 3 , e.g . the cat .| ( It sat . )| `` Go ! ''| Next");
}

#[test]
fn a_line_break_in_prose_ends_nothing() {
    for newline in ["\n", "\r\n", "\r"] {
        check(&"Title|\n \nIt rose\nto\n12.| It fell\n-3 points".replace('\n', newline));
    }
}

#[test]
fn list_items_and_headings_are_sentences() {
    check("Buy:|\n- apples|\n  * ripe\n    pears|\n•plums|\n1. Wash them.| Dry them|\n2) Eat");
    check("Intro|\n## Why? Because|\nIt works.| It is #1");
}

#[test]
fn a_citation_does_not_open_a_sentence() {
    check("The claim was rejected over Marsh et al. (US 2015/0011223) in view of Lind.");
    check("See Lind et al. WO 99/123, Acme Inc. (The Buyer) and Ng et al. IT staff agree.");
    check("It was shown by Ng et al.| We agree.");
}

#[test]
fn the_labels_of_a_list_within_a_sentence_end_nothing() {
    check("The kit has three parts: 1. a sensor, 2. a cable and 3. a charger.| It ships in May.");
    check("We need 1. a plan, 2. the money.| Bring these: a. the map, b. a torch, c. some food.");
    check("Steps: 1. Open the lid.| 2. Pour the water.| Either: i. we go; ii. we stay.");
    check("The score was: 1.| We lost.| Pick option 1.| Or 2.| see table 1.| then table 2.| done");
}

#[test]
fn short_lines_without_punctuation_are_items() {
    for newline in ["\n", "\r\n", "\r"] {
        for marked in [
            "Shopping for the office|\nPrinter paper|\nCoffee beans|\nDesk lamps",
            "Things to do|\nBook a room|\n3 chairs (oak)|\niPad case|\nAna pays for it all.",
            "milk|\nbrown bread|\neggs",
            "We need:|\nmilk|\nbrown bread",
            "That was all.|\nBudget|\nThe budget is too small for us.",
        ] {
            check(&marked.replace('\n', newline));
        }
    }
}

#[test]
fn narrow_prose_is_no_list() {
    check("Yesterday we met\nAnna Berg at the\nParis office.");
    check("so we went to the\nshop and then we\nbought some bread");
    check("The committee that met last week in the town hall heard\nAnna Berg\nI think");
}

#[test]
fn a_heading_turn_is_one_sentence() {
    let turns = [Turn::heading("1. Why? Because."), Turn::written(""), Turn::written("One. Two")];
    let document = Document::from_turns(turns);
    let found = mindtrack_chunk::split(&document);
    let found: Vec<_> = found.iter().map(|s| (s.turn, s.span.of(document.text()))).collect();
    assert_eq!(found, [(0, "1. Why? Because."), (2, "One."), (2, "Two")]);
}

#[test]
fn a_long_sentence_is_cut_at_a_comma_or_else_a_conjunction() {
    let words = |count: usize| "word ".repeat(count);
    let lengths = |text: String| split(&text).iter().map(|s| s.words.len()).collect::<Vec<_>>();
    assert_eq!(lengths(format!("{}, {}and {}", words(60), words(20), words(40))), [61, 61]);
    assert_eq!(lengths(format!("{}, {}and {}", words(10), words(70), words(40))), [81, 41]);
    assert_eq!(lengths(words(5000)), [MAX_SENTENCE_WORDS; 50]);
}

/// Text that is thick with what the scanner treats specially.
fn awkward_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        4 => "[a-cA-C1-2nst]{1,3}",
        4 => "[ .,'’\"#_+/@:()<>|!?*\n\r\u{301}\u{200d}-]",
        1 => "(Dr|etc|U\\.S|www\\.|http://|\\.com|<\\|a\\|>|\n1\\. |\n- |\n# )",
        1 => "\\PC",
        1 => ("[aé. -]", 0..400_usize).prop_map(|(text, times)| text.repeat(times)),
    ];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn words_cover_the_text_in_order_and_sentences_are_bounded(text in awkward_text()) {
        let mut end = 0;
        for sentence in split(&text) {
            prop_assert!((1..=MAX_SENTENCE_WORDS).contains(&sentence.words.len()));
            prop_assert!(sentence.span.len() <= MAX_SENTENCE_BYTES);
            prop_assert_eq!(sentence.span, sentence.span_of(0..sentence.words.len()));
            for word in sentence.words {
                prop_assert!(word.span.fits(&text) && !word.span.is_empty() && word.span.start >= end);
                prop_assert!(!text[end..word.span.start].contains(|c: char| c.is_alphanumeric() || c.is_ascii_graphic()));
                end = word.span.end;
            }
        }
        prop_assert!(!text[end..].contains(|c: char| c.is_alphanumeric() || c.is_ascii_graphic()));
    }

    #[test]
    fn a_turn_is_split_without_regard_to_the_others(
        before in awkward_text(), turn in awkward_text(), after in awkward_text(),
    ) {
        let text = format!("{before}{turn}{after}");
        let span = Span::new(0, turn.len()).shifted(before.len());
        let found: Vec<_> = sentences(&text, span, 0).iter().map(|s| s.span.of(&text)).collect();
        prop_assert_eq!(found, texts(&turn));
    }

    #[test]
    fn wrapping_changes_nothing(wraps in prop::collection::vec(any::<bool>(), 30)) {
        let text = "Dr. J. Lee left the U.S. in 1999. She said \"it can't work.\" By Fig. 2 it did, \
                    e.g. in the U.K. The cost fell to 12. Why?";
        let mut wraps = wraps.into_iter();
        let wrap = |c| if c == ' ' && wraps.next() == Some(true) { '\n' } else { c };
        let wrapped: String = text.chars().map(wrap).collect();
        prop_assert_eq!(split(&wrapped), split(text));
    }
}
