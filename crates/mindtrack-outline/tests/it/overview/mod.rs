mod about;
mod script;

use mindtrack_core::{Point, PointKind, Subject, TopicMap, View};
use mindtrack_outline::{DEFAULT_MAX_NODES, about, overview};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use self::script::{lines, long_meeting, script, shed};

fn drawn(map: &TopicMap) -> String {
    lines(map, &overview(map, DEFAULT_MAX_NODES))
}

#[test]
fn a_meeting_shows_its_threads_origins_returns_and_points() {
    let expected = "\
garden shed
  roof
    roofing felt
      • The felt only lasts five years.
    metal sheets ← roofing felt
      • Metal is twice the price.
      • We go with it.
    gutters
      feed → water butt
      Wi-Fi
  planning permission
    • A low roof needs no permission.
    • The council takes eight weeks.
  ↩ roof
    • A flat one keeps us under the limit.
";
    assert_eq!(drawn(&shed()), expected);
}

#[test]
fn no_name_is_said_twice_on_one_path() {
    let map = script(
        "sheds",
        "== shed\n-- shed\n0.5 Ana: It must be up by May.\n~ 9\n-- door\n~ 9
         == floor\n-- joists\n~ 9\n-- floors\n~ 9\n-- joists\n0.5 Ana: Six will do.",
    );
    let expected =
        "sheds\n  • It must be up by May.\n  door\n  floor\n    joists\n      • Six will do.\n";
    assert_eq!(drawn(&map), expected);
    assert_eq!(overview(&map, DEFAULT_MAX_NODES).items[3].threads, [2, 4]);
}

#[test]
fn headings_nest_by_level_whether_they_open_segments_or_threads() {
    let sections = "== Tools\n-- Tools\n# Woodwork\n## Tools\n### Saws\n~ 9\n-- teeth\n~ 9
        SEGMENT Planes\n-- Planes\n### Planes\n~ 9\n-- Irons\n#### Irons\n~ 9
        == Timber\n-- Timber\n## Timber\n~ 9";
    let expected = "Woodwork\n  Tools\n    Saws\n      teeth\n    Planes\n      Irons\n  Timber\n";
    for sections in [sections.replace("SEGMENT", "=="), sections.replace("SEGMENT Planes", "")] {
        assert_eq!(drawn(&script("Woodwork", &sections)), expected);
    }
}

#[test]
fn an_hour_comes_to_about_five_hundred_words_and_so_do_ten() {
    for hours in [1, 10] {
        let map = long_meeting(hours);
        let view = overview(&map, DEFAULT_MAX_NODES);
        let points = view.items.iter().flat_map(|item| &item.points).count();
        // A point's line has a word for its bullet, and lacks two for its speaker and time.
        let words = lines(&map, &view).split_whitespace().count() + points;
        assert!((400..550).contains(&words), "{words}");
    }
}

#[test]
fn with_little_room_the_segments_and_the_outcomes_stay() {
    let map = shed();
    let labels =
        |most| -> Vec<_> { overview(&map, most).items.into_iter().map(|it| it.label).collect() };
    assert_eq!(labels(2), ["garden shed", "roof"]);
    assert_eq!(labels(5), ["garden shed", "roof", "metal sheets", "planning permission", "roof"]);
    let few = lines(&map, &overview(&map, 5));
    assert!(few.contains("We go with it.") && !few.contains("twice the price"), "{few}");
}

#[test]
fn a_list_of_decisions_is_not_thinned_out() {
    let mut map = long_meeting(1);
    let (end, last) = (map.sentences.len(), map.points.pop().unwrap());
    map.points.retain(|point| point.sentence < end - 6);
    for sentence in end - 6..end {
        let (spans, kind) = (vec![map.sentences[sentence].span], PointKind::Decision);
        map.points.push(Point { sentence, spans, kind, score: 0.4, ..last });
    }
    let points = overview(&map, DEFAULT_MAX_NODES).items.into_iter().flat_map(|item| item.points);
    assert_eq!(points.filter(|point| point.kind == PointKind::Decision).count(), 6);
}

