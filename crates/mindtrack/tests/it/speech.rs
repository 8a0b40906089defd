//! Speech as it is, under the tuned preset.

use mindtrack::Preset::Tuned;
use mindtrack::outline::{DEFAULT_MAX_NODES, overview};
use mindtrack::{Movement, Subject, Turn};

use crate::commands::{Command, DEFAULT, holds};
use crate::{engine, fixture, labels, tuned_map};

const TUNED: [Command; 2] = [Command::Keyphrases(Tuned), Command::Map(Tuned)];

#[test]
fn fillers_and_empty_nouns_make_no_phrases() {
    let text = "Yeah, um, so the thing is, the battery is kind of heavy. Uh, okay, a lot of stuff like that.";
    DEFAULT.assert(&TUNED, text, |found| matches!(found, [only] if only.text == "battery"));
}

#[test]
fn a_backchannel_leaves_the_topic_as_it_was() {
    let mut tracker = engine(Tuned).tracker();
    let topic = tracker.push(Turn::spoken("Ana", "The battery drains overnight.")).unwrap().topic;
    assert_eq!(topic.as_ref().unwrap().label, "battery");
    for text in [
        "Yeah.",
        "Mm-hmm.",
        "Um, okay.",
        "Right, right.",
        "Yeah, that kind of thing.",
        "I know.",
        "Sure, thanks.",
        "",
    ] {
        let update = tracker.push(Turn::spoken("Raj", text)).unwrap();
        assert_eq!((&update.topic, update.movement), (&topic, Some(Movement::Continues)), "{text}");
    }
    let map = tracker.map();
    assert_eq!(
        map.nodes[1..].iter().filter(|node| !node.attribution).count(),
        1,
        "{:?}",
        labels(&map)
    );
}

#[test]
fn stutters_stay_out_of_labels() {
    for text in [
        "So the the remote remote control needs a a bigger button.",
        "So the re remote control needs a bigger b button.",
        "So the rem- remote control needs a, uh, bigger button.",
    ] {
        DEFAULT.assert(&TUNED, text, |found| {
            let mut words = found.iter().flat_map(|phrase| phrase.text.split(' '));
            holds(found, "remote control")
                && !holds(found, "remote remote")
                && words.all(|word| ["remote", "control", "bigger", "button"].contains(&word))
        });
    }
}

#[test]
fn people_talking_are_attribution_and_never_the_topic() {
    let map = tuned_map(vec![
        Turn::spoken("Ana", "I ordered the sensors."),
        Turn::spoken("Raj", "I tested the firmware."),
        Turn::spoken("Ana", "We need a supplier. You wrote the contract. I agree."),
    ]);
    let topics =
        map.sentences.iter().map(|sentence| sentence.topic.map(|node| &*map.nodes[node].label));
    assert_eq!(
        Vec::from_iter(topics),
        [Some("sensors"), Some("firmware"), Some("supplier"), Some("contract"), None]
    );
    let people = map.nodes.iter().filter(|node| node.attribution).map(|node| &*node.label);
    assert_eq!(Vec::from_iter(people), ["Ana", "Raj", "we", "you"]);
    DEFAULT.assert(&TUNED[..1], &map.text, |found| {
        found.iter().all(|phrase| !["i", "we", "you"].contains(&&*phrase.key))
    });
}

#[test]
fn a_meetings_overview_shows_subjects_alone() {
    let map = tuned_map(mindtrack::read(fixture("meeting.vtt")).unwrap());
    let view = overview(&map, DEFAULT_MAX_NODES);
    assert!(map.segments.len() > 2 && view.items.len() > 20);
    for item in &view.items {
        assert!(
            !matches!(item.subject, Subject::Node(node) if map.nodes[node].attribution),
            "{item:?}"
        );
    }
    // A speaker is a sentence's topic only where it names them, before they have said "I".
    for (index, sentence) in map.sentences.iter().enumerate() {
        if let Some(node) = sentence.topic.filter(|&node| map.nodes[node].attribution) {
            let mut so_far = map.mentions_of(node).filter(|mention| mention.sentence <= index);
            assert!(
                so_far.all(|mention| !["I", "we", "you"].contains(&mention.span.of(&map.text)))
            );
        }
    }
    for node in map.nodes.iter().filter(|node| !node.attribution) {
        let is_debris = ["i", "we", "you", "it", "that", "thing", "kind"].contains(&&*node.key)
            || node.key.split(' ').any(|word| ["um", "uh", "yeah", "okay"].contains(&word));
        assert!(!is_debris, "{node:?}");
    }
}
