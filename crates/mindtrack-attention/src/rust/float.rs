//! A linear layer in f32, on rten-gemm.

use mindtrack_kernels::Vector;
use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::NdTensorView;

use super::cache::Entry;
use super::model::{Dense, Linear};
use super::room::claim;
use crate::error::{Error, Result};

thread_local! {
    static GEMM: GemmExecutor = GemmExecutor::new();
}

pub(crate) struct Float {
    weights: PackedBMatrix<f32>,
    bias: Vec<f32>,
}

impl Linear for Float {
    type Rows = Vec<f32>;

    fn push(rows: &mut Vec<f32>, row: &[f32]) {
        rows.extend_from_slice(row);
    }

    fn clear(rows: &mut Vec<f32>) {
        rows.clear();
    }

    fn load(
        shape: [usize; 2],
        _: Option<Entry>,
        read: impl FnOnce() -> Result<Dense>,
    ) -> Result<Self> {
        let Dense { weight, bias } = read()?;
        let weight = weight.as_standard_layout();
        let matrix = NdTensorView::from_data(shape, weight.as_slice().unwrap_or_default());
        Ok(Self { weights: GEMM.with(|gemm| gemm.prepack_b(matrix)), bias })
    }

    fn forward(
        &self,
        x: &Vec<f32>,
        room: &mut Vec<Vector>,
        mut take: impl FnMut(usize, &mut [f32]),
    ) -> Result<()> {
        let (inputs, outputs) = (self.weights.rows(), self.bias.len());
        let tokens = x.len() / inputs;
        let left = GemmInputA::Unpacked(NdTensorView::from_data([tokens, inputs], &x[..]));
        let options = GemmOptions { bias: Some(BiasVector::Row(&self.bias)), ..Default::default() };
        let y = claim(room, tokens * outputs);
        GEMM.with(|gemm| gemm.gemm(y, left, GemmInputB::Packed(&self.weights), options))
            .map_err(|_| Error::WRONG_SIZE)?;
        y.chunks_exact_mut(outputs).enumerate().for_each(|(token, row)| take(token, row));
        Ok(())
    }
}
