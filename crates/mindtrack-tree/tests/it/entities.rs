//! Which phrases become one node, and what it is called.

use mindtrack_core::TopicMap;
use mindtrack_tree::Keep;

use crate::story::{Said, Story, labels, said};

fn map(sentences: &[Vec<Said>]) -> TopicMap {
    Story::of(Keep::All, sentences).map()
}

fn nodes(map: &TopicMap) -> Vec<Option<usize>> {
    map.mentions.iter().map(|mention| mention.node).collect()
}

#[test]
fn a_node_takes_its_proper_name_and_else_its_lower_case() {
    let map = map(&[
        vec![said("girl", 1.0), said("Cars", 1.0)],
        vec![said("Ann", 1.0).same_as(1, 0, 0.9), said("car", 1.0)],
        vec![said("girl", 1.0)],
    ]);
    assert_eq!(labels(&map), ["Ann", "car"]);
    assert_eq!(nodes(&map), [1, 2, 1, 2, 1].map(Some));
}

#[test]
fn a_common_noun_that_meant_one_thing_may_mean_another() {
    let map = map(&[
        vec![said("Ann", 1.0)],
        vec![said("girl", 1.0).same_as(1, 0, 0.9)],
        vec![said("girl", 1.0)],
    ]);
    assert_eq!(nodes(&map), [1, 1, 2].map(Some));
}

#[test]
fn a_short_form_goes_where_its_link_leads_and_else_where_it_first_went() {
    let map = map(&[
        vec![said("red car", 1.0), said("blue car", 1.0), said("car", 1.0).same_as(0, 0, 0.9)],
        vec![said("car", 1.0).same_as(1, 1, 0.9), said("car", 1.0)],
    ]);
    assert_eq!(nodes(&map), [1, 2, 1, 2, 1].map(Some));
}

#[test]
fn a_speaker_who_is_linked_to_a_name_is_that_person() {
    let map = map(&[vec![said("Ann", 1.0)], vec![said("I", 0.0).same_as(1, 0, 1.0)]]);
    assert_eq!((labels(&map), map.nodes[1].attribution), (vec!["I"], true));
}

#[test]
fn speakers_and_empty_nouns_are_never_the_topic() {
    let map = map(&[
        vec![said("I", 0.9), said("thing", 0.8), said("car", 0.1)],
        vec![said("I", 0.9), said("it", 0.9)],
    ]);
    assert_eq!(labels(&map), ["I", "car"]);
    assert!(map.nodes[1].attribution && !map.nodes[2].attribution);
    assert_eq!([map.sentences[0].topic, map.sentences[1].topic], [Some(2), None]);
}

#[test]
fn a_second_source_makes_a_cross_link() {
    let map = map(&[
        vec![said("Ann", 1.0), said("car", 1.0).source(0, 0)],
        vec![said("Bob", 1.0), said("car", 1.0).source(0, 0)],
    ]);
    assert_eq!((map.nodes[2].parent, map.nodes[2].relation.as_deref()), (Some(1), Some("→")));
    assert_eq!(Vec::from_iter(map.cross_links().map(|edge| (edge.from, edge.to))), [(3, 2)]);
}

#[test]
fn a_fresh_mention_shares_the_node_without_the_link() {
    let mut fresh = said("auto", 1.0).same_as(0, 0, 0.9);
    fresh.1.is_fresh = true;
    let map = map(&[vec![said("car", 1.0), fresh]]);
    assert_eq!((nodes(&map), map.mentions[1].same_as), (vec![Some(1); 2], None));
}

#[test]
fn grouping_leaves_speakers_and_proper_names_apart() {
    let story =
        Story::of(Keep::All, &[["car", "I", "Bob", "auto"].map(|word| said(word, 1.0)).to_vec()]);
    let map = story.assembler.grouped_map(&story.text, |labels| vec![0; labels.len()]);
    assert_eq!(
        (labels(&map), nodes(&map)),
        (vec!["car", "I", "Bob"], [1, 2, 3, 1].map(Some).to_vec())
    );
}

#[test]
fn a_tally_counts_the_phrases_that_are_not_kept_too() {
    let story = Story::of(
        Keep::Top(1),
        &[
            vec![said("bus", 1.0), said("car", 0.5), said("car", 0.25)],
            vec![],
            vec![said("car", 0.125)],
        ],
    );
    assert_eq!(story.map().nodes[2].score, 0.875);
    assert_eq!(story.map().mentions.len(), 2);
}

#[test]
fn an_excerpt_has_its_own_text_and_numbers() {
    let story = Story::of(
        Keep::All,
        &[
            vec![said("bus", 1.0), said("car", 1.0).source(0, 0)],
            vec![said("car", 1.0), said("Ann", 1.0).source(0, 0)],
        ],
    );
    let tail = story.assembler.excerpt(&story.text, 1..2);
    assert_eq!(
        (&*tail.map.text, labels(&tail.map), &tail.nodes[..]),
        ("→car→Ann.", vec!["car", "Ann"], &[0, 2, 3][..])
    );
    assert_eq!([tail.map.nodes[1].parent, tail.map.nodes[2].parent], [Some(0), Some(1)]);
}
