//! Closed classes of English words, which need no fitting.

/// The pronouns that stand for a thing or a person.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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

    pub(crate) fn is_speaker(self) -> bool {
        matches!(self, Self::I | Self::We | Self::You)
    }
}

/// Which kind of determiner a lower-case word is, from 1; 0 for none.
pub(crate) fn determiner(word: &str) -> usize {
    match word {
        "the" => 1,
        "this" | "that" | "these" | "those" => 2,
        "a" | "an" | "another" | "some" | "any" | "each" | "every" | "other" | "many"
        | "several" => 3,
        "his" | "her" | "its" | "their" | "my" | "our" | "your" | "'s" | "'" => 4,
        _ => 0,
    }
}

pub(crate) const DETERMINERS: usize = 5;

/// Sounds and words that keep a conversation going, and say nothing of its subject.
pub(crate) fn is_filler(word: &str) -> bool {
    let is_sound = |part: &str| {
        matches!(
            part,
            "ah" | "aha"
                | "eh"
                | "er"
                | "erm"
                | "ha"
                | "hm"
                | "hmm"
                | "huh"
                | "mhm"
                | "mm"
                | "mmm"
                | "oh"
                | "ooh"
                | "oops"
                | "uh"
                | "uhm"
                | "um"
                | "umm"
                | "whoa"
                | "wow"
        )
    };
    word.split_terminator('-').all(is_sound) && !word.is_empty()
        || matches!(
            word,
            "alright"
                | "bye"
                | "hello"
                | "hey"
                | "hi"
                | "kay"
                | "kinda"
                | "nah"
                | "nope"
                | "ok"
                | "okay"
                | "sorry"
                | "sorta"
                | "thanks"
                | "yeah"
                | "yep"
                | "yes"
                | "yup"
        )
}

/// Nouns, in the singular, that name nothing in particular.
pub(crate) fn is_empty_noun(word: &str) -> bool {
    matches!(
        word,
        "anybody"
            | "anyone"
            | "anything"
            | "bit"
            | "bunch"
            | "cetera"
            | "etc"
            | "etc."
            | "etcetera"
            | "everybody"
            | "everyone"
            | "everything"
            | "fact"
            | "guy"
            | "kind"
            | "lot"
            | "nobody"
            | "none"
            | "nothing"
            | "one"
            | "other"
            | "somebody"
            | "someone"
            | "something"
            | "sort"
            | "stuff"
            | "thing"
            | "thingy"
            | "way"
            | "whatever"
    )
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

/// Adjectives that count or point, and so do not belong in a name.
pub(crate) fn is_quantifier(word: &str) -> bool {
    matches!(
        word,
        "certain"
            | "few"
            | "least"
            | "many"
            | "more"
            | "most"
            | "much"
            | "other"
            | "own"
            | "particular"
            | "quite"
            | "really"
            | "same"
            | "several"
            | "so"
            | "such"
            | "various"
            | "very"
            | "whole"
    )
}

pub(crate) fn is_negation(word: &str) -> bool {
    matches!(
        word,
        "not"
            | "n't"
            | "never"
            | "no"
            | "neither"
            | "nor"
            | "cannot"
            | "hardly"
            | "rarely"
            | "seldom"
    )
}

/// A word in the form that this module's functions take.
pub(crate) fn plain(word: &str) -> String {
    let lower = word.to_lowercase();
    if lower.is_ascii() { lower } else { lower.replace('’', "'") }
}
