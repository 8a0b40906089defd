//! GPT-2's read-outs, gathered from tokens to words.

use mindtrack_core::attention::Readout;
use mindtrack_driver::Line;
use mindtrack_net::{Rows, features};
use ndarray::{Array2, ArrayViewMut1};

use crate::preset::HEADS;

const STATE_WIDTH: usize = 768;

features! {
    /// What enters the last layer that is read, at a word's last token.
    pub struct State {
        hidden_state: [f32; STATE_WIDTH],
    }

    /// Every head's two scores of a word, averaged over its tokens.
    pub struct SamRankScores {
        global: [f32; HEADS],
        proportional: [f32; HEADS],
    }
}

/// What the model showed of each word of a sentence, before any fitted weight is applied.
#[derive(Debug, Clone, Default)]
pub struct Observed {
    /// A row for each word.
    pub states: Rows<State>,
    /// A row for each word.
    pub scores: Rows<SamRankScores>,
}

impl Observed {
    /// The read-out must follow [`Tuned::plan`](crate::Tuned::plan).
    pub fn new(line: &Line, readout: &Readout) -> Self {
        let mut observed = Self::default();
        for tokens in (0..line.word_count()).map(|word| line.tokens_of(word..word + 1)) {
            let hidden_state = mean_row(&readout.states, tokens.end - 1..tokens.end);
            observed.states.push(&State { hidden_state });
            observed.scores.push(&SamRankScores {
                global: mean_row(&readout.global, tokens.clone()),
                proportional: mean_row(&readout.proportional, tokens),
            });
        }
        observed
    }
}

fn mean_row<const N: usize>(matrix: &Array2<f32>, rows: std::ops::Range<usize>) -> [f32; N] {
    let (mut mean, share) = ([0.0; N], (rows.len() as f32).recip());
    rows.for_each(|row| ArrayViewMut1::from(&mut mean).scaled_add(share, &matrix.row(row)));
    mean
}
