//! The forward pass, for every precision and device.
//!
//! Shapes use T for the tokens of a call, P for those of a piece, W for those of its window so
//! far, C for the model's width, H for heads and D for a head's width.
//!
//! The linear layers take all of a call's tokens at once. Attention goes piece by piece, which
//! skips the half of each map that the causal mask would discard, and gives a sentence the same
//! products whether it comes alone or within a document.

use std::ops::Range;
use std::sync::Arc;

use mindtrack_core::attention::{ModelError, Piece, Plan, Reader, Readout};
use ndarray::{Array2, Array3, s};
use tch::{Device, Kind, Tensor};

use crate::error::{Error, Result};
use crate::gpt2::Model;
use crate::tensor::{part, values};

/// Keeps a token that receives no attention at all from dividing by zero.
const LEAST_RECEIVED: f64 = 1e-30;

/// Where a piece lies among its call's tokens, and in its window.
#[derive(Clone)]
struct Place {
    rows: Range<usize>,
    positions: Range<usize>,
}

/// What one layer remembers of the current window.
struct Cache {
    /// `[H, window, D]`
    keys: Tensor,
    /// `[H, window, D]`
    values: Tensor,
    scored: Option<Scored>,
}

/// The heads of a layer that are read out.
struct Scored {
    /// Their indexes, unless they are all of the layer's heads.
    subset: Option<Tensor>,
    /// `[heads, window]`: the running column sums, G.
    received: Tensor,
}

/// One layer's results for one piece.
struct Attended {
    /// `[P, H, D]`, except in the last layer.
    output: Option<Tensor>,
    /// The scored heads' weights `[heads, P, W]`, and G and P as `[2, heads, P]`.
    scores: Option<(Tensor, Tensor)>,
}

pub(crate) struct Gpt2Reader {
    model: Arc<Model>,
    plan: Plan,
    caches: Vec<Cache>,
    /// How many tokens the current window holds.
    filled: usize,
    /// The last call's pieces, each with its scored layers' weights if pooling is planned.
    pieces: Vec<(Place, Vec<Tensor>)>,
}

