//! Fits one network of `FittedBoundaries` by Adam.

use fastrand::Rng;
use ndarray::{Array1, Array2, ArrayView1, Axis, Zip};
use serde_json::{Value, json};

use super::examples::{Examples, Row};

const EPOCHS: usize = 30;
const BATCH: usize = 256;
const LEARNING_RATE: f32 = 0.01;
/// Each epoch sees one in this many of the cuts that are far from a boundary.
const THINNING: usize = 6;
/// Added to the standardised features, so that no single one is trusted far.
const NOISE: f32 = 0.9;
const WEIGHT_DECAY: f32 = 2e-3;
const CUE_DECAY: f32 = 2e-2;

/// A matrix of weights, with Adam's running means of its gradient and of that squared.
struct Weights {
    values: Array2<f32>,
    mean: Array2<f32>,
    square: Array2<f32>,
}

impl Weights {
    fn new(shape: (usize, usize), spread: f32, random: &mut Rng) -> Self {
        let values = Array2::from_shape_simple_fn(shape, || spread * (2.0 * random.f32() - 1.0));
        Self { values, mean: Array2::zeros(shape), square: Array2::zeros(shape) }
    }

    fn step(&mut self, gradient: &Array2<f32>, decay: f32, rate: f32, steps: i32) {
        let warmed = 1.0 - 0.99_f32.powi(steps);
        let weights = Zip::from(&mut self.values).and(&mut self.mean).and(&mut self.square);
        weights.and(gradient).for_each(|value, mean, square, gradient| {
            let gradient = gradient + decay * *value;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.01 * (gradient * gradient - *square);
            *value -= rate * *mean / ((*square / warmed).sqrt() + 1e-4);
        });
    }
}

/// The weights of a network with this many hidden units, in thousandths.
pub fn fit(examples: &Examples<'_>, units: usize, random: &mut Rng) -> Value {
    let (rows, width) = (&examples.rows, examples.features);
    let all = Array2::from_shape_fn((rows.len(), width), |(row, at)| rows[row].features[at]);
    let means = all.sum_axis(Axis(0)) / rows.len() as f32;
    let deviations = all.std_axis(Axis(0), 0.0).mapv(|deviation| deviation.max(0.01));

    // The first input is always 1, for the biases.
    let mut hidden = Weights::new((1 + width, units), 0.15, random);
    let mut output = Weights::new((units, 1), 0.15, random);
    let mut direct = Weights::new((1 + width, 1), 0.0, random);
    let mut cues = Weights::new((examples.vocabulary.len(), 4), 0.0, random);
    let is_near = |row: &Row| row.target > 0.03;
    let mut steps = 0;
    for epoch in 0..EPOCHS {
        let mut seen: Vec<_> =
            rows.iter().filter(|row| is_near(row) || random.usize(..THINNING) == 0).collect();
        random.shuffle(&mut seen);
        let rate = LEARNING_RATE * (1.0 - epoch as f32 / EPOCHS as f32);
        for batch in seen.chunks(BATCH) {
            let inputs = Array2::from_shape_fn((batch.len(), 1 + width), |(row, column)| {
                let Some(at) = column.checked_sub(1) else { return 1.0 };
                let noise = NOISE * (2.0 * random.f32() - 1.0);
                (batch[row].features[at] - means[at]) / deviations[at] + noise
            });
            let active = inputs.dot(&hidden.values).mapv_into(|sum| sum.max(0.0));
            let mut errors = active.dot(&output.values) + inputs.dot(&direct.values);
            let mut cue_errors = Array2::zeros(cues.values.raw_dim());
            for (error, row) in errors.iter_mut().zip(batch) {
                let places = row.cues.iter().map(|cue| [cue / 4, cue % 4]);
                let cued: f32 = places.clone().map(|place| cues.values[place]).sum();
                let probability = 1.0 / (1.0 + (-(*error + cued + row.log_prior)).exp());
                let weight = if is_near(row) { 1.0 } else { THINNING as f32 };
                *error = (probability - row.target) * weight / BATCH as f32;
                places.for_each(|place| cue_errors[place] += *error);
            }
            let unit_errors = errors.dot(&output.values.t()) * active.mapv(|a| f32::from(a > 0.0));
            steps += 1;
            hidden.step(&inputs.t().dot(&unit_errors), WEIGHT_DECAY, rate, steps);
            output.step(&active.t().dot(&errors), WEIGHT_DECAY, rate, steps);
            direct.step(&inputs.t().dot(&errors), WEIGHT_DECAY, rate, steps);
            cues.step(&cue_errors, CUE_DECAY, rate, steps);
        }
    }

    // The standardisation is folded into the weights, so the product reads raw features.
    let raw = |column: ArrayView1<'_, f32>| {
        let slopes = &column.slice(ndarray::s![1..]) / &deviations;
        let bias = column[0] - slopes.dot(&means);
        thousandths(Array1::from_iter(std::iter::once(bias).chain(slopes)).view())
    };
    let words = examples.vocabulary.iter().cloned();
    let zones = cues.values.rows().into_iter().map(thousandths);
    json!({
        "hidden": hidden.values.columns().into_iter().map(raw).collect::<Vec<_>>(),
        "output": thousandths(output.values.column(0)),
        "direct": raw(direct.values.column(0)),
        "cues": words.zip(zones).collect::<serde_json::Map<_, _>>(),
    })
}

fn thousandths(weights: ArrayView1<'_, f32>) -> Value {
    weights.iter().map(|weight| (weight * 1e3).round() as i32).collect()
}
