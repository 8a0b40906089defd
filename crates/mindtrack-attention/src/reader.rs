//! The forward pass, for every precision and device.
//!
//! Shapes use T for the tokens of a call, B for those of a block, P for those of a piece, W for
//! those of the window so far, C for the model's width, H for heads and D for a head's width.
//!
//! The linear layers take all of a call's tokens at once. Attention goes block by block, which
//! skips most of what the causal mask would discard.

use std::ops::Range;
use std::sync::Arc;

use mindtrack_core::attention::{ModelError, Piece, Plan, Reader, Readout};
use ndarray::{Array2, Array3, s};
use tch::{Device, Tensor};

use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::gpt2::Model;
use crate::places::{Place, blocks};
use crate::product::product;
use crate::tensor::{part, values};

/// Enough to share the cost of packing keys and values, and few enough to stay in the cache.
const CPU_BLOCK_TOKENS: usize = 64;

pub(crate) struct Gpt2Reader {
    model: Arc<Model>,
    plan: Plan,
    caches: Vec<Cache>,
    /// How many tokens the current window holds.
    filled: usize,
    /// Those of the last call's pieces.
    places: Vec<Place>,
}

impl Gpt2Reader {
    pub fn new(model: Arc<Model>, plan: &Plan) -> Result<Self> {
        let cache = |layer: usize| {
            let in_layer = plan.heads.iter().filter(|head| head.layer == layer);
            Cache::new(
                &model.loader,
                &in_layer.map(|head| head.head as i64 - 1).collect::<Vec<_>>(),
            )
        };
        let depth = plan.heads.last().map_or(0, |head| head.layer);
        let caches = (1..=depth).map(cache).collect::<Result<_>>()?;
        Ok(Self { model, plan: plan.clone(), caches, filled: 0, places: Vec::new() })
    }

    fn place(&self, pieces: &[Piece<'_>]) -> Result<Vec<Place>> {
        let (mut row, mut filled) = (0, self.filled);
        let place = |piece: &Piece<'_>| {
            let (start, tokens) = (if piece.restart { 0 } else { filled }, piece.tokens.len());
            if tokens == 0 || start + tokens > self.model.loader.config.n_positions {
                return Err(Error::Call("a piece is empty, or overflows the window"));
            }
            (row, filled) = (row + tokens, start + tokens);
            Ok(Place { rows: row - tokens..row, positions: start..filled })
        };
        pieces.iter().map(place).collect()
    }

    fn block_tokens(&self) -> usize {
        let loader = &self.model.loader;
        if loader.device.is_cuda() {
            usize::MAX
        } else if self.plan.heads.len() == self.caches.len() * loader.config.n_head {
            CPU_BLOCK_TOKENS
        } else {
            // Fused attention rounds differently in blocks of other sizes, and int8 magnifies that.
            // Alone, a sentence gets the same result live as within a document.
            0
        }
    }

