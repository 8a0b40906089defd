//! A linear layer in 8-bit integers.
//!
//! Weights have a scale for each output and activations one for each token, so a token's result
//! does not depend on what shares its batch. Both are [rotated](super::hadamard) first.

use bytemuck::cast_slice_mut;
use mindtrack_kernels::{Vector, largest_magnitude, round_to_bytes};
use multiversion::multiversion;

use super::cache::Entry;
use super::hadamard::{BLOCK, rotate};
#[cfg(not(target_arch = "x86_64"))]
use super::library::Weights;
use super::model::{Dense, Linear};
use super::panels::{LARGEST_ACTIVATION, Panels, padded};
use super::room::claim;
#[cfg(target_arch = "x86_64")]
use super::x86::Weights;
use crate::error::Result;

/// The byte that stands for zero, and how far from it activations reach.
const ZERO: u8 = LARGEST_ACTIVATION / 2;

pub(crate) struct Int8 {
    weights: Weights,
    columns: Columns,
}

/// What turns each column's integer sum into an output.
struct Columns {
    scales: Vec<f32>,
    /// What each column's sum is when all activations are zero.
    zeros: Vec<i32>,
    bias: Vec<f32>,
}

impl Columns {
    fn zeros(count: usize) -> Self {
        Self { scales: vec![0.0; count], zeros: vec![0; count], bias: vec![0.0; count] }
    }

    /// All that the cache keeps of a layer.
    fn bytes_with<'a>(&'a mut self, panels: &'a mut Panels) -> [&'a mut [u8]; 4] {
        let Self { scales, zeros, bias } = self;
        [
            cast_slice_mut(&mut panels.steps),
            cast_slice_mut(scales),
            cast_slice_mut(zeros),
            cast_slice_mut(bias),
        ]
    }
}

#[derive(Default)]
pub(crate) struct Quantized {
    /// `[tokens, inputs]`, padded to whole blocks of the rotation.
    bytes: Vec<u8>,
    scales: Vec<f32>,
    /// Room for one row.
    rotated: Vec<Vector>,
}

impl Linear for Int8 {
    type Rows = Quantized;

    fn push(Quantized { bytes, scales, rotated }: &mut Quantized, row: &[f32]) {
        let (start, rotated) = (bytes.len(), claim(rotated, row.len().next_multiple_of(BLOCK)));
        rotate(row, rotated);
        let scale = (largest_magnitude(rotated) / f32::from(ZERO)).max(f32::MIN_POSITIVE);
        bytes.resize(start + rotated.len(), 0);
        round_to_bytes(rotated, scale.recip(), ZERO.into(), &mut bytes[start..]);
        scales.push(scale);
    }

    fn clear(rows: &mut Quantized) {
        rows.bytes.clear();
        rows.scales.clear();
    }

    fn load(
        shape: [usize; 2],
        cached: Option<Entry>,
        read: impl FnOnce() -> Result<Dense>,
    ) -> Result<Self> {
        let (mut panels, mut columns) = (Panels::zeros(shape), Columns::zeros(shape[1]));
        if !cached.as_ref().is_some_and(|entry| entry.read(&mut columns.bytes_with(&mut panels))) {
            let Dense { weight, bias } = read()?;
            let scales = panels.quantize(weight.view());
            let at_zero = |column: &[i8]| {
                column.iter().map(|&weight| i32::from(ZERO) * i32::from(weight)).sum()
            };
            let zeros =
                panels.columns().chunks_exact(panels.inputs).take(shape[1]).map(at_zero).collect();
            columns = Columns { scales, zeros, bias };
            cached.inspect(|entry| entry.write(&columns.bytes_with(&mut panels)));
        }
        Ok(Self { weights: Weights::new(panels), columns })
    }

    fn forward(
        &self,
        rows: &Quantized,
        room: &mut Vec<Vector>,
        mut take: impl FnMut(usize, &mut [f32]),
    ) -> Result<()> {
        let outputs = self.columns.bias.len();
        let padded = padded(outputs);
        let sums = claim(room, rows.scales.len() * padded);
        self.weights.multiply(&rows.bytes, cast_slice_mut(sums))?;
        for (token, (row, &scale)) in sums.chunks_exact_mut(padded).zip(&rows.scales).enumerate() {
            rescale(row, scale, &self.columns);
            take(token, &mut row[..outputs]);
        }
        Ok(())
    }
}

