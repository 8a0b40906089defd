use mindtrack_core::{TopicMap, Turn};
use mindtrack_outline::{Boundaries, Cohesion, Cut, outline};

use crate::maps::{SUBJECTS, labels, map_of, meeting, outlined, sentences, starts};

/// Is sure of a boundary before these sentences, and of no other.
struct At(&'static [usize]);

impl Boundaries for At {
    fn probabilities(&self, cuts: &[Cut<'_>]) -> Vec<f32> {
        cuts.iter().map(|cut| f32::from(self.0.contains(&cut.sentence))).collect()
    }
}

const CHANGES: At = At(&[38, 76, 114, 152]);

fn divided(turns: Vec<Turn>) -> TopicMap {
    let mut map = map_of(turns);
    outline(&mut map, &CHANGES);
    map
}

/// Asserts that the five subjects of the test meeting are found, each within 50 words.
fn assert_finds_the_subjects(map: &TopicMap) {
    assert_eq!(map.segments.len(), 5, "{:?}", labels(map));
    for (subject, segment) in map.segments.iter().enumerate() {
        let before = &map.text[..map.sentences[segment.sentences[0]].span.start];
        assert!(before.split_whitespace().count().abs_diff(subject * 38 * 12) <= 50, "{segment:?}");
    }
}

#[test]
fn an_empty_map_has_no_segments_and_a_short_text_has_one() {
    assert_eq!(outlined(""), TopicMap::default());
    let map = outlined("The battery leaked. The battery needs the charger.");
    assert_eq!((labels(&map), map.segments[0].range()), (vec!["battery, charger"], 0..2));
    assert_eq!(map.nodes[0].label, "battery and charger");
    assert_eq!(labels(&outlined("Yes. Okay.")), ["Yes Okay"]);
}

#[test]
fn word_overlap_finds_the_subjects_of_a_meeting() {
    assert_finds_the_subjects(&outlined(meeting()));
}

#[test]
fn one_huge_turn_is_cut_between_its_sentences() {
    let text = meeting().into_iter().map(|turn| turn.text).collect::<Vec<_>>().join(" ");
    assert_finds_the_subjects(&outlined(vec![Turn::spoken("Ana", &text)]));
    assert_finds_the_subjects(&outlined(text.to_lowercase().replace('.', "")));
}

#[test]
fn a_model_of_your_own_decides_the_cuts() {
    let mut map = outlined(meeting());
    outline(&mut map, &At(&[30, 80, 140]));
    assert_eq!(starts(&map), [0, 30, 80, 140]);
}

#[test]
fn a_segment_starts_where_the_chair_announces_it() {
    let mut turns = meeting();
    turns[38].text = "Fine, we keep the charger. Moving on to the pricing.".into();
    let mut map = map_of(turns);
    outline(&mut map, &At(&[38, 77, 115, 153]));
    assert_eq!(map.sentence_text(starts(&map)[1]), "Moving on to the pricing.");
}

#[test]
fn the_theme_labels_the_root_alone_and_each_subject_its_segment() {
    let map = divided(meeting());
    assert_eq!(map.nodes[0].label, "thermostat");
    assert_eq!(map.segments.len(), SUBJECTS.len());
    for (label, things) in labels(&map).into_iter().zip(SUBJECTS) {
        assert!(label.contains(things[0]), "{label}");
        assert!(label.split(", ").all(|phrase| things.contains(&phrase)), "{label}");
    }
}

#[test]
fn labels_do_not_depend_on_the_scale_of_the_scores() {
    let mut map = map_of(meeting());
    map.mentions.iter_mut().for_each(|mention| mention.score *= 1024.0);
    outline(&mut map, &CHANGES);
    assert_eq!(map.segments, divided(meeting()).segments);
}

#[test]
fn a_segment_has_its_times_and_its_speakers() {
    let mut turns = meeting();
    turns[40].speaker = Some("Mei".into());
    let map = divided(turns);
    assert_eq!(map.segments[1].seconds, Some([190.0, 380.0]));
    assert_eq!(map.segments[1].speakers, ["Raj", "Ana", "Mei"]);
    assert_eq!(map.segments[4].seconds, Some([760.0, 949.8]));
    assert_eq!(outlined("No times here.").segments[0].seconds, None);
}

#[test]
fn a_key_sentence_is_fluent_and_stands_alone() {
    let clear = "The battery drains overnight because the charger overheats in cold weather.";
    let map = outlined(Vec::from(
        [
            "Um the the battery uh drains overnight because the charger um overheats in cold weather.",
            "But the battery drains overnight because the charger overheats in cold weather.",
            "Whether the battery drains overnight because the charger overheats in cold weather?",
            clear,
            "The battery.",
        ]
        .map(Turn::written),
    ));
    assert_eq!(map.segments[0].key_sentences.len(), 1);
    assert_eq!(map.sentence_text(map.segments[0].key_sentences[0]), clear);
}

#[test]
fn headings_are_the_boundaries_and_the_labels() {
    let mut turns = vec![Turn::heading("A product review")];
    for (subject, heading) in ["Power", "Money", "Power"].into_iter().enumerate() {
        turns.push(Turn::heading(heading));
        turns.extend(sentences(subject, 20).map(Turn::written));
    }
    let map = outlined(turns);
    assert_eq!(map.nodes[0].label, "A product review");
    assert_eq!(starts(&map), [0, 22, 43]);
    assert_eq!(labels(&map)[..2], ["Power", "Money"]);
    assert!(labels(&map)[2].starts_with("Power: packaging"), "{:?}", labels(&map));
}

#[test]
fn a_very_long_section_is_divided_further() {
    let mut turns = vec![Turn::heading("Preface"), Turn::written("Hello."), Turn::heading("Notes")];
    turns.extend(meeting());
    let map = outlined(turns);
    assert_eq!(labels(&map)[..2], ["Preface", "Notes"]);
    assert!(map.segments.len() > 2);
}

#[test]
fn outlining_again_changes_nothing() {
    let once = outlined(meeting());
    let mut twice = once.clone();
    outline(&mut twice, &Cohesion);
    assert_eq!(once, twice);
}
