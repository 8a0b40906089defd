//! One attention head: its memory of the window, and SAMRank's scores.
//!
//! Shapes are named as in [`reader`](crate::reader). Rows are padded to whole vectors.

use std::ops::Range;

use ndarray::ArrayViewMut2;

use super::product::{MOST_ROWS, product};
use super::vectors::{LANES, Vector, add, dot, softmax};
use crate::reader::Place;

/// Keeps a token that receives no attention at all from dividing by zero.
const LEAST_RECEIVED: f32 = 1e-30;

const ZEROS: Vector = [0.0; LANES];

/// What is read out of a head.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Reading {
    #[default]
    Nothing,
    Scores,
    /// The scores, and the weights for pooling.
    Weights,
}

/// A token's `[D]` of each, in one head.
pub(super) struct Inputs<'a> {
    pub query: &'a [f32],
    pub key: &'a [f32],
    pub value: &'a [f32],
}

#[derive(Default)]
pub(super) struct Head {
    /// Within its layer.
    pub index: usize,
    width: usize,
    scale: f32,
    pub reading: Reading,
    /// For each vector of positions, `[D, LANES]`: scaled, and laid out as the product reads them.
    keys: Vec<Vector>,
    /// For each vector of columns, `[W, LANES]`. The last layer has none.
    values: Vec<Vec<Vector>>,
    /// `[W]`: the running column sums.
    received: Vec<f32>,
    /// `[P, W]` for each piece of the last call, if they are kept.
    weights: Vec<Vec<Vector>>,
    /// G of each token of the last call.
    pub global: Vec<f32>,
    /// P of each token of the last call.
    pub proportional: Vec<f32>,
}

impl Head {
    pub fn new(index: usize, width: usize, scale: f32, reading: Reading, has_output: bool) -> Self {
        let values = vec![Vec::new(); if has_output { width.div_ceil(LANES) } else { 0 }];
        Self { index, width, scale, reading, values, ..Self::default() }
    }

    /// Reads a call's pieces, and writes this head's `[T, D]` of attention's output.
    pub fn attend<'a>(
        &mut self,
        places: &[Place],
        inputs: impl Fn(usize) -> Inputs<'a>,
        mut output: ArrayViewMut2<'_, f32>,
    ) {
        self.weights.clear();
        self.global.clear();
        self.proportional.clear();
        let mut weights = Vec::new();
        for Place { rows, positions, .. } in places {
            self.remember(positions, rows.clone().map(&inputs));

            // Weights that nobody reads are dropped tile by tile, and so stay in the cache.
            let is_read = self.reading != Reading::Nothing;
            let stride = positions.end.div_ceil(LANES);
            weights.resize(stride * if is_read { rows.len() } else { MOST_ROWS }, ZEROS);
            for first in (0..rows.len()).step_by(MOST_ROWS) {
                let count = MOST_ROWS.min(rows.len() - first);
                let tile =
                    &mut weights[if is_read { first * stride } else { 0 }..][..count * stride];
                let (row, position) = (rows.start + first, positions.start + first);
                self.weigh(position, |at| inputs(row + at).query, tile, stride);
                self.mix(position + count, tile, stride, row, &mut output);
            }
            if is_read {
                self.score(positions, &weights);
            }
            if self.reading == Reading::Weights {
                self.weights.push(std::mem::take(&mut weights));
            }
        }
    }

    fn remember<'a>(&mut self, positions: &Range<usize>, tokens: impl Iterator<Item = Inputs<'a>>) {
        let width = self.width;
        self.keys.resize(positions.end.div_ceil(LANES) * width, ZEROS);
        self.values.iter_mut().for_each(|values| values.resize(positions.end, ZEROS));
        for (position, Inputs { key, value, .. }) in positions.clone().zip(tokens) {
            let keys = &mut self.keys[position / LANES * width..];
            for (keys, key) in keys.iter_mut().zip(key) {
                keys[position % LANES] = key * self.scale;
            }
            for (values, part) in self.values.iter_mut().zip(value.chunks(LANES)) {
                copy_start(part, &mut values[position]);
            }
        }
    }

    /// Fills `tile` with the attention of a few tokens, of which the first is at `position`.
    fn weigh<'a>(
        &self,
        position: usize,
        query: impl Fn(usize) -> &'a [f32],
        tile: &mut [Vector],
        stride: usize,
    ) {
        let count = tile.len() / stride;
        let queries: [_; MOST_ROWS] = std::array::from_fn(|at| query(at.min(count - 1)));
        let keys = self.keys.chunks_exact(self.width);
        for (column, keys) in keys.take((position + count).div_ceil(LANES)).enumerate() {
            product(&queries[..count], keys, &mut tile[column..], stride);
        }
        for (at, row) in tile.chunks_exact_mut(stride).enumerate() {
            softmax(row, position + at + 1);
        }
    }

    /// Writes the first `seen` values, weighted by `tile`, to `output` from `first_row` on.
    fn mix(
        &self,
        seen: usize,
        tile: &[Vector],
        stride: usize,
        first_row: usize,
        output: &mut ArrayViewMut2<'_, f32>,
    ) {
        let count = tile.len() / stride;
        let weights: [_; MOST_ROWS] =
            std::array::from_fn(|at| tile[at.min(count - 1) * stride..].as_flattened());
        let mut sums = [ZEROS; MOST_ROWS];
        for (column, values) in (0..).step_by(LANES).zip(&self.values) {
            product(&weights[..count], &values[..seen], &mut sums, 1);
            for (row, sums) in (first_row..).zip(&sums[..count]) {
                copy_start(
                    sums,
                    &mut output.row_mut(row).into_slice().unwrap_or_default()[column..],
                );
            }
        }
    }

    /// Takes a piece's scores at its own end, from its `[P, W]` of weights.
    fn score(&mut self, positions: &Range<usize>, weights: &[Vector]) {
        let padded = positions.end.next_multiple_of(LANES);
        let rows = weights.as_flattened().chunks_exact(padded);
        self.received.truncate(positions.start);
        self.received.resize(padded, LEAST_RECEIVED);
        rows.clone().for_each(|row| add(&mut self.received, row));
        self.global.extend_from_slice(&self.received[positions.clone()]);
        let inverses: Vec<f32> = self.received.iter().map(|sum| sum.recip()).collect();
        self.proportional.extend(rows.map(|row| dot(row, &inverses)));
    }

    /// Adds to `out [from, to]` the attention between ranges of a piece of the last call.
    pub fn pool(
        &self,
        place: &Place,
        from: &[Range<usize>],
        to: &[Range<usize>],
        mut out: ArrayViewMut2<'_, f32>,
    ) {
        let padded = place.positions.end.next_multiple_of(LANES);
        let weights = self.weights[place.index].as_flattened();
        for (senders, mut out) in from.iter().zip(out.rows_mut()) {
            for sender in senders.clone() {
                let row = &weights[(sender - place.positions.start) * padded..];
                for (receivers, out) in to.iter().zip(&mut out) {
                    *out += row[receivers.clone()].iter().sum::<f32>();
                }
            }
        }
    }
}

/// Copies as much as both have, which is at most a vector. A whole one takes no call of `memcpy`.
#[inline(always)]
fn copy_start(from: &[f32], to: &mut [f32]) {
    match (from.first_chunk::<LANES>(), to.first_chunk_mut()) {
        (Some(from), Some(to)) => *to = *from,
        _ => to.iter_mut().zip(from).for_each(|(to, from)| *to = *from),
    }
}
