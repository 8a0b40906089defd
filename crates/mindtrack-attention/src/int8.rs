//! A linear layer in 8-bit integers.
//!
//! Weights have a scale for each output and activations one for each token, so a token's result
//! does not depend on what shares its batch. The product is rten-gemm's: libtorch's is a plain loop
//! on CPUs without VNNI, and packs the weights again at every call.

use rten_gemm::{
    GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedBMatrix, QuantParams,
};

use rten_tensor::NdTensorView;

use tch::Tensor;

use crate::error::{Error, Result};
use crate::layers::Activation;
use crate::tensor::{Unshared, filled, values};
use crate::vectors::{gelu, quantize_columns, quantize_row, rescale};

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
        let (integers, scales) = quantize_columns(values(&weight)?, bias.len(), LARGEST_WEIGHT);
        let matrix =
            NdTensorView::from_data([integers.len() / bias.len(), bias.len()], &integers[..]);
        Ok(Self { weights: GEMM.with(|gemm| gemm.prepack_b(matrix)), scales, bias })
    }

    /// `[tokens, inputs]` to `[tokens, outputs]`.
    pub fn forward(&self, input: &Tensor, activation: Activation) -> Result<Tensor> {
        let (inputs, outputs) = (self.weights.rows(), self.bias.len());
        let input = values(input)?;
        let tokens = input.len() / inputs;

        let mut bytes = vec![0; input.len()];
        let rows = input.chunks_exact(inputs).zip(bytes.chunks_exact_mut(inputs));
        let (scales, zeros): (Vec<f32>, Vec<u8>) =
            rows.map(|(token, bytes)| quantize_row(token, bytes)).unzip();
        let wrong_size = |_| Error::Call("a linear layer got input of the wrong size");
        let bytes = NdTensorView::from_data([tokens, inputs], &bytes[..]);
        let packed = GEMM
            .with(|gemm| gemm.prepack_a_quantized(bytes, QuantParams { zero_point: &zeros }))
            .map_err(wrong_size)?;

        let (left, right) = (GemmInputA::Packed(&packed), GemmInputB::Packed(&self.weights));
        filled(&[tokens as i64, outputs as i64], |cells| {
            let sums = GEMM
                .with(|gemm| gemm.gemm_uninit(cells, left, right, GemmUninitOptions::default()))
                .map_err(wrong_size)?;
            for (token, &scale) in
                bytemuck::cast_slice_mut(sums).chunks_exact_mut(outputs).zip(&scales)
            {
                rescale(token, scale, &self.scales, &self.bias);
                if activation == Activation::Gelu {
                    gelu(token);
                }
            }
            Ok(sums)
        })
        .map(Unshared::into_tensor)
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
