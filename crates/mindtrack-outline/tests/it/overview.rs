use mindtrack_core::{Subject, Turn, View};
use mindtrack_outline::{DEFAULT_MAX_NODES, overview};

use crate::maps::{SUBJECTS, labels, meeting, outlined, sentences};

/// The labels of what lies under each item that hangs from the root.
fn branches(view: &View) -> Vec<Vec<&str>> {
    let mut branches: Vec<Vec<_>> = Vec::new();
    for (item, depth) in view.walk().skip(1) {
        match branches.last_mut() {
            Some(branch) if depth > 1 => branch.push(view.items[item].label.as_str()),
            _ => branches.push(Vec::new()),
        }
    }
    branches
}

/// An article with a section for each of these subjects and lengths.
fn article(sections: &[(usize, usize)]) -> Vec<Turn> {
    let sections = sections.iter().enumerate().flat_map(|(number, &(subject, length))| {
        let body = sentences(subject, length).map(Turn::written);
        std::iter::once(Turn::heading(format!("Part {number}"))).chain(body)
    });
    sections.collect()
}

#[test]
fn a_map_that_fits_shows_whole() {
    let map = outlined("The battery needs the charger.");
    assert_eq!(overview(&map, DEFAULT_MAX_NODES), View::whole(&map));
}

#[test]
fn segments_come_in_order_each_with_its_own_concepts_and_relations() {
    let map = outlined(meeting());
    let view = overview(&map, 24);
    let top = view.items.iter().filter(|item| item.parent == Some(0));
    assert_eq!(top.map(|item| item.label.as_str()).collect::<Vec<_>>(), labels(&map));
    for (branch, things) in branches(&view).into_iter().zip(SUBJECTS) {
        assert!(branch.iter().filter(|label| things.contains(label)).count() >= 2, "{branch:?}");
        assert!(!branch.contains(&"We") && !branch.contains(&"thermostat"), "{branch:?}");
    }
    let relations: Vec<_> = view.items.iter().filter_map(|item| item.relation.as_deref()).collect();
    assert!(!relations.is_empty() && relations.iter().all(|&relation| relation == "needs"));
}

#[test]
fn a_concept_sits_under_each_segment_that_discusses_it() {
    let map = outlined(article(&[(0, 16), (1, 16), (2, 16), (0, 16)]));
    let view = overview(&map, 17);
    let has_battery = branches(&view).into_iter().map(|branch| branch.contains(&"battery"));
    assert_eq!(has_battery.collect::<Vec<_>>(), [true, false, false, true]);
}

#[test]
fn of_too_many_segments_the_longest_are_shown() {
    let map = outlined(article(&[(0, 2), (1, 8), (2, 3), (3, 9)]));
    let subjects: Vec<_> = overview(&map, 3).items.iter().map(|item| item.subject).collect();
    assert_eq!(subjects, [Subject::Root, Subject::Segment(1), Subject::Segment(3)]);
}

#[test]
fn a_single_segment_takes_no_level_of_its_own() {
    let view = overview(&outlined(article(&[(0, 8)])), 5);
    assert_eq!(view.items.len(), 5);
    assert!(view.items[1..].iter().all(|item| matches!(item.subject, Subject::Node(_))));
}

#[test]
fn a_short_conversation_shows_its_subjects_and_not_who_speaks() {
    let map = outlined("We need the charger. The battery needs the charger.");
    assert!(map.nodes.iter().any(|node| node.attribution));
    let view = overview(&map, DEFAULT_MAX_NODES);
    let mut shown: Vec<_> =
        view.walk().skip(1).map(|(item, _)| view.items[item].label.as_str()).collect();
    shown.sort_unstable();
    assert_eq!(shown, ["battery", "charger"]);
}
