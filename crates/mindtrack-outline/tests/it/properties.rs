use std::collections::HashSet;

use mindtrack_core::Turn;
use mindtrack_outline::{Boundaries, Cut, outline, with_cuts};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::maps::{labels, map_of, outlined};

fn turns() -> impl Strategy<Value = Vec<Turn>> {
    let text = "((the [a-f]{2}|we|um|next|yeah|É’s|7|[?!]|—)[.]? ){0,40}";
    let turn = (text, prop::option::of("[AB]"), prop::option::of(0.0..99.0), 0..25);
    let turn = turn.prop_map(|(text, speaker, seconds, kind)| Turn {
        speaker,
        text,
        seconds,
        heading: kind == 0,
        level: None,
    });
    prop::collection::vec(turn, 0..50)
}

/// Answers with these numbers, however many cuts there are.
struct Faulty(Vec<f32>);

impl Boundaries for Faulty {
    fn probabilities(&self, _: &[Cut<'_>]) -> Vec<f32> {
        self.0.clone()
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn segments_cover_any_text_under_distinct_labels(turns in turns()) {
        let map = outlined(turns);
        prop_assert_eq!(map.segments.last().map_or(0, |last| last.range().end), map.sentences.len());
        prop_assert_eq!(HashSet::<_>::from_iter(labels(&map)).len(), map.segments.len());
        prop_assert!(map.segments.len() < 2 || !labels(&map).contains(&map.nodes[0].label.as_str()));
        prop_assert!(map.segments.iter().filter_map(|s| s.seconds).all(|[from, to]| from <= to));
        prop_assert!(with_cuts(&map, |cuts| cuts.iter().flat_map(|c| c.features).all(f32::is_finite)));
    }

    #[test]
    fn any_probabilities_give_a_valid_map(
        turns in turns(),
        answers in prop::collection::vec(prop::num::f32::ANY, 0..60),
    ) {
        let mut map = map_of(turns);
        outline(&mut map, &Faulty(answers));
        prop_assert_eq!(map.validate(), Ok(()));
    }
}
