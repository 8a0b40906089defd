//! How well a map's points tell a text's minutes.

use std::collections::BTreeSet;

use mindtrack::{Point, PointKind, Span, TopicMap};

use super::Means;
use crate::data::{Minute, overlaps_any};

/// How many of the best points are judged.
const JUDGED: usize = 20;
/// A longer point tells nothing.
const MOST_WORDS: usize = 40;
/// Trimming is judged on sentences of more than so many words.
const LONG_SENTENCE: usize = 20;

pub fn judge(minutes: &[Minute], map: &TopicMap, means: &mut Means) {
    let words = |point: &Point| point.text(&map.text).split(' ').count();
    let tells = |point: &Point, minute: &Minute| {
        point.spans.iter().any(|&span| overlaps_any(span, &minute.spans))
            && words(point) <= MOST_WORDS
    };
    let (mut best, wanted) = (map.points.iter().collect::<Vec<_>>(), JUDGED.min(minutes.len()));
    best.sort_by(|a, b| b.score.total_cmp(&a.score));
    best.truncate(wanted);
    let marked: Vec<_> =
        map.points.iter().filter(|point| point.kind != PointKind::Statement).collect();
    let is_told =
        |points: &[&Point], minute: &Minute| points.iter().any(|point| tells(point, minute));
    let outcomes = || minutes.iter().filter(|minute| minute.is_outcome());

    let telling = best.iter().filter(|point| minutes.iter().any(|minute| tells(point, minute)));
    means.add("precision", telling.count() as f64 / wanted as f64);
    means.add(
        "coverage",
        minutes.iter().filter(|minute| is_told(&best, minute)).count() as f64
            / minutes.len() as f64,
    );
    means.extend("outcomes", outcomes().map(|minute| is_told(&best, minute)));
    means.extend(
        "mark_precision",
        marked.iter().map(|point| outcomes().any(|minute| tells(point, minute))),
    );
    means.extend("mark_recall", outcomes().map(|minute| is_told(&marked, minute)));

    for point in best {
        let is_long = |minute: &&Minute| word_starts(map, &minute.spans).len() > LONG_SENTENCE;
        for minute in minutes
            .iter()
            .filter(|minute| !minute.kept.is_empty() && tells(point, minute))
            .filter(is_long)
        {
            let (own, kept) = (word_starts(map, &point.spans), word_starts(map, &minute.kept));
            means.add(
                "trim",
                2.0 * own.intersection(&kept).count() as f64 / (own.len() + kept.len()) as f64,
            );
        }
    }
}

/// The first byte of each run of letters and digits.
fn word_starts(map: &TopicMap, spans: &[Span]) -> BTreeSet<usize> {
    let starts = spans.iter().flat_map(|span| {
        let text = span.of(&map.text);
        let opens_word = move |&(at, letter): &(usize, char)| {
            letter.is_alphanumeric() && !text[..at].ends_with(char::is_alphanumeric)
        };
        text.char_indices().filter(opens_word).map(|(at, _)| span.start + at)
    });
    starts.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_points_count_and_a_mark_must_be_on_an_outcome() {
        let point = |start, kind, score| Point {
            spans: vec![Span::new(start, start + 3)],
            kind,
            score,
            ..Point::default()
        };
        let points = vec![
            point(0, PointKind::Action, 0.9),
            point(4, PointKind::Statement, 0.8),
            point(8, PointKind::Decision, 0.1),
        ];
        let map = TopicMap { text: "one two six".into(), points, ..TopicMap::default() };
        let minute = |kind: &str, start| Minute {
            kind: kind.into(),
            spans: vec![Span::new(start, start + 3)],
            kept: Vec::new(),
        };
        let mut means = Means::default();
        judge(&[minute("statement", 0), minute("decision", 8)], &map, &mut means);
        let names = ["precision", "coverage", "outcomes", "mark_precision", "mark_recall"];
        assert_eq!(names.map(|name| means.percent(name)), [50.0, 50.0, 0.0, 50.0, 100.0]);
    }
}
