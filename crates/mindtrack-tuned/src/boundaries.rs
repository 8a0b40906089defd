//! Where a new subject starts, as fitted on meetings.

use std::sync::LazyLock;

use mindtrack_outline::{Boundaries, Cut};
use rustc_hash::FxHashMap;
use serde::Deserialize;

/// The weights are stored as whole numbers of this.
const UNIT: f32 = 1e-3;

/// Finds changes of subject from cohesion, cue words, turns and speakers.
///
/// ```
/// let mut map = mindtrack_core::TopicMap::default();
/// mindtrack_outline::outline(&mut map, mindtrack_tuned::FittedBoundaries::embedded());
/// assert!(map.segments.is_empty());
/// ```
#[derive(Debug, Clone, Deserialize)]
pub struct FittedBoundaries {
    /// For cuts between the turns of several speakers.
    dialogue: Network,
    /// For all other cuts, which it judges by words alone.
    text: Network,
}

/// One hidden layer, beside a linear model of the features and the words near the cut.
///
/// Each row of weights starts with its bias.
#[derive(Debug, Clone, Deserialize)]
struct Network {
    hidden: Vec<Vec<f32>>,
    output: Vec<f32>,
    direct: Vec<f32>,
    /// A word's weight in each zone of a cut's context.
    cues: FxHashMap<String, [f32; 4]>,
}

impl FittedBoundaries {
    /// The weights that are built into this crate.
    pub fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<FittedBoundaries> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../weights/boundaries.json"))
                .expect("the tests read the embedded weights")
        });
        &EMBEDDED
    }
}

impl Network {
    fn probability(&self, cut: &Cut<'_>) -> f32 {
        let affine = |row: &[f32]| {
            let inputs = std::iter::once(&1.0).chain(&cut.features);
            row.iter().zip(inputs).map(|(weight, input)| weight * input).sum::<f32>()
        };
        let hidden = self.hidden.iter().zip(&self.output);
        let hidden: f32 = hidden.map(|(row, output)| (UNIT * affine(row)).max(0.0) * output).sum();
        let cues = cut.context.iter().enumerate().flat_map(|(zone, words)| {
            words.iter().filter_map(move |&word| Some(self.cues.get(word)?[zone]))
        });
        let odds = UNIT * (hidden + affine(&self.direct) + cues.sum::<f32>()) + cut.prior.ln();
        1.0 / (1.0 + (-odds).exp())
    }
}

impl Boundaries for FittedBoundaries {
    fn probabilities(&self, cuts: &[Cut<'_>]) -> Vec<f32> {
        let network = |cut: &Cut<'_>| if cut.in_dialogue { &self.dialogue } else { &self.text };
        cuts.iter().map(|cut| network(cut).probability(cut)).collect()
    }
}

#[cfg(test)]
mod tests {
    use mindtrack_core::{Document, MapSentence, TopicMap, Turn};

    use super::*;

    #[test]
    fn a_change_of_subject_is_found_with_speakers_and_without() {
        let subjects = [["battery", "charger", "voltage"], ["price", "discount", "margin"]];
        for speakers in [["Ana", "Raj"], ["Ana", "Ana"]] {
            let document = Document::from_turns((0..54).map(|turn| {
                let thing = |step: usize| subjects[usize::from(turn >= 20)][(turn + step) % 3];
                let text =
                    format!("The {} depends on the {} in most of the homes.", thing(0), thing(1));
                Turn::spoken(speakers[turn % 2], text)
            }));
            let sentences = document.turns().iter().enumerate().map(|(turn, said)| MapSentence {
                span: said.span,
                turn,
                speaker: said.speaker.clone(),
                ..MapSentence::default()
            });
            let (text, sentences) = (document.text().to_owned(), sentences.collect());
            let mut map = TopicMap { text, sentences, ..TopicMap::default() };
            mindtrack_outline::outline(&mut map, FittedBoundaries::embedded());
            assert_eq!(map.segments.len(), 2);
            assert!(map.segments[1].sentences[0].abs_diff(20) <= 1, "{:?}", map.segments);
        }
    }

    #[test]
    fn the_weights_fit_the_features() {
        let FittedBoundaries { dialogue, text } = FittedBoundaries::embedded();
        for (network, features) in [(dialogue, Cut::FEATURES), (text, Cut::TEXT_FEATURES)] {
            assert_eq!(network.hidden.len(), network.output.len());
            for row in network.hidden.iter().chain([&network.direct]) {
                assert_eq!(row.len(), 1 + features);
            }
        }
    }
}
