//! From the chances of single cuts to one division of the text.
//!
//! A model is often sure that the topic changes about here, and unsure at which sentence. So a cut
//! is worth the chance of all those near it. The best is made first, and uses those chances up.

use std::collections::{BTreeSet, BinaryHeap};
use std::ops::Range;

use crate::Positions;

/// How far apart cuts are, in words.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spacing {
    /// Cuts this close are the same change of topic.
    pub near: usize,
    /// No cut is made that leaves a shorter stretch.
    pub shortest: usize,
}

/// Makes cuts one at a time, best first, and yields what each was worth.
pub(crate) struct Cutter<'a> {
    positions: &'a Positions,
    spacing: Spacing,
    /// By sentence: the chance that no cut has used up yet.
    chances: Vec<f32>,
    /// The start of every stretch, and the end of the text.
    edges: BTreeSet<usize>,
    /// Each place, after the bits of its last known rank, which only ever falls.
    queue: BinaryHeap<(u32, usize)>,
}

impl<'a> Cutter<'a> {
    /// Cuts may be made at `places`, and are already at those that are `given`.
    pub fn new(
        positions: &'a Positions,
        spacing: Spacing,
        chances: impl Iterator<Item = f32>,
        given: Vec<usize>,
        places: impl Iterator<Item = usize>,
    ) -> Self {
        // Unlike `clamp`, this also turns NaN into 0.
        let chances: Vec<f32> = chances.map(|chance| chance.max(0.0)).collect();
        let edges = [0, chances.len()].into();
        let mut cutter = Self { positions, spacing, chances, edges, queue: BinaryHeap::new() };
        given.into_iter().for_each(|sentence| cutter.cut(sentence));
        cutter.queue = places.map(|sentence| (cutter.rank(sentence), sentence)).collect();
        cutter
    }

    /// Makes the best cuts: at most `most`, and none that is worth less than `least`.
    pub fn stretches(mut self, most: usize, least: f32) -> Vec<Range<usize>> {
        let mut made = 0;
        while let Some((queued, sentence)) = self.queue.pop().filter(|_| made < most) {
            if self.rank(sentence) < queued {
                self.queue.push((self.rank(sentence), sentence));
            } else if self.worth(sentence) >= least && self.leaves_room(sentence) {
                self.cut(sentence);
                made += 1;
            }
        }
        let ends = self.edges.iter().skip(1);
        self.edges.iter().zip(ends).map(|(&start, &end)| start..end).collect()
    }

    fn worth(&self, sentence: usize) -> f32 {
        self.chances[self.positions.around(sentence, self.spacing.near)].iter().sum()
    }

    /// Among places of much the same worth, the likeliest sentence wins.
    fn rank(&self, sentence: usize) -> u32 {
        (self.worth(sentence) + 2.0 * self.chances[sentence]).abs().to_bits()
    }

    fn leaves_room(&self, sentence: usize) -> bool {
        let (before, after) =
            (self.edges.range(..=sentence).next_back(), self.edges.range(sentence..).next());
        before.zip(after).is_some_and(|(&start, &end)| {
            let shorter = self
                .positions
                .words_in(start..sentence)
                .min(self.positions.words_in(sentence..end));
            shorter >= self.spacing.shortest.max(1)
        })
    }

    /// A cut uses up its own chance, and that of its neighbours as far as it was in doubt itself.
    fn cut(&mut self, sentence: usize) {
        self.edges.insert(sentence);
        let own = std::mem::take(&mut self.chances[sentence]);
        let (doubt, others) = ((1.0 - own).max(0.0), self.worth(sentence));
        let left = (1.0 - doubt / others.max(f32::EPSILON)).max(0.0);
        let near = self.positions.around(sentence, self.spacing.near);
        self.chances[near].iter_mut().for_each(|chance| *chance *= left);
    }
}
