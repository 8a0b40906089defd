//! Networks with one hidden layer, and the arithmetic around them.

use ndarray::{Array1, Array2, ArrayView2, ArrayViewMut1, Axis};

/// An affine map.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Dense {
    /// `[inputs, outputs]`
    pub weights: Array2<f32>,
    /// `[outputs]`
    pub bias: Array1<f32>,
}

impl Dense {
    /// `[rows, inputs]` to `[rows, outputs]`.
    pub(crate) fn apply(&self, rows: ArrayView2<'_, f32>) -> Array2<f32> {
        rows.dot(&self.weights) + &self.bias
    }

    /// The weights as they are stored: bytes, and a scale for each input.
    pub(crate) fn to_bytes(&self) -> (Array2<i8>, Array1<f32>) {
        let largest = |row: ndarray::ArrayView1<'_, f32>| {
            row.fold(f32::MIN_POSITIVE, |most, weight| most.max(weight.abs()))
        };
        let scales = self.weights.map_axis(Axis(1), |row| largest(row) / f32::from(i8::MAX));
        (
            (&self.weights / &scales.view().insert_axis(Axis(1)))
                .mapv(|weight| weight.round() as i8),
            scales,
        )
    }

    pub(crate) fn from_bytes(bytes: &Array2<i8>, scales: &Array1<f32>, bias: Array1<f32>) -> Self {
        Self { weights: bytes.mapv(f32::from) * scales.view().insert_axis(Axis(1)), bias }
    }

    /// The map that gives on raw inputs what this one gives on `(input − mean) / deviation`, with
    /// its weights rounded as they will be stored.
    pub fn on_raw_inputs(&self, mean: &Array1<f32>, deviation: &Array1<f32>) -> Self {
        let (bytes, scales) = self.to_bytes();
        let mut raw = Self::from_bytes(&bytes, &(scales / deviation), self.bias.clone());
        raw.bias -= &mean.dot(&raw.weights);
        raw
    }
}

/// A rectified hidden layer, and a linear output.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Net {
    /// From the inputs to the hidden units.
    pub hidden: Dense,
    /// From the hidden units to the logits.
    pub output: Dense,
}

impl Net {
    /// `[rows, inputs]` to `[rows, logits]`.
    pub(crate) fn apply(&self, rows: ArrayView2<'_, f32>) -> Array2<f32> {
        self.output.apply(self.hidden.apply(rows).mapv_into(|unit| unit.max(0.0)).view())
    }

    /// The one logit of each row.
    pub(crate) fn logits(&self, rows: &Rows) -> Vec<f32> {
        self.apply(rows.view()).into_raw_vec_and_offset().0
    }
}

/// A matrix of features that is written row by row.
#[derive(Debug, Clone, PartialEq)]
pub struct Rows {
    values: Vec<f32>,
    width: usize,
}

impl Rows {
    pub(crate) fn with_capacity(rows: usize, width: usize) -> Self {
        Self { values: Vec::with_capacity(rows * width), width }
    }

    /// Adds a row, which `write` fills from the left. What it leaves is zero.
    pub(crate) fn add(&mut self, write: impl FnOnce(&mut Row<'_>)) {
        let end = self.values.len() + self.width;
        write(&mut Row(&mut self.values));
        assert!(self.values.len() <= end, "a row has more than {} features", self.width);
        self.values.resize(end, 0.0);
    }

    /// `[rows, features]`
    pub fn view(&self) -> ArrayView2<'_, f32> {
        ArrayView2::from_shape((self.values.len() / self.width, self.width), &self.values)
            .expect("rows are written whole")
    }
}

/// The row that is being written.
pub(crate) struct Row<'a>(&'a mut Vec<f32>);

impl Row<'_> {
    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = f32>) -> &mut Self {
        self.0.extend(numbers);
        self
    }

    pub fn slice(&mut self, numbers: &[f32]) -> &mut Self {
        self.0.extend_from_slice(numbers);
        self
    }

    pub fn flags(&mut self, flags: impl IntoIterator<Item = bool>) -> &mut Self {
        self.numbers(flags.into_iter().map(f32::from))
    }

    /// Counts, on a logarithmic scale.
    pub fn counts(&mut self, counts: impl IntoIterator<Item = usize>) -> &mut Self {
        self.numbers(counts.into_iter().map(|count| rough_log(1.0 + count as f32)))
    }

    pub fn one_hot(&mut self, index: usize, size: usize) -> &mut Self {
        self.flags((0..size).map(|position| position == index))
    }

    /// Attention weights or probabilities, on a logarithmic scale.
    pub fn logs(&mut self, weights: &[f32]) -> &mut Self {
        const FLOOR: f32 = 1e-4;
        self.numbers(weights.iter().map(|weight| rough_log(weight + FLOOR)))
    }
}

/// log₂ to within 0.09, read off the bits of a positive number. The nets are fitted on it, and it
/// is ten times as fast as the real thing.
pub(crate) fn rough_log(positive: f32) -> f32 {
    positive.to_bits().cast_signed() as f32 / (1 << 23) as f32 - 127.0
}

pub(crate) fn sigmoid(logit: f32) -> f32 {
    (1.0 + (-logit).exp()).recip()
}

pub(crate) fn softmax(mut logits: ArrayViewMut1<'_, f32>) {
    let most = logits.fold(f32::NEG_INFINITY, |most, &logit| most.max(logit));
    logits.mapv_inplace(|logit| (logit - most).exp());
    logits /= logits.sum();
}

/// The index of the largest number; the last, among equals.
pub(crate) fn argmax(numbers: &[f32]) -> usize {
    (0..numbers.len()).max_by(|&a, &b| numbers[a].total_cmp(&numbers[b])).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn the_rough_log_is_near_the_real_one() {
        for step in -4000..4000 {
            let number = 1.003_f32.powi(step);
            assert!((rough_log(number) - number.log2()).abs() < 0.09);
        }
    }

    #[test]
    fn standardising_folds_into_the_weights() {
        let dense = Dense { weights: array![[1.0, -0.5], [0.25, 2.0]], bias: array![0.1, 0.2] };
        let (mean, deviation, raw) =
            (array![100.0, -3.0], array![2.0, 0.01], array![[101.0, -3.02]]);
        let expected = dense.apply(((&raw - &mean) / &deviation).view());
        let error = dense.on_raw_inputs(&mean, &deviation).apply(raw.view()) - expected;
        assert!(error.iter().all(|error| error.abs() < 0.02), "{error}");
    }
}
