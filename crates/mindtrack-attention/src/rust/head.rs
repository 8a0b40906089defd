//! One attention head: its memory of the window, and SAMRank's scores.
//!
//! Shapes are named as in [`reader`](crate::reader). Rows are padded to whole vectors.

use std::ops::Range;

use mindtrack_kernels::{LANES, MOST_ROWS, Vector, add, dot, product, softmax};
use ndarray::ArrayViewMut2;

use super::room::claim_vectors;
use crate::reader::Place;

/// Keeps a token that receives no attention at all from dividing by zero.
const LEAST_RECEIVED: f32 = 1e-30;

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
    /// Whether its scores are wanted.
    pub is_read: bool,
    /// For each vector of positions, `[D, LANES]`: scaled, and laid out as the product reads them.
    keys: Vec<Vector>,
    /// For each vector of columns, `[W, LANES]`. The last layer has none.
    values: Vec<Vec<Vector>>,
    /// `[W]`: the running column sums.
    received: Vec<f32>,
    /// G of each token of the last call.
    pub global: Vec<f32>,
    /// P of each token of the last call.
    pub proportional: Vec<f32>,
}

impl Head {
    pub fn new(index: usize, width: usize, scale: f32, is_read: bool, has_output: bool) -> Self {
        let values = vec![Vec::new(); if has_output { width.div_ceil(LANES) } else { 0 }];
        Self { index, width, scale, is_read, values, ..Self::default() }
    }

    /// Reads a call's pieces, and writes this head's `[T, D]` of attention's output. If it is read,
    /// each piece's `[P, W]` of weights may be `kept`, one after another.
    pub fn attend<'a>(
        &mut self,
        places: &[Place],
        inputs: impl Fn(usize) -> Inputs<'a>,
        mut output: ArrayViewMut2<'_, f32>,
        mut kept: Option<&mut [Vector]>,
    ) {
        self.global.clear();
        self.proportional.clear();
        self.make_room(places.iter().map(|place| place.positions.end).max().unwrap_or(0));
        let (mut room, mut sums) = (Vec::new(), vec![Vector::ZEROS; MOST_ROWS * self.values.len()]);
        for place @ Place { rows, positions, .. } in places {
            self.remember(positions, rows.clone().map(&inputs));

            // Weights that nobody reads are dropped tile by tile, and so stay in the cache.
            let stride = positions.end.div_ceil(LANES);
            let size = if self.is_read { size_of_weights(place) } else { stride * MOST_ROWS };
            let weights = match kept.as_mut().and_then(|kept| kept.split_off_mut(..size)) {
                Some(own) => own,
                None => claim_vectors(&mut room, size),
            };
            for first in (0..rows.len()).step_by(MOST_ROWS) {
                let count = MOST_ROWS.min(rows.len() - first);
                let tile =
                    &mut weights[if self.is_read { first * stride } else { 0 }..][..count * stride];
                let (row, position) = (rows.start + first, positions.start + first);
                self.weigh(position, |at| inputs(row + at).query, tile, stride);
                self.mix(position + count, tile, stride, &mut sums);
                for (row, sums) in (row..).zip(sums.chunks(self.values.len().max(1)).take(count)) {
                    let output = output.row_mut(row).into_slice().unwrap_or_default();
                    output
                        .chunks_mut(LANES)
                        .zip(sums)
                        .for_each(|(to, from)| copy_start(&from.0, to));
                }
            }
            if self.is_read {
                self.score(positions, weights);
            }
        }
    }

    /// What lies beyond a piece's end is left from an earlier window, and the softmax masks it.
    fn make_room(&mut self, positions: usize) {
        let grow = |vectors: &mut Vec<Vector>, length: usize| {
            vectors.resize(vectors.len().max(length), Vector::ZEROS);
        };
        grow(&mut self.keys, positions.div_ceil(LANES) * self.width);
        self.values.iter_mut().for_each(|values| grow(values, positions));
    }

    fn remember<'a>(&mut self, positions: &Range<usize>, tokens: impl Iterator<Item = Inputs<'a>>) {
        let width = self.width;
        for (position, Inputs { key, value, .. }) in positions.clone().zip(tokens) {
            let keys = &mut self.keys[position / LANES * width..];
            for (keys, key) in keys.iter_mut().zip(key) {
                keys.0[position % LANES] = key * self.scale;
            }
            for (values, part) in self.values.iter_mut().zip(value.chunks(LANES)) {
                copy_start(part, &mut values[position].0);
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
        product(&queries[..count], keys.take((position + count).div_ceil(LANES)), tile, stride);
        for (at, row) in tile.chunks_exact_mut(stride).enumerate() {
            softmax(row, position + at + 1);
        }
    }

    /// Writes to `sums` the first `seen` values, weighted by each row of `tile`.
    fn mix(&self, seen: usize, tile: &[Vector], stride: usize, sums: &mut [Vector]) {
        let count = tile.len() / stride;
        let weights: [_; MOST_ROWS] =
            std::array::from_fn(|at| Vector::flatten(&tile[at.min(count - 1) * stride..]));
        let values = self.values.iter().map(|values| &values[..seen]);
        product(&weights[..count], values, sums, self.values.len());
    }

    /// Takes a piece's scores at its own end, from its `[P, W]` of weights.
    fn score(&mut self, positions: &Range<usize>, weights: &[Vector]) {
        let padded = positions.end.next_multiple_of(LANES);
        let rows = Vector::flatten(weights).chunks_exact(padded);
        self.received.truncate(positions.start);
        self.received.resize(padded, LEAST_RECEIVED);
        rows.clone().for_each(|row| add(&mut self.received, row));
        self.global.extend_from_slice(&self.received[positions.clone()]);
        let inverses: Vec<f32> = self.received.iter().map(|sum| sum.recip()).collect();
        self.proportional.extend(rows.map(|row| dot(row, &inverses)));
    }
}

/// How many vectors a piece's `[P, W]` takes.
pub(super) fn size_of_weights(place: &Place) -> usize {
    place.rows.len() * place.positions.end.div_ceil(LANES)
}

/// Copies as much as both have, which is at most a vector. A whole one takes no call of `memcpy`.
#[inline(always)]
fn copy_start(from: &[f32], to: &mut [f32]) {
    match (from.first_chunk::<LANES>(), to.first_chunk_mut()) {
        (Some(from), Some(to)) => *to = *from,
        _ => to.iter_mut().zip(from).for_each(|(to, from)| *to = *from),
    }
}
