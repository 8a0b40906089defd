use mindtrack_core::{Span, phrase_key, single_spaced};
use serde::{Deserialize, Serialize};

/// A mention with its links, as a linker hands it to the [`Assembler`](crate::Assembler).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Phrase {
    /// Where it is. A sentence's phrases are in order, and do not overlap.
    pub span: Span,
    /// How it refers to an entity.
    pub role: Role,
    /// How much it matters in its sentence.
    pub score: f32,
    /// An earlier phrase whose node it shares.
    pub same_as: Option<Link>,
    /// Whether it brings its entity up afresh, as "a trial" does. It then shares the node of its
    /// `same_as`, but is not said to be the same entity.
    pub is_fresh: bool,
    /// The earlier phrase that it is attached to.
    pub source: Option<Link>,
    /// The words that attach it.
    pub relation: Option<Span>,
}

impl Phrase {
    /// A phrase without links.
    pub fn new(span: Span, role: Role, score: f32) -> Self {
        Self { span, role, score, same_as: None, is_fresh: false, source: None, relation: None }
    }

    /// A phrase without links, which names an entity by its own words.
    pub fn named(span: Span, written: &str, score: f32) -> Self {
        let role = Role::Name {
            key: phrase_key(written),
            label: single_spaced(written),
            is_proper: false,
        };
        Self::new(span, role, score)
    }
}

/// How a [`Phrase`] refers to an entity.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// By a name. Without a `same_as` link, it joins the node that has its key.
    Name {
        /// The name's normal form.
        key: String,
        /// The name as it is to be shown.
        label: String,
        /// Whether it is a proper name, which a node prefers as its label.
        is_proper: bool,
    },
    /// As one of the people talking: "I", "we", "you". Equal labels are one node.
    Speaker {
        /// Who is meant.
        label: String,
    },
    /// Only through its `same_as` link.
    Pronoun,
    /// Not at all: an empty noun, or a phrase that the user leaves out.
    Empty,
}

/// A pointer from a [`Phrase`] to an earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// How many sentences earlier it is; 0 for the same sentence.
    pub sentences_back: usize,
    /// Which of that sentence's phrases it is.
    pub phrase: usize,
    /// How sure the link is, from 0 to 1.
    pub confidence: f32,
}
