//! Token and keyphrase scores from attention, for [mindtrack](https://docs.rs/mindtrack).
//!
//! After Kang and Shin (2023), *SAMRank: Unsupervised Keyphrase Extraction using Self-Attention
//! Map in BERT and GPT-2*, with the pad of Amornpativet et al., *MindTrack: Extracting Thematic
//! Structures via Self-Attention*.
//!
//! [`RunningScores`] scores tokens from any attention matrix, and [`SamRank`] ranks a document's
//! keyphrases with any [`Attention`](mindtrack_core::Attention) model.
//!
//! ```
//! use mindtrack_samrank::RunningScores;
//! use ndarray::array;
//!
//! let scores = RunningScores::default().extend(array![[1.0, 0.0], [0.25, 0.75]].view());
//! assert_eq!(scores.global, array![1.25, 0.75]);
//! assert_eq!(scores.proportional, array![0.8, 1.2]);
//! ```

mod document;
mod phrases;
mod tokens;

pub use document::{FirstToken, SamRank};
pub use tokens::{RunningScores, TokenScores};
