//! Threads, their names, and the tree that hangs from them.

use mindtrack_core::{How, TopicMap, Turn};

use crate::maps::{meeting, outlined, sentences};
use crate::scripted::Scripted;

fn threads(map: &TopicMap) -> Vec<(usize, &str)> {
    map.threads.iter().map(|thread| (thread.sentences[0], thread.label.as_str())).collect()
}

fn origin<'a>(map: &'a TopicMap, name: &str) -> (&'a str, How, Option<&'a str>) {
    let node = &map.nodes[map.find(name).unwrap()];
    let parent = node.parent.filter(|&parent| parent != TopicMap::ROOT);
    (
        parent.map_or("", |parent| &map.nodes[parent].label),
        node.how.unwrap(),
        node.relation.as_deref(),
    )
}

fn about(subjects: &[usize]) -> Vec<Turn> {
    subjects.iter().flat_map(|&subject| sentences(subject, 9)).map(Turn::written).collect()
}

#[test]
fn doubt_over_the_sentence_still_makes_one_cut_at_the_likeliest() {
    let cuts = vec![(37, 0.2), (38, 0.3), (39, 0.2), (100, 0.3)];
    let map = Scripted { cuts, ..Scripted::default() }.outlined(meeting());
    assert_eq!(Vec::from_iter(threads(&map).iter().map(|thread| thread.0)), [0, 38]);
}

#[test]
fn only_a_return_shares_a_node() {
    let mut script = Scripted::cutting_at(&[9, 18]);
    let map = script.outlined(about(&[0, 1, 0]));
    assert_eq!(threads(&map), [(0, "battery"), (9, "pricing"), (18, "charger")]);
    script.returns = vec![(2, 0)];
    let map = script.outlined(about(&[0, 1, 2]));
    assert_eq!(threads(&map), [(0, "battery"), (9, "pricing"), (18, "battery")]);
}

#[test]
fn a_stretch_that_names_nothing_joins_its_neighbour() {
    let chatter = || std::iter::repeat_n(Turn::written("Yes, fine, so it goes on and on."), 9);
    let turns: Vec<_> = chatter().chain(about(&[0])).chain(chatter()).chain(about(&[1])).collect();
    let map = Scripted::cutting_at(&[9, 18, 27]).outlined(turns);
    assert_eq!(threads(&map), [(0, "battery"), (27, "pricing")]);
    assert_eq!(outlined("Yes. Okay.").threads[0].node, TopicMap::ROOT);
}

#[test]
fn a_concept_hangs_from_its_origin_or_its_thread_and_a_minor_node_from_its_source() {
    let origins = [
        ("battery", Some("")),
        ("voltage", Some("battery")),
        ("pricing", Some("voltage")),
        ("invoice", None),
    ];
    let origins =
        origins.map(|(concept, origin)| (concept.to_owned(), origin.map(str::to_owned))).into();
    let map = Scripted { origins, ..Scripted::cutting_at(&[9]) }.outlined(about(&[0, 1]));
    assert_eq!(origin(&map, "battery"), ("", How::Theme, None));
    assert_eq!(origin(&map, "pricing"), ("voltage", How::Theme, None));
    assert_eq!(origin(&map, "invoice").0, "pricing");
    assert_eq!(origin(&map, "voltage"), ("battery", How::Relation, Some("needs")));
    assert_eq!(origin(&map, "thermostat"), ("voltage", How::Relation, Some("for")));
    // Its source is "we", to which it keeps its edge.
    assert_eq!(origin(&map, "discount"), ("pricing", How::Thread, None));
    assert!(map.triples().any(|triple| triple.source == "We" && triple.phrase == "discount"));
}

#[test]
fn in_a_text_of_one_thread_what_a_speaker_brings_up_hangs_from_the_root() {
    let map = Scripted::default().outlined(about(&[0]));
    assert_eq!(["battery", "charger"].map(|name| origin(&map, name)), [("", How::Thread, None); 2]);
}

#[test]
fn headings_rule_at_every_level() {
    let mut turns = vec![Turn::heading("A review").with_level(1)];
    for (subject, heading, level) in
        [(0, "Power", 2), (1, "On the coupon", 3), (2, "Boxes", 4), (3, "Law", 2)]
    {
        turns.push(Turn::heading(heading).with_level(level));
        turns.extend(about(&[subject]));
    }
    let origins = vec![("packaging".to_owned(), Some("battery".to_owned()))];
    let map = Scripted { origins, ..Scripted::cutting_at(&[12]) }.outlined(turns);
    assert_eq!(map.nodes[0].label, "A review");
    assert_eq!(threads(&map), [(0, "Power"), (11, "On the coupon"), (21, "Boxes"), (31, "Law")]);
    assert_eq!(
        ["coupon", "packaging", "privacy"].map(|name| origin(&map, name).0),
        ["battery", "coupon", ""]
    );
    assert_eq!(
        Vec::from_iter(map.segments.iter().map(|segment| &*segment.label)),
        ["Power", "Law"]
    );
}

#[test]
fn a_bibliography_is_no_topic() {
    for heading in [Turn::heading("7. References"), Turn::written("BIBLIOGRAPHY")] {
        let turns = [about(&[0, 1]), vec![heading], about(&[2, 2])].concat();
        let map = Scripted::cutting_at(&[9, 18, 28]).outlined(turns);
        assert_eq!(threads(&map), [(0, "battery"), (9, "pricing")]);
        assert_eq!(map.nodes[map.find("packaging").unwrap()].score, 0.0);
        assert!(!map.points.is_empty() && map.points.iter().all(|point| point.sentence < 18));
    }
}
