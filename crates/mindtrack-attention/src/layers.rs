//! The parts of a GPT-2 block that treat each token alone, under the checkpoint's names.
//!
//! After Radford et al. (2019), *Language Models are Unsupervised Multitask Learners*. The part
//! that mixes tokens is in [`reader`](crate::reader).

use rayon::prelude::*;
use tch::{Device, Kind, Tensor};

use crate::checkpoint::{Config, Weights};
use crate::error::Result;
use crate::hardware::Arithmetic;
use crate::int8::Int8Linear;
use crate::tensor::{Frozen, part};

/// Few enough tokens that the widest activations stay in the cache; a multiple of the kernels' tiles.
const INT8_TOKENS_AT_ONCE: usize = 96;

/// Fewer tokens than this are not worth another thread.
const LEAST_TOKENS_A_THREAD: usize = 48;

/// A checkpoint, and where and how its layers are to run.
pub(crate) struct Loader {
    pub config: Config,
    pub weights: Weights,
    pub device: Device,
    pub arithmetic: Arithmetic,
}

struct LayerNorm {
    weight: Frozen,
    bias: Frozen,
    epsilon: f64,
}

impl LayerNorm {
    fn load(loader: &Loader, name: &str) -> Result<Self> {
        let load = |part: &str| -> Result<Frozen> {
            let tensor =
                loader.weights.tensor(&format!("{name}.{part}"), &[loader.config.n_embd])?;
            Ok(tensor.f_to_device(loader.device)?.into())
        };
        Ok(Self {
            weight: load("weight")?,
            bias: load("bias")?,
            epsilon: loader.config.layer_norm_epsilon,
        })
    }

