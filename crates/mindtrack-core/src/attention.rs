//! The interface to a causal language model's attention.
//!
//! Token sequences and token ranges go in, and small read-outs come out. Whole attention maps stay
//! with the model, which may be on another device: those of 96 heads take 400 MB a window.
//!
//! A [`Reader`] takes a stream of [`Piece`]s, usually sentences. Each piece sees the pieces before
//! it, back to the last one that restarted the window. So one call can carry a live turn, a long
//! text, or many short documents end to end.

use std::ops::Range;

use ndarray::{Array2, Array3};

use crate::Span;

/// Why a model failed; it keeps the model's own error.
pub type ModelError = Box<dyn std::error::Error + Send + Sync>;

/// One attention head. Layers and heads count from 1, as in the papers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Head {
    /// The layer, from 1.
    pub layer: usize,
    /// The head within that layer, from 1.
    pub head: usize,
}

impl Head {
    /// Head `head` of layer `layer`.
    pub const fn new(layer: usize, head: usize) -> Self {
        Self { layer, head }
    }
}

impl std::fmt::Display for Head {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "layer {}, head {}", self.layer, self.head)
    }
}

/// The size of a model.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    /// How many layers it has.
    pub layers: usize,
    /// How many heads each layer has.
    pub heads: usize,
    /// How many tokens it can see at once.
    pub window: usize,
}

impl Shape {
    /// Whether the model has this head.
    pub fn has(self, head: Head) -> bool {
        (1..=self.layers).contains(&head.layer) && (1..=self.heads).contains(&head.head)
    }

    /// Every head of the first `layers` layers, in order.
    pub fn heads_through(self, layers: usize) -> Vec<Head> {
        (1..=layers)
            .flat_map(|layer| (1..=self.heads).map(move |head| Head::new(layer, head)))
            .collect()
    }
}

/// A token of the model's vocabulary, in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token {
    /// Its number in the vocabulary.
    pub id: u32,
    /// The characters that it is part of, which may include the space before a word.
    pub span: Span,
}

/// What a [`Reader`] is to read out. The model stops at the last layer named here.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Plan {
    /// The heads to read, in ascending order. Read-outs list them in this order.
    pub heads: Vec<Head>,
    /// The layer, from 1, whose incoming hidden states are returned. It is no later than the last
    /// layer read.
    pub states: Option<usize>,
    /// Whether to keep the attention of the last call's pieces for [`Reader::pool`].
    pub pooling: bool,
}

/// A run of tokens whose scores are taken at its own end, without regard to what follows.
#[derive(Debug, Clone, Copy)]
pub struct Piece<'a> {
    /// The tokens; at least one.
    pub tokens: &'a [u32],
    /// Whether it starts a new window, forgetting all before it.
    pub restart: bool,
}

/// What the model made of one [`Piece`].
///
/// With *A* the attention from the start of the window to the end of the piece, these are
/// SAMRank's scores of the piece's own tokens.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Readout {
    /// `[token, head]`: the attention that a token receives, *G*ⱼ = Σᵢ *A*ᵢⱼ.
    pub global: Array2<f32>,
    /// `[token, head]`: its share of what others receive, *P*ᵢ = Σⱼ *A*ᵢⱼ / *G*ⱼ.
    pub proportional: Array2<f32>,
    /// `[token, width]`: layer-normalised hidden states, without columns unless planned.
    pub states: Array2<f32>,
}

/// A causal language model. Implement it to bring attention from another source.
pub trait Attention: Send + Sync {
    /// The model's size.
    fn shape(&self) -> Shape;

    /// Splits `text` into tokens, reading all of it as plain text.
    fn tokenize(&self, text: &str) -> Result<Vec<Token>, ModelError>;

    /// Starts a stream with an empty window.
    fn reader(&self, plan: &Plan) -> Result<Box<dyn Reader>, ModelError>;

    /// A number that tells these weights from others. Fitted scorers refuse a model whose number
    /// is not the one that they were fitted to.
    fn fingerprint(&self) -> u64 {
        0
    }

    /// How many tokens are best given to one call of [`Reader::read`].
    fn batch_tokens(&self) -> usize {
        512
    }
}

/// One stream of pieces through a model, which remembers its current window.
pub trait Reader: Send {
    /// Reads the pieces in order and returns a read-out for each.
    fn read(&mut self, pieces: &[Piece<'_>]) -> Result<Vec<Readout>, ModelError>;

    /// `[from, to, head]`: the total attention from each range of tokens to each other range.
    ///
    /// `piece` counts within the last call of [`read`](Self::read). Ranges are positions in that
    /// piece's window: `from` within the piece, `to` anywhere up to its end.
    fn pool(
        &self,
        piece: usize,
        from: &[Range<usize>],
        to: &[Range<usize>],
    ) -> Result<Array3<f32>, ModelError>;
}

/// One head's attention over a short text.
#[derive(Debug, Clone, PartialEq)]
pub struct Heatmap {
    /// The head.
    pub head: Head,
    /// The text of each token.
    pub tokens: Vec<String>,
    /// Whether the first token is the pad.
    pub padded: bool,
    /// `[from, to]`: each row sums to 1, and is 0 past the diagonal.
    pub weights: Array2<f32>,
}
