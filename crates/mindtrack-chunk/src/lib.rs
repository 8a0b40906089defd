//! English sentences, word classes and candidate phrases, for
//! [mindtrack](https://docs.rs/mindtrack).
//!
//! [`split`] cuts a document into sentences of words. A [`Tagger`](mindtrack_core::Tagger) gives
//! the words their classes: `RuleTagger`, or your own. A [`Grammar`] then finds phrases by those
//! classes. Every result points into the text by byte spans.
//!
//! ```
//! use mindtrack_chunk::{Grammar, split};
//! use mindtrack_core::{Document, Tag::*};
//!
//! let document = Document::from_text("Dr. Lee's self-driving car didn't stop. It hit a cone.");
//! let mut sentences = split(&document);
//! assert_eq!(sentences.len(), 2);
//!
//! let tags = [ProperNoun, ProperNoun, Particle, Adjective, Noun, Auxiliary, Particle, Verb];
//! sentences[0].words.iter_mut().zip(tags).for_each(|(word, tag)| word.tag = tag);
//! let phrases = Grammar::keyphrases().find(&sentences[0]);
//! assert_eq!(phrases[0].span.of(document.text()), "Dr. Lee");
//! assert_eq!(phrases[1].span.of(document.text()), "self-driving car");
//! ```

mod abbreviations;
mod english;
mod error;
mod fillers;
mod grammar;
mod lists;
mod opaque;
mod scanner;
mod sentences;
mod stop_words;
#[cfg(feature = "nlprule")]
mod tagger;
mod tokens;

pub use abbreviations::is_abbreviation;
pub use english::{NotEnglish, OPENING_BYTES, check_english, check_opening};
pub use error::Error;
pub use fillers::{is_filler, is_hesitation};
pub use grammar::Grammar;
pub use opaque::is_opaque;
pub use sentences::{MAX_SENTENCE_BYTES, MAX_SENTENCE_WORDS, sentences, split, split_from};
pub use stop_words::is_stop_word;
#[cfg(feature = "nlprule")]
pub use tagger::RuleTagger;
