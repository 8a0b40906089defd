use mindtrack_core::{Candidate, Sentence, Tag, TopicMember, Topics};
use mindtrack_topicrank::{
    CUT_OFF_WORDS, Clustering, EXACT_OCCURRENCES, Representative, Senses, TopicRank, candidates,
};
use proptest::prelude::*;

use crate::{WORDNET, nouns, seeded, topics};

fn labels(topics: &Topics) -> Vec<&str> {
    topics.topics.iter().map(|topic| topic.label.as_str()).collect()
}

fn candidate_texts<'a>(text: &'a str, sentence: &Sentence) -> Vec<&'a str> {
    candidates(text, sentence).iter().map(|found| found.span.of(text)).collect()
}

#[test]
fn candidates_cover_the_patterns_of_table_one() {
    // N is a common noun, P a proper noun and J an adjective.
    for pattern in "N P NN PN NNN PNJN J JN JNN JNP JJNNN NJNNP".split(' ') {
        let text = vec!["word"; pattern.len()].join(" ");
        let mut sentence = nouns(&text).remove(0);
        for (word, letter) in sentence.words.iter_mut().zip(pattern.chars()) {
            word.tag = match letter {
                'N' => Tag::Noun,
                'P' => Tag::ProperNoun,
                _ => Tag::Adjective,
            };
        }
        assert_eq!(candidate_texts(&text, &sentence), [&text]);
    }
}

#[test]
fn candidates_are_short_and_hold_no_stop_word_or_address() {
    let text = "one two three four five six, tools such as saws, x, IT staff, www.example.org";
    assert_eq!(
        candidate_texts(text, &nouns(text)[0]),
        ["two three four five six", "tools", "saws", "IT staff"]
    );
}

#[test]
fn the_topic_that_a_text_keeps_coming_back_to_is_first() {
    let text = "Heat pumps move warmth from the air into a house. A modern pump needs little \
                electricity. Installers like pumps, and the government pays a grant for a pump.";
    let result = topics(TopicRank::new(), text);
    let members: Vec<_> = result.topics[0].members.iter().map(|m| m.text.as_str()).collect();
    assert_eq!(members, ["Heat pumps", "modern pump", "pumps"]);
    assert_eq!(result.keyphrases[0].key, "heat pump");
    assert_eq!(result.keyphrases[0].spans[0].of(text), "Heat pumps");

    let label =
        |choice| topics(TopicRank::new().representative(choice), text).topics.remove(0).label;
    assert_eq!(label(Representative::MostFrequent), "pumps");
    let score = |member: &TopicMember| {
        if member.key == "pump" { f32::NAN } else { member.key.len() as f32 }
    };
    assert_eq!(label(Representative::HighestScore(&score)), "modern pump");
    assert_eq!(label(Representative::HighestScore(&|_| 0.0)), "Heat pumps");
}

#[test]
fn a_plural_and_its_singular_are_one_phrase_shown_as_written() {
    let result = topics(TopicRank::new(), "The batteries failed. One battery leaked.");
    assert_eq!(labels(&result), ["batteries"]);
    assert_eq!(result.keyphrases[0].spans.len(), 2);
}

#[test]
fn a_stopped_phrase_is_left_out_and_its_words_may_stay() {
    let mut vocabulary = mindtrack_core::Vocabulary::default();
    vocabulary.stop("next week");
    let settings = TopicRank::new().vocabulary(&vocabulary);
    let result = topics(settings, "We ship next\nweek. It was a week of delays.");
    assert_eq!(labels(&result), ["week", "delays"]);
}

#[test]
fn a_term_and_its_alias_are_one_member() {
    let mut vocabulary = mindtrack_core::Vocabulary::default();
    vocabulary.term("bill of materials", ["BOM"]);
    let result = topics(
        TopicRank::new().vocabulary(&vocabulary),
        "The BOM grew. Read the Bill of Materials.",
    );
    assert_eq!(labels(&result), ["bill of materials"]);
    assert_eq!(result.topics[0].members[0].spans.len(), 2);
}

