//! From logits to attention weights, and from those to SAMRank's scores.
//!
//! A piece's scores are taken at its own end, though later pieces share its block.

use std::ops::Range;

use rayon::prelude::*;
use tch::{Device, Kind, Tensor};

use crate::error::Result;
use crate::places::Block;
use crate::product::{cpu_product, product};
use crate::tensor::{Unshared, part, values};
use crate::vectors::{add_softmax, dot};

/// Keeps a token that receives no attention at all from dividing by zero.
const LEAST_RECEIVED: f32 = 1e-30;

/// A block's attention in the heads that are read out.
pub(crate) struct Weighed {
    /// `[heads, B, W]`
    pub weights: Tensor,
    /// G and P as `[heads, 2, B]`.
    pub scores: Tensor,
}

/// The causal weights of `queries [heads, B, D]` on `keys [heads, W, D]`, which are also added to
/// the column sums `received [heads, room]`.
pub(crate) fn weigh(
    queries: &Tensor,
    keys: &Tensor,
    received: &mut Tensor,
    block: &Block,
) -> Result<Weighed> {
    let _ = part(received, 1, block.place.positions.clone())?.f_fill_(f64::from(LEAST_RECEIVED))?;
    let keys = keys.f_transpose(1, 2)?;
    if queries.device().is_cuda() {
        by_tensors(product(queries, &keys)?, received, block)
    } else {
        by_rows(cpu_product(queries, &keys)?, received, block)
    }
}

/// `[B, W]`: 0 where a token at one of `positions` may attend, and −∞ past itself.
pub(crate) fn causal_mask(positions: &Range<usize>, device: Device) -> Result<Tensor> {
    let shape = [positions.len() as i64, positions.end as i64];
    let mut mask = Tensor::f_full(shape, f64::NEG_INFINITY, (Kind::Float, device))?;
    Ok(mask.f_triu_(positions.start as i64 + 1)?)
}

/// A few large steps, as a GPU wants.
fn by_tensors(mut logits: Tensor, received: &mut Tensor, block: &Block) -> Result<Weighed> {
    let (positions, device) = (&block.place.positions, logits.device());
    let weights = logits.f_add_(&causal_mask(positions, device)?)?.f_softmax(-1, Kind::Float)?;

    let mut received = part(received, 1, 0..positions.end)?.f_unsqueeze(1)?;
    let so_far = weights.f_cumsum(1, Kind::Float)?.f_add_(&received)?;
    received.f_copy_(&so_far.f_narrow(1, -1, 1)?)?;
    let last_rows = block
        .pieces
        .iter()
        .flat_map(|piece| vec![(piece.end - 1 - positions.start) as i64; piece.len()]);
    let last_rows = Tensor::f_from_slice(&last_rows.collect::<Vec<_>>())?.f_to_device(device)?;
    let at_own_end = so_far.f_index_select(1, &last_rows)?; // [heads, B, W]
    let global = at_own_end.f_diagonal(positions.start as i64, 1, 2)?;
    let proportional = weights.f_div(&at_own_end)?.f_sum_dim_intlist(2, false, Kind::Float)?;
    Ok(Weighed { weights, scores: Tensor::f_stack(&[global, proportional], 1)? })
}

/// The same, with each row finished while it is in the processor's cache.
fn by_rows(mut logits: Unshared, received: &mut Tensor, block: &Block) -> Result<Weighed> {
    let positions = &block.place.positions;
    let (heads, room) = received.size2()?;
    let (tokens, window) = (positions.len(), positions.end);
    let mut scores = vec![0.0_f32; heads as usize * 2 * tokens];
    let mut sums = values(received)?.to_vec();
    let by_head = (
        logits.values_mut().par_chunks_exact_mut(tokens * window),
        sums.par_chunks_exact_mut(room as usize),
        scores.par_chunks_exact_mut(2 * tokens),
    );
    by_head.into_par_iter().with_min_len(3).for_each(|(weights, received, scores)| {
        let (global, proportional) = scores.split_at_mut(tokens);
        for piece in &block.pieces {
            let rows = piece.start - positions.start..piece.end - positions.start;
            let weights = &mut weights[rows.start * window..rows.end * window];
            for (row, position) in weights.chunks_exact_mut(window).zip(piece.clone()) {
                let (seen, unseen) = row.split_at_mut(position + 1);
                add_softmax(seen, received);
                unseen.fill(0.0);
            }
            global[rows.clone()].copy_from_slice(&received[piece.clone()]);
            let inverses: Vec<f32> = received[..piece.end].iter().map(|sum| sum.recip()).collect();
            for (row, share) in weights.chunks_exact(window).zip(&mut proportional[rows]) {
                *share = dot(&row[..piece.end], &inverses);
            }
        }
    });
    *received = Tensor::f_from_slice(&sums)?.f_view([heads, room])?;
    let scores = Tensor::f_from_slice(&scores)?.f_view([heads, 2, -1])?;
    Ok(Weighed { weights: logits.into_tensor(), scores })
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::places::Place;

    #[test]
    fn the_gpus_steps_and_the_cpus_agree() {
        tch::manual_seed(1);
        for pieces in [vec![0..1, 1..40], vec![30..31, 31..50, 50..97]] {
            let positions = pieces[0].start..pieces[pieces.len() - 1].end;
            let random = |shape| Tensor::randn(shape, (Kind::Float, Device::Cpu)) * 3.0;
            let queries = random([5, positions.len() as i64, 4]);
            let keys = random([5, 4, positions.end as i64]);
            let logits = || cpu_product(&queries, &keys).unwrap();
            let received = Tensor::rand([5, 112], (Kind::Float, Device::Cpu)) + 0.01;
            let block = Block { place: Place { rows: 0..positions.len(), positions }, pieces };
            let (before, mut sums) = (received.copy(), [received.copy(), received.shallow_clone()]);
            let plain = by_tensors(logits().into_tensor(), &mut sums[0], &block).unwrap();
            let fast = by_rows(logits(), &mut sums[1], &block).unwrap();
            assert!(received.equal(&before), "the kernel wrote to storage that is shared");
            let plain = [&plain.weights, &plain.scores, &sums[0]];
            let fast = [&fast.weights, &fast.scores, &sums[1]];
            assert!(
                plain
                    .iter()
                    .zip(&fast)
                    .all(|(plain, fast)| plain.allclose(fast, 1e-4, 1e-6, false))
            );
        }
    }
}
