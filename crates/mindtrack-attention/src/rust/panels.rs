//! A layer's weights as bytes, in the order in which x86-64 multiplies them.
//!
//! AVX2 has no instruction that adds products of bytes in 32 bits, and widening each pair costs as
//! much as multiplying it. So a column's scale is chosen such that sixteen products can be added in
//! 16 bits first, whatever the activations. Every CPU uses these weights, and gets the same sums.

use bytemuck::{Pod, Zeroable};
use mindtrack_kernels::{largest_magnitude, round_to_bytes};
use ndarray::{ArrayView2, Axis};

use super::hadamard::{BLOCK, rotate};

/// Activations keep to seven bits, which leaves one more to the weights.
pub(super) const LARGEST_ACTIVATION: u8 = 127;

/// How many columns lie side by side.
pub(super) const COLUMNS: usize = 16;

/// A layer has a whole multiple of so many panels, which the widest kernel takes at once.
pub(super) const PANELS_ABREAST: usize = 4;

/// How many [`Step`]s are added in 16 bits.
pub(super) const RUN: usize = 8;

/// The most that the weights of one sign in one 16-bit sum may add up to.
const BUDGET: f32 = (i16::MAX / LARGEST_ACTIVATION as i16) as f32;

/// Four inputs' weights for each column: one line of the processor's cache. Within a column, the
/// first two go to one 16-bit sum and the last two to another.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Step(pub [[i8; 4]; COLUMNS]);

pub(super) struct Panels {
    /// Padded to whole blocks of the rotation.
    pub inputs: usize,
    /// `[columns / COLUMNS, inputs / 4]`, padded with zeros.
    pub steps: Vec<Step>,
}

impl Panels {
    pub fn zeros([inputs, outputs]: [usize; 2]) -> Self {
        let inputs = inputs.next_multiple_of(BLOCK);
        Self { inputs, steps: vec![Step::zeroed(); padded(outputs) / COLUMNS * inputs / 4] }
    }

    /// Becomes `weight [inputs, outputs]`, rotated and rounded, and gives each column's scale.
    pub fn quantize(&mut self, weight: ArrayView2<'_, f32>) -> Vec<f32> {
        let inputs = self.inputs;
        let (mut scales, mut integers) = (Vec::new(), vec![[0; 4]; inputs / 4]);
        let (mut gathered, mut column) = (Vec::new(), vec![0.0; inputs]);
        let panels = self.steps.chunks_exact_mut(inputs / 4);
        for (weight, panel) in weight.axis_chunks_iter(Axis(1), COLUMNS).zip(panels) {
            // Gathering the panel's rows first keeps the transposition within the cache.
            gathered.clear();
            weight
                .rows()
                .into_iter()
                .for_each(|row| gathered.extend_from_slice(row.to_slice().unwrap_or_default()));
            for at in 0..weight.ncols() {
                let weights: Vec<f32> =
                    gathered.chunks_exact(weight.ncols()).map(|row| row[at]).collect();
                rotate(&weights, &mut column);
                scales.push(round_column(&column, &mut integers) / BLOCK as f32);
                panel.iter_mut().zip(&integers).for_each(|(step, &four)| step.0[at] = four);
            }
        }
        scales
    }

    /// `[columns, inputs]`: the plain matrix, transposed.
    pub fn columns(&self) -> Vec<i8> {
        let mut fours = Vec::with_capacity(self.steps.len() * COLUMNS);
        for panel in self.steps.chunks_exact(self.inputs / 4) {
            (0..COLUMNS).for_each(|at| fours.extend(panel.iter().map(|step| step.0[at])));
        }
        fours.into_flattened()
    }
}

/// How many columns the panels of so many outputs have.
pub(super) fn padded(outputs: usize) -> usize {
    outputs.next_multiple_of(PANELS_ABREAST * COLUMNS)
}

/// Writes the finest integers that keep to the budget, and returns their scale.
fn round_column(column: &[f32], integers: &mut [[i8; 4]]) -> f32 {
    let by_byte = largest_magnitude(column) / f32::from(i8::MAX);
    let by_budget = heaviest_sum(column.as_chunks().0, |weight| weight) / BUDGET;
    let mut scale = by_byte.max(by_budget).max(f32::MIN_POSITIVE);
    // Rounding adds at most 8 to a sum, so a few steps are enough for any weights that are numbers.
    for _ in 0..16 {
        round_to_bytes(column, scale.recip(), 0.0, bytemuck::cast_slice_mut(integers));
        if heaviest_sum(integers, f32::from) <= BUDGET {
            break;
        }
        scale *= 1.004;
    }
    scale
}

/// The largest total of the weights of one sign that share a 16-bit sum.
fn heaviest_sum<T: Copy>(column: &[[T; 4]], value: impl Fn(T) -> f32) -> f32 {
    let of_run = |run: &[[T; 4]; RUN]| {
        let (mut sums, mut sizes) = ([0.0_f32; 4], [0.0_f32; 4]);
        for four in run {
            for lane in 0..4 {
                sums[lane] += value(four[lane]);
                sizes[lane] += value(four[lane]).abs();
            }
        }
        let of_pair = |at: usize| sizes[at] + sizes[at + 1] + (sums[at] + sums[at + 1]).abs();
        of_pair(0).max(of_pair(2)) / 2.0
    };
    column.as_chunks().0.iter().map(of_run).fold(0.0, f32::max)
}
