//! The files of a checkpoint, read a tensor or a row at a time.
//!
//! Reading on demand keeps unused layers and 150 MB of embeddings out of memory.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use half::{bf16, f16};
use mindtrack_core::attention::ModelError;
use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};
use serde::Deserialize;

use crate::error::{Error, Result};

/// The least window that holds the pad, a carried sentence and a new one.
const LEAST_WINDOW: usize = 256;

/// What both back ends read their numbers from.
pub(crate) struct Checkpoint {
    pub config: Config,
    pub weights: Weights,
    wpe: Vec<f32>,
}

impl Checkpoint {
    pub fn open(folder: &Path) -> Result<Self> {
        let config = open(folder, "config.json", Config::read)?;
        let weights = open(folder, "model.safetensors", Weights::open)?;
        let wpe = weights.tensor("wpe.weight", &[config.n_positions, config.n_embd])?;
        Ok(Self { config, weights, wpe })
    }

    /// `[tokens, width]`: the sum of each token's embedding and its position's.
    pub fn embed(
        &self,
        tokens: &[u32],
        positions: impl Iterator<Item = usize>,
    ) -> Result<Vec<f32>> {
        let width = self.config.n_embd;
        let mut x = self.weights.rows("wte.weight", tokens, width)?;
        for (token, position) in x.chunks_exact_mut(width).zip(positions) {
            token.iter_mut().zip(&self.wpe[position * width..]).for_each(|(x, wpe)| *x += wpe);
        }
        Ok(x)
    }

    /// The weight and bias of the part with this name. The bias is as long as a row of the weight.
    pub fn part(&self, name: &str, shape: &[usize]) -> Result<[Vec<f32>; 2]> {
        let weight = self.weights.tensor(&format!("{name}.weight"), shape)?;
        Ok([weight, self.weights.tensor(&format!("{name}.bias"), &shape[shape.len() - 1..])?])
    }
}

/// Reads one file of a checkpoint, and names it if that fails.
pub(crate) fn open<T>(
    folder: &Path,
    file: &str,
    read: impl FnOnce(&Path) -> std::result::Result<T, ModelError>,
) -> Result<T> {
    let path = folder.join(file);
    read(&path).map_err(|source| Error::Checkpoint { path, source })
}

/// The part of `config.json` that bears on attention.
#[derive(Debug, Deserialize)]
pub(crate) struct Config {
    pub n_layer: usize,
    pub n_head: usize,
    pub n_embd: usize,
    pub n_inner: Option<usize>,
    pub n_positions: usize,
    pub layer_norm_epsilon: f64,
    activation_function: String,
    scale_attn_weights: Option<bool>,
    #[serde(default)]
    scale_attn_by_inverse_layer_idx: bool,
}

impl Config {
    pub fn read(path: &Path) -> std::result::Result<Self, ModelError> {
        let config: Self = serde_json::from_slice(&std::fs::read(path)?)?;
        let activation = config.activation_function.as_str();
        if !matches!(activation, "gelu_new" | "gelu_fast" | "gelu_pytorch_tanh") {
            return Err(format!("the activation {activation} is not GPT-2's GELU").into());
        }
        let has_heads = config.n_embd > 0 && config.n_embd.is_multiple_of(config.n_head);
        if !has_heads || config.n_inner == Some(0) || config.n_positions < LEAST_WINDOW {
            return Err("its sizes do not describe a usable GPT-2".into());
        }
        Ok(config)
    }

    /// The width of the MLP's hidden layer.
    pub fn inner_width(&self) -> usize {
        self.n_inner.unwrap_or(4 * self.n_embd)
    }

    pub fn head_width(&self) -> usize {
        self.n_embd / self.n_head
    }

    /// What a query-key product is multiplied by in the layer with this index.
    pub fn attention_scale(&self, layer: usize) -> f64 {
        let by_width = if self.scale_attn_weights == Some(false) { 1 } else { self.head_width() };
        let by_depth = if self.scale_attn_by_inverse_layer_idx { layer + 1 } else { 1 };
        1.0 / (by_width as f64).sqrt() / by_depth as f64
    }
}

