//! Scores for every token of a document, from equal windows.

use std::str::FromStr;

use mindtrack_chunk::Grammar;
use mindtrack_core::attention::{Attention, ModelError, Piece, Plan};
use mindtrack_core::{Head, Keyphrase, Vocabulary};
use mindtrack_driver::{Line, pad_token};
use ndarray::s;
use rayon::prelude::*;

use crate::phrases;

/// What is done about the attention that GPT-2 heaps on its first token.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum FirstToken {
    /// MindTrack's way: a full stop goes first, and is not scored.
    #[default]
    Pad,
    /// SAMRank's way, the paper's baseline: the first token's *G* is set to zero.
    Zero,
}

impl FromStr for FirstToken {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "pad" => Ok(Self::Pad),
            "zero" => Ok(Self::Zero),
            _ => Err("it is either pad or zero"),
        }
    }
}

/// SAMRank's settings. The defaults are those of the MindTrack paper's Table II.
#[derive(Debug, Clone)]
pub struct SamRank {
    /// The head that is read.
    pub head: Head,
    /// How the first token is treated.
    pub first_token: FirstToken,
    /// What a candidate looks like.
    pub grammar: Grammar,
}

impl Default for SamRank {
    fn default() -> Self {
        Self {
            head: Head::new(11, 1),
            first_token: FirstToken::Pad,
            grammar: Grammar::keyphrases(),
        }
    }
}

impl SamRank {
    /// What it reads out of the model.
    pub fn plan(&self) -> Plan {
        Plan { heads: vec![self.head], pooling: self.first_token == FirstToken::Zero, states: None }
    }

    /// All the keyphrases of a document's tagged `lines`, best first.
    ///
    /// Windows are read in parallel. `after_window` hears how many tokens each held, and may end
    /// the work with an error.
    pub fn keyphrases<E: From<ModelError> + Send>(
        &self,
        model: &dyn Attention,
        lines: &[Line],
        vocabulary: &Vocabulary,
        after_window: impl Fn(usize) -> Result<(), E> + Sync,
    ) -> Result<Vec<Keyphrase>, E> {
        let tokens: Vec<u32> = lines.iter().flat_map(Line::tokens).copied().collect();
        if tokens.is_empty() {
            return Ok(Vec::new());
        }
        let pad = (self.first_token == FirstToken::Pad).then_some(pad_token(model)?);
        let room = model.shape().window.saturating_sub(pad.iter().len()).max(1);
        let window = tokens.len().div_ceil(tokens.len().div_ceil(room));
        let scores: Vec<Vec<f32>> = tokens
            .par_chunks(window)
            .map(|tokens| {
                let scores = self.token_scores(model, pad, tokens)?;
                after_window(tokens.len()).map(|()| scores)
            })
            .collect::<Result<_, E>>()?;
        Ok(self.rank(lines, &scores.concat(), window, vocabulary))
    }

    /// The same from scores of your own, one for each token of `lines`, which were read in windows
    /// of so many tokens.
    pub fn rank(
        &self,
        lines: &[Line],
        token_scores: &[f32],
        window: usize,
        vocabulary: &Vocabulary,
    ) -> Vec<Keyphrase> {
        phrases::rank(lines, token_scores, window.max(1), &self.grammar, vocabulary)
    }

    /// *S* = *G* + *P* for each token of one window.
    fn token_scores(
        &self,
        model: &dyn Attention,
        pad: Option<u32>,
        tokens: &[u32],
    ) -> Result<Vec<f32>, ModelError> {
        let padded: Vec<u32> = pad.iter().chain(tokens).copied().collect();
        let mut reader = model.reader(&self.plan())?;
        let readout = reader.read(&[Piece { tokens: &padded, restart: true }])?.pop();
        let readout = readout
            .filter(|readout| {
                readout.global.dim() == (padded.len(), 1)
                    && readout.proportional.dim() == (padded.len(), 1)
            })
            .ok_or("the model's read-out does not match the window that it was given")?;
        let mut scores = &readout.global.column(0) + &readout.proportional.column(0);
        if pad.is_none() {
            // With G₀ at zero, the first column of B is zero too, and so leaves every P.
            let each: Vec<_> = (0..tokens.len()).map(|token| token..token + 1).collect();
            let (to_first, received) = (reader.pool(0, &each, &each[..1])?, readout.global[[0, 0]]);
            scores.iter_mut().zip(to_first).for_each(|(score, sent)| *score -= sent / received);
            scores[0] -= received;
        }
        Ok(scores.slice(s![pad.iter().len()..]).to_vec())
    }
}
