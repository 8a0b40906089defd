use std::ops::Range;
use std::sync::Arc;

use mindtrack_core::attention::{ModelError, Plan, Reader, Readout};
use ndarray::Array3;

use crate::{Line, Window};

/// Makes sense of what the model read. Both steps run on many sentences in parallel.
pub trait Analyst: Sync {
    /// What a sentence tells by itself, and what later sentences may look back at.
    type Notes: Send + Sync;
    /// What a sentence tells in view of those before it.
    type Conclusion: Send;

    /// What to read out of the model.
    fn plan(&self) -> Plan;

    /// How much the model is to see at once.
    fn window(&self) -> Window;

    /// Looks at one sentence.
    fn note(&self, line: &Line, readout: Readout) -> Self::Notes;

    /// Looks at one sentence among the earlier ones of its window.
    fn conclude(&self, scene: &Scene<'_, Self::Notes>) -> Result<Self::Conclusion, ModelError>;
}

/// A line and an analyst's notes on it.
#[derive(Debug)]
pub struct Noted<N> {
    /// The line.
    pub line: Line,
    /// The notes.
    pub notes: N,
}

/// A [`Noted`] line at its place in a window. A carried line has another place in the next.
#[derive(Debug)]
pub struct Placed<N> {
    pub(crate) noted: Arc<Noted<N>>,
    pub(crate) offset: usize,
}

impl<N> Placed<N> {
    /// The positions in the window of these words' tokens.
    pub fn positions(&self, words: Range<usize>) -> Range<usize> {
        let tokens = self.line.tokens_of(words);
        self.offset + tokens.start..self.offset + tokens.end
    }

    /// The positions in the window of all its tokens.
    pub fn extent(&self) -> Range<usize> {
        self.offset..self.offset + self.line.tokens().len()
    }
}

impl<N> Clone for Placed<N> {
    fn clone(&self) -> Self {
        Self { noted: Arc::clone(&self.noted), offset: self.offset }
    }
}

impl<N> std::ops::Deref for Placed<N> {
    type Target = Noted<N>;

    fn deref(&self) -> &Noted<N> {
        &self.noted
    }
}

/// A sentence, those before it in its window, and the attention between them.
pub struct Scene<'a, N> {
    pub(crate) window: &'a [Placed<N>],
    pub(crate) reader: &'a dyn Reader,
    pub(crate) piece: usize,
}

impl<'a, N> Scene<'a, N> {
    /// The sentence in question.
    pub fn current(&self) -> &'a Placed<N> {
        &self.window[self.window.len() - 1]
    }

    /// The window's sentences in text order, ending with the current one, each with how many
    /// sentences back it is.
    pub fn sentences(
        &self,
    ) -> impl DoubleEndedIterator<Item = (usize, &'a Placed<N>)> + use<'a, N> {
        (0..self.window.len()).rev().zip(self.window)
    }

    /// `[from, to, head]`: the attention from ranges of the current sentence to ranges of the
    /// window, both given as [positions](Placed::positions).
    pub fn pool(
        &self,
        from: &[Range<usize>],
        to: &[Range<usize>],
    ) -> Result<Array3<f32>, ModelError> {
        self.reader.pool(self.piece, from, to)
    }
}
