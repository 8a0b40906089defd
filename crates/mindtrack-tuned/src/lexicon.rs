//! Closed classes of English words, which need no fitting.

use serde::{Deserialize, Serialize};

use crate::Sentence;

/// The pronouns that stand for a thing or a person.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pronoun {
    /// He, him.
    He,
    /// She, her.
    She,
    /// It.
    It,
    /// They, them.
    They,
    /// This, that, these, those, one.
    This,
    /// I, me.
    I,
    /// We, us.
    We,
    /// You.
    You,
}

impl Pronoun {
    pub(crate) const COUNT: usize = 8;
    /// How many of them, from the first, stand for neither speaker nor hearer.
    pub(crate) const THIRD_PERSON: usize = Self::This as usize + 1;

    /// The pronoun that a lower-case word is a form of.
    pub fn of(word: &str) -> Option<Self> {
        Some(match word {
            "he" | "him" | "his" | "himself" => Self::He,
            "she" | "her" | "hers" | "herself" => Self::She,
            "it" | "its" | "itself" => Self::It,
            "they" | "them" | "their" | "theirs" | "themselves" => Self::They,
            "this" | "that" | "these" | "those" | "one" | "ones" => Self::This,
            "i" | "me" | "my" | "mine" | "myself" => Self::I,
            "we" | "us" | "our" | "ours" | "ourselves" | "'s" => Self::We,
            "you" | "your" | "yours" | "yourself" | "yourselves" | "ya" => Self::You,
            _ => return None,
        })
    }

    /// For "he", "she", "it" and "they": its place among the classifier's genders.
    pub fn gender(self) -> Option<usize> {
        Some(self as usize).filter(|&gender| gender <= Self::They as usize)
    }

    pub(crate) fn is_speaker(self) -> bool {
        matches!(self, Self::I | Self::We | Self::You)
    }
}

/// What stands before a noun phrase.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Determiner {
    None,
    Definite,
    Demonstrative,
    Indefinite,
    Possessive,
}

impl Determiner {
    pub const COUNT: usize = 5;

    /// The one that stands before this word of a sentence.
    pub fn before(sentence: &Sentence, word: usize) -> Self {
        match plain(sentence.word(word.checked_sub(1))).as_str() {
            "the" => Self::Definite,
            "this" | "that" | "these" | "those" => Self::Demonstrative,
            "a" | "an" | "another" | "some" | "any" | "each" | "every" | "other" | "many"
            | "several" => Self::Indefinite,
            "his" | "her" | "its" | "their" | "my" | "our" | "your" | "'s" | "'" => {
                Self::Possessive
            }
            _ => Self::None,
        }
    }
}

/// Nouns, in the singular, that name nothing in particular.
pub(crate) fn is_empty_noun(word: &str) -> bool {
    const EMPTY_NOUNS: &str = "anybody anyone anything bit bunch cetera etc etc. etcetera \
        everybody everyone everything fact guy kind lot nobody none nothing one other somebody \
        someone something sort stuff thing thingy way whatever";
    EMPTY_NOUNS.split(' ').any(|empty| empty == word)
}

/// Nouns that name nothing when they follow this word: "of course", "for example".
pub(crate) fn is_idiom(before: &str, noun: &str) -> bool {
    matches!(
        (before, noun),
        ("of", "course")
            | ("for", "example" | "instance")
            | ("in", "addition" | "general" | "order" | "particular" | "term" | "total")
            | ("make" | "makes" | "made", "sense")
            | ("a", "couple" | "minute" | "moment" | "sec" | "second" | "while")
            | ("the", "moment")
    )
}

/// Forms of address and offices, which stand before a name without being part of it.
pub(crate) fn is_title(word: &str) -> bool {
    const TITLES: &str = "admiral ambassador aunt bishop captain ceo chair chairman chairwoman \
        chancellor coach colonel commissioner congressman congresswoman councillor dame director \
        doctor dr father gen general gov governor hon judge justice king lady lieutenant lord \
        madam mayor minister miss mr mrs ms mx officer pope premier president prince princess \
        prof professor queen rabbi rep representative rev reverend secretary sen senator sergeant \
        sir sister uncle";
    TITLES.split(' ').any(|title| title == word)
}

pub(crate) fn is_negation(word: &str) -> bool {
    const NEGATIONS: &str = "not n't never no neither nor cannot hardly rarely seldom";
    NEGATIONS.split(' ').any(|negation| negation == word)
}

/// Whether a word, as it is written, has two capitals or more.
pub(crate) fn is_acronym(word: &str) -> bool {
    word.chars().filter(|letter| letter.is_uppercase()).nth(1).is_some()
}

/// A word in the form that this module's functions take.
pub(crate) fn plain(word: &str) -> String {
    let lower = word.to_lowercase();
    if lower.is_ascii() { lower } else { lower.replace('’', "'") }
}
