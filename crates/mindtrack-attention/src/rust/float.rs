//! A linear layer in f32.

use mindtrack_kernels::{LANES, MOST_PANELS, MOST_ROWS, Vector, add, product};

use super::cache::Entry;
use super::model::{Dense, Linear};
use super::room::claim;
use crate::error::Result;

pub(crate) struct Float {
    inputs: usize,
    /// `[outputs / LANES, inputs]`, padded with zeros.
    panels: Vec<Vector>,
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
        [inputs, outputs]: [usize; 2],
        _: Option<Entry>,
        read: impl FnOnce() -> Result<Dense>,
    ) -> Result<Self> {
        let Dense { weight, bias } = read()?;
        let mut panels = vec![Vector::ZEROS; outputs.div_ceil(LANES) * inputs];
        for (input, row) in weight.rows().into_iter().enumerate() {
            for (panel, part) in row.to_slice().unwrap_or_default().chunks(LANES).enumerate() {
                panels[panel * inputs + input].0[..part.len()].copy_from_slice(part);
            }
        }
        Ok(Self { inputs, panels, bias })
    }

    fn forward(
        &self,
        x: &Vec<f32>,
        room: &mut Vec<Vector>,
        mut take: impl FnMut(usize, &mut [f32]),
    ) -> Result<()> {
        let (rows, stride) =
            (Vec::from_iter(x.chunks(self.inputs)), self.bias.len().div_ceil(LANES));
        let y = claim(room, rows.len() * stride * LANES);
        let sums: &mut [Vector] = bytemuck::cast_slice_mut(y);
        // A few panels stay in the processor's cache while all the rows pass them.
        for (group, panels) in self.panels.chunks(MOST_PANELS * self.inputs).enumerate() {
            for (rows, sums) in rows.chunks(MOST_ROWS).zip(sums.chunks_mut(MOST_ROWS * stride)) {
                product(rows, panels.chunks(self.inputs), &mut sums[group * MOST_PANELS..], stride);
            }
        }
        for (token, row) in y.chunks_exact_mut(stride * LANES).enumerate() {
            add(row, &self.bias);
            take(token, &mut row[..self.bias.len()]);
        }
        Ok(())
    }
}
