//! The parts of a GPT-2 block that treat each token alone, under the checkpoint's names.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use mindtrack_core::attention::Plan;
use ndarray::{Array2, s};
use rayon::prelude::*;

use super::cache::Entry;
use super::pass::RustPass;
use super::vectors::{add, gelu, layer_norm};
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
pub(crate) trait Linear: Sized + Send + Sync + 'static {
    /// A layer of `[inputs, outputs]`, from the cache or else from `read`.
    fn load(
        shape: [usize; 2],
        cached: Option<Entry>,
        read: impl FnOnce() -> Result<Dense>,
    ) -> Result<Self>;

    /// `[T, inputs]` to `[T, outputs]`. `finish` gets each row while it is still in the cache.
    fn forward(&self, x: &[f32], finish: impl Fn(&mut [f32])) -> Result<Vec<f32>>;
}

/// Layers are loaded as plans come to need them.
pub(crate) struct Model<L> {
    pub checkpoint: Arc<Checkpoint>,
    /// The folder of quantised layers, and the checkpoint's fingerprint.
    cache: Option<(PathBuf, u64)>,
    before: Vec<OnceLock<BeforeAttention<L>>>,
    after: Vec<OnceLock<AfterAttention<L>>>,
}

impl<L: Linear> Model<L> {
    pub fn new(checkpoint: Arc<Checkpoint>, cache: Option<(PathBuf, u64)>) -> Self {
        let layers = 0..checkpoint.config.n_layer;
        Self {
            before: layers.clone().map(|_| OnceLock::new()).collect(),
            after: layers.map(|_| OnceLock::new()).collect(),
            checkpoint,
            cache,
        }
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
    pub fn forward(&self, x: &[f32]) -> Vec<f32> {
        let (width, mut y) = (self.weight.len(), vec![0.0; x.len()]);
        for (x, y) in x.chunks_exact(width).zip(y.chunks_exact_mut(width)) {
            layer_norm(x, &self.weight, &self.bias, self.epsilon, y);
        }
        y
    }
}

/// A block up to its attention, which is all that the last layer read needs.
pub(super) struct BeforeAttention<L> {
    pub ln_1: LayerNorm,
    pub query_key: L,
    pub value: L,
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
    pub fn add_to(&self, x: &mut [f32], attended: &[f32]) -> Result<()> {
        add(x, &self.attn_c_proj.forward(attended, |_| ())?);
        let hidden = self.c_fc.forward(&self.ln_2.forward(x), gelu)?; // [T, 4C]
        add(x, &self.mlp_c_proj.forward(&hidden, |_| ())?);
        Ok(())
    }
}
