//! One layer's attention over a window, and its memory of that window.
//!
//! Shapes are named as in [`reader`](crate::reader).

use std::ops::Range;

use tch::{Kind, Tensor};

use crate::error::Result;
use crate::gpt2::Model;
use crate::product::product;
use crate::tensor::part;

/// Keeps a token that receives no attention at all from dividing by zero.
const LEAST_RECEIVED: f64 = 1e-30;

/// Room grows by this many tokens. Rows whose length is a power of two would evict one another
/// from the processor's cache.
const ROOM_STEP: usize = 112;

/// Where a piece lies among its call's tokens, and in its window.
#[derive(Clone)]
pub(crate) struct Place {
    pub rows: Range<usize>,
    pub positions: Range<usize>,
}

/// The heads of a layer that are read out.
pub(crate) enum Scored {
    None,
    /// Their indexes.
    Some(Tensor),
    All,
}

pub(crate) struct Cache {
    scored: Scored,
    /// `[H, room, D]`
    keys: Tensor,
    /// `[H, room, D]`
    values: Tensor,
    /// `[scored heads, room]`: the running column sums, G.
    received: Tensor,
}

/// One layer's results for one piece.
pub(crate) struct Attended {
    /// `[P, H, D]`, except in the last layer.
    pub output: Option<Tensor>,
    /// The scored heads' weights `[heads, P, W]`, and G and P as `[2, heads, P]`.
    pub scores: Option<(Tensor, Tensor)>,
}

impl Cache {
    /// A cache without room, that reads out these heads, counted from 0.
    pub fn new(model: &Model, heads: &[i64]) -> Result<Self> {
        let (config, device) = (&model.loader.config, model.loader.device);
        let empty = |shape: &[i64]| Tensor::f_zeros(shape, (Kind::Float, device));
        let by_head = [config.n_head as i64, 0, config.head_width() as i64];
        Ok(Self {
            scored: match heads.len() {
                0 => Scored::None,
                all if all == config.n_head => Scored::All,
                _ => Scored::Some(Tensor::f_from_slice(heads)?.f_to_device(device)?),
            },
            keys: empty(&by_head)?,
            values: empty(&by_head)?,
            received: empty(&[heads.len() as i64, 0])?,
        })
    }

    /// Makes room for a window of `tokens`, so that a short text costs little.
    pub fn reserve(&mut self, tokens: usize) -> Result<()> {
        let more = tokens.next_multiple_of(ROOM_STEP) as i64 - self.keys.size()[1];
        if more > 0 {
            self.keys = match self.scored {
                // The product reads keys fastest by columns, and fused attention by rows.
                Scored::All => {
                    self.keys.f_transpose(1, 2)?.f_constant_pad_nd([0, more])?.f_transpose(1, 2)?
                }
                _ => self.keys.f_constant_pad_nd([0, 0, 0, more])?,
            };
            self.values = self.values.f_constant_pad_nd([0, 0, 0, more])?;
            self.received = self.received.f_constant_pad_nd([0, more])?;
        }
        Ok(())
    }

    /// Adds a piece to the window and attends from it. The tensors are the call's, `[H, T, D]`,
    /// with the queries scaled.
    pub fn attend(
        &mut self,
        model: &Model,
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
        let queries = part(queries, 1, place.rows.clone())?; // [H, P, D]
        let mask = part(&model.causal_mask, 0, place.positions.clone())?; // [P, window]

        let weigh = |queries: &Tensor, keys: &Tensor| -> Result<(Tensor, Tensor)> {
            let logits = product(queries, &keys.f_transpose(1, 2)?)?;
            let _ = part(&logits, 2, place.positions.clone())?.f_add_(&part(
                &mask,
                1,
                place.positions.clone(),
            )?)?;
            let weights = logits.f_softmax(-1, Kind::Float)?; // [heads, P, W]
            let scores = self.score(&weights, &place.positions)?;
            Ok((weights, scores))
        };
        let scores = match &self.scored {
            Scored::None => None,
            Scored::Some(heads) => {
                Some(weigh(&queries.f_index_select(0, heads)?, &keys.f_index_select(0, heads)?)?)
            }
            Scored::All => Some(weigh(&queries, &keys)?),
        };
        let output = match (values, &scores) {
            (None, _) => None,
            (Some(values), Some((weights, _))) if matches!(self.scored, Scored::All) => {
                Some(product(weights, &values)?)
            }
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

    /// Adds a piece's rows to the column sums, and returns its G and P as `[2, heads, P]`.
    fn score(&self, weights: &Tensor, positions: &Range<usize>) -> Result<Tensor> {
        let own = part(&self.received, 1, positions.clone())?.f_fill_(LEAST_RECEIVED)?;
        let received = part(&self.received, 1, 0..positions.end)?
            .f_add_(&weights.f_sum_dim_intlist(1, false, Kind::Float)?)?;
        let shares =
            product(&received.f_reciprocal()?.f_unsqueeze(1)?, &weights.f_transpose(1, 2)?)?;
        Ok(Tensor::f_stack(&[own, shares.f_squeeze_dim(1)?], 0)?)
    }
}
