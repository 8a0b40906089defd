//! What the back ends share of reading: the checks on a call, and where its pieces lie.
//!
//! Shapes, here and in the back ends, use T for the tokens of a call, P for those of a piece, W for
//! those of the window so far, C for the model's width, H for heads and D for a head's width.

use std::ops::Range;
use std::sync::Arc;

use mindtrack_core::attention::{ModelError, Piece, Plan, Reader, Readout};
use ndarray::{Array2, Array3, s};

use crate::checkpoint::Checkpoint;
use crate::error::{Error, Result};

/// More tokens than this to a call no longer make a CPU faster.
pub(crate) const CPU_BATCH_TOKENS: usize = 512;

/// GPT-2's blocks on one back end.
pub(crate) trait Layers: Send + Sync {
    /// Loads the first `depth` layers, which are those that `plan` reads, and starts a stream.
    fn start(self: Arc<Self>, plan: &Plan, depth: usize) -> Result<Box<dyn Pass>>;

    fn batch_tokens(&self) -> usize {
        CPU_BATCH_TOKENS
    }
}

/// One stream through [`Layers`]. Its arguments have been checked.
pub(crate) trait Pass: Send {
    /// Takes the embeddings `[T, C]` of pieces at these places, and reads out all T tokens.
    fn forward(&mut self, x: Vec<f32>, places: &[Place]) -> Result<Readout>;

    /// As [`Reader::pool`], for the piece of the last call that lies at `place`.
    fn pool(
        &self,
        place: &Place,
        from: &[Range<usize>],
        to: &[Range<usize>],
    ) -> Result<Array3<f32>>;
}

/// Where a piece lies.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Place {
    /// Among its call's pieces.
    pub index: usize,
    /// Among its call's tokens.
    pub rows: Range<usize>,
    /// In its window.
    pub positions: Range<usize>,
}

/// The heads, counted from 0, that `plan` reads out in the layer with this index.
pub(crate) fn heads_in(plan: &Plan, layer: usize) -> impl Iterator<Item = usize> {
    plan.heads.iter().filter(move |head| head.layer == layer + 1).map(|head| head.head - 1)
}

pub(crate) struct Gpt2Reader {
    checkpoint: Arc<Checkpoint>,
    pass: Box<dyn Pass>,
    plan: Plan,
    /// How many tokens the current window holds.
    filled: usize,
    /// Those of the last call's pieces.
    places: Vec<Place>,
}

impl Gpt2Reader {
    pub fn new(checkpoint: Arc<Checkpoint>, pass: Box<dyn Pass>, plan: &Plan) -> Self {
        Self { checkpoint, pass, plan: plan.clone(), filled: 0, places: Vec::new() }
    }

    fn place(&self, pieces: &[Piece<'_>]) -> Result<Vec<Place>> {
        let (mut row, mut filled) = (0, self.filled);
        let place = |(index, piece): (usize, &Piece<'_>)| {
            let (start, tokens) = (if piece.restart { 0 } else { filled }, piece.tokens.len());
            if tokens == 0 || start + tokens > self.checkpoint.config.n_positions {
                return Err(Error::Call("a piece is empty, or overflows the window"));
            }
            (row, filled) = (row + tokens, start + tokens);
            Ok(Place { index, rows: row - tokens..row, positions: start..filled })
        };
        pieces.iter().enumerate().map(place).collect()
    }
}

impl Reader for Gpt2Reader {
    fn read(&mut self, pieces: &[Piece<'_>]) -> std::result::Result<Vec<Readout>, ModelError> {
        self.places.clear();
        let places = self.place(pieces)?;
        let Some(last) = places.last() else { return Ok(Vec::new()) };
        let tokens: Vec<u32> = pieces.iter().flat_map(|piece| piece.tokens).copied().collect();
        let positions = places.iter().flat_map(|place| place.positions.clone());
        let all = self.pass.forward(self.checkpoint.embed(&tokens, positions)?, &places)?;
        self.filled = last.positions.end;
        self.places = places;

        let readout = |place: &Place| {
            let own = |all: &Array2<f32>| all.slice(s![place.rows.clone(), ..]).to_owned();
            Readout {
                global: own(&all.global),
                proportional: own(&all.proportional),
                states: own(&all.states),
            }
        };
        Ok(self.places.iter().map(readout).collect())
    }

    fn pool(
        &self,
        piece: usize,
        from: &[Range<usize>],
        to: &[Range<usize>],
    ) -> std::result::Result<Array3<f32>, ModelError> {
        let Some(place) = self.places.get(piece).filter(|_| self.plan.pooling) else {
            return Err(Error::Call("pooling was not planned, or there is no such piece").into());
        };
        if from.is_empty() || to.is_empty() {
            return Ok(Array3::zeros((from.len(), to.len(), self.plan.heads.len())));
        }
        let lie_from = |first: usize, ranges: &[Range<usize>]| {
            let lies =
                |range: &Range<usize>| first <= range.start && range.end <= place.positions.end;
            ranges.iter().all(|range| !range.is_empty() && lies(range))
        };
        if !lie_from(place.positions.start, from) || !lie_from(0, to) {
            return Err(
                Error::Call("a pooled range is empty, or outside its piece's window").into()
            );
        }
        Ok(self.pass.pool(place, from, to)?)
    }
}