#[test]
fn no_candidate_one_candidate_and_two_at_one_position_score_finitely() {
    for text in ["", " ", "?!", "Yes. Okay."] {
        assert_eq!(topics(TopicRank::new(), text).topics, []);
    }
    let one = topics(TopicRank::new(), "Batteries");
    assert_eq!((labels(&one), one.topics[0].score), (vec!["Batteries"], 0.15));

    let text = "red oak wall lamp shade";
    let overlapping = |sentence: &Sentence| {
        [0..1, 0..5, 0..1, 3..9]
            .map(|words| Candidate { span: sentence.span_of(words.clone()), words })
            .into()
    };
    let two = TopicRank::new().topics_among(text, &nouns(text), 5, overlapping);
    assert_eq!(labels(&two), ["red", text]);
    assert_eq!([two.topics[0].score, two.topics[1].score, two.edges[0].weight], [1.0; 3]);
}

#[test]
fn only_a_large_text_has_a_cut_off() {
    // "first" and "last" are the two ends of the text, and each is next to a "filler".
    let ends_are_linked = |fillers: usize| {
        let text = format!("first, {}last", "filler, ".repeat(fillers));
        TopicRank::new().topics(&text, &nouns(&text), 3).edges.len() == 3
    };
    assert!(ends_are_linked(10 * CUT_OFF_WORDS));
    assert!(!ends_are_linked(EXACT_OCCURRENCES));
}

/// Equations 1 to 3, from the spans of the result.
fn plain_ranking(result: &Topics, sentences: &[Sentence]) -> (Vec<Vec<f64>>, Vec<f64>) {
    let starts: Vec<_> = sentences.iter().flat_map(|s| &s.words).map(|w| w.span.start).collect();
    let positions = |topic: usize| -> Vec<f64> {
        let spans = result.topics[topic].members.iter().flat_map(|member| &member.spans);
        spans.map(|span| starts.binary_search(&span.start).unwrap() as f64).collect()
    };
    let all = || 0..result.topics.len();
    let weight = |i: usize, j: usize| -> f64 {
        let from = |p: f64| positions(j).iter().map(|q| 1.0 / (p - q).abs()).sum::<f64>();
        if i == j { 0.0 } else { positions(i).into_iter().map(from).sum() }
    };
    let w: Vec<Vec<_>> = all().map(|i| all().map(|j| weight(i, j)).collect()).collect();
    let mut s = vec![1.0; w.len()];
    for _ in 0..150 {
        let vote = |j: usize, i: usize| w[j][i] * s[j] / w[j].iter().sum::<f64>();
        let score = |i| 0.15 + 0.85 * all().filter(|&j| j != i).map(|j| vote(j, i)).sum::<f64>();
        s = all().map(score).collect();
    }
    (w, s)
}

const TEXT: &str = "((dog|dogs|puppy|bank|slope|data|wind|farm|café)( | of |, |\\. |\n\n)){0,30}";

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_ranking_equals_the_papers_equations(text in TEXT) {
        let sentences = nouns(&text);
        let result = TopicRank::new().topics(&text, &sentences, usize::MAX);
        let (weights, scores) = plain_ranking(&result, &sentences);
        prop_assert!(result.topics.is_sorted_by(|a, b| a.score >= b.score));
        for (topic, score) in result.topics.iter().zip(scores) {
            prop_assert!((f64::from(topic.score) - score).abs() < 1e-5);
        }
        prop_assert_eq!(2 * result.edges.len(), weights.len() * weights.len().saturating_sub(1));
        for edge in &result.edges {
            prop_assert!((f64::from(edge.weight) - weights[edge.from][edge.to]).abs() < 1e-5);
        }
    }

    #[test]
    fn topics_partition_the_candidates_and_never_vary(text in TEXT, top in 0..4_usize) {
        let sentences = nouns(&text);
        let expected: Vec<_> = sentences.iter().flat_map(|s| candidates(&text, s)).map(|c| c.span).collect();
        let [all, in_context] = [Senses::All, Senses::InContext].map(|senses| Clustering::WordNet(&WORDNET, senses));
        for clustering in [Clustering::Form, all, in_context] {
            let rank = |top| TopicRank::new().clustering(clustering).topics(&text, &sentences, top);
            let result = rank(usize::MAX);
            let members = result.topics.iter().flat_map(|topic| &topic.members);
            let mut spans: Vec<_> = members.flat_map(|member| member.spans.clone()).collect();
            spans.sort_unstable();
            prop_assert_eq!(&spans, &expected);
            prop_assert_eq!(&result, &rank(usize::MAX));

            let best = rank(top);
            prop_assert_eq!(&best.topics, &result.topics[..top.min(result.topics.len())]);
            prop_assert_eq!(best.edges, Vec::from_iter(result.edges.into_iter().filter(|edge| edge.to < top)));
        }
    }
}
