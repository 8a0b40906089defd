//! Reading, checking and walking a map.

use mindtrack_core::{InvalidMap, Node, Span, TopicMap, View};
use serde_json::json;

use crate::seeded;

/// Zoë (1) — buys — figs (3), with Max (2) beside her and a cross-link from him to the figs.
fn sample() -> TopicMap {
    serde_json::from_value(json!({
        "schema": 1,
        "text": "Zoë buys figs. Max eats them.",
        "sentences": [{"span": [0, 15], "turn": 0, "topic": 1}, {"span": [16, 30], "turn": 0}],
        "mentions": [
            {"span": [0, 4], "sentence": 0, "node": 1, "score": 0.9},
            {"span": [10, 14], "sentence": 0, "node": 3, "score": 0.5, "source": 0, "relation": [5, 9]},
            {"span": [16, 19], "sentence": 1, "node": 2, "score": 0.9},
            {"span": [25, 29], "sentence": 1, "node": 3, "score": 0.5, "source": 2, "same_as": 1},
        ],
        "nodes": [
            {"label": "", "score": 0},
            {"label": "Zoë", "key": "zoë", "parent": 0, "score": 1},
            {"label": "Max", "key": "max", "parent": 0, "score": 1},
            {"label": "figs", "key": "fig", "parent": 1, "relation": "buys", "score": 1},
        ],
        "edges": [
            {"from": 1, "to": 3, "relation": "buys", "mention": 1, "confidence": 1},
            {"from": 2, "to": 3, "relation": "eats", "mention": 3, "confidence": 1},
        ],
        "segments": [{"sentences": [0, 2], "label": "figs"}],
        "threads": [{"sentences": [0, 2], "node": 3, "label": "figs"}],
        "points": [{"sentence": 0, "node": 3, "spans": [[0, 4], [10, 14]], "kind": "action", "score": 1}],
    }))
    .unwrap()
}

#[test]
fn a_map_answers_questions() {
    let map = sample();
    assert_eq!(map.validate(), Ok(()));
    assert_eq!(Vec::from_iter(map.walk()), [(0, 0), (1, 1), (3, 2), (2, 1)]);
    assert_eq!(Vec::from_iter(map.children(0)), [1, 2]);
    assert_eq!(Vec::from_iter(map.path_to_root(3)), [3, 1, 0]);
    assert_eq!(
        ["FIG", "them", "plum", ""].map(|name| map.find(name)),
        [Some(3), Some(3), None, None]
    );
    assert_eq!(map.sentences_of(3), [0, 1]);
    assert_eq!([1, 2].map(|sentence| map.sentence_text(sentence)), ["Max eats them.", ""]);
    assert_eq!(map.points[0].text(&map.text), "Zoë figs");
    let triples = map.triples().map(|triple| (triple.source, triple.relation, triple.phrase));
    assert_eq!(
        Vec::from_iter(triples),
        [("Zoë", Some("buys"), "figs"), ("Max", Some("eats"), "figs")]
    );
    assert_eq!(Vec::from_iter(map.cross_links()), [&map.edges[1]]);
}

#[test]
fn the_whole_view_shows_a_repeated_cross_link_once() {
    let mut map = sample();
    map.edges.push(map.edges[1].clone());
    let View { items, cross_links } = View::whole(&map);
    let ends = cross_links.iter().map(|link| [link.from, link.to].map(|item| &*items[item].label));
    assert_eq!(Vec::from_iter(ends), [["Max", "figs"]]);
}

#[test]
fn damage_is_reported_where_it_is() {
    let damaged = |damage: fn(&mut TopicMap)| {
        let mut map = sample();
        damage(&mut map);
        map.validate().unwrap_err()
    };
    let at = |list, index| InvalidMap::Entry { list, index };
    assert_eq!(damaged(|map| map.schema = 2), InvalidMap::Schema(2));
    assert_eq!(damaged(|map| map.sentences.swap(0, 1)), at("sentences", 1));
    assert_eq!(damaged(|map| map.sentences[0].topic = Some(4)), at("sentences", 0));
    assert_eq!(damaged(|map| map.mentions[0].span = Span::new(0, 3)), at("mentions", 0));
    assert_eq!(damaged(|map| map.mentions[1].source = Some(1)), at("mentions", 1));
    assert_eq!(damaged(|map| map.mentions[2].sentence = 0), at("mentions", 2));
    assert_eq!(damaged(|map| map.nodes[2].score = f32::NAN), at("nodes", 2));
    assert_eq!(damaged(|map| map.edges[1].mention = 4), at("edges", 1));
    assert_eq!(damaged(|map| map.segments[0].key_sentences = vec![2]), at("segments", 0));
    assert_eq!(damaged(|map| map.threads[0].sentences[1] = 1), at("threads", 0));
    assert_eq!(damaged(|map| map.threads[0].node = 4), at("threads", 0));
    assert_eq!(damaged(|map| map.points[0].spans.reverse()), at("points", 0));
    assert_eq!(damaged(|map| map.points[0].sentence = 1), at("points", 0));
    assert_eq!(damaged(|map| map.nodes[1].parent = Some(3)), InvalidMap::NotATree);
    assert_eq!(damaged(|map| map.nodes[0].parent = Some(1)), InvalidMap::NotATree);
}

#[test]
fn a_very_long_chain_is_walked_without_recursion() {
    let mut map = TopicMap::default();
    map.nodes.extend((0..200_000).map(|parent| Node { parent: Some(parent), ..Node::default() }));
    assert_eq!(map.validate(), Ok(()));
    assert_eq!(View::whole(&map).walk().last(), Some((200_000, 200_000)));
}

proptest::proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_map_is_valid_just_when_every_node_reaches_the_root(parents in proptest::collection::vec(proptest::option::weighted(0.9, 0..6usize), 0..6)) {
        let mut map = TopicMap::default();
        map.nodes.extend(parents.into_iter().map(|parent| Node { parent, ..Node::default() }));
        let reaches_root = |&node: &usize| map.path_to_root(node).last() == Some(TopicMap::ROOT);
        let rooted = (0..map.nodes.len()).filter(reaches_root).count();
        assert_eq!(map.validate().is_ok(), rooted == map.nodes.len());
        assert_eq!(View::whole(&map).items.len(), rooted);
    }
}

#[test]
fn without_its_transcript_a_map_is_valid_and_keeps_only_short_headings() {
    let mut map = sample();
    (map.sentences[1].turn, map.sentences[1].heading) = (1, true);
    map.segments[0].key_sentences = vec![0];
    map.segments[0].label = "Max eats all of them.".into();
    let blank = map.without_transcript();
    assert_eq!(blank.validate(), Ok(()));
    assert_eq!(blank.text, format!("{:16}Max eats them.", ""));
    assert!(blank.points.is_empty() && blank.segments[0].key_sentences.is_empty());
    assert_eq!((&*blank.segments[0].label, &blank.nodes), ("figs", &map.nodes));
    assert!(map.has_transcript() && !blank.has_transcript());
}
