//! The one trainer: AdamW on any network that is written against a `Backend`. All randomness comes
//! from one seed.

mod backend;
pub mod losses;
mod standard;

use anyhow::{Context, Result};
pub use backend::Trainer;
use mindtrack_net::{Feature, Network, Rows};
use mindtrack_tuned::Scorer;
use tch::Tensor;
use tch::nn::{self, OptimizerConfig};

/// The share of the steps over which the rate rises, before it falls to zero.
const WARM_UP: f64 = 0.03;
/// The share of the steps over which features are measured, to standardise them.
const MEASURING: f64 = 0.3;

/// How a network is fitted.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub epochs: usize,
    /// How many examples make one step.
    pub batch: usize,
    pub rate: f64,
    pub decay: f64,
    pub dropout: Dropout,
}

/// The shares of numbers that are dropped.
#[derive(Clone, Copy, Default)]
pub struct Dropout {
    /// Of GPT-2's hidden states.
    pub states: f32,
    /// Of all other features.
    pub features: f32,
    /// Of rectified units.
    pub units: f32,
}

/// Fits the network that `loss` runs, which returns the sum of its batch's losses. It is an error
/// if one of that network's features never varies.
pub fn fit<T>(
    examples: &[T],
    recipe: Recipe,
    seed: u64,
    loss: impl Fn(&Trainer, &[&T]) -> Tensor,
) -> Result<Network> {
    let trainer = Trainer::new(recipe.dropout, seed);
    let config = nn::AdamW { wd: recipe.decay, ..nn::AdamW::default() };
    let mut optimizer = config.build(trainer.parameters(), recipe.rate)?;
    let mut order: Vec<&T> = examples.iter().collect();
    let (steps, mut step) = (recipe.epochs * order.len().div_ceil(recipe.batch), 0);
    for epoch in 0..recipe.epochs {
        trainer.rng().shuffle(&mut order);
        for batch in order.chunks(recipe.batch) {
            step += 1;
            let done = step as f64 / (steps + 1) as f64;
            trainer.is_measuring.set(epoch == 0 || done < MEASURING);
            let loss = loss(&trainer, batch) / recipe.batch as f64;

            // The optimiser learns of new layers here, which is why the rate is set after it.
            optimizer.zero_grad();
            optimizer.set_lr(recipe.rate * (done / WARM_UP).min(1.0 - done));
            loss.backward();
            optimizer.step();
        }
    }
    trainer.fitted()
}

/// Rows of features, and which of them are right.
pub struct Example<R> {
    pub rows: R,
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

/// Fits a scorer, and returns its name with its network.
pub fn fit_scorer<F: Feature, R: std::borrow::Borrow<Rows<F>>>(
    scorer: &Scorer<F>,
    examples: &[Example<R>],
    goal: Goal,
    recipe: Recipe,
    seed: u64,
) -> Result<(String, Network)> {
    let network = fit(examples, recipe, seed, |trainer, batch| {
        let mut rows = Rows::default();
        batch.iter().for_each(|example| rows.append(example.rows.borrow()));
        let logits = scorer.forward(trainer, &rows);
        match goal {
            Goal::PickOne => losses::choice(
                &logits,
                batch.iter().map(|example| {
                    (example.right.iter().copied().map(f32::from).collect(), example.weight)
                }),
            ),
            Goal::JudgeEach => losses::binary(
                &logits,
                batch.iter().flat_map(|example| {
                    example.right.iter().map(|&is_right| (f32::from(is_right), example.weight))
                }),
            ),
        }
    });
    Ok((scorer.name.to_owned(), network.with_context(|| format!("cannot fit `{}`", scorer.name))?))
}

#[cfg(test)]
mod tests;
