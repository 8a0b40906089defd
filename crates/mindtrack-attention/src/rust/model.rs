//! The parts of a GPT-2 block that treat each token alone, under the checkpoint's names.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use mindtrack_core::attention::Plan;
use mindtrack_kernels::{Vector, add, gelu, layer_norm};
use ndarray::{Array2, s};
use rayon::prelude::*;

use super::cache::Entry;
use super::pass::RustPass;
use super::room::{Spares, claim};
use crate::checkpoint::Checkpoint;
use crate::error::{Error, Result};
use crate::reader::{Layers, Pass};

/// A linear layer as the checkpoint has it.
pub(crate) struct Dense {
    /// `[inputs, outputs]`, of which each row is contiguous.
    pub weight: Array2<f32>,
    pub bias: Vec<f32>,
}

/// The only part of the model that depends on the precision.
///
/// Rows go in and come out one at a time, so that all the work between two products is done on a
/// row while it is in the processor's cache.
pub(crate) trait Linear: Sized + Send + Sync + 'static {
    /// Some tokens' inputs, as the product wants them.
    type Rows: Default + Send;

    fn push(rows: &mut Self::Rows, row: &[f32]);

    fn clear(rows: &mut Self::Rows);

    /// A layer of `[inputs, outputs]`, from the cache or else from `read`.
    fn load(
        shape: [usize; 2],
        cached: Option<Entry>,
        read: impl FnOnce() -> Result<Dense>,
    ) -> Result<Self>;

    /// Gives `take` each token's index and outputs. `room` is only room to work in.
    fn forward(
        &self,
        rows: &Self::Rows,
        room: &mut Vec<Vector>,
        take: impl FnMut(usize, &mut [f32]),
    ) -> Result<()>;
}

/// What a slice of tokens is worked in.
#[derive(Default)]
pub(super) struct Scratch<Rows> {
    rows: [Rows; 2],
    room: Vec<Vector>,
    normalized: Vec<Vector>,
}

/// Layers are loaded as plans come to need them.
pub(crate) struct Model<L: Linear> {
    pub checkpoint: Arc<Checkpoint>,
    /// The folder of quantised layers, and the checkpoint's fingerprint.
    cache: Option<(PathBuf, u64)>,
    before: Vec<OnceLock<BeforeAttention<L>>>,
    after: Vec<OnceLock<AfterAttention<L>>>,
    scratches: Spares<Scratch<L::Rows>>,
    /// What passes that have ended worked in.
    pub(super) rooms: Spares<Vec<Vector>>,
}

impl<L: Linear> Model<L> {
    pub fn new(checkpoint: Arc<Checkpoint>, cache: Option<(PathBuf, u64)>) -> Self {
        let layers = 0..checkpoint.config.n_layer;
        Self {
            before: layers.clone().map(|_| OnceLock::new()).collect(),
            after: layers.map(|_| OnceLock::new()).collect(),
            checkpoint,
            cache,
            scratches: Spares::at_most(usize::MAX),
            // A room is tens of megabytes, and a worker takes its next as soon as it gives one back.
            rooms: Spares::at_most(1),
        }
    }

    /// Not thread-local, as a worker that waits within one slice may start on another.
    pub(super) fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch<L::Rows>) -> T) -> T {
        let mut scratch = self.scratches.take();
        let result = work(&mut scratch);
        self.scratches.give_back(scratch);
        result
    }

    pub(super) fn before(&self, layer: usize) -> Result<&BeforeAttention<L>> {
        loaded(&self.before[layer], || {
            let width = self.checkpoint.config.n_embd;
            let c_attn = format!("h.{layer}.attn.c_attn");
            let columns = |range| self.linear(&c_attn, [width, 3 * width], range);
            Ok(BeforeAttention {
                ln_1: self.layer_norm(&format!("h.{layer}.ln_1"))?,
                query_key: columns(0..2 * width)?,
                value: columns(2 * width..3 * width)?,
            })
        })
    }

    pub(super) fn after(&self, layer: usize) -> Result<&AfterAttention<L>> {
        loaded(&self.after[layer], || {
            let config = &self.checkpoint.config;
            let (width, inner) = (config.n_embd, config.inner_width());
            let linear = |name: &str, inputs, outputs| {
                self.linear(&format!("h.{layer}.{name}"), [inputs, outputs], 0..outputs)
            };
            Ok(AfterAttention {
                attn_c_proj: linear("attn.c_proj", width, width)?,
                ln_2: self.layer_norm(&format!("h.{layer}.ln_2"))?,
                c_fc: linear("mlp.c_fc", width, inner)?,
                mlp_c_proj: linear("mlp.c_proj", inner, width)?,
            })
        })
    }

    fn linear(&self, name: &str, shape: [usize; 2], columns: Range<usize>) -> Result<L> {
        let entry = |(folder, fingerprint): &(PathBuf, u64)| {
            Entry::new(folder, *fingerprint, &format!("{name}.{}", columns.start))
        };
        L::load([shape[0], columns.len()], self.cache.as_ref().map(entry), || {
            let [weight, bias] = self.checkpoint.part(name, &shape)?;
            let weight = Array2::from_shape_vec(shape, weight).map_err(|_| Error::WRONG_SIZE)?;
            let bias = bias[columns.clone()].to_vec();
            Ok(Dense { weight: weight.slice_move(s![.., columns]), bias })
        })
    }

    fn layer_norm(&self, name: &str) -> Result<LayerNorm> {
        let config = &self.checkpoint.config;
        let [weight, bias] = self.checkpoint.part(name, &[config.n_embd])?;
        Ok(LayerNorm { weight, bias, epsilon: config.layer_norm_epsilon as f32 })
    }
}

