use std::ops::Range;

use crate::Span;

macro_rules! tags {
    ($($tag:ident $name:literal $doc:literal)*) => {
        /// A part of speech, from the [Universal Dependencies](https://universaldependencies.org/u/pos/) set.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Tag {
            $(#[doc = concat!("`", $name, "`: ", $doc)] $tag,)*
        }

        impl Tag {
            /// Every tag, in the order of `tag as usize`.
            pub const ALL: [Self; 17] = [$(Self::$tag),*];

            /// The name that grammars and other taggers use, such as `NOUN`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$tag => $name,)*
                }
            }
        }
    };
}

tags! {
    Adjective "ADJ" "big, electric."
    Preposition "ADP" "of, in, and the *up* of *pick up*."
    Adverb "ADV" "very, soon."
    Auxiliary "AUX" "is, has, will."
    Conjunction "CCONJ" "and, or."
    Determiner "DET" "the, this, no."
    Interjection "INTJ" "yeah, um."
    Noun "NOUN" "battery."
    Number "NUM" "three, 2.5."
    Particle "PART" "not, the *to* of an infinitive, the possessive *'s*."
    Pronoun "PRON" "she, it, their."
    ProperNoun "PROPN" "Alice."
    Punctuation "PUNCT" "commas, brackets."
    Subordinator "SCONJ" "because, if."
    Symbol "SYM" "$, %."
    Verb "VERB" "eats, eating."
    Other "X" "addresses, markup, and words not yet tagged."
}

impl Tag {
    /// The tag with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tag| tag.name() == name)
    }

    /// Whether it is a common or proper noun.
    pub const fn is_noun(self) -> bool {
        matches!(self, Self::Noun | Self::ProperNoun)
    }
}

/// A word or a punctuation mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Word {
    /// Where it is in the document's text.
    pub span: Span,
    /// Its part of speech.
    pub tag: Tag,
}

/// A sentence, which never spans turns.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sentence {
    /// From its first word to its last.
    pub span: Span,
    /// The turn or paragraph that it is in.
    pub turn: usize,
    /// Its words and punctuation marks, in order; never empty.
    pub words: Vec<Word>,
}

impl Sentence {
    /// The bytes that this run of its words covers; empty if it has no such words.
    pub fn span_of(&self, words: Range<usize>) -> Span {
        let words = self.words.get(words).unwrap_or_default();
        let ends = words.first().zip(words.last());
        ends.map_or_else(Span::default, |(first, last)| first.span.through(last.span))
    }
}

/// A run of words in one sentence that may be a keyphrase or a relation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Candidate {
    /// Where it is in the document's text.
    pub span: Span,
    /// Which of its sentence's words it holds.
    pub words: Range<usize>,
}

/// Gives words their parts of speech. Implement it to bring your own tags.
pub trait Tagger: Send + Sync {
    /// Sets the tag of each word of `sentence`, whose spans refer to `text`.
    fn tag(&self, text: &str, sentence: &mut Sentence);
}
