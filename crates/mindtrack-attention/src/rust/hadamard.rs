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
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(super) fn rotate(row: &[f32], rotated: &mut [f32]) {
    let mut spare = [0.0; BLOCK];
    for (block, out) in row.chunks(BLOCK).zip(rotated.as_chunks_mut::<BLOCK>().0) {
        out.iter_mut().zip(block).zip(&SIGNS).for_each(|((signed, x), sign)| *signed = x * sign);
        out[block.len()..].fill(0.0);
        mix_apart::<64>(out);
        mix_apart::<16>(out);
        mix_neighbours(out, &mut spare);
        mix_neighbours(&spare, out);
    }
}

/// The transform of four channels.
#[inline(always)]
fn mix([a, b, c, d]: [f32; 4]) -> [f32; 4] {
    let (e, f, g, h) = (a + b, a - b, c + d, c - d);
    [e + g, f + h, e - g, f - h]
}

/// Mixes each four channels that are `GAP` apart.
#[inline(always)]
fn mix_apart<const GAP: usize>(block: &mut [f32; BLOCK]) {
    for [a, b, c, d] in block.as_chunks_mut::<GAP>().0.as_chunks_mut::<4>().0 {
        for at in 0..GAP {
            [a[at], b[at], c[at], d[at]] = mix([a[at], b[at], c[at], d[at]]);
        }
    }
}

/// Gaps within one vector are slow to mix in place. This deals the results into the four quarters,
/// so that the next call finds the channels of the next gap side by side.
#[inline(always)]
fn mix_neighbours(block: &[f32; BLOCK], out: &mut [f32; BLOCK]) {
    const QUARTER: usize = BLOCK / 4;
    for (at, &four) in block.as_chunks().0.iter().enumerate() {
        [out[at], out[at + QUARTER], out[at + 2 * QUARTER], out[at + 3 * QUARTER]] = mix(four);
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
