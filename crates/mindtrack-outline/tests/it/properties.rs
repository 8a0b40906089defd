use mindtrack_core::{How, TopicMap, Turn};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::maps::outlined;
use crate::scripted::Scripted;

fn turns() -> impl Strategy<Value = Vec<Turn>> {
    let text = "(((the [a-f]{2}|we|um|next|yeah|É’s|7|[?!]|—)[.]? ){0,40}|References)";
    let turn = (
        text,
        prop::option::of("[AB]"),
        prop::option::of(0.0..99.0),
        0..25,
        prop::option::of(0..4_u8),
    );
    let turn = turn.prop_map(|(text, speaker, seconds, kind, level)| Turn {
        speaker,
        text,
        seconds,
        heading: kind < 2,
        level,
    });
    vec(turn, 0..50)
}

/// Any answers at all: chances that are no numbers, returns to the future, origins in a circle.
fn script() -> impl Strategy<Value = Scripted> {
    let cuts = vec((0..150_usize, prop_oneof![0.0..1.0_f32, prop::num::f32::ANY]), 0..40);
    let origins = vec(("[a-f]{2}", prop::option::of("[a-f]{2}")), 0..60);
    (cuts, vec((0..9_usize, 0..9_usize), 0..5), origins).prop_map(|(cuts, returns, origins)| {
        Scripted { cuts, returns, origins, points: Vec::new() }
    })
}

/// `validate` has already shown that the threads partition the sentences and the nodes form a tree.
fn assert_sound(map: &TopicMap) {
    assert_eq!(map.threads.is_empty(), map.sentences.is_empty());
    assert_eq!(map.segments.last().map_or(0, |last| last.range().end), map.sentences.len());
    let starts_a_thread =
        |sentence: usize| map.threads.iter().any(|thread| thread.sentences[0] == sentence);
    assert!(map.segments.iter().all(|segment| starts_a_thread(segment.sentences[0])));
    assert!(map.segments.iter().filter_map(|segment| segment.seconds).all(|[from, to]| from <= to));
    assert!(
        map.nodes.iter().all(|node| node.relation.is_none() || node.how == Some(How::Relation))
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gets_a_sound_outline(turns in turns()) {
        assert_sound(&outlined(turns));
    }

    #[test]
    fn any_answers_give_a_sound_outline_in_which_nothing_hangs_from_a_speaker(turns in turns(), script in script()) {
        let map = script.outlined(turns);
        assert_sound(&map);
        prop_assert!(map.nodes.iter().filter_map(|node| node.parent).all(|parent| !map.nodes[parent].attribution));
    }
}
