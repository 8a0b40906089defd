//! Segments and points.

use mindtrack_core::{TopicMap, Turn};
use mindtrack_outline::{Cohesion, outline};

use crate::maps::{SUBJECTS, labels, map_of, meeting, outlined, sentences, starts};
use crate::scripted::Scripted;

fn divided(turns: Vec<Turn>) -> TopicMap {
    Scripted::cutting_at(&[38, 76, 114, 152]).outlined(turns)
}

/// Asserts that a thread starts within 50 words of each of the test meeting's subjects.
fn assert_finds_the_subjects(map: &TopicMap) {
    let before =
        |sentence: usize| map.text[..map.sentences[sentence].span.start].split_whitespace().count();
    let starts = Vec::from_iter(map.threads.iter().map(|thread| before(thread.sentences[0])));
    let is_found =
        |subject: usize| starts.iter().any(|start| start.abs_diff(subject * 38 * 12) <= 50);
    assert!((0..SUBJECTS.len()).all(is_found) && starts.len() <= 8, "{starts:?}");
}

#[test]
fn an_empty_map_has_no_segments_and_a_short_text_has_one() {
    assert_eq!(outlined(""), TopicMap::default());
    let map = outlined("The battery leaked. The battery needs the charger.");
    assert_eq!((labels(&map), map.segments[0].range()), (vec!["battery"], 0..2));
    assert_eq!(map.nodes[0].label, "battery and charger");
}

#[test]
fn word_overlap_finds_the_subjects_with_turns_and_without() {
    assert_finds_the_subjects(&outlined(meeting()));
    let text = meeting().into_iter().map(|turn| turn.text).collect::<Vec<_>>().join(" ");
    assert_finds_the_subjects(&outlined(vec![Turn::spoken("Ana", &text)]));
    assert_finds_the_subjects(&outlined(text.to_lowercase().replace('.', "")));
}

#[test]
fn a_segment_is_made_of_whole_threads_and_named_after_its_main_one() {
    let cuts = vec![(10, 0.4), (38, 0.4), (76, 1.0), (114, 0.4), (152, 0.9)];
    let map = Scripted { cuts, ..Scripted::default() }.outlined(meeting());
    assert_eq!((map.threads.len(), map.nodes[0].label.as_str()), (6, "thermostat"));
    assert_eq!(starts(&map), [0, 76, 152]);
    for segment in &map.segments {
        let own =
            map.threads.iter().filter(|thread| segment.range().contains(&thread.sentences[0]));
        assert_eq!(
            own.rev().max_by_key(|thread| thread.range().len()).unwrap().label,
            segment.label
        );
    }
}

#[test]
fn an_outline_does_not_depend_on_the_scale_of_the_scores() {
    let mut map = map_of(meeting());
    map.mentions.iter_mut().for_each(|mention| mention.score *= 1024.0);
    outline(&mut map, &Cohesion);
    assert_eq!(map.threads, outlined(meeting()).threads);
}

#[test]
fn a_segment_has_its_times_and_its_speakers() {
    let mut turns = meeting();
    turns[40].speaker = Some("Mei".into());
    let map = Scripted::cutting_at(&[38, 76, 114, 152]).outlined(turns);
    let (first, last) = (&map.segments[0], map.segments.last().unwrap());
    assert_eq!(first.seconds, Some([0.0, 5.0 * first.sentences[1] as f64]));
    assert_eq!(last.seconds, Some([5.0 * last.sentences[0] as f64, 949.8]));
    let with_mei = map.segments.iter().find(|segment| segment.range().contains(&40)).unwrap();
    assert_eq!(with_mei.speakers, ["Raj", "Ana", "Mei"]);
    assert_eq!(outlined("No times here.").segments[0].seconds, None);
}

#[test]
fn points_do_not_repeat_each_other_and_the_best_are_the_key_sentences() {
    let map = divided(meeting());
    let texts = Vec::from_iter(map.points.iter().map(|point| point.text(&map.text)));
    assert!(texts.iter().enumerate().all(|(at, text)| !texts[..at].contains(text)), "{texts:?}");
    for segment in &map.segments {
        let own = || map.points.iter().filter(|point| segment.range().contains(&point.sentence));
        let (key, other): (Vec<_>, Vec<_>) =
            own().partition(|point| segment.key_sentences.contains(&point.sentence));
        assert!(
            key.len() == 2
                && other.iter().all(|point| key.iter().all(|key| key.score >= point.score))
        );
    }
}

#[test]
fn a_point_beside_a_better_one_yields_to_one_far_from_both() {
    let points = vec![(37, 0.9), (38, 0.8), (150, 0.75)];
    let map = Scripted { points, ..Scripted::default() }.outlined(meeting());
    let [best, beside, far] = &map.points[..] else { panic!("{:?}", map.points) };
    assert_eq!((best.score, far.score), (0.9, 0.75));
    assert!(beside.score < far.score);
}

#[test]
fn headings_without_levels_are_the_segments() {
    let mut turns = vec![Turn::heading("A product review")];
    for (subject, heading) in ["Power", "Money", "Boxes"].into_iter().enumerate() {
        turns.push(Turn::heading(heading));
        turns.extend(sentences(subject, 20).map(Turn::written));
    }
    let map = outlined(turns);
    assert_eq!(map.nodes[0].label, "A product review");
    assert_eq!((starts(&map), labels(&map)), (vec![0, 22, 43], vec!["Power", "Money", "Boxes"]));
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
