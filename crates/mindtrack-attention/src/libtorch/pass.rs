//! The forward pass with a key/value cache, and its read-outs.
//!
//! Shapes are named as in [`reader`](crate::reader), with R for the heads that are read out. For
//! pooling, a reader keeps their queries and keys, which are far smaller than their weights.

use std::ops::Range;
use std::sync::Arc;

use mindtrack_core::attention::{Plan, Readout};
use ndarray::{Array, Array2, Array3, Dimension};
use tch::{Device, Kind, Tensor};

use super::model::{Block, Model, attend, weigh};
use crate::error::{Error, Result};
use crate::reader::{Pass, Place, heads_in};

/// Keeps a token that receives no attention at all from dividing by zero.
const LEAST_RECEIVED: f64 = 1e-30;

pub(super) struct TorchPass {
    model: Arc<Model>,
    layers: Vec<Layer>,
    states_layer: Option<usize>,
    /// `[R, W]`: the running column sums.
    received: Tensor,
    /// `[R, P, D]` and `[R, W, D]`: the queries and keys of each piece of the last call.
    pieces: Vec<[Tensor; 2]>,
}

struct Layer {
    block: Arc<Block>,
    /// The indexes of the heads that are read out.
    read: Tensor,
    /// `[H, W, D]` each: the current window's keys and values.
    past: Option<[Tensor; 2]>,
}

impl TorchPass {
    pub fn new(model: Arc<Model>, blocks: &[Arc<Block>], plan: &Plan) -> Result<Self> {
        let layer = |(index, block): (usize, &Arc<Block>)| {
            let read: Vec<i64> = heads_in(plan, index).map(|head| head as i64).collect();
            let read = Tensor::f_from_slice(&read)?.f_to_device(model.device)?;
            Ok(Layer { block: Arc::clone(block), read, past: None })
        };
        Ok(Self {
            layers: blocks.iter().enumerate().map(layer).collect::<Result<_>>()?,
            states_layer: plan.states,
            received: Tensor::f_zeros([plan.heads.len() as i64, 0], (Kind::Float, model.device))?,
            pieces: Vec::new(),
            model,
        })
    }

    /// `[2, R, P]`: a piece's G and P, taken at its own end.
    fn score(&mut self, [queries, keys]: &[Tensor; 2], place: &Place) -> Result<Tensor> {
        let weights = weigh(queries, keys, place)?; // [R, P, W]
        let earlier = part(&self.received, 0..place.positions.start)?;
        let earlier = earlier.f_pad([0, place.rows.len() as i64], "constant", LEAST_RECEIVED)?;
        self.received = earlier.f_add(&weights.f_sum_dim_intlist(1, false, Kind::Float)?)?;
        let global = part(&self.received, place.positions.clone())?;
        let proportional = weights.f_matmul(&self.received.f_reciprocal()?.f_unsqueeze(2)?)?;
        Ok(Tensor::f_stack(&[global, proportional.f_squeeze_dim(2)?], 0)?)
    }
}

impl Layer {
    /// Adds the tokens at `place` to the window, and gives all its keys and values.
    fn extend(&mut self, keys: &Tensor, values: &Tensor, place: &Place) -> Result<&[Tensor; 2]> {
        let (keys, values) = (part(keys, place.rows.clone())?, part(values, place.rows.clone())?);
        let extended = match self.past.take().filter(|_| place.positions.start > 0) {
            Some([k, v]) => [Tensor::f_cat(&[k, keys], 1)?, Tensor::f_cat(&[v, values], 1)?],
            // A view would keep the whole call's tensor alive.
            None => [keys.f_contiguous()?, values.f_contiguous()?],
        };
        Ok(self.past.insert(extended))
    }
}

