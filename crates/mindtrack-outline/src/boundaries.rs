//! How likely each cut is to start a new subject.

use crate::Cut;

/// Judges where subjects change. Implement it to bring your own model.
pub trait Boundaries: Send + Sync {
    /// For each of a text's cuts, the probability that a new subject starts exactly there.
    fn probabilities(&self, cuts: &[Cut<'_>]) -> Vec<f32>;
}

/// Expects a boundary where the words on the two sides of a cut differ. Nothing in it is fitted.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cohesion;

impl Boundaries for Cohesion {
    fn probabilities(&self, cuts: &[Cut<'_>]) -> Vec<f32> {
        let odds: Vec<_> = cuts.iter().map(|cut| (-1.5 * cut.cohesion()).exp()).collect();
        let mean = odds.iter().sum::<f32>() / odds.len() as f32;
        cuts.iter().zip(odds).map(|(cut, odds)| (cut.prior * odds / mean).min(1.0)).collect()
    }
}
