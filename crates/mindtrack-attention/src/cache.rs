//! One layer's attention over a window, and its memory of that window.
//!
//! Shapes are named as in [`reader`](crate::reader).

use std::ops::Range;

use tch::{Kind, Tensor};

use crate::error::Result;
use crate::layers::Loader;
use crate::places::Block;
use crate::product::product;
use crate::tensor::part;
use crate::weigh::{causal_mask, weigh};

/// Room grows by this many tokens. Rows whose length is a power of two would evict one another
/// from the processor's cache.
const ROOM_STEP: usize = 112;

/// The heads of a layer that are read out.
enum Scored {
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
    /// The scored heads' weights for each piece of the last call, `[P, heads, W]`, if they are kept.
    pub weights: Vec<Tensor>,
}

/// One layer's results for one block.
pub(crate) struct Attended {
    /// `[B, H, D]`, except in the last layer.
    pub output: Option<Tensor>,
    /// G and P as `[heads, 2, B]`, if any head is scored.
    pub scores: Option<Tensor>,
}

impl Cache {
    /// A cache without room, that reads out these heads, counted from 0.
    pub fn new(Loader { config, device, .. }: &Loader, heads: &[i64]) -> Result<Self> {
        let empty = |shape: &[i64]| Tensor::f_zeros(shape, (Kind::Float, *device));
        let by_head = [config.n_head as i64, 0, config.head_width() as i64];
        Ok(Self {
            scored: match heads.len() {
                0 => Scored::None,
                all if all == config.n_head => Scored::All,
                _ => Scored::Some(Tensor::f_from_slice(heads)?.f_to_device(*device)?),
            },
            keys: empty(&by_head)?,
            values: empty(&by_head)?,
            received: empty(&[heads.len() as i64, 0])?,
            weights: Vec::new(),
        })
    }

    /// Starts a call whose windows reach `tokens`. Room comes as needed, so a short text costs little.
    pub fn begin(&mut self, tokens: usize) -> Result<()> {
        self.weights.clear();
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

    /// Adds a block to the window and attends from it. The tensors are the call's, `[H, T, D]`,
    /// with the queries scaled.
    pub fn attend(
        &mut self,
        block: &Block,
        [queries, keys]: [&Tensor; 2],
        values: Option<&Tensor>,
        keeps_weights: bool,
    ) -> Result<Attended> {
        let (rows, positions) = (&block.place.rows, &block.place.positions);
        let extended = |cache: &Tensor, new: &Tensor| -> Result<Tensor> {
            part(cache, 1, positions.clone())?.f_copy_(&part(new, 1, rows.clone())?)?;
            part(cache, 1, 0..positions.end) // [H, W, D]
        };
        let keys = extended(&self.keys, keys)?;
        let values = values.map(|values| extended(&self.values, values)).transpose()?;
        let queries = part(queries, 1, rows.clone())?; // [H, B, D]

        let mut weigh =
            |queries: &Tensor, keys: &Tensor| weigh(queries, keys, &mut self.received, block);
        let weighed = match &self.scored {
            Scored::None => None,
            Scored::Some(heads) => {
                Some(weigh(&queries.f_index_select(0, heads)?, &keys.f_index_select(0, heads)?)?)
            }
            Scored::All => Some(weigh(&queries, &keys)?),
        };
        let (weights, scores) = weighed.map(|weighed| (weighed.weights, weighed.scores)).unzip();
        if let Some(weights) = weights.as_ref().filter(|_| keeps_weights) {
            let lengths: Vec<i64> = block.pieces.iter().map(|piece| piece.len() as i64).collect();
            self.weights.extend(weights.f_transpose(0, 1)?.f_split_with_sizes(lengths, 0)?);
        }

        let output = values.map(|values| match (&self.scored, &weights) {
            (Scored::All, Some(weights)) => product(weights, &values),
            _ => fused_attention([queries, keys, values], positions),
        });
        Ok(Attended {
            output: output.transpose()?.map(|output| output.f_transpose(0, 1)).transpose()?,
            scores,
        })
    }
}

/// Attention whose weights nobody reads, from the queries at `positions`.
fn fused_attention(tensors: [Tensor; 3], positions: &Range<usize>) -> Result<Tensor> {
    // `is_causal` assumes that queries and keys start together.
    let is_causal = positions.start == 0;
    let mask = (!is_causal).then(|| causal_mask(positions, tensors[0].device())).transpose()?;
    let [queries, keys, values] = tensors.map(|tensor| tensor.f_unsqueeze(0));
    let fused = Tensor::f_scaled_dot_product_attention(
        &queries?, &keys?, &values?, mask, 0.0, is_causal, 1.0, false,
    )?;
    Ok(fused.f_squeeze_dim(0)?)
}