/// `model.safetensors`.
pub(crate) struct Weights {
    path: PathBuf,
    file: Mutex<File>,
    metadata: Metadata,
    data_start: u64,
}

impl Weights {
    pub fn open(path: &Path) -> std::result::Result<Self, ModelError> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        let header = std::io::BufReader::new((&file).take(length));
        let metadata: Metadata = serde_json::from_reader(header)?;
        let data_start = length.saturating_add(8);
        if file.metadata()?.len() < data_start.saturating_add(metadata.data_len() as u64) {
            return Err("it is cut short".into());
        }
        Ok(Self { path: path.to_owned(), file: Mutex::new(file), metadata, data_start })
    }

    /// A whole tensor, as f32.
    pub fn tensor(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let info = self.info(name)?;
        if info.shape != shape {
            return Err(self.damaged(format!("{name} is {:?}, not {shape:?}", info.shape)));
        }
        let (start, end) = info.data_offsets;
        self.read(info, &[start], end - start)
    }

    /// These rows of a matrix, as f32.
    pub fn rows(&self, name: &str, rows: &[u32], width: usize) -> Result<Vec<f32>> {
        let info = self.info(name)?;
        let has_row = |row: &u32| matches!(info.shape[..], [height, found] if (*row as usize) < height && found == width);
        if !rows.iter().all(has_row) {
            return Err(self.damaged(format!("{name} lacks a row for a token")));
        }
        let row_bytes = width * info.dtype.bitsize() / 8;
        let starts: Vec<_> =
            rows.iter().map(|&row| info.data_offsets.0 + row as usize * row_bytes).collect();
        self.read(info, &starts, row_bytes)
    }

    /// The whole of a vector, or one row of a matrix.
    pub fn sample(&self, name: &str) -> Result<Vec<f32>> {
        // Of the embeddings this is the full stop's, which any text trains.
        const ROW: usize = 13;
        match self.info(name)?.shape[..] {
            [height @ (1..), width @ (1..)] => {
                self.rows(name, &[ROW.min(height - 1) as u32], width)
            }
            [length @ (1..)] => self.tensor(name, &[length]),
            ref shape => Err(self.damaged(format!("{name} is {shape:?}"))),
        }
    }

    fn info(&self, name: &str) -> Result<&TensorInfo> {
        // Checkpoints with a language-model head keep the same weights under a prefix.
        let info = self.metadata.info(name);
        info.or_else(|| self.metadata.info(&format!("transformer.{name}")))
            .ok_or_else(|| self.damaged(format!("it has no tensor {name}")))
    }

    fn read(&self, info: &TensorInfo, starts: &[usize], each: usize) -> Result<Vec<f32>> {
        let mut bytes = vec![0; starts.len() * each];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        for (&start, into) in starts.iter().zip(bytes.chunks_exact_mut(each)) {
            file.seek(SeekFrom::Start(self.data_start + start as u64))
                .and_then(|_| file.read_exact(into))
                .map_err(|error| self.damaged(error))?;
        }
        drop(file);
        fn decode<const SIZE: usize>(bytes: &[u8], number: impl Fn([u8; SIZE]) -> f32) -> Vec<f32> {
            bytes.as_chunks().0.iter().copied().map(number).collect()
        }
        match info.dtype {
            Dtype::F32 => Ok(decode(&bytes, f32::from_le_bytes)),
            Dtype::F16 => Ok(decode(&bytes, |bytes| f16::from_le_bytes(bytes).into())),
            Dtype::BF16 => Ok(decode(&bytes, |bytes| bf16::from_le_bytes(bytes).into())),
            other => Err(self.damaged(format!("it holds {other} numbers"))),
        }
    }

    fn damaged(&self, cause: impl Into<ModelError>) -> Error {
        Error::Checkpoint { path: self.path.clone(), source: cause.into() }
    }
}
