//! The model as a whole: its tokeniser, its embeddings, and its layers as they come to be needed.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use mindtrack_core::attention::{Attention, ModelError, Plan, Reader, Shape, Token};
use mindtrack_core::{Head, Span};
use rayon::prelude::*;
use tch::Tensor;
use tokenizers::Tokenizer;

use crate::checkpoint::{Config, Weights};
use crate::error::{Error, Result};
use crate::fingerprint::fingerprint;
use crate::hardware::{Device, Precision, resolve};
use crate::layers::{AfterAttention, BeforeAttention, Loader};
use crate::reader::Gpt2Reader;
use crate::tensor::Frozen;

/// A GPU is kept busy by far more tokens than fit a CPU's cache.
const CUDA_BATCH_TOKENS: usize = 8192;
const CPU_BATCH_TOKENS: usize = 512;

/// A checkpoint of the GPT-2 family. Clones share its weights.
#[derive(Clone)]
pub struct Gpt2(pub(crate) Arc<Model>);

pub(crate) struct Model {
    pub loader: Loader,
    tokenizer: Tokenizer,
    wpe: Frozen,
    before: Vec<OnceLock<BeforeAttention>>,
    after: Vec<OnceLock<AfterAttention>>,
    fingerprint: u64,
}

impl Gpt2 {
    /// Opens a folder that holds `config.json`, `tokenizer.json` and `model.safetensors`. Each
    /// layer is read when a plan first needs it.
    pub fn load(folder: impl AsRef<Path>, device: Device, precision: Precision) -> Result<Self> {
        let folder = folder.as_ref();
        let (device, arithmetic) = resolve(device, precision)?;
        let config = open(folder, "config.json", Config::read)?;
        let weights = open(folder, "model.safetensors", Weights::open)?;
        let mut tokenizer = open(folder, "tokenizer.json", |path| Tokenizer::from_file(path))?;
        // A literal `<|endoftext|>` is text like any other, and nothing is cut off or padded.
        tokenizer.set_encode_special_tokens(true);
        tokenizer
            .with_padding(None)
            .with_truncation(None)
            .map_err(|source| Error::Checkpoint { path: folder.into(), source })?;

        let wpe = weights.tensor("wpe.weight", &[config.n_positions, config.n_embd])?;
        Ok(Self(Arc::new(Model {
            fingerprint: fingerprint(&weights, &config)?,
            before: (0..config.n_layer).map(|_| OnceLock::new()).collect(),
            after: (0..config.n_layer).map(|_| OnceLock::new()).collect(),
            wpe: wpe.f_to_device(device)?.into(),

            tokenizer,
            loader: Loader { config, weights, device, arithmetic },
        })))
    }

    /// Reads now, in parallel, the layers that `plan` needs.
    pub fn prepare(&self, plan: &Plan) -> Result<()> {
        let shape = self.shape();
        if let Some(&head) = plan.heads.iter().find(|&&head| !shape.has(head)) {
            return Err(Error::NoSuchHead { head, shape });
        }
        let Some(&Head { layer: depth, .. }) =
            plan.heads.last().filter(|_| plan.heads.is_sorted_by(|a, b| a < b))
        else {
            return Err(Error::Call("a plan lists one head or more, in ascending order"));
        };
        if plan.states.is_some_and(|layer| !(1..=depth).contains(&layer)) {
            return Err(Error::Call("a plan's states come from a layer that it reads"));
        }
        (0..2 * depth - 1).into_par_iter().try_for_each(|half| match half % 2 {
            0 => self.0.before(half / 2).map(drop),
            _ => self.0.after(half / 2).map(drop),
        })
    }
}

impl Model {
    pub fn before(&self, layer: usize) -> Result<&BeforeAttention> {
        loaded(&self.before[layer], || BeforeAttention::load(&self.loader, layer))
    }

    pub fn after(&self, layer: usize) -> Result<&AfterAttention> {
        loaded(&self.after[layer], || AfterAttention::load(&self.loader, layer))
    }

    /// `[T, C]`: the sum of each token's embedding and its position's.
    pub fn embed(&self, tokens: &[u32], positions: &[i64]) -> Result<Tensor> {
        let Loader { config, weights, device, .. } = &self.loader;
        let mut x = weights.rows("wte.weight", tokens, config.n_embd)?.f_to_device(*device)?;
        let positions = Tensor::f_from_slice(positions)?.f_to_device(*device)?;
        Ok(x.f_add_(&self.wpe.f_index_select(0, &positions)?)?)
    }
}

impl Attention for Gpt2 {
    fn shape(&self) -> Shape {
        let config = &self.0.loader.config;
        Shape { layers: config.n_layer, heads: config.n_head, window: config.n_positions }
    }

    fn tokenize(&self, text: &str) -> std::result::Result<Vec<Token>, ModelError> {
        let encoding = self.0.tokenizer.encode(text, false)?;
        let tokens = encoding.get_ids().iter().zip(encoding.get_offsets());
        Ok(tokens.map(|(&id, &(start, end))| Token { id, span: Span::new(start, end) }).collect())
    }

    fn reader(&self, plan: &Plan) -> std::result::Result<Box<dyn Reader>, ModelError> {
        self.prepare(plan)?;
        Ok(Box::new(Gpt2Reader::new(Arc::clone(&self.0), plan)?))
    }

    fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    fn batch_tokens(&self) -> usize {
        if self.0.loader.device.is_cuda() { CUDA_BATCH_TOKENS } else { CPU_BATCH_TOKENS }
    }
}

impl std::fmt::Debug for Gpt2 {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Loader { device, arithmetic, .. } = &self.0.loader;
        f.debug_tuple("Gpt2").field(&self.shape()).field(device).field(arithmetic).finish()
    }
}

fn open<T>(
    folder: &Path,
    file: &str,
    read: impl FnOnce(&Path) -> std::result::Result<T, ModelError>,
) -> Result<T> {
    let path = folder.join(file);
    read(&path).map_err(|source| Error::Checkpoint { path, source })
}

/// Threads that race here each load the layer, as waiting for one another inside rayon can deadlock.
fn loaded<T>(cell: &OnceLock<T>, load: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(layer) => Ok(layer),
        None => load().map(|layer| cell.get_or_init(|| layer)),
    }
}
