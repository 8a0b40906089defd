//! A layer's weights, kept in panels.

use crate::product::MOST_PANELS;
use crate::{LANES, MOST_ROWS, Vector, product};

/// `[inputs, outputs]`, laid out as [`product`] reads it.
#[derive(Debug, Clone, PartialEq)]
pub struct Matrix {
    inputs: usize,
    stride: usize,
    /// `[stride, inputs]`, padded with zeros.
    panels: Vec<Vector>,
}

impl Matrix {
    /// `fill` is given each input's index, and writes its row.
    pub fn new([inputs, outputs]: [usize; 2], mut fill: impl FnMut(usize, &mut [f32])) -> Self {
        let stride = outputs.div_ceil(LANES);
        let mut panels = vec![Vector::ZEROS; stride * inputs];
        let mut row = vec![Vector::ZEROS; stride];
        for input in 0..inputs {
            fill(input, &mut bytemuck::cast_slice_mut(&mut row)[..outputs]);
            panels.chunks_mut(inputs).zip(&row).for_each(|(panel, part)| panel[input] = *part);
        }
        Self { inputs, stride, panels }
    }

    /// How many numbers each row that it multiplies has.
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// How many vectors hold one row's outputs.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// One weight.
    pub fn get(&self, input: usize, output: usize) -> f32 {
        self.panels[output / LANES * self.inputs + input].0[output % LANES]
    }

    /// `rows [n, inputs]` to `sums [n, stride]`.
    pub fn multiply(&self, rows: &[f32], sums: &mut [Vector]) {
        let Self { inputs, stride, .. } = *self;
        let rows = Vec::from_iter(rows.chunks(inputs));
        // A few panels stay in the processor's cache while all the rows pass them.
        for (group, panels) in self.panels.chunks(MOST_PANELS * inputs).enumerate() {
            for (rows, sums) in rows.chunks(MOST_ROWS).zip(sums.chunks_mut(MOST_ROWS * stride)) {
                product(rows, panels.chunks(inputs), &mut sums[group * MOST_PANELS..], stride);
            }
        }
    }
}
