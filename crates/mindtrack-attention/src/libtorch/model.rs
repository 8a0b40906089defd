//! GPT-2's block, for inference, under the checkpoint's names.
//!
//! After Radford et al. (2019), *Language Models are Unsupervised Multitask Learners*. Shapes are
//! named as in [`reader`](crate::reader). Only the linear layers use the chosen precision.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use mindtrack_core::attention::Plan;
use tch::{Device, Kind, Tensor};

use super::pass::TorchPass;
use crate::checkpoint::Checkpoint;
use crate::error::Result;
use crate::reader::{CPU_BATCH_TOKENS, Layers, Pass, Place};

/// The tokens that all the workers together give a GPU, which bounds what their readers keep there.
const GPU_TOKENS: usize = 32_768;
const MOST_GPU_TOKENS_A_CALL: usize = 8192;

pub(super) struct LayerNorm {
    weight: Tensor,
    bias: Tensor,
    epsilon: f64,
}

impl LayerNorm {
    pub fn forward(&self, x: &Tensor) -> Result<Tensor> {
        let (weight, bias) = (Some(&self.weight), Some(&self.bias));
        Ok(x.f_layer_norm(self.weight.size(), weight, bias, self.epsilon, false)?)
    }
}

struct Linear {
    weight: Tensor,
    bias: Tensor,
}

impl Linear {
    fn forward(&self, x: &Tensor) -> Result<Tensor> {
        let y = self.bias.f_addmm(&x.f_to_kind(self.weight.kind())?, &self.weight)?;
        Ok(y.f_to_kind(Kind::Float)?)
    }
}

pub(super) struct Block {
    pub ln_1: LayerNorm,
    c_attn: Linear,
    attn_c_proj: Linear,
    ln_2: LayerNorm,
    c_fc: Linear,
    mlp_c_proj: Linear,
    heads: i64,
    scale: f64,
}

// SAFETY: libtorch allows concurrent reads of a tensor, and nothing writes to a block's.
unsafe impl Sync for Block {}

impl Block {
    /// `[T, C]`, normalised, to scaled queries, keys and values, each `[H, T, D]`.
    pub fn project(&self, states: &Tensor) -> Result<[Tensor; 3]> {
        let all = self.c_attn.forward(states)?.f_view([states.size()[0], 3, self.heads, -1])?;
        let all = all.f_permute([1, 2, 0, 3])?;
        Ok([all.f_get(0)?.f_mul_scalar(self.scale)?, all.f_get(1)?, all.f_get(2)?])
    }

    /// The block's output, from its input `[T, C]` and its attention's output `[H, T, D]`.
    pub fn finish(&self, x: &Tensor, attended: &Tensor) -> Result<Tensor> {
        let x =
            x.f_add(&self.attn_c_proj.forward(&attended.f_transpose(0, 1)?.f_flatten(1, 2)?)?)?;
        let hidden = self.c_fc.forward(&self.ln_2.forward(&x)?)?.f_gelu("tanh")?; // [T, 4C]
        Ok(x.f_add(&self.mlp_c_proj.forward(&hidden)?)?)
    }
}

/// `[P, W]`: 0 where a token at one of `positions` may attend, and −∞ past itself.
fn causal_mask(positions: &Range<usize>, device: Device) -> Result<Tensor> {
    let shape = [positions.len() as i64, positions.end as i64];
    let mask = Tensor::f_full(shape, f64::NEG_INFINITY, (Kind::Float, device))?;
    Ok(mask.f_triu(positions.start as i64 + 1)?)
}

/// `[H, P, D]`: what the tokens at `place` take from the window's values `[H, W, D]`.
pub(super) fn attend(
    queries: &Tensor,
    keys: &Tensor,
    values: &Tensor,
    place: &Place,
) -> Result<Tensor> {
    let mask = Some(causal_mask(&place.positions, queries.device())?);
    let [q, k, v] = [queries, keys, values].map(|tensor| tensor.f_unsqueeze(0));
    let fused = Tensor::f_scaled_dot_product_attention(&q?, &k?, &v?, mask, 0.0, false, 1.0, false);
    Ok(fused?.f_squeeze_dim(0)?)
}

/// `[H, P, W]`: the weights, which the fused call does not give.
pub(super) fn weigh(queries: &Tensor, keys: &Tensor, place: &Place) -> Result<Tensor> {
    let mask = causal_mask(&place.positions, queries.device())?;
    Ok(queries.f_matmul(&keys.f_transpose(1, 2)?)?.f_add(&mask)?.f_softmax(-1, Kind::Float)?)
}

/// Blocks are loaded as plans come to need them.
pub(crate) struct Model {
    checkpoint: Arc<Checkpoint>,
    pub(super) device: Device,
    kind: Kind,
    blocks: Mutex<Vec<Arc<Block>>>,
    /// Held for a pass on a GPU, so that its memory holds the activations of only one.
    pub(super) gpu: Mutex<()>,
}

impl Model {
    pub fn new(checkpoint: Arc<Checkpoint>, device: Device, kind: Kind) -> Self {
        Self { checkpoint, device, kind, blocks: Mutex::default(), gpu: Mutex::default() }
    }

    fn load(&self, layer: usize) -> Result<Block> {
        let config = &self.checkpoint.config;
        let (width, inner) = (config.n_embd, config.inner_width());
        let part = |name: &str, shape: &[usize], kind: Kind| -> Result<(Tensor, Tensor)> {
            let [weight, bias] = self.checkpoint.part(&format!("h.{layer}.{name}"), shape)?;
            let place = |values: &[f32]| {
                Tensor::f_from_slice(values)?.f_to_kind(kind)?.f_to_device(self.device)
            };
            let shape: Vec<_> = shape.iter().map(|&size| size as i64).collect();
            Ok((place(&weight)?.f_view(&shape[..])?, place(&bias)?))
        };
        let epsilon = config.layer_norm_epsilon;
        let layer_norm = |name| {
            part(name, &[width], Kind::Float).map(|(weight, bias)| LayerNorm {
                weight,
                bias,
                epsilon,
            })
        };
        let linear = |name, shape: [usize; 2]| {
            part(name, &shape, self.kind).map(|(weight, bias)| Linear { weight, bias })
        };
        Ok(Block {
            ln_1: layer_norm("ln_1")?,
            c_attn: linear("attn.c_attn", [width, 3 * width])?,
            attn_c_proj: linear("attn.c_proj", [width, width])?,
            ln_2: layer_norm("ln_2")?,
            c_fc: linear("mlp.c_fc", [width, inner])?,
            mlp_c_proj: linear("mlp.c_proj", [inner, width])?,
            heads: config.n_head as i64,
            scale: config.attention_scale(layer),
        })
    }
}

impl Layers for Model {
    fn start(self: Arc<Self>, plan: &Plan, depth: usize) -> Result<Box<dyn Pass>> {
        let mut blocks = self.blocks.lock().unwrap_or_else(PoisonError::into_inner);
        for layer in blocks.len()..depth {
            blocks.push(Arc::new(self.load(layer)?));
        }
        Ok(Box::new(TorchPass::new(Arc::clone(&self), &blocks[..depth], plan)?))
    }

    fn batch_tokens(&self) -> usize {
        if !self.device.is_cuda() {
            return CPU_BATCH_TOKENS;
        }
        static CORES: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
            std::thread::available_parallelism().map_or(1, usize::from)
        });
        (GPU_TOKENS / *CORES).clamp(CPU_BATCH_TOKENS, MOST_GPU_TOKENS_A_CALL)
    }
}
