#![doc = include_str!("../README.md")]

mod boundaries;
mod concepts;
mod cuts;
mod divide;
mod key_sentences;
mod labels;
mod overview;
mod words;

use std::cmp::Reverse;
use std::ops::Range;

pub use boundaries::{Boundaries, Cohesion};
pub use cuts::{Cut, with_cuts};
use mindtrack_core::{Segment, TopicMap};
pub use overview::{DEFAULT_MAX_NODES, NoMatch, about, overview};
use rustc_hash::FxHashMap;
pub use words::content_stems;

use crate::concepts::Concepts;
use crate::words::Words;

/// How fast people talk in meetings, to estimate times within a turn.
const WORDS_PER_SECOND: f64 = 2.5;

/// Divides `map` into labelled segments and labels its root, replacing any earlier outline.
///
/// Where the cuts fall depends on the text, turns, speakers and headings alone. The labels are
/// those of the map's nodes, or its headings.
pub fn outline(map: &mut TopicMap, boundaries: &dyn Boundaries) {
    let words = Words::new(map);
    let ranges = divide::divide(map, &words, boundaries);
    let concepts = Concepts::new(map, &words, &ranges);
    let (title, labels) = labels::labels(map, &words, &ranges, &concepts);
    let segments = ranges.into_iter().zip(labels).zip(&concepts.telling);
    map.segments = segments
        .map(|((range, label), telling)| Segment {
            sentences: [range.start, range.end],
            label,
            seconds: seconds(map, &words, &range),
            speakers: speakers(map, &words, range.clone()),
            key_sentences: key_sentences::key_sentences(map, &words, range, telling),
        })
        .collect();
    if let Some(root) = map.nodes.get_mut(TopicMap::ROOT) {
        root.label = title;
    }
}

/// When these sentences begin and end, if the turns at their two ends have times.
fn seconds(map: &TopicMap, words: &Words<'_>, sentences: &Range<usize>) -> Option<[f64; 2]> {
    // A map knows only when turns begin, so later words are timed by their number.
    let time = |sentence: usize, position: usize| {
        let (turn, began) = (map.sentences[sentence].turn, map.sentences[sentence].seconds?);
        let first = map.sentences.partition_point(|other| other.turn < turn);
        let next = map.sentences.partition_point(|other| other.turn <= turn);
        let said = words.of(first..next);
        let done = position.saturating_sub(said.start) as f64;
        Some(match map.sentences.get(next).and_then(|next| next.seconds) {
            Some(ended) => began + (ended - began).max(0.0) * done / said.len().max(1) as f64,
            None => began + done / WORDS_PER_SECOND,
        })
    };
    let (said, is_timed) =
        (words.of(sentences.clone()), |&s: &usize| map.sentences[s].seconds.is_some());
    let (first, last) = (sentences.clone().find(is_timed)?, sentences.clone().rfind(is_timed)?);
    let start = time(first, said.start)?;
    Some([start, time(last, words.starts[last + 1])?.max(start)])
}

/// Who speaks in these sentences, from most words to fewest.
fn speakers(map: &TopicMap, words: &Words<'_>, sentences: Range<usize>) -> Vec<String> {
    let mut spoken = FxHashMap::<&str, usize>::default();
    for sentence in sentences {
        if let Some(speaker) = &map.sentences[sentence].speaker {
            *spoken.entry(speaker).or_default() += words.of(sentence..sentence + 1).len();
        }
    }
    let mut spoken: Vec<_> = spoken.into_iter().collect();
    spoken.sort_unstable_by_key(|&(speaker, count)| (Reverse(count), speaker));
    spoken.into_iter().map(|(speaker, _)| speaker.to_owned()).collect()
}
