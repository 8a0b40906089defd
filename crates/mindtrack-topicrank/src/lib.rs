//! TopicRank (Bougouin, Boudin and Daille, 2013), and its semantic variant with WordNet (Nokkeaw
//! and Kongkachandra), for [mindtrack](https://docs.rs/mindtrack). It needs no language model.
//!
//! Runs of nouns and adjectives are the [`candidates`]. A [`Clustering`] groups them into topics,
//! PageRank ranks the topics by how near they stand to one another in the text, and a
//! [`Representative`] phrase stands for each.
//!
//! ```
//! use mindtrack_core::{Document, Tag};
//! use mindtrack_topicrank::TopicRank;
//!
//! let document = Document::from_text("Lithium batteries age. Heat harms batteries.");
//! let mut sentences = mindtrack_chunk::split(&document);
//! // Any tagger will do, such as `mindtrack_chunk::RuleTagger`.
//! for word in sentences.iter_mut().flat_map(|sentence| &mut sentence.words) {
//!     if ["Lithium", "batteries", "Heat"].contains(&word.span.of(document.text())) {
//!         word.tag = Tag::Noun;
//!     }
//! }
//!
//! let result = TopicRank::new().topics(document.text(), &sentences, 5);
//! assert_eq!(result.topics[0].label, "Lithium batteries");
//! assert_eq!(result.topics[0].members[1].text, "batteries");
//! ```

mod candidates;
mod clustering;
mod form;
mod graph;
mod rank;
mod semantic;
mod senses;
mod synonyms;
mod wordnet;

pub use candidates::{MAX_CANDIDATE_WORDS, candidates};
pub use clustering::{Cluster, Clustering};
pub use form::EXACT_PAIRS;
pub use graph::{CUT_OFF_WORDS, EXACT_OCCURRENCES, EXACT_TOPICS};
pub use rank::{Representative, TopicRank};
pub use senses::Senses;
pub use wordnet::{Error, WordNet};
