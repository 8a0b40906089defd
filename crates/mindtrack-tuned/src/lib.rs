//! The fitted scorers of [mindtrack](https://docs.rs/mindtrack)'s `tuned` preset.
//!
//! The paper reads one head for each decision. These small networks read all 72 heads of GPT-2's
//! first six layers, and its hidden states, in one forward pass:
//!
//! 1. [`words`] gives each word its class, its role in the sentence, and more.
//! 2. [`links`] finds mentions, and for each the same thing, its source and its relation.
//! 3. [`keyphrases`] scores each occurrence of a candidate, and then each phrase.
//! 4. [`nodes`] says what matters in the whole text.
//!
//! The [`Weights`] were fitted once, on public data; the crate's README is their model card. Each
//! module also exposes its features, so that weights are refitted on the code that will run them.
//!
//! ```
//! use mindtrack_tuned::{Tuned, Weights};
//!
//! let tuned = Tuned::new(Weights::embedded());
//! let linker = mindtrack_tuned::links::Linker(tuned.clone()); // an analyst for a `Driver`
//! assert_eq!(Tuned::plan().heads.len(), 72);
//! ```

mod boundaries;
mod chunks;
pub mod keyphrases;
mod lexicon;
pub mod links;
pub mod net;
pub mod nodes;
mod preset;
mod weights;
pub mod words;

pub use boundaries::FittedBoundaries;
pub use preset::{Parse, Tuned};
pub use weights::{Error, Weights};
