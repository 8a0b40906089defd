//! A rotation that spreads each channel over many, so that none stands out.
//!
//! A few of GPT-2's channels are many times larger than the rest, which would leave those only a
//! few integer steps. Rotating a layer's inputs and its weights alike changes no product.

use multiversion::multiversion;

/// How many channels are mixed. The rotation lengthens them by the square root of this.
pub(super) const BLOCK: usize = 256;

/// Signs whose own transform is flat, so that what all channels share is spread out too.
const SIGNS: [f32; BLOCK] = {
    let (mut signs, mut index) = ([1.0; BLOCK], 0);
    while index < BLOCK {
        if ((index >> 4) & index).count_ones() % 2 == 1 {
            signs[index] = -1.0;
        }
        index += 1;
    }
    signs
};

/// Writes the Walsh–Hadamard transform of each block of `row`, after [`SIGNS`]. A last block that
/// is short is padded with zeros.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn rotate(row: &[f32], rotated: &mut [f32]) {
    let mut spare = [0.0; BLOCK];
    for (block, out) in row.chunks(BLOCK).zip(rotated.as_chunks_mut::<BLOCK>().0) {
        spare.iter_mut().zip(block).zip(&SIGNS).for_each(|((signed, x), sign)| *signed = x * sign);
        spare[block.len()..].fill(0.0);
        mix_fours::<64>(&mut spare);
        mix_fours::<16>(&mut spare);
        mix_pairs::<8>(&mut spare);
        mix_neighbours(&spare, out);
        mix_neighbours(out, &mut spare);
        mix_neighbours(&spare, out);
    }
}

/// The sum and the difference of each two channels that are `GAP` apart.
#[inline(always)]
fn mix_pairs<const GAP: usize>(block: &mut [f32; BLOCK]) {
    for [a, b] in block.as_chunks_mut::<GAP>().0.as_chunks_mut::<2>().0 {
        for at in 0..GAP {
            (a[at], b[at]) = (a[at] + b[at], a[at] - b[at]);
        }
    }
}

/// [`mix_pairs`] for `GAP` and for twice that, in one pass.
#[inline(always)]
fn mix_fours<const GAP: usize>(block: &mut [f32; BLOCK]) {
    for [a, b, c, d] in block.as_chunks_mut::<GAP>().0.as_chunks_mut::<4>().0 {
        for at in 0..GAP {
            let (e, f, g, h) = (a[at] + b[at], a[at] - b[at], c[at] + d[at], c[at] - d[at]);
            (a[at], b[at], c[at], d[at]) = (e + g, f + h, e - g, f - h);
        }
    }
}

/// Gaps within one vector are slow to mix in place. This puts the sums before the differences, so
/// that the next call finds the channels of the next gap side by side.
#[inline(always)]
fn mix_neighbours(block: &[f32; BLOCK], out: &mut [f32; BLOCK]) {
    for at in 0..BLOCK / 2 {
        let (a, b) = (block[2 * at], block[2 * at + 1]);
        (out[at], out[at + BLOCK / 2]) = (a + b, a - b);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rust::scattered;

    #[test]
    fn keeps_products_and_flattens_a_spike_and_a_constant() {
        let plain = scattered(3, 2 * BLOCK);
        let mut rotated = plain.clone();
        rotate(plain.as_slice().unwrap(), rotated.as_slice_mut().unwrap());
        let gaps = rotated.dot(&rotated.t()) / BLOCK as f32 - plain.dot(&plain.t());
        assert!(gaps.iter().all(|gap| gap.abs() < 1e-3), "{gaps}");

        let spike: [f32; BLOCK] = std::array::from_fn(|at| if at == 77 { 16.0 } else { 0.0 });
        for row in [spike, [1.0; BLOCK]] {
            let mut rotated = [0.0; BLOCK];
            rotate(&row, &mut rotated);
            assert_eq!(rotated.map(f32::abs), [16.0; BLOCK]);
        }
    }
}
