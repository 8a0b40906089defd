//! From the probabilities of single cuts to one division of the text.
//!
//! A cut is worth making if a boundary probably lies near it, and if the places that it parts are
//! more likely on two subjects than on one. The best cut is made first, then the best that is left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use mindtrack_core::TopicMap;

use crate::cuts::{self, Totals, typical_length};
use crate::words::Words;
use crate::{Boundaries, Cut};

/// The fewest words that make a segment, unless a heading opens it.
const SHORTEST: usize = 60;
/// How many words from a boundary a cut still counts as finding it: about a minute of speech.
const NEAR: usize = 150;
/// The worth that earns a cut when the text has enough segments without it.
const ENOUGH_WORTH: f32 = 0.16;

/// The sentences of each segment.
pub(crate) fn divide(
    map: &TopicMap,
    words: &Words<'_>,
    boundaries: &dyn Boundaries,
) -> Vec<Range<usize>> {
    let count = map.sentences.len();
    let is_heading = |sentence: usize| map.sentences[sentence].heading;
    let opens_section = |&s: &usize| s == 0 || s == count || (is_heading(s) && !is_heading(s - 1));
    let mut edges: Vec<_> = (0..=count).filter(opens_section).collect();

    let typical = typical_length(words.len());
    let expected = words.len() as f32 / typical as f32;
    // An author's sections are cut further only where they are very long.
    let (fewest, shortest) = match edges.len() {
        ..=2 => ((0.7 * expected).round().max(expected.min(4.0)) as usize, typical * 3 / 10),
        _ => (0, typical),
    };
    let forms = words.forms();
    let cuts = cuts::find(map, words, &forms);
    let worth = Worth::new(&cuts, boundaries.probabilities(&cuts), words.len(), expected);
    let best = |start: usize, end: usize| {
        let (worth, cut) = worth.best(words.of(start..end), shortest.max(SHORTEST))?;
        Some((worth, Reverse(cut), start, end))
    };
    let mut made = Vec::new();
    let mut queue: BinaryHeap<_> = edges.windows(2).filter_map(|e| best(e[0], e[1])).collect();
    while let Some((worth, Reverse(cut), start, end)) = queue.pop()
        && (worth >= ordered(ENOUGH_WORTH) || made.len() + 1 < fewest)
    {
        let sentence = cuts[cut].sentence;
        made.push(&cuts[cut]);
        queue.extend(best(start, sentence).into_iter().chain(best(sentence, end)));
    }
    edges.extend(made.into_iter().map(|cut| announcement(map, words, cut)));
    edges.sort_unstable();
    edges.dedup();
    edges.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// The sentence that opens the segment after `cut`.
///
/// A chair often closes one subject and announces the next in a single turn.
fn announcement(map: &TopicMap, words: &Words<'_>, cut: &Cut<'_>) -> usize {
    let is_close = |&sentence: &usize| {
        cut.in_dialogue
            && map.sentences[sentence].turn == map.sentences[cut.sentence].turn
            && words.starts[sentence] < cut.position + SHORTEST * 2 / 3
    };
    let mut close = (cut.sentence..map.sentences.len()).take_while(is_close);
    let announces = |&s: &usize| words.of(s..s + 1).any(|at| cuts::announces_shift(words, at));
    close.find(announces).unwrap_or(cut.sentence)
}

/// A worth as a number that can be ordered.
fn ordered(worth: f32) -> i32 {
    (worth * 1e6) as i32
}

/// What each cut is worth.
struct Worth<'a> {
    cuts: &'a [Cut<'a>],
    /// By cut: the probability of a boundary at or near it.
    nearby: Vec<f32>,
    /// How many cuts make half a segment.
    reach: usize,
    /// By cut: how much likelier than not a boundary is among the `reach` cuts from it on.
    parted: Totals,
}

impl<'a> Worth<'a> {
    fn new(cuts: &'a [Cut<'a>], mut chances: Vec<f32>, words: usize, expected: f32) -> Self {
        chances.resize(cuts.len(), 0.0);
        chances.iter_mut().for_each(|p| *p = if p.is_nan() { 0.0 } else { p.clamp(0.0, 1.0) });
        // A model is too sure, or too shy, on a new kind of text, so its count is drawn towards
        // the expected one.
        let total = chances.iter().sum::<f32>().max(1e-6);
        let scale = ((expected - 0.8).max(0.0) / total).powf(0.75);
        chances.iter_mut().for_each(|chance| *chance *= scale);

        let placed = cuts.iter().zip(&chances).map(|(cut, &chance)| (cut.position, chance));
        let by_word = Totals::sparse(words, placed.clone());
        let near = NEAR.min(typical_length(words) / 5);
        let nearby = placed.map(|(position, own)| {
            0.3 * own + 0.35 * (by_word.around(position, near) + by_word.around(position, near / 2))
        });
        let reach = ((cuts.len() as f32 / (total * scale + 1.0) / 2.0).round() as usize).max(1);
        let by_cut = Totals::new(chances.iter().copied());
        // Boundaries keep their distance, so one is likelier than if they fell independently.
        let parted =
            (0..cuts.len()).map(|cut| 1.0 - 2.0 * (-1.35 * by_cut.after(cut, reach)).exp());
        Self { cuts, nearby: nearby.collect(), reach, parted: Totals::new(parted) }
    }

    /// The best cut that leaves `shortest` words on each side in a segment, and its worth.
    fn best(&self, segment: Range<usize>, shortest: usize) -> Option<(i32, usize)> {
        let from = |position: usize| self.cuts.partition_point(|cut| cut.position < position);
        let (first, end) = (from(segment.start + 1), from(segment.end));
        let allowed =
            from(segment.start + shortest)..from((segment.end + 1).saturating_sub(shortest));
        let worths = allowed.map(|cut| {
            // Only the runs of cuts that lie within the segment are not parted already.
            let start = (cut + 1).saturating_sub(self.reach).max(first);
            let stop = (cut + 1).min((end + 1).saturating_sub(self.reach));
            let parted = self.parted.after(start, stop.saturating_sub(start));
            (ordered(self.nearby[cut] + parted / self.reach as f32), cut)
        });
        worths.max()
    }
}
