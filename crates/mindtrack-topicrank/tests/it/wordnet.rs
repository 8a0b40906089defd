use std::error::Error as _;

use mindtrack_core::JoinReason::{self, Hypernym, Hyponym, SameStem, Synonym};
use mindtrack_topicrank::{Clustering, Senses, TopicRank, WordNet};
use proptest::prelude::*;

use crate::{WORDNET, assert_partition, members, seeded, topics};

fn every_sense() -> Clustering<'static> {
    Clustering::WordNet(&WORDNET, Senses::All)
}

fn in_context() -> Clustering<'static> {
    Clustering::WordNet(&WORDNET, Senses::InContext)
}

/// What `second` is to `first`.
fn reason(first: &str, second: &str) -> Option<JoinReason> {
    every_sense().cluster(&[first, second], "")[0].joins.first().map(|join| join.reason)
}

/// Whether the two phrases of `text` end up in one topic.
fn are_joined(clustering: Clustering<'_>, text: &str, phrases: [&str; 2]) -> bool {
    let found = topics(TopicRank::new().clustering(clustering), text).topics;
    let [a, b] = phrases.map(|phrase| {
        let topic = found.iter().position(|t| t.members.iter().any(|member| member.text == phrase));
        topic.unwrap_or_else(|| panic!("{phrase:?} is no candidate"))
    });
    a == b
}

#[test]
fn phrases_mean_the_same_only_if_all_their_words_do() {
    let phrases = ["red car", "blue car", "Red automobiles", "car", "automobile", "red vehicle"];
    assert_eq!(WORDNET.first_synonyms(&phrases, ""), [0, 1, 0, 3, 3, 5]);
    let apart = ["parent", "mother", "father", "he", "helium", "zorbnik", "blorp", ""];
    assert_eq!(WORDNET.first_synonyms(&apart, ""), [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn each_join_has_its_reason() {
    assert_eq!(reason("red car", "old Cars"), Some(SameStem));
    assert_eq!(reason("car", "used automobiles"), Some(Synonym));
    assert_eq!(reason("puppy", "dog"), Some(Hypernym));
    assert_eq!(reason("dog", "puppy"), Some(Hyponym));
    assert_eq!(reason("blue zorbnik", "zorbniks"), Some(SameStem));
    assert_eq!(reason("car engine", "car"), None, "only the last word counts");
    assert_eq!(reason("oak", "maple"), None, "siblings stay apart");
    assert_eq!(reason("helium", "he"), None);
}

#[test]
fn plurals_are_looked_up_as_singulars() {
    assert_eq!(reason("ox", "oxen"), Some(SameStem));
    assert_eq!(reason("larva", "larvae"), Some(SameStem));
    assert_eq!(reason("rodent", "mice"), Some(Hyponym));
    assert_eq!(reason("trees", "oaks"), Some(Hyponym));
    assert_eq!(reason("cells", "zygotes"), Some(Hyponym));
}

#[test]
fn the_papers_pairs_join_by_meaning_and_not_by_form() {
    let text = "Sensors send data every hour. The information is stored for a year.";
    assert!(are_joined(every_sense(), text, ["data", "information"]));
    assert!(!are_joined(Clustering::Form, text, ["data", "information"]));
    let clusters = every_sense().cluster(&["student", "studying", "learner"], "");
    assert_eq!(members(&clusters), [vec![0, 2], vec![1]]);
}

#[test]
fn adjectives_are_looked_up_as_adjectives() {
    assert!(are_joined(every_sense(), "It is big. It is very large.", ["big", "large"]));
}

#[test]
fn in_context_a_river_bank_is_no_savings_bank() {
    let text = "We walked along the river bank and watched the water. Later Ana paid her wages \
                into the savings bank. The commercial bank had refused her a loan.";
    assert!(are_joined(every_sense(), text, ["river bank", "savings bank"]));
    assert!(!are_joined(in_context(), text, ["river bank", "savings bank"]));
    assert!(are_joined(in_context(), text, ["savings bank", "commercial bank"]));
}

#[test]
fn the_sentence_decides_where_the_phrase_does_not() {
    let text = "The old bank took deposits and lent money for mortgages. \
                The canoe drifted to the far bank, a slope beside the water of the river. \
                A new bank cashes checks and lends money.";
    let clusters = in_context().cluster(&["old bank", "far bank", "new bank"], text);
    assert_eq!(members(&clusters), [vec![0, 2], vec![1]]);
    assert_eq!(clusters[0].joins[0].reason, SameStem);
}

#[test]
fn in_context_synonyms_still_join() {
    let text = "The car broke down. Mechanics towed the automobile away.";
    assert!(are_joined(in_context(), text, ["car", "automobile"]));
    let text = "The survey collected data. We drew conclusions from this information.";
    assert!(are_joined(in_context(), text, ["data", "information"]));
}

#[test]
fn missing_or_short_files_are_an_error_that_says_where_to_get_them() {
    let folder = tempfile::tempdir().unwrap();
    let error = WordNet::load(folder.path()).unwrap_err();
    assert!(error.to_string().contains("wordnet.princeton.edu") && error.source().is_some());
    assert_eq!(error.folder, folder.path());

    let classes = ["noun", "verb", "adj", "adv"];
    let files =
        classes.iter().flat_map(|class| [format!("data.{class}"), format!("index.{class}")]);
    for file in files.chain(["noun.exc".into()]) {
        std::fs::write(folder.path().join(file), "").unwrap();
    }
    let error = WordNet::load(folder.path()).unwrap_err();
    assert_eq!(error.source().unwrap().to_string(), "its files are cut short");
}

const WORDS: &[&str] = &[
    "bank",
    "car",
    "cars",
    "collection",
    "data",
    "design",
    "dog",
    "information",
    "it",
    "learner",
    "machine",
    "plan",
    "puppy",
    "role",
    "scholar",
    "slope",
    "student",
    "system",
    "zorbnik",
    "é",
    "",
];

fn phrases() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(prop::sample::select(WORDS), 0..12)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_index_equals_the_papers_greedy_pass(phrases in phrases()) {
        let mut expected = Vec::new();
        let mut left = Vec::from_iter(0..phrases.len());
        while let Some(&first) = left.first() {
            let is_related = |&other: &usize| reason(phrases[first], phrases[other]).is_some();
            let (topic, rest) = left.into_iter().partition::<Vec<_>, _>(is_related);
            expected.push(topic);
            left = rest;
        }
        prop_assert_eq!(members(&every_sense().cluster(&phrases, "")), expected);
    }

    #[test]
    fn clusters_partition_the_phrases(phrases in phrases(), context in "\\PC{0,40}") {
        let context = format!("{} {context}", phrases.join(". "));
        for clustering in [every_sense(), in_context()] {
            assert_partition(&clustering.cluster(&phrases, &context), phrases.len());
        }
    }
}
