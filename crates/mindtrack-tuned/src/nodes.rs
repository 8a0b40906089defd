//! How much each thing matters in the whole text.

use mindtrack_tree::Tally;

use crate::Weights;
use crate::net::{Rows, rough_log, sigmoid};

/// The width of a row of [`features`].
pub const FEATURES: usize = 17;

/// A row for each thing of one text.
///
/// Counts are taken relative to the text's own, so that a meeting ten times as long as any fitted
/// text still gets scores that tell its nodes apart.
pub fn features(tallies: &[Tally]) -> Rows {
    let most = |value: fn(&Tally) -> f32| tallies.iter().map(value).fold(1e-3, f32::max);
    let relative: [fn(&Tally) -> f32; 5] = [
        |tally| tally.mentions as f32,
        |tally| tally.sentences as f32,
        |tally| tally.total_score,
        |tally| tally.evidence[0],
        |tally| tally.evidence[1],
    ];
    let maxima = relative.map(most);
    let length = most(|tally| 1.0 + tally.last_sentence as f32);

    let mut rows = Rows::with_capacity(tallies.len(), FEATURES);
    for tally in tallies {
        let mentions = tally.mentions.max(1) as f32;
        rows.add(|row| {
            row.numbers(
                relative
                    .iter()
                    .zip(maxima)
                    .map(|(value, most)| rough_log(0.003 + value(tally) / most)),
            );
            row.numbers(tally.evidence.map(|sum| sum / mentions))
                .logs(&[tally.best_score, tally.evidence[0] / mentions]);
            row.numbers([
                tally.pronouns as f32 / mentions,
                rough_log(0.01 + tally.first_sentence as f32 / length),
                (tally.last_sentence - tally.first_sentence) as f32 / length,
            ]);
            row.flags([tally.is_proper, tally.is_speaker, tally.mentions == 1]);
        });
    }
    rows
}

/// For each thing of one text, the chance that a summary would name it.
pub fn scores(weights: &Weights, tallies: &[Tally]) -> Vec<f32> {
    weights.node.logits(&features(tallies)).into_iter().map(sigmoid).collect()
}