impl<L: Linear> Layers for Model<L> {
    fn start(self: Arc<Self>, plan: &Plan, depth: usize) -> Result<Box<dyn Pass>> {
        (0..2 * depth - 1).into_par_iter().try_for_each(|half| match half % 2 {
            0 => self.before(half / 2).map(drop),
            _ => self.after(half / 2).map(drop),
        })?;
        Ok(Box::new(RustPass::new(self, plan, depth)))
    }
}

/// Threads that race here each load the layer, as waiting for one another inside rayon can deadlock.
fn loaded<T>(cell: &OnceLock<T>, load: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(layer) => Ok(layer),
        None => load().map(|layer| cell.get_or_init(|| layer)),
    }
}

pub(super) struct LayerNorm {
    weight: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl LayerNorm {
    pub fn forward(&self, token: &[f32], out: &mut [f32]) {
        layer_norm(token, &self.weight, &self.bias, self.epsilon, out);
    }
}

/// A block up to its attention, which is all that the last layer read needs.
pub(super) struct BeforeAttention<L> {
    pub ln_1: LayerNorm,
    query_key: L,
    value: L,
}

impl<L: Linear> BeforeAttention<L> {
    /// Turns `x [T, C]` into queries, keys and values, `out [3H, T, D]`. If `out` has room for
    /// only the queries and keys, the values are left out.
    pub fn project(
        &self,
        x: &[f32],
        head_width: usize,
        out: &mut [f32],
        scratch: &mut Scratch<L::Rows>,
    ) -> Result<()> {
        let (width, Scratch { rows: [rows, _], room, normalized }) =
            (self.ln_1.weight.len(), scratch);
        let normalized = claim(normalized, width);
        L::clear(rows);
        for token in x.chunks_exact(width) {
            self.ln_1.forward(token, normalized);
            L::push(rows, normalized);
        }
        let by_head = |out: &mut [f32], token: usize, row: &[f32]| {
            let heads = out.chunks_exact_mut(x.len() / width * head_width);
            for (head, part) in heads.zip(row.chunks_exact(head_width)) {
                head[token * head_width..][..head_width].copy_from_slice(part);
            }
        };
        let (queries_keys, values) = out.split_at_mut(2 * x.len());
        self.query_key.forward(rows, room, |token, row| by_head(queries_keys, token, row))?;
        if values.is_empty() {
            return Ok(());
        }
        self.value.forward(rows, room, |token, row| by_head(values, token, row))
    }
}

/// The rest of a block: attention's output projection, and the MLP.
pub(super) struct AfterAttention<L> {
    attn_c_proj: L,
    ln_2: LayerNorm,
    c_fc: L,
    mlp_c_proj: L,
}

impl<L: Linear> AfterAttention<L> {
    /// Adds this block to the residual stream `x`, given its attention's output. Both are `[T, C]`.
    pub fn add_to(
        &self,
        x: &mut [f32],
        attended: &[f32],
        scratch: &mut Scratch<L::Rows>,
    ) -> Result<()> {
        let (width, Scratch { rows: [first, second], room, normalized }) =
            (self.ln_2.weight.len(), scratch);
        let normalized = claim(normalized, width);
        L::clear(first);
        attended.chunks_exact(width).for_each(|token| L::push(first, token));

        L::clear(second);
        self.attn_c_proj.forward(first, room, |token, row| {
            let x = &mut x[token * width..][..width];
            add(x, row);
            self.ln_2.forward(x, normalized);
            L::push(second, normalized);
        })?;
        L::clear(first);
        self.c_fc.forward(second, room, |_, hidden| {
            gelu(hidden);
            L::push(first, hidden);
        })?;
        self.mlp_c_proj.forward(first, room, |token, row| add(&mut x[token * width..], row))
    }
}
