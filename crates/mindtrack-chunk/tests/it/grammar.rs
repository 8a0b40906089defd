use mindtrack_chunk::Grammar;
use mindtrack_core::{Sentence, Span, Tag, Word};
use proptest::prelude::*;

use crate::seeded;

/// The matches in a sentence written as `word/TAG word/TAG`.
fn find(grammar: &Grammar, tagged: &str) -> Vec<String> {
    let (mut text, mut words) = (String::new(), Vec::new());
    for (word, tag) in tagged.split(' ').map(|word| word.split_once('/').unwrap()) {
        let span = Span::new(0, word.len()).shifted(text.len());
        words.push(Word { span, tag: Tag::from_name(tag).unwrap() });
        text += &format!("{word} ");
    }
    let sentence = Sentence { span: Span::new(0, text.len() - 1), turn: 0, words };
    grammar.find(&sentence).iter().map(|found| found.span.of(&text).to_owned()).collect()
}

#[test]
fn keyphrases_end_in_a_noun_and_mentions_add_pronouns() {
    let sentence = "she/PRON sold/VERB red/ADJ Gala/PROPN apples/NOUN cheap/ADJ ,/PUNCT pears/NOUN";
    assert_eq!(find(&Grammar::keyphrases(), sentence), ["red Gala apples", "pears"]);
    assert_eq!(find(&Grammar::mentions(), sentence), ["she", "red Gala apples", "pears"]);
}

#[test]
fn relations_are_whole_verb_and_preposition_phrases() {
    for relation in [
        "is/AUX eating/VERB",
        "loves/VERB to/PART play/VERB in/ADP",
        "does/AUX not/PART support/VERB",
        "is/AUX not/PART",
        "picked/VERB up/ADP",
        "depends/VERB heavily/ADV on/ADP",
        "of/ADP",
    ] {
        let words: Vec<_> = relation.split(' ').filter_map(|word| word.split('/').next()).collect();
        let sentence = format!("Ana/PROPN {relation} the/DET thing/NOUN");
        assert_eq!(find(&Grammar::relations(), &sentence), [words.join(" ")]);
    }
}

#[test]
fn the_longest_alternative_wins_and_no_match_is_empty() {
    let sentence = "a/NOUN b/ADP c/NOUN d/VERB";
    assert_eq!(find(&"<NOUN> | <NOUN><ADP><NOUN>".parse().unwrap(), sentence), ["a b c"]);
    assert_eq!(find(&"<NOUN>*".parse().unwrap(), sentence), ["a", "c"]);
    assert_eq!(find(&"<.>{1,3}".parse().unwrap(), sentence), ["a b c", "d"]);
}

#[test]
fn a_bad_pattern_is_explained() {
    for (pattern, advice) in [
        ("<NN>", "unknown tag \"NN\"; use ADJ, ADP"),
        ("<NOUN", "never closed"),
        ("NOUN+", "'N' stands outside"),
        ("", "names no tag"),
        ("(<NOUN>", "unclosed group"),
        ("*<NOUN>", "repetition operator missing expression"),
        ("(<NOUN>{999}){9999}", "too large"),
    ] {
        let message = Grammar::new(pattern).unwrap_err().to_string();
        assert!(message.contains(advice), "{message}");
    }
}

const TAGS: [Tag; 3] = [Tag::Noun, Tag::Adjective, Tag::Verb];

/// A pattern whose matches can be listed plainly.
#[derive(Debug, Clone)]
enum Pattern {
    Tag(Tag),
    Then(Box<Self>, Box<Self>),
    Or(Box<Self>, Box<Self>),
    Star(Box<Self>),
}

impl Pattern {
    fn any() -> impl Strategy<Value = Self> {
        prop::sample::select(&TAGS).prop_map(Self::Tag).prop_recursive(4, 12, 2, |inner| {
            let inner = inner.prop_map(Box::new);
            prop_oneof![
                (inner.clone(), inner.clone()).prop_map(|(a, b)| Self::Then(a, b)),
                (inner.clone(), inner.clone()).prop_map(|(a, b)| Self::Or(a, b)),
                inner.prop_map(Self::Star),
            ]
        })
    }

    fn written(&self) -> String {
        match self {
            Self::Tag(tag) => format!("<{}>", tag.name()),
            Self::Then(a, b) => a.written() + &b.written(),
            Self::Or(a, b) => format!("({}|{})", a.written(), b.written()),
            Self::Star(a) => format!("({})*", a.written()),
        }
    }

    fn matches(&self, tags: &[Tag]) -> bool {
        let split = |from: usize, a: &Self, b: &Self| {
            (from..=tags.len()).any(|at| a.matches(&tags[..at]) && b.matches(&tags[at..]))
        };
        match self {
            Self::Tag(tag) => tags == [*tag],
            Self::Then(a, b) => split(0, a, b),
            Self::Or(a, b) => a.matches(tags) || b.matches(tags),
            Self::Star(a) => tags.is_empty() || split(1, a, self),
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn matches_are_leftmost_longest(
        pattern in Pattern::any(),
        tags in prop::collection::vec(prop::sample::select(&TAGS), 1..8),
    ) {
        let (mut expected, mut start) = (Vec::new(), 0);
        while start < tags.len() {
            let end = (start + 1..=tags.len()).rfind(|&end| pattern.matches(&tags[start..end]));
            expected.extend(end.map(|end| start..end));
            start = end.unwrap_or(start + 1);
        }
        let words = tags.iter().map(|&tag| Word { span: Span::default(), tag }).collect();
        let sentence = Sentence { span: Span::default(), turn: 0, words };
        let found = Grammar::new(&pattern.written()).unwrap().find(&sentence);
        prop_assert_eq!(found.into_iter().map(|found| found.words).collect::<Vec<_>>(), expected);
    }
}
