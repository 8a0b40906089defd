//! Threads, origins and points from the real networks.

use mindtrack::{How, Movement, Preset, TopicMap, Turn};

use crate::{PRESETS, engine, fixture, tuned_map};

fn meeting() -> Vec<Turn> {
    mindtrack::read(fixture("meeting.vtt")).unwrap().to_turns().collect()
}

fn thread_at<'a>(map: &'a TopicMap, words: &str) -> &'a mindtrack::Thread {
    let sentence =
        (0..map.sentences.len()).find(|&at| map.sentence_text(at).contains(words)).unwrap();
    map.threads.iter().find(|thread| thread.range().contains(&sentence)).unwrap()
}

#[test]
fn a_meetings_tree_is_thematic_and_its_live_topic_steady() {
    let mut tracker = engine(Preset::Tuned).tracker();
    let updates = tracker.extend(meeting()).unwrap();
    let map = tracker.map();
    assert_eq!(map.validate(), Ok(()));
    assert!((6..=16).contains(&map.threads.len()) && map.points.len() >= 20, "{:?}", map.threads);
    assert_ne!(thread_at(&map, "monthly fee").node, thread_at(&map, "sink mark").node);
    for node in &map.nodes[1..] {
        assert!(!map.nodes[node.parent.unwrap()].attribution, "{node:?}");
        assert!(node.relation.is_none() || node.how == Some(How::Relation), "{node:?}");
    }
    let has_an_origin = |node: &&mindtrack::Node| {
        node.how == Some(How::Theme) && node.parent != Some(TopicMap::ROOT)
    };
    assert!(map.nodes.iter().filter(has_an_origin).count() > 20);
    assert!(map.triples().any(|triple| triple.source == "we"));
    assert!(map.points.iter().any(|point| point.text(&map.text).len() + 20 < map.sentence_text(point.sentence).len()));

    let changes = updates
        .iter()
        .filter(|update| matches!(update.movement, Some(Movement::New | Movement::Returns)));
    assert!((6..=20).contains(&changes.count()));
    for update in &updates {
        assert_eq!(
            update.path.first().map(|step| step.node),
            update.topic.as_ref().map(|topic| topic.node)
        );
        assert!(update.detail.is_none() || update.detail != update.topic);
    }
}

#[test]
fn an_articles_headings_are_its_segments() {
    let map = tuned_map(mindtrack::read(fixture("article.md")).unwrap());
    assert_eq!(map.nodes[0].label, "How a city gets its drinking water");
    let labels = Vec::from_iter(map.segments[1..].iter().map(|segment| &*segment.label));
    assert_eq!(
        labels,
        [
            "The reservoir",
            "Coagulation and settling",
            "Filtration",
            "Disinfection",
            "The pipe network",
            "Testing"
        ]
    );
}

#[test]
fn one_speaker_and_captions_without_punctuation_are_divided_too() {
    let said = Vec::from_iter(meeting().into_iter().map(|turn| turn.text)).join(" ");
    let bare: String =
        said.to_lowercase().chars().filter(|letter| !".,?".contains(*letter)).collect();
    for text in [said, bare] {
        let map = tuned_map(vec![Turn::spoken("Ana", text)]);
        assert!((4..=20).contains(&map.threads.len()), "{:?}", map.threads);
        assert!(map.threads.iter().all(|thread| thread.label == map.nodes[thread.node].label));
    }
}

#[test]
fn no_text_has_no_thread_and_one_sentence_has_one() {
    for preset in PRESETS {
        assert!(engine(preset).map("").unwrap().threads.is_empty());
        let map = engine(preset).map("The turbine stopped.").unwrap();
        assert_eq!(Vec::from_iter(map.threads.iter().map(|thread| &*thread.label)), ["turbine"]);
        assert_eq!((map.points.len(), &map.segments[0].key_sentences[..]), (1, &[0][..]));
    }
}
