//! The types that every stage of [mindtrack](https://docs.rs/mindtrack) shares.
//!
//! The text is kept once, in a [`Document`], and everything else points into it with a [`Span`]
//! of bytes. A [`Tagger`] and an [`Attention`] model are the two things that a pipeline may bring
//! for itself. Nothing here needs libtorch.
//!
//! ```
//! use mindtrack_core::{Document, Turn};
//!
//! let meeting = Document::from_turns([
//!     Turn::spoken("Ana", "The launch depends on the battery."),
//!     Turn::spoken("Raj", "It ships in May.").at(4.5),
//! ]);
//! assert_eq!(meeting.turns()[1].span.of(meeting.text()), "It ships in May.");
//! ```

pub mod attention;
mod document;
mod hyphenation;
mod key;
mod keyphrase;
mod map;
mod spacing;
mod span;
mod speakers;
mod topics;
mod unescaped;
mod view;
mod vocabulary;
mod words;

pub use attention::{Attention, Head, Heatmap};
pub use document::{Document, Turn, TurnSpan};
pub use key::{name_key, phrase_key, phrase_stem, word_stem};
pub use keyphrase::{Keyphrase, Keyphrases};
pub use map::{
    Edge, How, InvalidMap, MapSentence, Mention, Node, Point, PointKind, Segment, Thread, TopicMap,
    Triple, is_sentence_long,
};
pub use spacing::{HYPHENS, SOFT_HYPHEN, single_spaced, unwrapped, wrap_length};
pub use span::Span;
pub use speakers::untitled;
pub use topics::{Join, JoinReason, Topic, TopicEdge, TopicMember, Topics};
pub use unescaped::Unescaped;
pub use view::{CrossLink, Item, Subject, View};
pub use vocabulary::Vocabulary;
pub use words::{Candidate, Sentence, Tag, Tagger, Word};

/// The version of the JSON that this release writes.
pub const SCHEMA: u32 = 1;
