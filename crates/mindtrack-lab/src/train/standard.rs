//! The mean and spread of each input of a layer, measured as its rows go by.

use anyhow::{Result, ensure};
use mindtrack_net::Layout;
use ndarray::{Array1, ArrayView2, Zip};

/// A flag that is almost never set must not be blown up.
const LEAST_DEVIATION: f32 = 0.2;

pub(super) struct Standard {
    pub layout: Layout,
    pub mean: Array1<f32>,
    /// The deviation's reciprocal. It is 0 for an input that has not varied, whose weights would
    /// otherwise keep their random start and fire on the first text in which it does.
    pub factor: Array1<f32>,
    /// Sums are of the differences from the first row, which are exactly 0 for a constant.
    first: Option<Array1<f32>>,
    rows: f32,
    sums: Array1<f32>,
    squares: Array1<f32>,
}

impl Standard {
    pub fn new(layout: Layout) -> Self {
        let zeros = || Array1::zeros(layout.iter().map(|(_, width)| width).sum::<usize>());
        Self {
            mean: zeros(),
            factor: zeros(),
            first: None,
            rows: 0.0,
            sums: zeros(),
            squares: zeros(),
            layout,
        }
    }

    pub fn measure(&mut self, rows: ArrayView2<'_, f32>) {
        let Some(first) = rows.rows().into_iter().next() else { return };
        let first = &*self.first.get_or_insert_with(|| first.to_owned());
        // Summed apart, a batch is not lost in the rounding of a long total.
        let (mut sums, mut squares) = (Array1::zeros(first.len()), Array1::zeros(first.len()));
        for row in rows.rows() {
            Zip::from(&mut sums).and(&mut squares).and(row).and(first).for_each(
                |sum, square, cell, first| {
                    let difference: f32 = cell - first;
                    (*sum, *square) = (*sum + difference, *square + difference * difference);
                },
            );
        }
        self.sums += &sums;
        self.squares += &squares;
        self.rows += rows.nrows() as f32;

        let shift = &self.sums / self.rows;
        self.factor = Zip::from(&self.squares).and(&shift).map_collect(|&squares, shift| {
            let deviation = (squares / self.rows - shift * shift).max(0.0).sqrt();
            if squares == 0.0 { 0.0 } else { deviation.max(LEAST_DEVIATION).recip() }
        });
        self.mean = shift + first;
    }

    /// Fails if any feature has been the same in every row.
    pub fn check_variation(&self) -> Result<()> {
        let (mut factors, mut constant) = (self.factor.iter(), Vec::new());
        for (name, width) in &self.layout {
            if factors.by_ref().take(*width).sum::<f32>() == 0.0 {
                constant.push(name.as_str());
            }
        }
        ensure!(
            constant.is_empty(),
            "these features never vary in the training data: {}; add data in which they do, or remove them",
            constant.join(", ")
        );
        Ok(())
    }
}
