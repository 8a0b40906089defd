//! Forward assembly, against the paper's recursion and against any links at all.

use std::collections::{BTreeSet, HashMap};

use mindtrack_core::Mention;
use mindtrack_tree::{Assembler, Keep};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::story::{Said, Story, said};
use crate::toy::seeded;

const NAMES: &[&str] = &["ant", "bee", "cod", "doe", "eel", "émeu", "fox"];
const ANY_WORDS: &[&str] =
    &["I", "it", "it", "thing", "Ann", "Bob", "Car", "cars", "red car", "émeu"];

/// A sentence's number, and a phrase's place in it.
type Place = (usize, usize);

/// Sentences whose links may lead anywhere, or nowhere.
fn sentences(words: &'static [&str], most_same_as: usize) -> impl Strategy<Value = Vec<Vec<Said>>> {
    let link = || (0..3usize, 0..3usize);
    let parts = (
        prop::sample::select(words),
        0.0..1.0f32,
        link(),
        vec((link(), 0.0..1.0f32), 0..=most_same_as),
    );
    let phrase = parts.prop_map(|(word, score, (back, phrase), same_as)| {
        let said = said(word, score).source(back, phrase);
        same_as
            .into_iter()
            .fold(said, |said, ((back, phrase), sure)| said.same_as(back, phrase, sure))
    });
    vec(vec(phrase, 0..6), 0..10)
}

fn keep() -> impl Strategy<Value = Keep> {
    prop_oneof![3 => (0..4usize).prop_map(Keep::Top), 1 => Just(Keep::All)]
}

fn source_of(sentences: &[Vec<Said>], place: Place) -> Option<Place> {
    let link = sentences[place.0][place.1].1.source?;
    let source = (place.0.checked_sub(link.sentences_back)?, link.phrase);
    (source < place && source.1 < sentences[source.0].len()).then_some(source)
}

/// The paper's assembly: from the last sentence back, the top k and, recursively, their sources.
fn as_in_the_paper(sentences: &[Vec<Said>], top: usize) -> BTreeSet<Place> {
    fn add(sentences: &[Vec<Said>], place: Place, kept: &mut BTreeSet<Place>) {
        kept.insert(place);
        if let Some(source) = source_of(sentences, place) {
            add(sentences, source, kept);
        }
    }
    let mut kept = BTreeSet::new();
    for (number, sentence) in sentences.iter().enumerate().rev() {
        let mut ranked: Vec<_> = sentence.iter().collect();
        ranked.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
        let mut seen = BTreeSet::new();
        let best: Vec<_> =
            ranked.iter().map(|said| said.0).filter(|word| seen.insert(*word)).take(top).collect();
        for index in (0..sentence.len()).filter(|&index| best.contains(&sentence[index].0)) {
            add(sentences, (number, index), &mut kept);
        }
    }
    kept
}

#[test]
fn a_chain_of_sources_may_be_as_long_as_the_text() {
    let mut sentences = vec![vec![said("I", 0.0).source(1, 0)]; 50_000];
    sentences.push(vec![said("ant", 1.0).source(1, 0)]);
    assert_eq!(Story::of(Keep::Top(1), &sentences).map().mentions.len(), sentences.len());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 256, ..seeded() })]

    #[test]
    fn forward_assembly_is_the_papers_recursion(sentences in sentences(NAMES, 0), top in 0..4usize) {
        let word = |(sentence, index): Place| sentences[sentence][index].0;
        let (kept, map) = (as_in_the_paper(&sentences, top), Story::of(Keep::Top(top), &sentences).map());
        let found = map.mentions.iter().map(|mention| (mention.sentence, mention.span.of(&map.text)));
        prop_assert_eq!(Vec::from_iter(found), Vec::from_iter(kept.iter().map(|&place| (place.0, word(place)))));

        // A node's parent comes from its first kept mention, and the root has no label.
        let mut parents = HashMap::new();
        for &place in &kept {
            parents.entry(word(place)).or_insert(source_of(&sentences, place).map_or("", word));
        }
        let found = map.nodes[1..].iter().map(|node| (&*node.label, &*map.nodes[node.parent.unwrap()].label));
        prop_assert_eq!(HashMap::from_iter(found), parents);
    }

    #[test]
    fn any_links_and_any_grouping_make_a_tree(sentences in sentences(ANY_WORDS, 3), keep in keep(), leaders in vec(0..8usize, 0..8)) {
        let story = Story::of(keep, &sentences);
        let grouped = story.assembler.grouped_map(&story.text, |_| leaders);
        let tail = story.assembler.excerpt(&story.text, sentences.len() / 2..sentences.len()).map;
        for map in [story.map(), grouped, tail] {
            prop_assert_eq!(map.validate(), Ok(()));
            prop_assert!(map.edges.iter().all(|edge| edge.from != edge.to));
            prop_assert!((1..map.nodes.len()).all(|node| map.mentions_of(node).next().is_some()));
        }
    }

    #[test]
    fn later_text_changes_no_mention_and_no_nodes_number(sentences in sentences(ANY_WORDS, 3), keep in keep(), cut in 0..10usize) {
        let [early, late] = [cut.min(sentences.len()), sentences.len()].map(|end| Story::of(keep, &sentences[..end]).map());
        prop_assert!(late.sentences.starts_with(&early.sentences));
        // Earlier phrases may be kept later on, so mentions' numbers can shift.
        let later = |index: usize| late.mentions.iter().position(|other| other.span == early.mentions[index].span).unwrap();
        for (index, mention) in early.mentions.iter().enumerate() {
            let renumbered = Mention { same_as: mention.same_as.map(later), source: mention.source.map(later), ..mention.clone() };
            prop_assert_eq!(&late.mentions[later(index)], &renumbered);
        }
    }

    #[test]
    fn updates_tell_the_truth_about_the_map(sentences in sentences(ANY_WORDS, 3), keep in keep()) {
        let (mut story, mut reported) = (Story::new(Assembler::new(keep)), Vec::new());
        for sentence in &sentences {
            let (before, update, map) = (story.map(), story.say(sentence), story.map());
            reported.extend(update.mentions.iter().map(|mention| (mention.span, mention.node)));

            let topic = map.sentences.last().and_then(|sentence| sentence.topic);
            prop_assert_eq!(update.detail.map(|detail| (detail.node, detail.label)), topic.map(|node| (node, map.nodes[node].label.clone())));
            let renamed = (0..before.nodes.len()).filter(|&node| before.nodes[node].label != map.nodes[node].label);
            prop_assert_eq!(BTreeSet::from_iter(renamed), update.renamed.iter().map(|named| named.node).collect());
        }
        reported.sort();
        let map = story.map();
        prop_assert!(reported.into_iter().eq(map.mentions.iter().map(|mention| (mention.span, mention.node))));
        prop_assert_eq!(map, Story::of(keep, &sentences).map());
    }
}
