//! The arithmetic between products, as loops that the compiler vectorises.
//!
//! Each passes over a row that is still in the cache, and none uses fused multiply-adds, so every
//! CPU computes the same numbers.

use multiversion::multiversion;

/// Adding 1.5 × 2²³ leaves a small number, rounded, in the low bits. Unlike `as`, it vectorises.
const ROUNDER: f32 = 12_582_912.0;

/// How many running results fill a vector register.
const LANES: usize = 16;

/// A row-major matrix as integers up to `largest_integer`, and the scale of each column.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
pub(crate) fn quantize_columns(
    matrix: &[f32],
    columns: usize,
    largest_integer: f32,
) -> (Vec<i8>, Vec<f32>) {
    let mut largest = vec![f32::EPSILON; columns];
    for row in matrix.chunks_exact(columns) {
        for (largest, value) in largest.iter_mut().zip(row) {
            *largest = larger(*largest, value.abs());
        }
    }
    let scales: Vec<f32> = largest.iter().map(|largest| largest / largest_integer).collect();
    let mut integers = vec![0; matrix.len()];
    for (row, integers) in matrix.chunks_exact(columns).zip(integers.chunks_exact_mut(columns)) {
        for ((value, scale), integer) in row.iter().zip(&scales).zip(integers) {
            *integer = (value / scale + ROUNDER).to_bits() as i8;
        }
    }
    (integers, scales)
}

/// Writes `row` as bytes, and returns their scale and the byte that stands for zero.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
pub(crate) fn quantize_row(row: &[f32], bytes: &mut [u8]) -> (f32, u8) {
    let (least, most) = (reduce(row, 0.0, smaller), reduce(row, f32::EPSILON, larger));
    // One step is spare, as the zero and the value are each rounded.
    let scale = (most - least) / f32::from(u8::MAX - 1);
    let (factor, zero) = (scale.recip(), (-least / scale).ceil());
    for (value, byte) in row.iter().zip(bytes) {
        *byte = (value * factor + (zero + ROUNDER)).to_bits() as u8;
    }
    (scale, zero as u8)
}

/// Turns one row's integer sums, held as the bits of `sums`, into floats.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(crate) fn rescale(sums: &mut [f32], row_scale: f32, scales: &[f32], bias: &[f32]) {
    for ((sum, scale), bias) in sums.iter_mut().zip(scales).zip(bias) {
        *sum = sum.to_bits().cast_signed() as f32 * (row_scale * scale) + bias;
    }
}

/// GPT-2's GELU, ½x(1 + tanh(√(2/π)(x + 0.044715x³))), written as x / (1 + 2ᵗ).
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(crate) fn gelu(row: &mut [f32]) {
    const LINEAR: f32 = -2.302_208;
    const CUBIC: f32 = LINEAR * 0.044_715;
    for x in row {
        *x /= 1.0 + exp2(*x * (LINEAR + CUBIC * *x * *x));
    }
}

/// Turns logits into their softmax, and adds that to `sums`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(crate) fn add_softmax(row: &mut [f32], sums: &mut [f32]) {
    let most = reduce(row, f32::NEG_INFINITY, larger);
    for logit in row.iter_mut() {
        *logit = exp2((*logit - most) * std::f32::consts::LOG2_E);
    }
    let factor = reduce(row, 0.0, |a, b| a + b).recip();
    for (weight, sum) in row.iter_mut().zip(sums) {
        *weight *= factor;
        *sum += *weight;
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(crate) fn dot(left: &[f32], right: &[f32]) -> f32 {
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
    let mut last = [neutral; LANES];
    last[..rest.len()].copy_from_slice(rest);
    let lanes: [f32; LANES] = std::array::from_fn(|lane| join(lanes[lane], last[lane]));
    let halves: [f32; 8] = std::array::from_fn(|lane| join(lanes[lane], lanes[lane + 8]));
    let [a, b, c, d] = std::array::from_fn(|lane| join(halves[lane], halves[lane + 4]));
    join(join(a, c), join(b, d))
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

    #[test]
    fn a_row_comes_back_within_half_a_step() {
        for (length, shift) in (1..100).zip([-5.0, -0.3, 0.0, 0.7, 5.0].into_iter().cycle()) {
            let row: Vec<f32> = (0..length).map(|index| (index as f32).sin() + shift).collect();
            let mut bytes = vec![0; length];
            let (scale, zero) = quantize_row(&row, &mut bytes);
            for (value, byte) in row.into_iter().zip(bytes) {
                assert!(
                    ((f32::from(byte) - f32::from(zero)) * scale - value).abs() <= 0.501 * scale
                );
            }
        }
    }
}
