//! The small f32 product that attention is made of.
//!
//! A general product would pack the keys and values again for every sentence. A head keeps them
//! packed, so this is only the innermost tile, as loops that the compiler vectorises.

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::vectors::{LANES, Vector};

/// As many rows of sums as fit AVX2's registers.
pub(super) const MOST_ROWS: usize = 6;

/// Writes `left[row] · right` to `out[row × stride]`. Only the start of each left row is read, for
/// as many numbers as `right` has vectors.
#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma"))]
pub(super) fn product(left: &[&[f32]], right: &[Vector], out: &mut [Vector], stride: usize) {
    // Without the instruction, a fused multiply-add is a slow call.
    const FUSED: bool = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    match left.len() {
        1 => tile::<1, FUSED>(left, right, out, stride),
        2 => tile::<2, FUSED>(left, right, out, stride),
        3 => tile::<3, FUSED>(left, right, out, stride),
        4 => tile::<4, FUSED>(left, right, out, stride),
        5 => tile::<5, FUSED>(left, right, out, stride),
        _ => tile::<MOST_ROWS, FUSED>(left, right, out, stride),
    }
}

#[inline(always)]
fn tile<const ROWS: usize, const FUSED: bool>(
    rows: &[&[f32]],
    right: &[Vector],
    out: &mut [Vector],
    stride: usize,
) {
    // Rows of a known length need no bounds checks.
    let mut left = [&rows[0][..right.len()]; ROWS];
    for row in 0..ROWS {
        left[row] = &rows[row][..right.len()];
    }
    let mut sums = [[0.0; LANES]; ROWS];
    for step in 0..right.len() {
        for row in 0..ROWS {
            for lane in 0..LANES {
                let (a, b, sum) = (left[row][step], right[step][lane], sums[row][lane]);
                sums[row][lane] = if FUSED { a.mul_add(b, sum) } else { a * b + sum };
            }
        }
    }
    for row in 0..ROWS {
        out[row * stride] = sums[row];
    }
}

#[cfg(test)]
mod tests {
    use ndarray::s;

    use super::*;
    use crate::rust::scattered;

    #[test]
    fn is_the_plain_product_for_any_number_of_rows() {
        let right = scattered(37, LANES);
        for count in 1..=MOST_ROWS {
            let left = scattered(count, 40);
            let rows: Vec<_> = left.as_slice().unwrap().chunks(40).collect();
            let mut out = vec![[0.0; LANES]; 2 * count];
            product(&rows, right.as_slice().unwrap().as_chunks().0, &mut out, 2);
            for ((row, lane), plain) in left.slice(s![.., ..37]).dot(&right).indexed_iter() {
                assert!((out[2 * row][lane] - plain).abs() < 1e-5);
            }
        }
    }
}