#[test]
fn a_relation_is_drawn_only_where_it_is_true_by_itself() {
    let relation = |sentence: &str| {
        let map =
            script("shed", &format!("== a\n-- a\n~ 9\n== gutters\n-- gutters\n{sentence}\n~ 30"));
        let view = overview(&map, DEFAULT_MAX_NODES);
        view.items.into_iter().find(|item| item.label == "drain").unwrap().relation
    };
    assert_eq!(relation("So the [gutters] {run into} the [drain].").unwrap(), "run into");
    assert_eq!(relation("The [gutters] {don't reach} the [drain].").unwrap(), "don't reach");
    for sentence in [
        "The [gutters] {of} the [drain].",
        "The [gutters] {near} the [drain].",
        "[They=gutters] {run into} the [drain].",
        "No [gutters] {run into} the [drain].",
        "Tom claims the [gutters] {run into} the [drain].",
        "The [gutters] {run into} the [drain] on the old plan.",
        "The [gutters] {run into} the [drain], and only if it rains.",
        "So the [gutters] {run into} the [drain]?",
    ] {
        assert_eq!(relation(sentence), None, "{sentence}");
    }
}

#[test]
fn a_few_sentences_show_as_their_tree_of_relations() {
    let map =
        script("lunch", "== a\n-- Alice\n0.9 [Alice] {is eating} a [burger] {in} the [garden].");
    assert_eq!(overview(&map, DEFAULT_MAX_NODES), View::whole(&map));
    let map = script("law", "[We] {read} the [bill].\nIt's not an [offence] {in} [England].");
    assert_eq!(drawn(&map), "law\n  bill\n  offence\n    England\n");
}

#[test]
fn a_map_without_threads_shows_its_segments_and_key_sentences() {
    let mut map = shed();
    map.segments[1].key_sentences = vec![map.points[3].sentence];
    (map.threads, map.points) = (Vec::new(), Vec::new());
    let drawn = drawn(&map);
    assert!(
        drawn.contains(
            "  planning permission\n    • A low roof needs no permission.\n    council\n"
        ),
        "{drawn}"
    );
}

#[test]
fn a_map_without_its_transcript_keeps_its_topics() {
    let map = shed().without_transcript();
    let drawn = drawn(&map);
    assert!(drawn.contains("metal sheets ← roofing felt") && !drawn.contains('•'), "{drawn}");
}

fn scripts() -> impl Strategy<Value = String> {
    let line = "(== [a-c]\n)?(-- [a-e]\n)?(#{1,3} [a-e]\n){0,2}(0\\.[0-9]!? )?(A: )?\\[[a-h]\\] \\{has\\} é \\[(we|[a-h])\\]\n(~ [0-9]\n)?";
    prop::collection::vec(line, 0..30).prop_map(|lines| {
        // A segment is made of whole threads.
        let start = |line: String| {
            if line.starts_with("==") && !line.contains("--") { String::new() } else { line }
        };
        format!("== a\n-- a\n~ 1\n{}", lines.into_iter().map(start).collect::<String>())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_overview_is_a_small_tree_of_subjects(lines in scripts(), most in 0..30_usize) {
        let map = script("b", &lines);
        let excerpts = ["c", "f"].map(|phrase| about(&map, phrase).ok()).into_iter().flatten();
        for map in excerpts.chain([map.without_transcript(), map]) {
            prop_assert_eq!(map.validate(), Ok(()));
            let view = overview(&map, most);
            prop_assert!(view.items.len() <= most.max(1));
            prop_assert_eq!(view.walk().count(), view.items.len());
            for (number, item) in view.items.iter().enumerate().skip(1) {
                prop_assert!(item.parent < Some(number));
                prop_assert!(!matches!(item.subject, Subject::Node(n) if map.nodes[n].attribution));
                let is_own = |at| item.threads.iter().any(|&it| map.threads[it].range().contains(&at));
                prop_assert!(item.points.iter().all(|point| is_own(point.sentence)));
            }
        }
    }
}
