//! Gradient descent on small networks. All randomness comes from one seed.

use fastrand::Rng;
use mindtrack::tuned::net::{Dense, Net};
use ndarray::{Array1, Array2, ArrayView2, Axis};
use tch::nn::{self, OptimizerConfig};
use tch::{Device, Kind, Reduction, Tensor};

/// How a network is fitted.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub hidden: usize,
    pub epochs: usize,
    /// How many examples make one step.
    pub batch: usize,
    pub rate: f64,
    pub decay: f64,
    pub input_dropout: f32,
    pub hidden_dropout: f32,
}

/// Rows of features, and which of them are right.
pub struct Example<'a> {
    pub rows: ArrayView2<'a, f32>,
    pub right: Vec<bool>,
    pub weight: f32,
}

#[derive(Clone, Copy)]
pub enum Goal {
    /// A softmax over an example's rows is to fall on any right one.
    PickOne,
    /// Each row is judged alone.
    JudgeEach,
}

/// Parameters, and the state of their descent.
pub struct Trainer {
    store: nn::VarStore,
    rng: Rng,
    /// Dropout masks are slices of this, which is far quicker than drawing them.
    noise: Tensor,
}

/// A [`Dense`] that is being fitted.
pub struct Layer {
    weights: Tensor,
    bias: Tensor,
}

impl Layer {
    pub fn apply(&self, rows: &Tensor) -> Tensor {
        self.bias.addmm(rows, &self.weights)
    }

    pub fn fitted(&self) -> Dense {
        let numbers = |tensor: &Tensor| {
            Vec::<f32>::try_from(tensor.detach().flatten(0, -1)).expect("parameters are f32")
        };
        let bias = Array1::from(numbers(&self.bias));
        let weights = Array2::from_shape_vec(
            (self.weights.numel() / bias.len(), bias.len()),
            numbers(&self.weights),
        );
        Dense { weights: weights.expect("the weights are a matrix"), bias }
    }
}

impl Trainer {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let noise = Tensor::from_slice(&(0..1 << 23).map(|_| rng.f32()).collect::<Vec<_>>());
        Self { store: nn::VarStore::new(Device::Cpu), rng, noise }
    }

    pub fn layer(&mut self, inputs: usize, outputs: usize) -> Layer {
        let bound = (inputs as f32).sqrt().recip();
        let weights: Vec<f32> =
            (0..inputs * outputs).map(|_| bound * (2.0 * self.rng.f32() - 1.0)).collect();
        let path = self.store.root() / self.store.len();
        Layer {
            weights: path.var_copy(
                "weights",
                &Tensor::from_slice(&weights).view([inputs as i64, outputs as i64]),
            ),
            bias: path.zeros("bias", &[outputs as i64]),
        }
    }

    pub fn dropout(&mut self, values: Tensor, share: f32) -> Tensor {
        if share == 0.0 {
            return values;
        }
        let start = self.rng.usize(..=self.noise.numel() - values.numel());
        let kept = self
            .noise
            .narrow(0, start as i64, values.numel() as i64)
            .view_as(&values)
            .ge(f64::from(share));
        values * (kept.to_kind(Kind::Float) / f64::from(1.0 - share))
    }

    /// AdamW over shuffled batches of `examples`, with a rate that rises briefly and then falls to zero.
    pub fn descend<T>(
        &mut self,
        examples: &[T],
        recipe: Recipe,
        mut loss: impl FnMut(&mut Self, &[&T]) -> Tensor,
    ) {
        let config = nn::AdamW { wd: recipe.decay, ..nn::AdamW::default() };
        let mut optimizer =
            config.build(&self.store, recipe.rate).expect("the parameters are on the CPU");
        let mut order: Vec<&T> = examples.iter().collect();
        let (steps, mut step) = (recipe.epochs * order.len().div_ceil(recipe.batch), 0);
        for _ in 0..recipe.epochs {
            self.rng.shuffle(&mut order);
            for batch in order.chunks(recipe.batch) {
                step += 1;
                let done = step as f64 / (steps + 1) as f64;
                optimizer.set_lr(recipe.rate * (done / 0.03).min(1.0 - done));
                optimizer.backward_step(&loss(self, batch));
            }
        }
    }
}

/// The mean and deviation of each column.
pub struct Standard {
    pub mean: Array1<f32>,
    pub deviation: Array1<f32>,
    /// The mean and the deviation's reciprocal.
    tensors: [Tensor; 2],
}

