use std::error::Error as _;
use std::path::PathBuf;
use std::sync::LazyLock;

use mindtrack_chunk::{Error, Grammar, RuleTagger};
use mindtrack_core::{Sentence, Tagger};
use proptest::prelude::*;

use crate::{seeded, split};

fn data() -> PathBuf {
    mindtrack_files::Files::default().nlprule().unwrap_or_else(|error| panic!("{error}"))
}

static TAGGER: LazyLock<RuleTagger> = LazyLock::new(|| RuleTagger::load(data()).unwrap());

fn tagged(text: &str) -> Vec<Sentence> {
    let mut sentences = split(text);
    sentences.iter_mut().for_each(|sentence| TAGGER.tag(text, sentence));
    sentences
}

fn find(grammar: Grammar, text: &str) -> Vec<&str> {
    tagged(text).iter().flat_map(|s| grammar.find(s)).map(|found| found.span.of(text)).collect()
}

/// The data's features are named by `DefaultHasher`, which a later Rust may change.
#[test]
fn the_tags_are_pinned() {
    for (text, expected) in [
        ("Alice is eating a burger.", "PROPN AUX VERB DET NOUN PUNCT"),
        ("They cut the cut flowers.", "PRON VERB DET NOUN NOUN PUNCT"),
        (
            "Um, I don’t think that it's very cheap.",
            "INTJ PUNCT PRON AUX PART VERB SCONJ PRON AUX ADV ADJ PUNCT",
        ),
        (
            "Tom's dog has two bowls and has eaten.",
            "PROPN PART NOUN VERB NUM NOUN CCONJ AUX VERB PUNCT",
        ),
        ("Well, this costs $5 at www.example.org", "INTJ PUNCT PRON VERB SYM NUM ADP X"),
    ] {
        let tags: Vec<_> = tagged(text)[0].words.iter().map(|word| word.tag.name()).collect();
        assert_eq!(tags.join(" "), expected, "{text}");
    }
}

#[test]
fn keyphrases_are_whole_and_cross_no_punctuation() {
    for (text, expected) in [
        ("Batteries", "Batteries"),
        ("Yes. Okay. ?!", ""),
        (
            "The self-driving car stopped. COVID-19 delayed the state-of-the-art sensor.",
            "self-driving car|COVID-19|state-of-the-art sensor",
        ),
        (
            "We moved from C++ to Node.js and .NET for the AI work in Q3.",
            "C++|Node.js|.NET|AI work|Q3",
        ),
        ("We sell apples, pears and plums. Prices rose.", "apples|pears|plums|Prices"),
        ("The batteries failed. One battery leaked.", "batteries|battery"),
        ("Send the report to ana@example.org or https://example.org <|endoftext|>", "report"),
        ("We study the design of distributed systems.", "design|distributed systems"),
        ("THE COMPANY SOLD ITS OLD FACTORY.", "COMPANY|OLD FACTORY"),
        ("Council Approves New Bridge in the US", "Council|New Bridge|US"),
    ] {
        assert_eq!(find(Grammar::keyphrases(), text).join("|"), expected);
    }
}

#[test]
fn relations_are_found_in_real_sentences() {
    let text = "Alice is eating a burger. This girl loves to play in the garden. The boy picked up \
                the wallet of a man. It does not support video.";
    assert_eq!(
        find(Grammar::relations(), text),
        ["is eating", "loves to play in", "picked up", "of", "does not support"]
    );
}

#[test]
fn a_missing_or_damaged_file_is_an_error_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tags.bin");
    assert!(matches!(RuleTagger::load(&path), Err(Error::Read { .. })));
    let whole = std::fs::read(data()).unwrap();
    for bytes in
        [&[][..], b"<html>Not found</html>", &[0xff; 64], &[0; 64], &whole[..whole.len() / 8]]
    {
        std::fs::write(&path, bytes).unwrap();
        let error = RuleTagger::load(&path).unwrap_err();
        assert!(matches!(error, Error::Damaged { .. }) && error.source().is_some());
        assert!(error.to_string().contains("tags.bin"));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn tagging_any_text_changes_only_tags(text in "(\\PC{0,6}[ .]){0,20}") {
        let spans = |sentences: Vec<Sentence>| -> Vec<_> {
            sentences.into_iter().flat_map(|s| s.words).map(|word| word.span).collect()
        };
        prop_assert_eq!(spans(tagged(&text)), spans(split(&text)));
    }
}
