//! The forward pass. The linear layers go by slices of tokens and attention by heads, each in
//! parallel. Shapes are named as in [`reader`](crate::reader).

use std::ops::Range;
use std::sync::Arc;

use mindtrack_core::attention::{Plan, Readout};
use mindtrack_kernels::{LANES, Vector};
use ndarray::{Array2, Array3, ArrayViewMut2, Axis};
use rayon::prelude::*;

use super::head::{Head, Inputs, size_of_weights};
use super::model::{Linear, Model};
use super::room::claim_vectors;
use crate::error::{Error, Result};
use crate::reader::{Pass, Place, heads_in};

/// Few enough tokens that the widest activations stay in the cache; a multiple of the kernels' tiles.
const SLICE_TOKENS: usize = 96;

pub(super) struct RustPass<L: Linear> {
    model: Arc<Model<L>>,
    states_layer: Option<usize>,
    /// For each layer, the heads that are computed. In the last, only those that are read out.
    layers: Vec<Vec<Head>>,
    is_pooling: bool,
    /// The last call's activations, and after them each read head's weights if they are pooled.
    room: Vec<Vector>,
    /// Where each of its pieces starts among the first head's weights, and how far apart heads are.
    starts: Vec<usize>,
    head_stride: usize,
}

impl<L: Linear> RustPass<L> {
    pub fn new(model: Arc<Model<L>>, plan: &Plan, depth: usize) -> Self {
        let config = &model.checkpoint.config;
        let heads = |layer: usize| {
            let is_last = layer + 1 == depth;
            let head = |index: usize| {
                let is_read = heads_in(plan, layer).any(|read| read == index);
                let scale = config.attention_scale(layer) as f32;
                (is_read || !is_last)
                    .then(|| Head::new(index, config.head_width(), scale, is_read, !is_last))
            };
            (0..config.n_head).filter_map(head).collect()
        };
        Self {
            layers: (0..depth).map(heads).collect(),
            states_layer: plan.states,
            is_pooling: plan.pooling,
            room: model.rooms.take(),
            starts: Vec::new(),
            head_stride: 0,
            model,
        }
    }

    fn read_heads(&self) -> impl Iterator<Item = &Head> {
        self.layers.iter().flatten().filter(|head| head.is_read)
    }
}

impl<L: Linear> Drop for RustPass<L> {
    fn drop(&mut self) {
        self.model.rooms.give_back(std::mem::take(&mut self.room));
    }
}

impl<L: Linear> Pass for RustPass<L> {
    fn forward(&mut self, mut x: Vec<f32>, places: &[Place]) -> Result<Readout> {
        let (model, depth) = (&*self.model, self.layers.len());
        let (width, head_width) =
            (model.checkpoint.config.n_embd, model.checkpoint.config.head_width());
        let (tokens, slice) = (x.len() / width, SLICE_TOKENS * width);
        let mut states = Array2::zeros((tokens, self.states_layer.map_or(0, |_| width)));
        let (activations, mut end) = ((4 * x.len()).div_ceil(LANES), 0);
        self.starts.clear();
        for place in places.iter().filter(|_| self.is_pooling) {
            self.starts.push(activations + end);
            end += size_of_weights(place);
        }
        // An odd stride keeps the heads' weights from competing for the same few lines of the cache.
        self.head_stride = end | 1;
        let size = activations + self.read_heads().count() * self.head_stride;
        let (activations, kept) = claim_vectors(&mut self.room, size).split_at_mut(activations);
        let mut kept = kept.chunks_exact_mut(self.head_stride);
        // For each slice, `projected` is `[3H, tokens, D]`: its queries, keys and values.
        let (attended, projected) =
            bytemuck::cast_slice_mut::<_, f32>(activations)[..4 * x.len()].split_at_mut(x.len());
        let mut attended =
            ArrayViewMut2::from_shape((tokens, width), attended).map_err(|_| Error::WRONG_SIZE)?;

        for (layer, heads) in self.layers.iter_mut().enumerate() {
            let (before, parts) = (model.before(layer)?, if layer + 1 == depth { 2 } else { 3 });
            let earlier = attended.as_slice().ok_or(Error::WRONG_SIZE)?;
            let slices = (
                x.par_chunks_mut(slice),
                earlier.par_chunks(slice),
                projected.par_chunks_mut(3 * slice),
            );
            slices.into_par_iter().try_for_each(|(x, attended, out)| {
                model.with_scratch(|scratch| {
                    if let Some(previous) = layer.checked_sub(1) {
                        model.after(previous)?.add_to(x, attended, scratch)?;
                    }
                    before.project(x, head_width, &mut out[..parts * x.len()], scratch)
                })
            })?;
            if self.states_layer == Some(layer + 1) {
                let states =
                    states.as_slice_mut().ok_or(Error::WRONG_SIZE)?.chunks_exact_mut(width);
                x.chunks_exact(width).zip(states).for_each(|(x, out)| before.ln_1.forward(x, out));
            }

            let inputs = |head: usize, token: usize| {
                let (first, row) = (token - token % SLICE_TOKENS, token % SLICE_TOKENS);
                let rows = SLICE_TOKENS.min(tokens - first);
                let start = 3 * first * width + (head * rows + row) * head_width;
                let part = |part: usize| &projected[start + part * rows * width..][..head_width];
                Inputs { query: part(0), key: part(1), value: part(2) }
            };
            let jobs = heads.iter_mut().zip(attended.axis_chunks_iter_mut(Axis(1), head_width));
            let jobs = jobs.map(|(head, output)| {
                let kept = if head.is_read && self.is_pooling { kept.next() } else { None };
                (head, output, kept)
            });
            Vec::from_iter(jobs).into_par_iter().for_each(|(head, output, kept)| {
                let index = head.index;
                head.attend(places, |token| inputs(index, token), output, kept);
            });
        }

        let heads: Vec<&Head> = self.read_heads().collect();
        let by_token = |score: fn(&Head) -> &[f32]| {
            Array2::from_shape_fn((tokens, heads.len()), |(token, head)| score(heads[head])[token])
        };
        Ok(Readout {
            global: by_token(|head| &head.global),
            proportional: by_token(|head| &head.proportional),
            states,
        })
    }

    fn pool(
        &self,
        place: &Place,
        from: &[Range<usize>],
        to: &[Range<usize>],
    ) -> Result<Array3<f32>> {
        let weights = Vector::flatten(&self.room[self.starts[place.index]..]);
        let (heads, stride) = (self.read_heads().count(), self.head_stride * LANES);
        let padded = place.positions.end.next_multiple_of(LANES);
        let mut pooled = Array3::zeros((from.len(), to.len(), heads));
        // The ranges are short and uneven, so the heads make the only loop that is worth being innermost.
        let mut sums =
            pooled.as_slice_mut().ok_or(Error::WRONG_SIZE)?.chunks_exact_mut(heads.max(1));
        for senders in from {
            for (receivers, sums) in to.iter().zip(&mut sums) {
                for sender in senders.clone() {
                    let row = (sender - place.positions.start) * padded;
                    for at in row + receivers.start..row + receivers.end {
                        for (head, sum) in sums.iter_mut().enumerate() {
                            *sum += weights[at + head * stride];
                        }
                    }
                }
            }
        }
        Ok(pooled)
    }
}