    fn forward(&self, x: &Tensor) -> Result<Tensor> {
        Ok(x.f_layer_norm(
            self.weight.size(),
            Some(&*self.weight),
            Some(&*self.bias),
            self.epsilon,
            false,
        )?)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Activation {
    None,
    Gelu,
}

/// The only part of the model that depends on the precision. It takes and gives f32.
enum Linear {
    Float { weight: Frozen, bias: Frozen, kind: Kind },
    Int8(Int8Linear),
}

impl Linear {
    /// `[inputs, outputs]` and `[outputs]`, as the checkpoint has them.
    fn read(
        loader: &Loader,
        name: &str,
        inputs: usize,
        outputs: usize,
    ) -> Result<(Tensor, Tensor)> {
        let weight = loader.weights.tensor(&format!("{name}.weight"), &[inputs, outputs])?;
        Ok((weight, loader.weights.tensor(&format!("{name}.bias"), &[outputs])?))
    }

    fn new(loader: &Loader, (weight, bias): (Tensor, Tensor)) -> Result<Self> {
        let Arithmetic::Float(kind) = loader.arithmetic else {
            return Ok(Self::Int8(Int8Linear::new(&weight, &bias)?));
        };
        let place = |tensor: Tensor| -> Result<Frozen> {
            Ok(tensor.f_to_device(loader.device)?.f_to_kind(kind)?.f_contiguous()?.into())
        };
        Ok(Self::Float { weight: place(weight)?, bias: place(bias)?, kind })
    }

    fn forward(&self, x: &Tensor, activation: Activation) -> Result<Tensor> {
        match self {
            Self::Int8(layer) => layer.forward(x, activation),
            Self::Float { weight, bias, kind } => {
                let mut y = bias.f_addmm(&x.f_to_kind(*kind)?, weight)?;
                if activation == Activation::Gelu {
                    y = y.f_gelu_("tanh")?;
                }
                Ok(y.f_to_kind(Kind::Float)?)
            }
        }
    }
}

/// A block up to its attention, which is all that the last layer read needs.
pub(crate) struct BeforeAttention {
    ln_1: LayerNorm,
    query_key: Linear,
    value: Linear,
}

impl BeforeAttention {
    pub fn load(loader: &Loader, layer: usize) -> Result<Self> {
        let width = loader.config.n_embd;
        let (weight, bias) =
            Linear::read(loader, &format!("h.{layer}.attn.c_attn"), width, 3 * width)?;
        // Scaling the queries' weights once saves scaling each query.
        let scale = loader.config.attention_scale(layer);
        let _ = (
            part(&weight, 1, 0..width)?.f_mul_scalar_(scale)?,
            part(&bias, 0, 0..width)?.f_mul_scalar_(scale)?,
        );
        let columns = |range: std::ops::Range<usize>| {
            Linear::new(loader, (part(&weight, 1, range.clone())?, part(&bias, 0, range)?))
        };
        Ok(Self {
            ln_1: LayerNorm::load(loader, &format!("h.{layer}.ln_1"))?,
            query_key: columns(0..2 * width)?,
            value: columns(2 * width..3 * width)?,
        })
    }

    pub fn normalized(&self, x: &Tensor) -> Result<Tensor> {
        self.ln_1.forward(x)
    }

    /// `[T, C]` to scaled queries and keys `[T, 2C]`, and values `[T, C]`. The last layer needs no
    /// values, and gets `[T, 0]`.
    pub fn forward(&self, x: &Tensor, is_last: bool) -> Result<[Tensor; 2]> {
        let states = self.normalized(x)?;
        let values = if is_last {
            part(&states, 1, 0..0)
        } else {
            self.value.forward(&states, Activation::None)
        };
        Ok([self.query_key.forward(&states, Activation::None)?, values?])
    }
}

/// The rest of a block: attention's output projection, and the MLP.
pub(crate) struct AfterAttention {
    attn_c_proj: Linear,
    ln_2: LayerNorm,
    c_fc: Linear,
    mlp_c_proj: Linear,
}

impl AfterAttention {
    pub fn load(loader: &Loader, layer: usize) -> Result<Self> {
        let width = loader.config.n_embd;
        let inner = loader.config.n_inner.unwrap_or(4 * width);
        let linear = |name: &str, inputs, outputs| {
            Linear::new(
                loader,
                Linear::read(loader, &format!("h.{layer}.{name}"), inputs, outputs)?,
            )
        };
        Ok(Self {
            attn_c_proj: linear("attn.c_proj", width, width)?,
            ln_2: LayerNorm::load(loader, &format!("h.{layer}.ln_2"))?,
            c_fc: linear("mlp.c_fc", width, inner)?,
            mlp_c_proj: linear("mlp.c_proj", inner, width)?,
        })
    }

    /// Adds this block to the residual stream `x`, given its attention's output. Both are `[T, C]`.
    pub fn add_to(&self, x: &mut Tensor, attended: &Tensor) -> Result<()> {
        let _ = x.f_add_(&self.attn_c_proj.forward(attended, Activation::None)?)?;
        let hidden = self.c_fc.forward(&self.ln_2.forward(x)?, Activation::Gelu)?; // [T, 4C]
        let _ = x.f_add_(&self.mlp_c_proj.forward(&hidden, Activation::None)?)?;
        Ok(())
    }
}

impl Loader {
    /// Runs `step` on matching slices of two `[T, _]` tensors, in parallel on the CPU, and joins
    /// its results.
    pub fn by_slices(
        &self,
        [first, second]: [&Tensor; 2],
        step: impl Fn(Tensor, Tensor) -> Result<[Tensor; 2]> + Sync,
    ) -> Result<[Tensor; 2]> {
        let tokens = first.size()[0] as usize;
        let at_once = match self.arithmetic {
            _ if self.device.is_cuda() => tokens,
            Arithmetic::Int8 => INT8_TOKENS_AT_ONCE,
            // Outside a worker, libtorch has threads of its own.
            _ if rayon::current_thread_index().is_none() => tokens,
            _ => tokens.div_ceil(rayon::current_num_threads()).max(LEAST_TOKENS_A_THREAD),
        };
        if tokens <= at_once {
            return step(first.shallow_clone(), second.shallow_clone());
        }
        let (firsts, seconds) =
            (first.f_split(at_once as i64, 0)?, second.f_split(at_once as i64, 0)?);
        let results: Vec<_> = firsts
            .into_par_iter()
            .zip(seconds)
            .map(|(first, second)| step(first, second))
            .collect::<Result<_>>()?;
        let joined = |side: usize| {
            Tensor::f_cat(&results.iter().map(|pair| &pair[side]).collect::<Vec<_>>(), 0)
        };
        Ok([joined(0)?, joined(1)?])
    }
}
