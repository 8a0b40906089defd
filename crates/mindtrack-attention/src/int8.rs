//! A linear layer in 8-bit integers.
//!
//! Weights have a scale for each output and activations one for each token, so a token's result
//! does not depend on what shares its batch. The product is rten-gemm's: libtorch's is a plain loop
//! on CPUs without VNNI, and packs the weights again at every call.

use multiversion::multiversion;
use rten_gemm::{
    GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedBMatrix, QuantParams,
};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::NdTensorView;
use rten_vecmath::{ApproxGelu, MinMax, Quantize};
use tch::Tensor;

use crate::error::{Error, Result};
use crate::layers::Activation;
use crate::tensor::{from_integer_product, values};

/// Without VNNI, pairs of products are summed in 16 bits, and 2 × 255 × 64 just fits. Every CPU
/// keeps to this bound, so that all of them compute the same integers.
const LARGEST_WEIGHT: f32 = 64.0;

thread_local! {
    static GEMM: GemmExecutor<u8, i8, i32> = GemmExecutor::new();
}

pub(crate) struct Int8Linear {
    weights: PackedBMatrix<i8>,
    scales: Vec<f32>,
    bias: Vec<f32>,
}

impl Int8Linear {
    /// `weight` is `[inputs, outputs]`.
    pub fn new(weight: &Tensor, bias: &Tensor) -> Result<Self> {
        let bias = values(bias)?.to_vec();
        let weight = weight.f_contiguous()?;
        let (integers, scales) = quantize_columns(values(&weight)?, bias.len());
        let matrix =
            NdTensorView::from_data([integers.len() / bias.len(), bias.len()], &integers[..]);
        Ok(Self { weights: GEMM.with(|gemm| gemm.prepack_b(matrix)), scales, bias })
    }

    /// `[tokens, inputs]` to `[tokens, outputs]`.
    pub fn forward(&self, input: &Tensor, activation: Activation) -> Result<Tensor> {
        let (inputs, outputs) = (self.weights.rows(), self.bias.len());
        let input = values(input)?;
        let tokens = input.len() / inputs;

        let mut integers = Vec::with_capacity(input.len());
        let mut scratch = Box::new_uninit_slice(inputs);
        let (scales, zeros): (Vec<f32>, Vec<u8>) = input
            .chunks_exact(inputs)
            .map(|token| {
                let (least, most) = MinMax::new(token).dispatch();
                let (least, most) = (least.min(0.0), most.max(f32::EPSILON));
                let scale = (most - least) / f32::from(u8::MAX);
                let zero = (-least / scale).round() as u8;
                integers.extend_from_slice(
                    Quantize::new(token, &mut scratch, scale.recip(), zero).dispatch(),
                );
                (scale, zero)
            })
            .unzip();

        let left = GemmInputA::Unpacked(NdTensorView::from_data([tokens, inputs], &integers[..]));
        let options = GemmUninitOptions {
            a_quant: Some(QuantParams { zero_point: &zeros }),
            ..Default::default()
        };
        from_integer_product(
            [tokens, outputs],
            |sums| {
                GEMM.with(|gemm| {
                    gemm.gemm_uninit(sums, left, GemmInputB::Packed(&self.weights), options)
                })
                .map_err(|_| Error::Call("a linear layer got input of the wrong size"))
            },
            |sums| {
                for (token, &scale) in sums.chunks_exact_mut(outputs).zip(&scales) {
                    rescale(token, scale, &self.scales, &self.bias);
                    if activation == Activation::Gelu {
                        ApproxGelu {}.map_mut(token);
                    }
                }
            },
        )
    }
}

/// A row-major matrix as integers, and the scale of each column.
#[multiversion(targets("x86_64+avx2"))]
fn quantize_columns(matrix: &[f32], columns: usize) -> (Vec<i8>, Vec<f32>) {
    let mut largest = vec![f32::EPSILON; columns];
    for row in matrix.chunks_exact(columns) {
        for (largest, value) in largest.iter_mut().zip(row) {
            *largest = largest.max(value.abs());
        }
    }
    let scales: Vec<f32> = largest.iter().map(|largest| largest / LARGEST_WEIGHT).collect();
    // Adding 1.5 × 2²³ leaves a small number, rounded, in the low bits. Unlike `as`, it vectorises.
    const ROUNDER: f32 = 12_582_912.0;
    let mut integers = Vec::with_capacity(matrix.len());
    for row in matrix.chunks_exact(columns) {
        integers.extend(
            row.iter().zip(&scales).map(|(value, scale)| (value / scale + ROUNDER).to_bits() as i8),
        );
    }
    (integers, scales)
}

/// Turns one token's integer sums, held as the bits of `sums`, into floats.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn rescale(sums: &mut [f32], token_scale: f32, scales: &[f32], bias: &[f32]) {
    for ((sum, scale), bias) in sums.iter_mut().zip(scales).zip(bias) {
        *sum = sum.to_bits().cast_signed() as f32 * (token_scale * scale) + bias;
    }
}

#[cfg(test)]
mod tests {
    use tch::{Device, Kind};

    use super::*;

    #[test]
    fn is_close_to_the_plain_product_and_the_same_in_any_batch() {
        tch::manual_seed(1);
        let random = |shape: &[i64]| Tensor::randn(shape, (Kind::Float, Device::Cpu));
        let (input, weight, bias) = (random(&[70, 1100]), random(&[1100, 50]), random(&[50]));
        let layer = Int8Linear::new(&weight, &bias).unwrap();

        let together = layer.forward(&input, Activation::Gelu).unwrap();
        let plain = (input.matmul(&weight) + bias).gelu("tanh");
        let error = ((&together - &plain).norm() / plain.norm()).double_value(&[]);
        assert!(error < 0.025, "{error}");

        let alone = layer.forward(&input.narrow(0, 69, 1), Activation::Gelu).unwrap();
        assert!(alone.equal(&together.narrow(0, 69, 1)));
    }

    #[test]
    fn the_largest_products_do_not_saturate() {
        let ones = |shape: &[i64]| Tensor::ones(shape, (Kind::Float, Device::Cpu));
        let layer = Int8Linear::new(&ones(&[64, 3]), &ones(&[3])).unwrap();
        let output = layer.forward(&ones(&[2, 64]), Activation::None).unwrap();
        assert!(output.allclose(&(ones(&[2, 3]) * 65.0), 1e-5, 0.0, false));
    }
}