impl Standard {
    pub fn of<'a>(matrices: impl Iterator<Item = ArrayView2<'a, f32>>) -> Self {
        // A flag that is almost never set must not be blown up.
        const LEAST_DEVIATION: f32 = 0.2;
        let all = ndarray::concatenate(Axis(0), &matrices.collect::<Vec<_>>())
            .expect("rows have one width");
        let mean = all.mean_axis(Axis(0)).expect("there are examples");
        let deviation = all.std_axis(Axis(0), 0.0).mapv(|deviation| deviation.max(LEAST_DEVIATION));
        let tensors = [mean.to_vec(), deviation.mapv(f32::recip).to_vec()]
            .map(|numbers| Tensor::from_slice(&numbers));
        Self { mean, deviation, tensors }
    }

    pub fn apply(&self, mut rows: Tensor) -> Tensor {
        rows -= &self.tensors[0];
        rows *= &self.tensors[1];
        rows
    }
}

pub fn stacked<'a>(matrices: impl Iterator<Item = ArrayView2<'a, f32>>, width: usize) -> Tensor {
    let mut numbers = Vec::new();
    matrices.for_each(|matrix| {
        numbers.extend_from_slice(matrix.as_slice().expect("rows are contiguous"))
    });
    Tensor::from_slice(&numbers).view([-1, width as i64])
}

/// A network that gives each row one logit.
pub fn scorer(examples: &[Example<'_>], goal: Goal, recipe: Recipe, seed: u64) -> Net {
    const SAMPLE_ROWS: usize = 100_000;
    let rows: usize = examples.iter().map(|example| example.rows.nrows()).sum();
    let standard = Standard::of(
        examples.iter().step_by(rows.div_ceil(SAMPLE_ROWS)).map(|example| example.rows.view()),
    );
    let width = standard.mean.len();

    let mut trainer = Trainer::new(seed);
    let (hidden, output) = (trainer.layer(width, recipe.hidden), trainer.layer(recipe.hidden, 1));
    trainer.descend(examples, recipe, |trainer, batch| {
        let rows = standard.apply(stacked(batch.iter().map(|example| example.rows.view()), width));
        let units = hidden.apply(&trainer.dropout(rows, recipe.input_dropout)).relu();
        let logits = output.apply(&trainer.dropout(units, recipe.hidden_dropout)).squeeze_dim(1);
        let right = Tensor::from_slice(
            &batch.iter().flat_map(|example| example.right.clone()).collect::<Vec<_>>(),
        );
        let owners = batch
            .iter()
            .zip(0_i64..)
            .flat_map(|(example, number)| vec![number; example.right.len()]);
        let owners = Tensor::from_slice(&owners.collect::<Vec<_>>());
        let sums = |values: &Tensor| {
            Tensor::zeros([batch.len() as i64], (Kind::Float, Device::Cpu))
                .index_add(0, &owners, values)
        };
        let losses = match goal {
            Goal::PickOne => {
                let odds = logits.clamp(-40.0, 40.0).exp();
                sums(&odds).log() - sums(&(&odds * right)).log()
            }
            Goal::JudgeEach => sums(&logits.binary_cross_entropy_with_logits::<Tensor>(
                &right.to_kind(Kind::Float),
                None,
                None,
                Reduction::None,
            )),
        };
        let weights: Vec<f32> = batch.iter().map(|example| example.weight).collect();
        losses.dot(&Tensor::from_slice(&weights)) / recipe.batch as f64
    });
    Net {
        hidden: hidden.fitted().on_raw_inputs(&standard.mean, &standard.deviation),
        output: output.fitted(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learns_to_pick_the_larger_and_does_so_alike_from_one_seed() {
        let mut rng = Rng::with_seed(3);
        let pairs: Vec<_> =
            (0..200).map(|_| Array2::from_shape_simple_fn((2, 1), || 50.0 + rng.f32())).collect();
        let example = |rows| {
            let rows: ArrayView2<'_, f32> = rows;
            Example {
                right: vec![rows[[0, 0]] > rows[[1, 0]], rows[[0, 0]] <= rows[[1, 0]]],
                rows,
                weight: 1.0,
            }
        };
        let examples: Vec<_> = pairs.iter().map(|pair| example(pair.view())).collect();
        let recipe = Recipe {
            hidden: 8,
            epochs: 10,
            batch: 10,
            rate: 0.02,
            decay: 0.0,
            input_dropout: 0.0,
            hidden_dropout: 0.1,
        };
        let net = scorer(&examples, Goal::PickOne, recipe, 1);
        let logit = |input: f32| {
            (&net.hidden.weights.row(0) * input + &net.hidden.bias)
                .mapv(|unit| unit.max(0.0))
                .dot(&net.output.weights.column(0))
        };
        assert!(logit(50.9) > logit(50.5) && logit(50.5) > logit(50.1));
        assert_eq!(net, scorer(&examples, Goal::PickOne, recipe, 1));
    }
}
