//! The places where a text may be cut, and what is known about each.

mod posterior;
mod speakers;
mod text;
mod windows;

use std::ops::Range;

use mindtrack_core::TopicMap;
pub(crate) use text::announces_shift;
pub(crate) use windows::Totals;

use crate::words::Words;

/// A place between two sentences where a new subject may start.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Cut<'a> {
    /// The sentence after it.
    pub sentence: usize,
    /// How many words come before it.
    pub position: usize,
    /// Whether it opens a turn in a text with several speakers. Elsewhere, only the first
    /// [`TEXT_FEATURES`](Self::TEXT_FEATURES) features mean anything.
    pub in_dialogue: bool,
    /// How likely a boundary is here, knowing only how far apart cuts and boundaries lie.
    pub prior: f32,
    /// Measures of cohesion, new words, cue phrases and position, then of turns and speakers.
    /// They are inputs for a fitted model, and may change from one release to the next.
    pub features: [f32; Cut::FEATURES],
    /// The words around it, in lower case, in four zones: the 30 before the last 10,
    /// the last 10, the first 10 after it, and the next 30.
    pub context: [&'a [&'a str]; 4],
}

impl Cut<'_> {
    /// How many features a cut has.
    pub const FEATURES: usize = 94;
    /// How many of them, from the first, depend on words alone.
    pub const TEXT_FEATURES: usize = 50;

    /// How much of the two sides' vocabulary is shared, in standard deviations from the text's
    /// mean and from that of the cuts nearby.
    pub fn cohesion(&self) -> f32 {
        let [wide, wide_nearby, narrow, narrow_nearby, ..] = self.features;
        (wide + narrow + 2.0 * (wide_nearby + narrow_nearby)) / 6.0
    }
}

/// Hands `inspect` the places where `map` may be cut, in order, as a [`Boundaries`] model gets
/// them. It reads the text and sentences alone.
///
/// [`Boundaries`]: crate::Boundaries
pub fn with_cuts<T>(map: &TopicMap, inspect: impl FnOnce(&[Cut<'_>]) -> T) -> T {
    let words = Words::new(map);
    inspect(&find(map, &words, &words.forms()))
}

/// How many words a segment is expected to have in a text of `total` words.
///
/// People outline a meeting in a handful of parts, almost whatever its length.
pub(crate) fn typical_length(total: usize) -> usize {
    let count = 4.0 + total as f32 / 5000.0;
    ((total as f32 / count) as usize).max(250)
}

/// The sentences of each turn.
pub(crate) fn turns(map: &TopicMap) -> impl Iterator<Item = Range<usize>> + '_ {
    map.sentences.chunk_by(|a, b| a.turn == b.turn).scan(0, |start, turn| {
        *start += turn.len();
        Some(*start - turn.len()..*start)
    })
}

pub(crate) fn find<'a>(map: &TopicMap, words: &Words<'_>, forms: &'a [&str]) -> Vec<Cut<'a>> {
    let typical = typical_length(words.len());
    let sentences = openings(map, words, typical);
    if sentences.is_empty() {
        return Vec::new();
    }
    let positions: Vec<_> = sentences.iter().map(|&sentence| words.starts[sentence]).collect();
    let rows = vec![[0.0; Cut::FEATURES]; positions.len()];
    let mut columns = Columns { positions: &positions, typical, rows, filled: 0 };
    let gap = |cut: usize| positions.get(cut + 1).unwrap_or(&words.len()) - positions[cut];
    text::add(&mut columns, words);
    columns.each(|cut| (gap(cut) as f32).ln());
    debug_assert_eq!(columns.filled, Cut::TEXT_FEATURES);
    speakers::add(&mut columns, map, words);
    debug_assert_eq!(columns.filled, Cut::FEATURES);

    let is_dialogue = map.sentences.iter().any(|s| s.speaker != map.sentences[0].speaker);
    let prior = (words.len() as f32 / positions.len() as f32 / typical as f32).min(0.5);
    let context = |position: usize| {
        let edge = |offset| position.saturating_add_signed(offset).min(forms.len());
        [[-40, -10], [-10, 0], [0, 10], [10, 40]].map(|[start, end]| &forms[edge(start)..edge(end)])
    };
    let cuts = sentences.into_iter().zip(&positions).zip(columns.rows);
    cuts.map(|((sentence, &position), features)| Cut {
        sentence,
        position,
        in_dialogue: is_dialogue
            && map.sentences[sentence - 1].turn != map.sentences[sentence].turn,
        prior,
        features,
        context: context(position),
    })
    .collect()
}

/// The sentences that may open a segment: the first of a turn, or any of a very long turn.
fn openings(map: &TopicMap, words: &Words<'_>, typical: usize) -> Vec<usize> {
    let mut openings = Vec::new();
    let mut last = 0;
    for turn in turns(map) {
        let is_long = words.of(turn.clone()).len() > typical * 2 / 3;
        let length = if is_long { 1 } else { turn.len() };
        for sentence in turn.step_by(length) {
            let said = words.of(sentence..sentence + length);
            // "Yeah." opens nothing, unless the whole text comes in such scraps.
            let says_enough = said.len() >= 3 || (!said.is_empty() && said.start > last + 30);
            if said.start > last && says_enough {
                openings.push(sentence);
                last = said.start;
            }
        }
    }
    openings
}

/// The cuts' features, filled in one at a time.
struct Columns<'a> {
    positions: &'a [usize],
    typical: usize,
    rows: Vec<[f32; Cut::FEATURES]>,
    filled: usize,
}

impl Columns<'_> {
    /// Adds a feature of a cut's number.
    fn each(&mut self, feature: impl Fn(usize) -> f32) {
        for (cut, row) in self.rows.iter_mut().enumerate() {
            row[self.filled] = feature(cut);
        }
        self.filled += 1;
    }

    /// Adds a feature of a cut's position.
    fn at(&mut self, feature: impl Fn(usize) -> f32) {
        let positions = self.positions;
        self.each(|cut| feature(positions[cut]));
    }

    /// Adds how far each value lies from the mean of all, and from that of the cuts within
    /// `width` words, in standard deviations.
    fn valley(&mut self, values: &[f32], width: usize) {
        let (positions, totals) = (self.positions, Totals::new(values.iter().copied()));
        let mean_of =
            |start: usize, end: usize| totals.after(start, end - start) / (end - start) as f32;
        let mean = mean_of(0, values.len());
        let squares: f32 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let deviation = (squares / values.len() as f32).sqrt().max(0.02);
        self.each(|cut| ((values[cut] - mean) / deviation).clamp(-4.0, 4.0));
        self.each(|cut| {
            let start = positions.partition_point(|&other| other + width < positions[cut]);
            let end = positions.partition_point(|&other| other <= positions[cut] + width);
            ((values[cut] - mean_of(start, end)) / deviation).clamp(-4.0, 4.0)
        });
    }
}
