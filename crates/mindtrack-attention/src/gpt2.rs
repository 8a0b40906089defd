//! The model as a whole: its tokeniser, and its layers on one back end.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mindtrack_core::Head;
use mindtrack_core::attention::{Attention, ModelError, Plan, Reader, Shape, Token};

use crate::checkpoint::{Checkpoint, open};
use crate::error::{Error, Result};
use crate::fingerprint::fingerprint;
use crate::hardware::{Backend, Device, Hardware, Precision, resolve};
use crate::reader::{Gpt2Reader, Layers, Pass};
use crate::rust::{self, Float, Int8};
use crate::tokenizer::Tokenizer;

/// A checkpoint of the GPT-2 family. Clones share its weights.
#[derive(Clone)]
pub struct Gpt2 {
    checkpoint: Arc<Checkpoint>,
    tokenizer: Arc<Tokenizer>,
    layers: Arc<dyn Layers>,
    hardware: Hardware,
    fingerprint: u64,
}

/// How a [`Gpt2`] is to run.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Which implementation runs.
    pub backend: Backend,
    /// Where it runs.
    pub device: Device,
    /// The numbers that it multiplies.
    pub precision: Precision,
    /// A folder in which to keep the int8 layers, which makes the next start several times faster.
    /// It need not be writable. Give it only for a checkpoint that is known to be sound, since
    /// checkpoints are told apart by their [fingerprint](Attention::fingerprint), a mere sample.
    pub cache: Option<PathBuf>,
}

impl Gpt2 {
    /// Opens a folder that holds `config.json`, `tokenizer.json` and `model.safetensors`. Each
    /// layer is read when a plan first needs it.
    pub fn load(folder: impl AsRef<Path>, device: Device, precision: Precision) -> Result<Self> {
        Self::load_with(folder, &Options { device, precision, ..Options::default() })
    }

    /// As [`load`](Self::load), with every option.
    pub fn load_with(folder: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let folder = folder.as_ref();
        let hardware = resolve(options.backend, options.device, options.precision)?;
        let checkpoint = Arc::new(Checkpoint::open(folder)?);
        let tokenizer = open(folder, "tokenizer.json", Tokenizer::read)?;
        let fingerprint = fingerprint(&checkpoint.weights, &checkpoint.config)?;

        let cache = options.cache.clone().map(|folder| (folder, fingerprint));
        let source = Arc::clone(&checkpoint);
        let layers: Arc<dyn Layers> = match hardware {
            Hardware::RustInt8 => Arc::new(rust::Model::<Int8>::new(source, cache)),
            Hardware::RustF32 => Arc::new(rust::Model::<Float>::new(source, None)),
            #[cfg(feature = "libtorch")]
            Hardware::Libtorch(device, kind) => {
                Arc::new(crate::libtorch::Model::new(source, device, kind))
            }
        };
        Ok(Self { checkpoint, tokenizer: Arc::new(tokenizer), layers, hardware, fingerprint })
    }

    /// Reads now, in parallel, the layers that `plan` needs.
    pub fn prepare(&self, plan: &Plan) -> Result<()> {
        self.start(plan).map(drop)
    }

    fn start(&self, plan: &Plan) -> Result<Box<dyn Pass>> {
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
        Arc::clone(&self.layers).start(plan, depth)
    }
}

impl Attention for Gpt2 {
    fn shape(&self) -> Shape {
        let config = &self.checkpoint.config;
        Shape { layers: config.n_layer, heads: config.n_head, window: config.n_positions }
    }

    fn tokenize(&self, text: &str) -> std::result::Result<Vec<Token>, ModelError> {
        Ok(self.tokenizer.tokenize(text))
    }

    fn reader(&self, plan: &Plan) -> std::result::Result<Box<dyn Reader>, ModelError> {
        Ok(Box::new(Gpt2Reader::new(Arc::clone(&self.checkpoint), self.start(plan)?, plan)))
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn batch_tokens(&self) -> usize {
        self.layers.batch_tokens()
    }
}

impl std::fmt::Debug for Gpt2 {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Gpt2").field(&self.shape()).field(&self.hardware).finish()
    }
}