impl Pass for TorchPass {
    fn forward(&mut self, x: Vec<f32>, places: &[Place]) -> Result<Readout> {
        let model = Arc::clone(&self.model);
        let _turn = model.device.is_cuda().then(|| model.gpu.lock());
        self.pieces.clear();
        let windows: Vec<&[Place]> = places.chunk_by(|_, next| next.positions.start > 0).collect();
        let (depth, tokens) = (self.layers.len(), places.last().map_or(0, |last| last.rows.end));
        let mut x =
            Tensor::f_from_slice(&x)?.f_view([tokens as i64, -1])?.f_to_device(model.device)?;
        let mut states = Array2::zeros((tokens, 0));
        let mut read_queries = Vec::new();
        let mut read_keys: Vec<Vec<Tensor>> = windows.iter().map(|_| Vec::new()).collect();

        for (index, layer) in self.layers.iter_mut().enumerate() {
            let (is_last, read) = (index + 1 == depth, layer.read.shallow_clone());
            let normalized = layer.block.ln_1.forward(&x)?;
            if self.states_layer == Some(index + 1) {
                states = to_array(&normalized)?;
            }
            let [queries, keys, values] = layer.block.project(&normalized)?;
            read_queries.push(queries.f_index_select(0, &read)?);
            let mut attended = Vec::new();
            for (pieces, read_keys) in windows.iter().zip(&mut read_keys) {
                let place = joined(pieces);
                let [keys, values] = layer.extend(&keys, &values, &place)?;
                read_keys.push(keys.f_index_select(0, &read)?);
                if !is_last {
                    attended.push(attend(
                        &part(&queries, place.rows.clone())?,
                        keys,
                        values,
                        &place,
                    )?);
                }
            }
            if !is_last {
                x = layer.block.finish(&x, &Tensor::f_cat(&attended, 1)?)?;
            }
        }

        let (queries, mut scores) = (Tensor::f_cat(&read_queries, 0)?, Vec::new());
        for (pieces, keys) in windows.into_iter().zip(read_keys) {
            let keys = Tensor::f_cat(&keys, 0)?;
            for place in pieces {
                let piece =
                    [part(&queries, place.rows.clone())?, part(&keys, 0..place.positions.end)?];
                scores.push(self.score(&piece, place)?);
                self.pieces.push(piece);
            }
        }
        let scores = Tensor::f_cat(&scores, 2)?.f_transpose(1, 2)?; // [2, T, R]
        let (global, proportional) = (to_array(&scores.f_get(0)?)?, to_array(&scores.f_get(1)?)?);
        Ok(Readout { global, proportional, states })
    }

    fn pool(
        &self,
        place: &Place,
        from: &[Range<usize>],
        to: &[Range<usize>],
    ) -> Result<Array3<f32>> {
        let ([queries, keys], device) = (&self.pieces[place.index], self.model.device);
        let senders = membership(from, &place.positions, device)?; // [from, P]
        let receivers = membership(to, &(0..place.positions.end), device)?.f_transpose(0, 1)?; // [W, to]
        let pooled = senders.f_matmul(&weigh(queries, keys, place)?.f_matmul(&receivers)?)?;
        to_array(&pooled.f_permute([1, 2, 0])?)
    }
}

/// The place of pieces that follow one another in one window, taken as one.
fn joined(pieces: &[Place]) -> Place {
    let (first, last) = (&pieces[0], &pieces[pieces.len() - 1]);
    let positions = first.positions.start..last.positions.end;
    Place { index: first.index, rows: first.rows.start..last.rows.end, positions }
}

/// A view of these tokens of a `[heads, tokens, …]`.
fn part(tensor: &Tensor, tokens: Range<usize>) -> Result<Tensor> {
    Ok(tensor.f_narrow(1, tokens.start as i64, tokens.len() as i64)?)
}

/// `[ranges, within]`: 1 where a range holds a position.
fn membership(ranges: &[Range<usize>], within: &Range<usize>, device: Device) -> Result<Tensor> {
    let holds = |range: &Range<usize>, position| f32::from(range.contains(&position));
    let ones = ranges.iter().flat_map(|range| within.clone().map(move |at| holds(range, at)));
    let ones = Tensor::f_from_slice(&ones.collect::<Vec<_>>())?;
    Ok(ones.f_view([ranges.len() as i64, -1])?.f_to_device(device)?)
}

fn to_array<D: Dimension>(tensor: &Tensor) -> Result<Array<f32, D>> {
    let shape: Vec<usize> = tensor.size().into_iter().map(|size| size as usize).collect();
    let values = Vec::try_from(tensor.f_flatten(0, -1)?.f_to_device(Device::Cpu)?)?;
    let array = Array::from_shape_vec(shape, values).and_then(Array::into_dimensionality);
    array.map_err(|_| Error::WRONG_SIZE)
}
