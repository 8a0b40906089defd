//! Links between phrases, and their assembly into a topic map, for
//! [mindtrack](https://docs.rs/mindtrack).
//!
//! After Amornpativet, Sornlertlamvanich and Kanongchaiyos, *MindTrack: Extracting Thematic
//! Structures via Self-Attention*. [`PaperLinker`] chooses sources and relations as the paper does.
//! An [`Assembler`] takes linked [`Phrase`]s from it, or from anywhere else, a sentence at a time.
//!
//! ```
//! use mindtrack_core::{MapSentence, Span};
//! use mindtrack_tree::{Assembler, Keep, Link, Phrase, Tally};
//!
//! let text = "Alice is eating a burger.";
//! let alice = Phrase::named(Span::new(0, 5), "Alice", 0.9);
//! let burger = Phrase {
//!     source: Some(Link { sentences_back: 0, phrase: 0, confidence: 1.0 }),
//!     relation: Some(Span::new(6, 15)),
//!     ..Phrase::named(Span::new(18, 24), "burger", 0.7)
//! };
//! let mut assembler = Assembler::new(Keep::All);
//! let sentence = MapSentence { span: Span::new(0, 25), ..MapSentence::default() };
//! assembler.push(sentence, vec![alice, burger]);
//!
//! let map = assembler.map(text, Tally::total_scores);
//! assert_eq!(map.nodes[2].relation.as_deref(), Some("is eating"));
//! ```

mod assembler;
mod entities;
mod paper;
mod phrase;
mod snapshot;
mod update;

pub use assembler::{Assembler, Keep};
pub use entities::Tally;
pub use paper::{PaperLinker, PaperNotes};
pub use phrase::{Link, Phrase, Role};
pub use snapshot::Excerpt;
pub use update::{Movement, NamedNode, NewMention, Step, Update};
