//! The product of bytes on processors for which we have no kernel, such as Arm's.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::NdTensorView;

use super::panels::Panels;
use crate::error::{Error, Result};

thread_local! {
    static GEMM: GemmExecutor<u8, i8, i32> = GemmExecutor::new();
}

pub(super) struct Weights(PackedBMatrix<i8>);

impl Weights {
    pub fn new(panels: Panels) -> Self {
        let columns = panels.columns();
        let shape = [columns.len() / panels.inputs, panels.inputs];
        let matrix = NdTensorView::from_data(shape, &columns[..]);
        Self(GEMM.with(|gemm| gemm.prepack_b(matrix.transposed())))
    }

    /// `bytes [tokens, inputs]` to `sums [tokens, columns]`.
    pub fn multiply(&self, bytes: &[u8], sums: &mut [i32]) -> Result<()> {
        let shape = [bytes.len() / self.0.rows(), self.0.rows()];
        GEMM.with(|gemm| {
            let packed = gemm.prepack_a(NdTensorView::from_data(shape, bytes));
            let (left, right) = (GemmInputA::Packed(&packed), GemmInputB::Packed(&self.0));
            gemm.gemm(sums, left, right, GemmOptions::default()).map_err(|_| Error::WRONG_SIZE)
        })
    }
}
