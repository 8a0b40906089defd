//! Any text at all gives sound results, or the one refusal of another language.

use mindtrack::{Error, Format, Head, Input, Turn};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::commands::{ALL, DEFAULT};
use crate::{PRESETS, engine};

/// Enough English to pass for it, among anything else.
fn text() -> impl Strategy<Value = String> {
    let part = prop_oneof![
        4 => "(the|The|and the|of the|it|I|no|that) (pump|valves|red car|Ann|İstanbul|ǅ|ßs|GPUs|self-\ndriving|\\$3|n't|'s) ?(leaks|is not in|has)? ",
        2 => r"[.,?!'’\x22()#*_\-\n\r\t ]{1,3}",
        2 => prop::collection::vec(any::<char>(), 1..4).prop_map(String::from_iter),
        1 => "(\u{200d}|\u{301}|\u{feff}|\u{0}|\u{2028}|\u{202e}|\u{ad}|👩‍👩‍👧|<\\|endoftext\\|>|http://a.b/|a@b.co|a{70}|字{20})",
    ];
    prop::collection::vec(part, 0..16).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 100, ..ProptestConfig::with_cases(32) })]

    #[test]
    fn every_command_gives_finite_scores_and_valid_spans(text in text()) {
        for command in ALL {
            let found = DEFAULT.phrases(command, &text);
            prop_assert!(matches!(found, Ok(_) | Err(Error::NotEnglish(_))), "{found:?}");
        }
        prop_assert!(engine(PRESETS[1]).heatmap(&text, Head::new(1, 1), true).unwrap().weights.iter().all(|weight| weight.is_finite()));
    }

    #[test]
    fn any_conversation_gives_a_map_that_is_drawn_and_opens_again(
        turns in prop::collection::vec((prop::option::of(r"\PC{0,3}"), text(), prop::option::of(prop::num::f64::ANY), prop::bool::weighted(0.2)), 0..4),
        preset in prop::sample::select(&PRESETS[..]),
    ) {
        let mut tracker = engine(preset).tracker();
        for (speaker, text, seconds, heading) in turns {
            let update = tracker.push(Turn { speaker, text, seconds, heading, level: None });
            prop_assert!(matches!(update, Ok(_) | Err(Error::NotEnglish(_))), "{update:?}");
        }
        let map = tracker.map();
        prop_assert_eq!(map.validate(), Ok(()));
        for format in Format::ALL {
            let drawn = mindtrack::draw(&map, format);
            if format == Format::Json {
                let opened = Input::from_reader(drawn.as_bytes(), "map.json").unwrap();
                prop_assert!(matches!(opened, Input::Map(opened) if opened.nodes == map.nodes && opened.text == map.text));
            }
        }
    }
}
