//! The fitted part of [mindtrack](https://docs.rs/mindtrack): the networks of its `tuned` preset.
//!
//! The paper reads one head for each decision. These small networks read all 72 heads of GPT-2's
//! first six layers, and its hidden states, in one forward pass. Each step returns a value:
//!
//! 1. [`words`] gives each word its classes, from which a [`Sentence`] finds its noun phrases.
//! 2. [`keyphrases`] scores each occurrence of a candidate, and then each phrase.
//! 3. [`links`] gives each mention its source, its relation and its likely antecedents.
//! 4. [`entities`] decides which entity each mention is of.
//! 5. [`themes`] reads the sentences in context, for threads, concepts, points and origins.
//! 6. [`short_forms`] cuts a point down by deleting words.
//!
//! The [`Weights`] were fitted on public data; the crate's README is their model card. Features
//! and networks are public so that `mindtrack-lab` fits them through the code that will run them.
//! Programs should use the `mindtrack` crate, since these change with every new fit.

mod chunks;
pub mod entities;
pub mod keyphrases;
mod lexicon;
pub mod links;
mod mapper;
mod preset;
mod scorer;
mod sentence;
pub mod short_forms;
#[cfg(test)]
mod testing;
pub mod themes;
mod weights;
pub mod words;

pub use lexicon::Pronoun;
pub use mapper::{Analysis, Discourse, Mapper};
pub use preset::Tuned;
pub use scorer::Scorer;
pub use sentence::Sentence;
pub use weights::{Error, Weights};
