//! A linear layer in f32.

use mindtrack_kernels::{Matrix, Vector, add};

use super::cache::Entry;
use super::model::{Dense, Linear};
use super::room::claim_vectors;
use crate::error::Result;

pub(crate) struct Float {
    weights: Matrix,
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
        let fill = |input: usize, row: &mut [f32]| weight.row(input).assign_to(row);
        Ok(Self { weights: Matrix::new(shape, fill), bias })
    }

    fn forward(
        &self,
        x: &Vec<f32>,
        room: &mut Vec<Vector>,
        mut take: impl FnMut(usize, &mut [f32]),
    ) -> Result<()> {
        let (tokens, stride) = (x.len() / self.weights.inputs(), self.weights.stride());
        let sums = claim_vectors(room, tokens * stride);
        self.weights.multiply(x, sums);
        for (token, row) in sums.chunks_exact_mut(stride).enumerate() {
            let row = bytemuck::cast_slice_mut(row);
            add(row, &self.bias);
            take(token, &mut row[..self.bias.len()]);
        }
        Ok(())
    }
}