impl Gpt2Reader {
    pub fn new(model: Arc<Model>, plan: &Plan) -> Result<Self> {
        let (config, device) = (&model.loader.config, model.loader.device);
        // Memory that is never written takes no room, so a short window costs little.
        let empty = |shape: &[usize]| {
            Tensor::f_empty(
                shape.iter().map(|&size| size as i64).collect::<Vec<_>>(),
                (Kind::Float, device),
            )
        };
        let cache = |layer: usize| -> Result<Cache> {
            let in_layer = plan.heads.iter().filter(|head| head.layer == layer);
            let heads: Vec<i64> = in_layer.map(|head| head.head as i64 - 1).collect();
            let subset = Tensor::f_from_slice(&heads)?.f_to_device(device)?;
            let scored = Scored {
                subset: (heads.len() < config.n_head).then_some(subset),
                received: empty(&[heads.len(), config.n_positions])?,
            };
            let shape = [config.n_head, config.n_positions, config.head_width()];
            Ok(Cache {
                keys: empty(&shape)?,
                values: empty(&shape)?,
                scored: (!heads.is_empty()).then_some(scored),
            })
        };
        let depth = plan.heads.last().map_or(0, |head| head.layer);
        let caches = (1..=depth).map(cache).collect::<Result<_>>()?;
        Ok(Self { model, plan: plan.clone(), caches, filled: 0, pieces: Vec::new() })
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

    fn forward(&mut self, pieces: &[Piece<'_>]) -> Result<Vec<Readout>> {
        let places = self.place(pieces)?;
        self.pieces = places.iter().map(|place| (place.clone(), Vec::new())).collect();
        let Some(last) = places.last() else { return Ok(Vec::new()) };
        self.filled = last.positions.end;

        let model = &*self.model;
        let tokens: Vec<u32> = pieces.iter().flat_map(|piece| piece.tokens).copied().collect();
        let positions: Vec<i64> =
            places.iter().flat_map(|place| place.positions.clone()).map(|at| at as i64).collect();
        let x = model.embed(&tokens, &positions)?; // [T, C]

        let depth = self.caches.len();
        let mut attended = x.shallow_clone();
        let mut scores = Vec::new();
        for (layer, cache) in self.caches.iter_mut().enumerate() {
            let is_last = layer + 1 == depth;
            let [query_key, values] =
                model.loader.by_slices([&x, &attended], |mut x, attended| {
                    if let Some(previous) = layer.checked_sub(1) {
                        model.after(previous)?.add_to(&mut x, &attended)?;
                    }
                    model.before(layer)?.forward(&x, is_last)
                })?;

            let by_head =
                [tokens.len(), model.loader.config.n_head, model.loader.config.head_width()]
                    .map(|size| size as i64);
            let heads = |tensor: &Tensor| tensor.f_view(by_head)?.f_transpose(0, 1); // [H, T, D]
            let halves = query_key.f_chunk(2, 1)?;
            let (queries, keys) = (heads(&halves[0])?, heads(&halves[1])?);
            let head_values = if is_last { None } else { Some(heads(&values)?) };

            let (mut outputs, mut layer_scores) = (Vec::new(), Vec::new());
            for (place, kept) in &mut self.pieces {
                let piece =
                    cache.attend(model, layer, place, [&queries, &keys], head_values.as_ref())?;
                outputs.extend(piece.output);
                if let Some((weights, piece_scores)) = piece.scores {
                    layer_scores.push(piece_scores);
                    kept.extend(self.plan.pooling.then_some(weights));
                }
            }
            if !layer_scores.is_empty() {
                scores.push(Tensor::f_cat(&layer_scores, 2)?); // [2, heads, T]
            }
            attended =
                if is_last { values } else { Tensor::f_cat(&outputs, 0)?.f_flatten(1, 2)? };
        }

        let scores = to_matrix(&Tensor::f_cat(&scores, 1)?.f_flatten(0, 1)?.f_tr()?)?; // [T, 2 × heads]
        let states =
            to_matrix(&if self.plan.states { attended } else { part(&attended, 1, 0..0)? })?;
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
        let Some((place, layers)) = self.pieces.get(piece).filter(|(_, layers)| !layers.is_empty())
        else {
            return Err(Error::Call("pooling was not planned, or there is no such piece"));
        };
        let shape = (from.len(), to.len(), self.plan.heads.len());
        let Some(first) = to.iter().map(|range| range.start).min().filter(|_| !from.is_empty())
        else {
            return Ok(Array3::zeros(shape));
        };
        let device = self.model.loader.device;
        let reach = first..place.positions.end;
        let senders = membership(from, &place.positions, device)?; // [from, P]
        let receivers = membership(to, &reach, device)?.f_tr()?; // [reach, to]
        let received = |weights: &Tensor| -> Result<Tensor> {
            Ok(part(&weights.f_flatten(0, 1)?, 1, reach.clone())?.f_mm(&receivers)?) // [heads × P, to]
        };
        let received = Tensor::f_cat(&layers.iter().map(received).collect::<Result<Vec<_>>>()?, 0)?;
        let by_sender = received
            .f_view([shape.2 as i64, -1])?
            .f_tr()?
            .f_reshape([place.rows.len() as i64, -1])?;
        let pooled = to_matrix(&senders.f_mm(&by_sender)?)?; // [from, to × heads]
        pooled.into_shape_with_order(shape).map_err(|_| Error::Call("the pooled shape is wrong"))
    }
}

impl Cache {
    /// Adds a piece to the window and attends from it. The tensors are the call's, `[H, T, D]`.
    fn attend(
        &mut self,
        model: &Model,
        layer: usize,
        place: &Place,
        [queries, keys]: [&Tensor; 2],
        values: Option<&Tensor>,
    ) -> Result<Attended> {
        let window = 0..place.positions.end;
        let extended = |cache: &Tensor, new: &Tensor| -> Result<Tensor> {
            part(cache, 1, place.positions.clone())?.f_copy_(&part(new, 1, place.rows.clone())?)?;
            part(cache, 1, window.clone()) // [H, W, D]
        };
        let keys = extended(&self.keys, keys)?;
        let values = values.map(|values| extended(&self.values, values)).transpose()?;
        let scale = model.loader.config.attention_scale(layer);
        let queries = part(queries, 1, place.rows.clone())?.f_mul_scalar(scale)?; // [H, P, D]
        let mask = part(&model.causal_mask, 0, place.positions.clone())?; // [P, window]

        let scores = match &self.scored {
            None => None,
            Some(scored) => {
                let logits =
                    scored.select(&queries)?.f_bmm(&scored.select(&keys)?.f_transpose(1, 2)?)?;
                let _ = part(&logits, 2, place.positions.clone())?.f_add_(&part(
                    &mask,
                    1,
                    place.positions.clone(),
                )?)?;
                let weights = logits.f_softmax(-1, Kind::Float)?; // [heads, P, W]
                let scores = scored.add(&weights, &place.positions)?;
                Some((weights, scores))
            }
        };
        let every_head = self.scored.as_ref().is_some_and(|scored| scored.subset.is_none());
        let output = match (values, &scores) {
            (None, _) => None,
            (Some(values), Some((weights, _))) if every_head => Some(weights.f_bmm(&values)?),
            (Some(values), _) => {
                // The fused call's `is_causal` assumes that queries and keys start together.
                let is_causal = place.positions.start == 0;
                let mask = if is_causal { None } else { Some(part(&mask, 1, window)?) };
                let [queries, keys, values] =
                    [queries, keys, values].map(|tensor| tensor.f_unsqueeze(0));
                let fused = Tensor::f_scaled_dot_product_attention(
                    &queries?, &keys?, &values?, mask, 0.0, is_causal, 1.0, false,
                )?;
                Some(fused.f_squeeze_dim(0)?)
            }
        };
        Ok(Attended { output: output.map(|output| output.f_transpose(0, 1)).transpose()?, scores })
    }
}

impl Scored {
    fn select(&self, by_head: &Tensor) -> Result<Tensor> {
        Ok(match &self.subset {
            Some(subset) => by_head.f_index_select(0, subset)?,
            None => by_head.shallow_clone(),
        })
    }

    /// Adds a piece's rows to the column sums, and returns its G and P as `[2, heads, P]`.
    fn add(&self, weights: &Tensor, positions: &Range<usize>) -> Result<Tensor> {
        let own = part(&self.received, 1, positions.clone())?.f_fill_(LEAST_RECEIVED)?;
        let received = part(&self.received, 1, 0..positions.end)?
            .f_add_(&weights.f_sum_dim_intlist(1, false, Kind::Float)?)?;
        let shares = received.f_reciprocal()?.f_unsqueeze(1)?.f_bmm(&weights.f_transpose(1, 2)?)?;
        Ok(Tensor::f_stack(&[own, shares.f_squeeze_dim(1)?], 0)?)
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

/// `[ranges, within]`: 1 where a range holds a position.
fn membership(ranges: &[Range<usize>], within: &Range<usize>, device: Device) -> Result<Tensor> {
    let mut ones = vec![0.0_f32; ranges.len() * within.len()];
    for (row, range) in ranges.iter().enumerate() {
        if range.is_empty() || range.start < within.start || range.end > within.end {
            return Err(Error::Call("a pooled range is empty, or outside its piece's window"));
        }
        let start = row * within.len() + range.start - within.start;
        ones[start..start + range.len()].fill(1.0);
    }
    Ok(Tensor::f_from_slice(&ones)?.f_view([ranges.len() as i64, -1])?.f_to_device(device)?)
}

fn to_matrix(tensor: &Tensor) -> Result<Array2<f32>> {
    let (rows, columns) = tensor.size2()?;
    let on_cpu = tensor.f_contiguous()?.f_to_device(Device::Cpu)?;
    Array2::from_shape_vec((rows as usize, columns as usize), values(&on_cpu)?.to_vec())
        .map_err(|_| Error::Call("a read-out has the wrong shape"))
}
