//! How much each thing matters in the whole text.

use mindtrack_tree::Tally;

use rustc_hash::FxHashMap;

use crate::Weights;
use crate::net::{Rows, rough_log, sigmoid};

/// The width of a row of [`features`].
pub const FEATURES: usize = 38;

/// Plain counts stop here, well within what was fitted.
const MOST_COUNTED: usize = 8;

/// How many mentions have a word in their thing's name.
#[derive(Default, Clone, Copy)]
struct WordUse {
    anywhere: usize,
    as_head: usize,
    /// The most that one thing has, with the word as its head.
    by_one_thing: usize,
}

fn last_word(tally: &Tally) -> &str {
    tally.key.rsplit(' ').next().unwrap_or_default()
}

/// A row for each thing of one text.
///
/// Counts are taken relative to the text's own, so that a meeting ten times as long as any fitted
/// text still gets scores that tell its nodes apart.
pub fn features(tallies: &[Tally]) -> Rows {
    let most = |value: fn(&Tally) -> f32| tallies.iter().map(value).fold(1e-3, f32::max);
    let relative: [fn(&Tally) -> f32; 7] = [
        |tally| tally.mentions as f32,
        |tally| tally.sentences as f32,
        |tally| tally.total_score,
        |tally| tally.dependants as f32,
        |tally| tally.evidence[0],
        |tally| tally.evidence[1],
        |tally| tally.evidence[2],
    ];
    let maxima = relative.map(most);
    let length = most(|tally| 1.0 + tally.last_sentence as f32);

    let mut uses: FxHashMap<&str, WordUse> = FxHashMap::default();
    for tally in tallies {
        tally
            .key
            .split(' ')
            .for_each(|word| uses.entry(word).or_default().anywhere += tally.mentions);
        let head = uses.entry(last_word(tally)).or_default();
        (head.as_head, head.by_one_thing) =
            (head.as_head + tally.mentions, head.by_one_thing.max(tally.mentions));
    }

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
            row.flags([
                tally.is_proper,
                tally.is_speaker,
                tally.mentions == 1,
                tally.evidence[3] > 0.0,
            ]);
            let (head, words) = (uses[last_word(tally)], tally.key.split(' ').count());
            let counts = || tally.key.split(' ').map(|word| uses[word].anywhere as f32);
            let by_words = [
                head.as_head as f32,
                counts().sum::<f32>() / words as f32,
                counts().fold(0.0, f32::max),
            ];
            row.numbers(by_words.map(|count| rough_log(0.003 + count / maxima[0])));
            row.logs(
                &[head.as_head, head.by_one_thing].map(|count| mentions / count.max(1) as f32),
            );
            row.numbers([
                rough_log(0.003 + (mentions + tally.near_misses) / maxima[0]),
                rough_log(1.0 + tally.near_misses / mentions),
                4.0 * tally.doubts / mentions,
            ]);
            row.counts([words, tally.dependants.min(MOST_COUNTED)]);
            row.counts([tally.mentions.min(MOST_COUNTED), tally.first_sentence.min(MOST_COUNTED)]);
        });
    }
    rows
}

/// For each thing of one text, the chance that a summary would name it.
pub fn scores(weights: &Weights, tallies: &[Tally]) -> Vec<f32> {
    weights.node.logits(&features(tallies)).into_iter().map(sigmoid).collect()
}
