//! Every preset runs on both back ends.

use mindtrack::{Backend, Device, MindTrack, Precision};

use crate::{PRESETS, assert_same_keyphrases, assert_same_map, opening};

#[test]
fn at_f32_both_give_the_same_results() {
    let turns = opening("meeting.vtt", 2500);
    for preset in PRESETS {
        let builder =
            MindTrack::builder().preset(preset).device(Device::Cpu).precision(Precision::F32);
        let [rust, libtorch] = [Backend::Rust, Backend::Libtorch]
            .map(|backend| builder.clone().backend(backend).build().unwrap());
        let keyphrases = |engine: &MindTrack| engine.keyphrases(turns.clone(), 10).unwrap();
        assert_same_keyphrases(&keyphrases(&libtorch), &keyphrases(&rust));

        let map = rust.map(turns.clone()).unwrap();
        assert_same_map(&libtorch.map(turns.clone()).unwrap(), &map);
        let mut tracker = libtorch.tracker();
        for turn in &turns {
            tracker.push(turn.clone()).unwrap();
        }
        assert_same_map(&tracker.map(), &map);
    }
}
