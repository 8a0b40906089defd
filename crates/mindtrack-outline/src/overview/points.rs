//! Which points an overview quotes.

use std::borrow::Cow;

use mindtrack_core::{Point, PointKind, TopicMap};
use rustc_hash::FxHashSet;

use super::best_spread;
use super::topics::Topics;

/// What a point is worth for each better one in its thread, so that more threads have their say.
const CROWDING: f32 = 0.8;
/// How much more an outcome is worth than a statement of the same score.
const OUTCOME: f32 = 1.5;

/// The points of `map`. One that was saved without threads has its key sentences instead.
pub(super) fn points_of(map: &TopicMap) -> Cow<'_, [Point]> {
    if !map.threads.is_empty() || !map.points.is_empty() {
        return Cow::Borrowed(&map.points);
    }
    let key_sentences = map.segments.iter().flat_map(|segment| &segment.key_sentences);
    key_sentences.filter_map(|&sentence| whole(map, sentence, 0.5)).collect()
}

/// A sentence as a point, with all its words.
pub(super) fn whole(map: &TopicMap, sentence: usize, score: f32) -> Option<Point> {
    let own = map.sentences.get(sentence)?;
    let (node, spans) = (own.topic.unwrap_or(TopicMap::ROOT), vec![own.span]);
    Some(Point { sentence, node, spans, kind: PointKind::Statement, score })
}

/// A point that may be shown.
pub(super) struct Quote {
    pub point: Point,
    pub topic: usize,
    /// The words that it takes, with its speaker and time.
    words: usize,
}

/// Every point, from the first to be shown to the last: the best of each segment and section, then
/// the rest.
pub(super) fn ranked(map: &TopicMap, topics: &Topics) -> Vec<Quote> {
    let points = points_of(map);
    let weighed = points.iter().map(|point| match point.kind {
        PointKind::Statement => (point, Some(topics.stretch_of(point.sentence)), point.score),
        // Outcomes do not crowd each other, since a meeting often ends by listing them.
        _ => (point, None, OUTCOME * point.score),
    });
    let mut has_spoken = FxHashSet::default();
    let (leading, others): (Vec<_>, Vec<_>) =
        best_spread(weighed, CROWDING).into_iter().partition(|point| {
            let segment = map.segments.partition_point(|s| s.range().end <= point.sentence);
            let mut above = topics.lineage(topics.at(point.sentence));
            has_spoken.insert((segment, above.find(|&topic| topics.all[topic].is_heading)))
        });
    let quote = |point: &Point| {
        let (sentence, text) = (map.sentences.get(point.sentence)?, point.text(&map.text));
        let count = |text: &str| text.split_whitespace().count();
        let credit = sentence.speaker.as_deref().map_or(0, count) + sentence.seconds.iter().len();
        let (topic, words) = (topics.at(point.sentence), count(&text) + credit);
        (!text.is_empty()).then(|| Quote { point: point.clone(), topic, words })
    };
    leading.into_iter().chain(others).filter_map(quote).collect()
}

/// The first of `ranked`, up to the one that reaches this many `words`.
pub(super) fn within<'a>(
    ranked: impl Iterator<Item = &'a Quote>,
    mut words: usize,
) -> impl Iterator<Item = &'a Quote> {
    ranked.take_while(move |quote| {
        let has_room = words > 0;
        words = words.saturating_sub(quote.words);
        has_room
    })
}
