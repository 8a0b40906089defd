//! What a network's answers cost. Each loss is a sum over its rows.

use tch::{Device, Kind, Reduction, Tensor};

/// Binary cross-entropy of a column of logits, given each row's target and weight.
pub fn binary(logits: &Tensor, targets: impl Iterator<Item = (f32, f32)>) -> Tensor {
    let (targets, weights): (Vec<f32>, Vec<f32>) = targets.unzip();
    let (targets, weights) = (Tensor::from_slice(&targets), Tensor::from_slice(&weights));
    logits.flatten(0, -1).binary_cross_entropy_with_logits(
        &targets,
        Some(weights),
        None,
        Reduction::Sum,
    )
}

/// The rows of a column of logits are the options of one choice after another. Each choice comes
/// with its options' rewards and its weight, and costs the negative logarithm of the reward to be
/// expected. One without any reward costs nothing.
pub fn choice(logits: &Tensor, choices: impl Iterator<Item = (Vec<f32>, f32)>) -> Tensor {
    let (mut rewards, mut owners, mut weights) = (Vec::new(), Vec::new(), Vec::new());
    for (own, weight) in choices {
        owners.extend(std::iter::repeat_n(weights.len() as i64, own.len()));
        weights.push(if own.iter().any(|&reward| reward > 0.0) { weight } else { 0.0 });
        rewards.extend(own);
    }
    let owners = Tensor::from_slice(&owners);
    let log_sums = |values: &Tensor| {
        let zeros = Tensor::zeros([weights.len() as i64], (Kind::Float, Device::Cpu));
        (zeros.index_add(0, &owners, values) + 1e-30).log()
    };
    let odds = logits.flatten(0, -1).clamp(-40.0, 40.0).exp();
    (log_sums(&odds) - log_sums(&(&odds * Tensor::from_slice(&rewards))))
        .dot(&Tensor::from_slice(&weights))
}

/// Cross-entropy of `[row, class]` logits, for the rows whose class is known.
pub fn classes(logits: &Tensor, answers: impl Iterator<Item = Option<usize>>) -> Tensor {
    const UNKNOWN: i64 = -1;
    let answers: Vec<i64> =
        answers.map(|answer| answer.map_or(UNKNOWN, |answer| answer as i64)).collect();
    logits.cross_entropy_loss::<Tensor>(
        &Tensor::from_slice(&answers),
        None,
        Reduction::Sum,
        UNKNOWN,
        0.0,
    )
}