    fn forward(&mut self, pieces: &[Piece<'_>]) -> Result<Vec<Readout>> {
        let places = self.place(pieces)?;
        self.places.clone_from(&places);
        let Some(last) = places.last() else { return Ok(Vec::new()) };
        self.filled = last.positions.end;

        let model = &*self.model;
        let tokens: Vec<u32> = pieces.iter().flat_map(|piece| piece.tokens).copied().collect();
        let positions: Vec<i64> =
            places.iter().flat_map(|place| place.positions.clone()).map(|at| at as i64).collect();
        let x = model.embed(&tokens, &positions)?; // [T, C]

        let blocks = blocks(&places, self.block_tokens());
        let longest = places.iter().map(|place| place.positions.end).max().unwrap_or(0);
        let depth = self.caches.len();
        let mut attended = x.shallow_clone();
        let (mut scores, mut states) = (Vec::new(), part(&x, 1, 0..0)?);
        for (layer, cache) in self.caches.iter_mut().enumerate() {
            let is_last = layer + 1 == depth;
            let [query_key, values] =
                model.loader.by_slices([&x, &attended], |mut x, attended| {
                    if let Some(previous) = layer.checked_sub(1) {
                        model.after(previous)?.add_to(&mut x, &attended)?;
                    }
                    model.before(layer)?.forward(&x, is_last)
                })?;

            if self.plan.states == Some(layer + 1) {
                states = model.before(layer)?.normalized(&x)?;
            }

            let by_head =
                [tokens.len(), model.loader.config.n_head, model.loader.config.head_width()]
                    .map(|size| size as i64);
            let heads = |tensor: &Tensor| tensor.f_view(by_head)?.f_transpose(0, 1); // [H, T, D]
            let halves = query_key.f_chunk(2, 1)?;
            let (queries, keys) = (heads(&halves[0])?, heads(&halves[1])?);
            let head_values = if is_last { None } else { Some(heads(&values)?) };

            cache.begin(longest)?;
            let (mut outputs, mut layer_scores) = (Vec::new(), Vec::new());
            for block in &blocks {
                let attended = cache.attend(
                    block,
                    [&queries, &keys],
                    head_values.as_ref(),
                    self.plan.pooling,
                )?;
                outputs.extend(attended.output);
                layer_scores.extend(attended.scores);
            }
            if !layer_scores.is_empty() {
                scores.push(Tensor::f_cat(&layer_scores, 2)?); // [heads, 2, T]
            }
            if !is_last {
                attended = Tensor::f_cat(&outputs, 0)?.f_flatten(1, 2)?;
            }
        }

        let scores = to_matrix(&Tensor::f_cat(&scores, 0)?.f_permute([2, 1, 0])?.f_flatten(1, 2)?)?; // [T, 2 × heads]
        let states = to_matrix(&states)?;
        let heads = self.plan.heads.len();
        let readout = |place: &Place| Readout {
            global: scores.slice(s![place.rows.clone(), ..heads]).to_owned(),
            proportional: scores.slice(s![place.rows.clone(), heads..]).to_owned(),
            states: states.slice(s![place.rows.clone(), ..]).to_owned(),
        };
        Ok(places.iter().map(readout).collect())
    }

    fn pooled(
        &self,
        piece: usize,
        from: &[Range<usize>],
        to: &[Range<usize>],
    ) -> Result<Array3<f32>> {
        let layers: Vec<&Tensor> =
            self.caches.iter().filter_map(|cache| cache.weights.get(piece)).collect();
        let Some(place) = self.places.get(piece).filter(|_| !layers.is_empty()) else {
            return Err(Error::Call("pooling was not planned, or there is no such piece"));
        };
        let shape = (from.len(), to.len(), self.plan.heads.len());
        let Some(first) = to.iter().map(|range| range.start).min().filter(|_| !from.is_empty())
        else {
            return Ok(Array3::zeros(shape));
        };
        let device = self.model.loader.device;
        let reach = first..place.positions.end;
        let senders = membership(from, &place.positions, device)?; // [1, from, P]
        let receivers = membership(to, &reach, device)?.f_transpose(1, 2)?.f_contiguous()?; // [1, reach, to]
        let layers = layers.into_iter().map(|weights| part(weights, 2, reach.clone()));
        let weights = Tensor::f_cat(&layers.collect::<Result<Vec<_>>>()?, 1)?; // [P, heads, reach]
        let received = product(&weights.f_reshape([1, -1, reach.len() as i64])?, &receivers)?;
        let pooled = product(&senders, &received.f_view([1, place.rows.len() as i64, -1])?)?;
        let by_head = pooled.f_view([shape.0, shape.2, shape.1].map(|size| size as i64))?;
        let pooled = to_matrix(&by_head.f_transpose(1, 2)?.f_flatten(1, 2)?)?; // [from, to × heads]
        pooled.into_shape_with_order(shape).map_err(|_| Error::Call("the pooled shape is wrong"))
    }
}

impl Reader for Gpt2Reader {
    fn read(&mut self, pieces: &[Piece<'_>]) -> std::result::Result<Vec<Readout>, ModelError> {
        Ok(self.forward(pieces)?)
    }

    fn pool(
        &self,
        piece: usize,
        from: &[Range<usize>],
        to: &[Range<usize>],
    ) -> std::result::Result<Array3<f32>, ModelError> {
        Ok(self.pooled(piece, from, to)?)
    }
}

/// `[1, ranges, within]`: 1 where a range holds a position.
fn membership(ranges: &[Range<usize>], within: &Range<usize>, device: Device) -> Result<Tensor> {
    let mut ones = vec![0.0_f32; ranges.len() * within.len()];
    for (row, range) in ranges.iter().enumerate() {
        if range.is_empty() || range.start < within.start || range.end > within.end {
            return Err(Error::Call("a pooled range is empty, or outside its piece's window"));
        }
        let start = row * within.len() + range.start - within.start;
        ones[start..start + range.len()].fill(1.0);
    }
    Ok(Tensor::f_from_slice(&ones)?.f_view([1, ranges.len() as i64, -1])?.f_to_device(device)?)
}

fn to_matrix(tensor: &Tensor) -> Result<Array2<f32>> {
    let (rows, columns) = tensor.size2()?;
    let on_cpu = tensor.f_contiguous()?.f_to_device(Device::Cpu)?;
    Array2::from_shape_vec((rows as usize, columns as usize), values(&on_cpu)?.to_vec())
        .map_err(|_| Error::Call("a read-out has the wrong shape"))
}
