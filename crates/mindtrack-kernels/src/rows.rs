//! The arithmetic between products, as loops that the compiler vectorises.
//!
//! Each passes over a row that is still in the cache, and none uses fused multiply-adds, so every
//! CPU computes the same numbers.

use multiversion::multiversion;

use crate::{LANES, Vector};

/// Adding 1.5 × 2²³ leaves a small number, rounded, in the low bits. Unlike `as`, it vectorises.
const ROUNDER: f32 = 12_582_912.0;

/// Writes `row` with mean 0 and variance 1, times `weight`, plus `bias`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn layer_norm(row: &[f32], weight: &[f32], bias: &[f32], epsilon: f32, out: &mut [f32]) {
    let mean = reduce(row, 0.0, |a, b| a + b) / row.len() as f32;
    out.iter_mut().zip(row).for_each(|(out, x)| *out = x - mean);
    let factor = (dot(out, out) / row.len() as f32 + epsilon).sqrt().recip();
    for ((out, weight), bias) in out.iter_mut().zip(weight).zip(bias) {
        *out = *out * factor * weight + bias;
    }
}

/// Adds `row` to `sums`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn add(sums: &mut [f32], row: &[f32]) {
    sums.iter_mut().zip(row).for_each(|(sum, x)| *sum += x);
}

/// It is never zero, so that it can divide.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn largest_magnitude(row: &[f32]) -> f32 {
    reduce(row, f32::MIN_POSITIVE, |a, b| larger(a, b.abs()))
}

/// Writes `row × factor + zero`, rounded, which must fit a byte, signed or not.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
pub fn round_to_bytes(row: &[f32], factor: f32, zero: f32, bytes: &mut [u8]) {
    for (value, byte) in row.iter().zip(bytes) {
        *byte = (value * factor + (zero + ROUNDER)).to_bits() as u8;
    }
}

/// GPT-2's GELU, ½x(1 + tanh(√(2/π)(x + 0.044715x³))), written as x / (1 + 2ᵗ).
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn gelu(row: &mut [f32]) {
    const LINEAR: f32 = -2.302_208;
    const CUBIC: f32 = LINEAR * 0.044_715;
    for x in row {
        *x /= 1.0 + exp2(*x * (LINEAR + CUBIC * *x * *x));
    }
}

/// Turns the first `seen` logits into their softmax, and the rest of `row` into zeros.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn softmax(row: &mut [Vector], seen: usize) {
    let (row, unseen) = row.split_at_mut(seen.div_ceil(LANES));
    unseen.fill(Vector::ZEROS);
    // Whole vectors leave no slow tail to the loops.
    let row: &mut [f32] = bytemuck::cast_slice_mut(row);
    row[seen..].fill(f32::NEG_INFINITY);
    let most = reduce(row, f32::NEG_INFINITY, larger);
    for logit in row.iter_mut() {
        *logit = exp2((*logit - most) * std::f32::consts::LOG2_E);
    }
    row[seen..].fill(0.0);
    let factor = reduce(row, 0.0, |a, b| a + b).recip();
    row.iter_mut().for_each(|weight| *weight *= factor);
}

/// The dot product of two rows of one length.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let ((lefts, left), (rights, right)) = (left.as_chunks::<LANES>(), right.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (left, right) in lefts.iter().zip(rights) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    reduce(&sums, 0.0, |a, b| a + b) + left.iter().zip(right).map(|(a, b)| a * b).sum::<f32>()
}

/// Folds a row in lanes. Joining `neutral` with itself must leave it as it is.
#[inline(always)]
fn reduce(row: &[f32], neutral: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = row.as_chunks::<LANES>();
    let mut lanes = [neutral; LANES];
    for chunk in chunks {
        for lane in 0..LANES {
            lanes[lane] = join(lanes[lane], chunk[lane]);
        }
    }
    let halves: [f32; 8] = std::array::from_fn(|lane| join(lanes[lane], lanes[lane + 8]));
    let [a, b, c, d] = std::array::from_fn(|lane| join(halves[lane], halves[lane + 4]));
    rest.iter().copied().fold(join(join(a, c), join(b, d)), &join)
}

/// To within three parts in ten million. Powers stop at ±60, short of the slow subnormal numbers.
#[inline(always)]
fn exp2(power: f32) -> f32 {
    const POLYNOMIAL: [f32; 6] =
        [1.327_647e-3, 9.675_541e-3, 5.550_713e-2, 0.240_221_2, 0.693_146_97, 1.000_000_1];
    let power = smaller(larger(power, -60.0), 60.0);
    let shifted = power + ROUNDER;
    let part = power - (shifted - ROUNDER);
    let [c5, c4, c3, c2, c1, c0] = POLYNOMIAL;
    let of_part = c0 + part * (c1 + part * (c2 + part * (c3 + part * (c4 + part * c5))));
    f32::from_bits(of_part.to_bits().wrapping_add(shifted.to_bits() << 23))
}

// `f32::min` and `f32::max` spend instructions on NaN.
#[inline(always)]
fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gelu_is_near_its_formula() {
        let inputs: Vec<f32> = (-3000..3000).map(|step| step as f32 / 100.0).collect();
        let mut outputs = inputs.clone();
        gelu(&mut outputs);
        for (x, output) in inputs.into_iter().zip(outputs) {
            let plain = 0.5
                * x
                * (1.0
                    + ((2.0 / std::f32::consts::PI).sqrt() * (x + 0.044_715 * x.powi(3))).tanh());
            assert!((output - plain).abs() < 5e-5, "{x}: {output} against {plain}");
        }
    }

    #[test]
    fn powers_of_two_are_near_the_real_ones() {
        for power in (-5900..5900).map(|step| step as f32 / 100.0) {
            assert!(
                (f64::from(exp2(power)) / f64::from(power).exp2() - 1.0).abs() < 3e-7,
                "{power}"
            );
        }
    }
}