/// Turns one token's integer sums, held as the bits of `row`, into the layer's outputs.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn rescale(row: &mut [f32], token_scale: f32, layer: &Columns) {
    let columns = layer.zeros.iter().zip(&layer.scales).zip(&layer.bias);
    for (cell, ((zero, scale), bias)) in row.iter_mut().zip(columns) {
        let sum = cell.to_bits().cast_signed().wrapping_sub(*zero);
        *cell = sum as f32 * (token_scale * scale) + bias;
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, ArrayView2, s};

    use super::*;
    use crate::rust::scattered;

    type Multiply<'a> = dyn Fn(&[u8], &mut [i32]) -> Result<()> + 'a;

    fn forward(layer: &Int8, x: ArrayView2<'_, f32>) -> Vec<f32> {
        let (mut rows, mut y) = (Quantized::default(), Vec::new());
        x.rows().into_iter().for_each(|row| Int8::push(&mut rows, row.as_slice().unwrap()));
        layer.forward(&rows, &mut Vec::new(), |_, row| y.extend_from_slice(row)).unwrap();
        y
    }

    fn layer(weight: Array2<f32>, bias: Vec<f32>) -> Int8 {
        Int8::load(weight.dim().into(), None, || Ok(Dense { weight, bias })).unwrap()
    }

    #[test]
    fn is_close_to_the_plain_product_and_the_same_in_any_batch() {
        let (mut x, weight, bias) = (scattered(71, 1100), scattered(1100, 250), scattered(1, 250));
        x.column_mut(5).fill(10.0);
        let layer = layer(weight.clone(), bias.row(0).to_vec());

        let together = forward(&layer, x.view());
        let together = Array2::from_shape_vec((71, 250), together).unwrap();
        let plain = x.dot(&weight) + &bias;
        let error = ((&together - &plain).pow2().sum() / plain.pow2().sum()).sqrt();
        assert!(error < 0.025, "{error}");

        let alone = forward(&layer, x.slice(s![69..70, ..]));
        assert_eq!(alone, together.row(69).to_vec());
    }

    #[test]
    fn every_kernel_gives_the_exact_sums_even_of_the_worst_activations() {
        let (inputs, columns) = (2 * BLOCK, padded(300));
        let panels = || {
            let mut panels = Panels::zeros([inputs, columns]);
            panels.quantize(scattered(inputs, columns).view());
            panels
        };
        let weights = Array2::from_shape_vec((columns, inputs), panels().columns()).unwrap();
        // Each row is as large as can be wherever one column's weights have one sign.
        let worst = |sign: i8| {
            weights.mapv(|weight| u8::from(weight.signum() == sign) * LARGEST_ACTIVATION)
        };
        let check = |multiply: &Multiply<'_>| {
            for (sign, tokens) in [
                (1, columns),
                (-1, columns),
                (-1, columns - 1),
                (1, 5),
                (-1, 4),
                (1, 3),
                (1, 2),
                (-1, 1),
            ] {
                let bytes = worst(sign).slice_move(s![..tokens, ..]);
                let mut sums = vec![0; tokens * columns];
                multiply(bytes.as_slice().unwrap(), &mut sums).unwrap();
                let plain = bytes.mapv(i32::from).dot(&weights.mapv(i32::from).t());
                assert!(plain.iter().eq(&sums));
            }
        };
        let library = crate::rust::library::Weights::new(panels());
        check(&|bytes, sums| library.multiply(bytes, sums));
        #[cfg(target_arch = "x86_64")]
        for kernel in crate::rust::x86::Kernel::available() {
            let ours = Weights { kernel, panels: panels() };
            check(&|bytes, sums| ours.multiply(bytes, sums));
        }
    }

    #[test]
    fn zeros_give_the_bias() {
        let layer = layer(Array2::zeros((9, 2)), vec![1.0, 2.0]);
        assert_eq!(forward(&layer, Array2::zeros((1, 9)).view()), [1.0, 2.0]);
    }
}
