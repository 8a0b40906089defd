//! One fitted layer.

use mindtrack_kernels::{MOST_ROWS, Matrix, Vector};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};

use crate::Layout;

/// An affine map, whose weights are rounded to what a byte each can store.
#[derive(Debug, Clone, PartialEq)]
pub struct Layer {
    /// For each input, whole multiples of its scale.
    matrix: Matrix,
    pub(crate) scales: Array1<f32>,
    pub(crate) bias: Array1<f32>,
    /// The features that it was fitted to, if it reads any.
    pub(crate) layout: Layout,
}

impl Layer {
    /// A layer with these `[input, unit]` weights, rounded.
    pub fn new(weights: Array2<f32>, bias: Array1<f32>) -> Self {
        let scales = weights.map_axis(Axis(1), |row| {
            row.fold(1e-20_f32, |most, weight| most.max(weight.abs())) / f32::from(i8::MAX)
        });
        let steps = (weights / scales.view().insert_axis(Axis(1))).mapv(|step| step.round() as i8);
        Self::from_steps(&Vec::from_iter(steps), scales, bias)
    }

    /// `steps` has a row for each scale, and a column for each bias.
    pub(crate) fn from_steps(steps: &[i8], scales: Array1<f32>, bias: Array1<f32>) -> Self {
        let matrix = Matrix::new([scales.len(), bias.len()], |input, row| {
            let (steps, scale) = (&steps[input * bias.len()..], scales[input]);
            row.iter_mut().zip(steps).for_each(|(weight, &step)| *weight = f32::from(step) * scale);
        });
        Self { matrix, scales, bias, layout: Layout::new() }
    }

    /// How many inputs and units it has.
    pub(crate) fn sizes(&self) -> (usize, usize) {
        (self.scales.len(), self.bias.len())
    }

    /// `[input, unit]`
    pub(crate) fn weights(&self) -> Array2<f32> {
        Array2::from_shape_fn(self.sizes(), |(input, unit)| self.matrix.get(input, unit))
    }

    /// The layer that gives on raw features what this one gives on `(feature − mean) × factor`.
    pub fn on_features(self, layout: Layout, mean: &Array1<f32>, factor: &Array1<f32>) -> Self {
        let raw = Self::new(self.weights() * factor.view().insert_axis(Axis(1)), self.bias);
        let shift = (raw.weights() * mean.view().insert_axis(Axis(1))).sum_axis(Axis(0));
        Self { bias: &raw.bias - shift, layout, ..raw }
    }

    /// The units for each row of `parts`, which stand side by side.
    pub(crate) fn apply(&self, parts: &[ArrayView2<'_, f32>]) -> Array2<f32> {
        let (units, rows) = (self.bias.len(), parts.first().map_or(0, ArrayView2::nrows));
        let (stride, mut outputs) = (self.matrix.stride(), Array2::zeros((rows, units)));
        let (mut joined, mut sums) = (Vec::new(), vec![Vector::ZEROS; MOST_ROWS * stride]);
        for (tile, mut outputs) in outputs.axis_chunks_iter_mut(Axis(0), MOST_ROWS).enumerate() {
            let count = outputs.nrows();
            joined.clear();
            for row in (tile * MOST_ROWS..).take(count) {
                for part in parts.iter().map(|part| part.row(row)) {
                    match part.to_slice() {
                        Some(cells) => joined.extend_from_slice(cells),
                        None => joined.extend(part),
                    }
                }
            }
            self.matrix.multiply(&joined, &mut sums);
            for (mut output, sums) in outputs.rows_mut().into_iter().zip(sums.chunks(stride)) {
                output.assign(&ArrayView1::from(&Vector::flatten(sums)[..units]));
                output += &self.bias;
            }
        }
        outputs
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{array, s};

    use super::*;

    #[test]
    fn gives_the_plain_product_of_its_parts() {
        let scattered = |shape| {
            Array2::from_shape_fn(shape, |(row, column)| ((row * 41 + column).pow(2) as f32).sin())
        };
        let (rows, layer) = (scattered((15, 9)), Layer::new(scattered((9, 37)), Array1::ones(37)));
        let units = layer.apply(&[rows.slice(s![.., ..4]), rows.slice(s![.., 4..])]);
        let error = units - rows.dot(&layer.weights()) - 1.0;
        assert!(error.iter().all(|error| error.abs() < 1e-5), "{error}");
    }

    #[test]
    fn standardising_folds_into_the_weights() {
        let layer = Layer::new(array![[1.0, -0.5], [0.25, 2.0]], array![0.1, 0.2]);
        let (mean, factor, raw) = (array![100.0, -3.0], array![0.5, 100.0], array![[101.0, -3.02]]);
        let expected = layer.apply(&[((&raw - &mean) * &factor).view()]);
        let error =
            layer.on_features(Layout::new(), &mean, &factor).apply(&[raw.view()]) - expected;
        assert!(error.iter().all(|error| error.abs() < 0.02), "{error}");
    }
}
