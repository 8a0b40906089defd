//! The main subjects, each made of whole threads.

use std::cmp::Reverse;
use std::ops::Range;

use mindtrack_core::{Segment, Thread, TopicMap};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cuts::{Cutter, Spacing};
use crate::sections::Sections;
use crate::threads::thread_at;
use crate::{Judge, Positions};

/// How fast people talk in meetings, to estimate times within a turn.
const WORDS_PER_SECOND: f64 = 2.5;
/// A long text has this many segments, and one more for so many words.
const USUAL_SEGMENTS: usize = 3;
const WORDS_FOR_ANOTHER: usize = 7000;
/// A text of fewer words has few enough subjects to show each, so it gets every cut of this worth.
const SHORT_TEXT_WORDS: usize = 2500;
const LIKELY: f32 = 0.5;
/// An author's section is cut only into parts of so many words.
const SHORTEST_PART_OF_SECTION: usize = 600;
/// Cuts within so many words are the same change of subject.
const NEAR: usize = 300;
const KEY_SENTENCES: usize = 2;

/// The sentences of each segment: an author's outermost sections, and where those are few,
/// the likeliest cuts between threads.
pub(crate) fn divide(
    judge: &dyn Judge,
    positions: &Positions,
    sections: &Sections,
    threads: &[Thread],
) -> Vec<Range<usize>> {
    let levels = || sections.headings.iter().map(|heading| heading.level);
    let divides = |level: &u8| !sections.cuts(|heading| heading.level <= *level).is_empty();
    let outermost = levels().collect::<FxHashSet<_>>().into_iter().filter(divides).min();
    let given = sections.cuts(|heading| Some(heading.level) <= outermost);

    let (wanted, least) = match positions.total() {
        ..SHORT_TEXT_WORDS => ((2 * threads.len()).div_ceil(3), LIKELY),
        words => (USUAL_SEGMENTS + words / WORDS_FOR_ANOTHER, 0.0),
    };
    // No segment has less than half the length of the mean.
    let shortest = positions.total() / wanted.max(1) / 2;
    let shortest = if given.is_empty() { shortest } else { shortest.max(SHORTEST_PART_OF_SECTION) };
    let (spacing, more) =
        (Spacing { near: NEAR, shortest }, wanted.saturating_sub(1 + given.len()));
    let chances = judge.sentences().iter().map(|rating| rating.opens_segment);
    let places = threads.iter().map(|thread| thread.sentences[0]);
    Cutter::new(positions, spacing, chances, given, places).stretches(more, least)
}

/// The segments with these sentences, in a map that has its tree, threads and points.
pub(crate) fn describe(
    map: &TopicMap,
    positions: &Positions,
    sections: &Sections,
    ranges: Vec<Range<usize>>,
) -> Vec<Segment> {
    let mut used = FxHashSet::default();
    let describe = |range: Range<usize>| {
        let threads = &map.threads
            [thread_at(&map.threads, range.start)..=thread_at(&map.threads, range.end - 1)];
        let main = match sections.heading_of(&range) {
            Some(_) => &threads[0],
            None => main_thread(map, positions, threads, &used),
        };
        used.insert(main.node);
        Segment {
            sentences: [range.start, range.end],
            label: main.label.clone(),
            seconds: seconds(map, positions, &range),
            speakers: speakers(map, positions, range.clone()),
            key_sentences: key_sentences(map, range),
        }
    };
    ranges.into_iter().map(describe).collect()
}

/// The thread whose topic, with those that came from it, has most of the words. Topics that name
/// the whole text or an earlier segment come last.
fn main_thread<'a>(
    map: &TopicMap,
    positions: &Positions,
    threads: &'a [Thread],
    used: &FxHashSet<usize>,
) -> &'a Thread {
    let mut words = FxHashMap::<usize, usize>::default();
    for thread in threads {
        for node in map.path_to_root(thread.node) {
            *words.entry(node).or_default() += positions.words_in(thread.range());
        }
    }
    let rank = |thread: &&Thread| {
        let is_fresh =
            !used.contains(&thread.node) && thread.label != map.nodes[TopicMap::ROOT].label;
        (is_fresh, words.get(&thread.node).filter(|_| thread.node != TopicMap::ROOT))
    };
    threads.iter().rev().max_by_key(rank).expect("a segment has a thread")
}

/// When these sentences begin and end, if the turns at their two ends have times.
fn seconds(map: &TopicMap, positions: &Positions, sentences: &Range<usize>) -> Option<[f64; 2]> {
    // A map knows only when turns begin, so later words are timed by their number.
    let time = |sentence: usize, until: usize| {
        let (turn, began) = (map.sentences[sentence].turn, map.sentences[sentence].seconds?);
        let first = map.sentences.partition_point(|other| other.turn < turn);
        let next = map.sentences.partition_point(|other| other.turn <= turn);
        let (done, all) =
            (positions.words_in(first..until) as f64, positions.words_in(first..next));
        Some(match map.sentences.get(next).and_then(|next| next.seconds) {
            Some(ended) => began + (ended - began).max(0.0) * done / all.max(1) as f64,
            None => began + done / WORDS_PER_SECOND,
        })
    };
    let is_timed = |&sentence: &usize| map.sentences[sentence].seconds.is_some();
    let (first, last) = (sentences.clone().find(is_timed)?, sentences.clone().rfind(is_timed)?);
    let start = time(first, sentences.start)?;
    Some([start, time(last, last + 1)?.max(start)])
}

/// Who speaks in these sentences, from most words to fewest.
fn speakers(map: &TopicMap, positions: &Positions, sentences: Range<usize>) -> Vec<String> {
    let mut spoken = FxHashMap::<&str, usize>::default();
    for sentence in sentences {
        if let Some(speaker) = &map.sentences[sentence].speaker {
            *spoken.entry(speaker).or_default() += positions.words_in(sentence..sentence + 1);
        }
    }
    let mut spoken: Vec<_> = spoken.into_iter().collect();
    spoken.sort_unstable_by_key(|&(speaker, count)| (Reverse(count), speaker));
    spoken.into_iter().map(|(speaker, _)| speaker.to_owned()).collect()
}

/// The sentences of the best points among these, in text order.
fn key_sentences(map: &TopicMap, sentences: Range<usize>) -> Vec<usize> {
    let first = |sentence| map.points.partition_point(|point| point.sentence < sentence);
    let mut points: Vec<_> =
        map.points[first(sentences.start)..first(sentences.end)].iter().collect();
    points.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut best: Vec<_> = points.iter().take(KEY_SENTENCES).map(|point| point.sentence).collect();
    best.sort_unstable();
    best
}
