//! The one path by which fitted layers are run.

use std::collections::BTreeMap;
use std::ops::Range;

use ndarray::{Array2, ArrayViewMut2, Axis, s};

use crate::{Backend, Feature, Groups, Layer, Pooling, Rows, sigmoid};

/// Fitted layers by name. As a [`Backend`] it runs the function that they were fitted in, which
/// must have passed [`check`](Self::check).
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Network {
    /// The layers.
    pub layers: BTreeMap<String, Layer>,
}

impl Network {
    /// The two layers that a recurrent layer has for each direction: that of its inputs, and that
    /// of its own last output. Both give the gates in the order input, forget, cell, output.
    pub fn recurrent_layers(layer: &str) -> [[String; 2]; 2] {
        ["forward", "backward"]
            .map(|direction| ["input", "state"].map(|part| format!("{layer}.{direction}.{part}")))
    }
}

impl Backend for Network {
    type Matrix = Array2<f32>;

    fn input<F: Feature>(&self, layer: &str, rows: &Rows<F>, _: usize) -> Array2<f32> {
        self.layers[layer].apply(&[rows.view()])
    }

    fn dense(&self, layer: &str, parts: &[&Array2<f32>], _: usize) -> Array2<f32> {
        self.layers[layer].apply(&Vec::from_iter(parts.iter().map(|part| part.view())))
    }

    fn recurrent(
        &self,
        layer: &str,
        rows: &Array2<f32>,
        runs: &[Range<usize>],
        units: usize,
    ) -> Array2<f32> {
        let mut outputs = Array2::zeros((rows.nrows(), 2 * units));
        let directions = Self::recurrent_layers(layer).into_iter().zip([1, -1]);
        for (([input, state], step), mut outputs) in
            directions.zip(outputs.axis_chunks_iter_mut(Axis(1), units))
        {
            let mut gates = self.layers[&input].apply(&[rows.view()]);
            for run in runs {
                let run = s![run.clone();step, ..];
                lstm(&self.layers[&state], gates.slice_mut(run), outputs.slice_mut(run));
            }
        }
        outputs
    }

    fn relu(&self, rows: Array2<f32>) -> Array2<f32> {
        rows.mapv_into(|unit| unit.max(0.0))
    }

    fn add(&self, left: Array2<f32>, right: &Array2<f32>) -> Array2<f32> {
        left + right
    }

    fn multiply(&self, left: Array2<f32>, right: &Array2<f32>) -> Array2<f32> {
        left * right
    }

    fn pool(&self, rows: &Array2<f32>, groups: &Groups, pooling: Pooling) -> Array2<f32> {
        let mut pooled = Array2::zeros((groups.iter().len(), rows.ncols()));
        for (mut pooled, group) in pooled.rows_mut().into_iter().zip(groups.iter()) {
            let Some((&first, others)) = group.split_first() else { continue };
            pooled.assign(&rows.row(first));
            for row in others.iter().map(|&other| rows.row(other)) {
                match pooling {
                    Pooling::Mean => pooled += &row,
                    Pooling::Max => pooled.zip_mut_with(&row, |most, unit| *most = most.max(*unit)),
                }
            }
            if pooling == Pooling::Mean && !others.is_empty() {
                pooled /= group.len() as f32;
            }
        }
        pooled
    }

    fn numbers(&self, rows: &Array2<f32>) -> Vec<f32> {
        rows.iter().copied().collect()
    }
}

/// Steps through rows of `gates`, which already hold what the inputs give.
fn lstm(state: &Layer, mut gates: ArrayViewMut2<'_, f32>, mut outputs: ArrayViewMut2<'_, f32>) {
    let tanh = |x: f32| 2.0 * sigmoid(2.0 * x) - 1.0;
    let units = outputs.ncols();
    let (mut cells, mut last) = (vec![0.0; units], Array2::zeros((1, units)));
    for (mut gates, mut output) in gates.rows_mut().into_iter().zip(outputs.rows_mut()) {
        gates += &state.apply(&[last.view()]).row(0);
        for (unit, cell) in cells.iter_mut().enumerate() {
            let [admit, keep, news, show] = [0, 1, 2, 3].map(|gate| gates[gate * units + unit]);
            *cell = sigmoid(keep) * *cell + sigmoid(admit) * tanh(news);
            last[[0, unit]] = sigmoid(show) * tanh(*cell);
        }
        output.assign(&last.row(0));
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn an_empty_group_pools_to_zeros() {
        let (net, rows) = (Network::default(), array![[1.0, -4.0], [3.0, -2.0]]);
        let groups = [0..2, 0..0].into_iter().collect();
        assert_eq!(net.pool(&rows, &groups, Pooling::Mean), array![[2.0, -3.0], [0.0, 0.0]]);
        assert_eq!(net.pool(&rows, &groups, Pooling::Max), array![[3.0, -2.0], [0.0, 0.0]]);
        assert_eq!(net.select(&rows, [None, Some(1)]), array![[0.0, 0.0], [3.0, -2.0]]);
    }
}
