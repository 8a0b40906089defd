//! What is asked about each word, and the answers.

use mindtrack_core::Tag;
use mindtrack_net::{argmax, softmax};

/// Roles in a sentence, each as the Universal Dependencies relations that it covers. The last is
/// any other.
pub const ROLES: [&[&str]; 20] = [
    &["nsubj", "csubj", "expl"],
    &["obj", "iobj"],
    &["obl"],
    &["nmod"],
    &["nmod:poss"],
    &["conj"],
    &["appos"],
    &["root", "parataxis"],
    &["advcl"],
    &["acl"],
    &["acl:relcl", "advcl:relcl"],
    &["xcomp"],
    &["ccomp"],
    &["case"],
    &["mark"],
    &["cc"],
    &["aux"],
    &["cop"],
    &["discourse", "reparandum", "vocative"],
    &[],
];

/// The places of a subject, an object and an apposition among the [`ROLES`].
pub(crate) const SUBJECT: usize = 0;
pub(crate) const OBJECT: usize = 1;
pub(crate) const APPOSITION: usize = 6;

/// Kinds of entity, as the GUM corpus names them.
pub const KINDS: [&str; 10] = [
    "abstract",
    "person",
    "place",
    "object",
    "event",
    "time",
    "organization",
    "substance",
    "animal",
    "plant",
];

/// Whether these chances of the [`KINDS`] speak for a person.
pub(crate) fn is_person(kind: &[f32; KINDS.len()]) -> bool {
    kind[1] > 0.5
}

/// The chance that two answers to one question are the same.
pub(crate) fn agreement(ours: &[f32], theirs: &[f32]) -> f32 {
    ours.iter().zip(theirs).map(|(a, b)| a * b).sum()
}

/// He, she, it and they, in the order of [`Pronoun`](crate::Pronoun).
pub(crate) const GENDERS: usize = 4;
pub(crate) const PLURAL: usize = crate::Pronoun::They as usize;
const CHUNK_PARTS: usize = ChunkPart::Continues as usize + 1;
const KEY_PARTS: usize = KeyPart::Whole as usize + 1;

/// A word's part in a noun phrase.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChunkPart {
    /// It is in none.
    Outside,
    /// It is the first word of one.
    Begins,
    /// It is a later word of one.
    Continues,
}

/// A word's part in a keyphrase.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyPart {
    /// It is in none.
    Outside,
    /// It is the first of several words.
    First,
    /// It is between the first and the last.
    Middle,
    /// It is the last of several.
    Last,
    /// It is a keyphrase by itself.
    Whole,
}

impl KeyPart {
    /// The part of each word in a keyphrase of so many.
    pub fn in_phrase(words: usize) -> impl Iterator<Item = Self> {
        (1..=words).map(move |word| match (word == 1, word == words) {
            (true, true) => Self::Whole,
            (true, false) => Self::First,
            (false, false) => Self::Middle,
            (false, true) => Self::Last,
        })
    }
}

/// What is asked about each word. Those about entities are answered at a mention's last word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// Its [`Tag`].
    Tag,
    /// Its place among [`ROLES`].
    Role,
    /// Its [`ChunkPart`].
    Chunk,
    /// Its entity's place among [`KINDS`].
    Kind,
    /// Whether the entity is a he, a she, an it or a they.
    Gender,
    /// Whether the entity was mentioned before: no or yes.
    Given,
    /// Of a pronoun: whether it stands for something that a noun has named, unlike in "it rains".
    Refers,
    /// Whether the entity is mentioned again.
    Recurs,
    /// Whether a summary would name it.
    Salient,
    /// The word's [`KeyPart`].
    Key,
    /// Whether it is part of any keyphrase.
    Topical,
}

impl Question {
    /// Every question, with how many answers it has, in the order of the classifier's outputs.
    pub const ALL: [(Self, usize); 11] = [
        (Self::Tag, Tag::ALL.len()),
        (Self::Role, ROLES.len()),
        (Self::Chunk, CHUNK_PARTS),
        (Self::Kind, KINDS.len()),
        (Self::Gender, GENDERS),
        (Self::Given, 2),
        (Self::Refers, 2),
        (Self::Recurs, 2),
        (Self::Salient, 2),
        (Self::Key, KEY_PARTS),
        (Self::Topical, 2),
    ];

    /// How many answers there are in all.
    pub(super) const ANSWERS: usize = {
        let (mut total, mut question) = (0, 0);
        while question < Self::ALL.len() {
            (total, question) = (total + Self::ALL[question].1, question + 1);
        }
        total
    };
}

/// The probability of each answer to each [`Question`] about one word; for two answers, of "yes".
#[derive(Debug, Clone, Default)]
#[expect(missing_docs, reason = "each field is the question of its name")]
pub struct Classes {
    pub tag: [f32; Tag::ALL.len()],
    pub role: [f32; ROLES.len()],
    pub chunk: [f32; CHUNK_PARTS],
    pub kind: [f32; KINDS.len()],
    pub gender: [f32; GENDERS],
    pub given: f32,
    pub refers: f32,
    pub recurs: f32,
    pub salient: f32,
    pub key: [f32; KEY_PARTS],
    pub topical: f32,
}

impl Classes {
    pub(super) fn from_logits(mut logits: &mut [f32]) -> Self {
        fn next<const N: usize>(logits: &mut &mut [f32]) -> [f32; N] {
            let own = logits.split_off_mut(..N).expect("each answer has a logit");
            softmax(own);
            std::array::from_fn(|answer| own[answer])
        }
        let yes = |[_, yes]: [f32; 2]| yes;
        let logits = &mut logits;
        Self {
            tag: next(logits),
            role: next(logits),
            chunk: next(logits),
            kind: next(logits),
            gender: next(logits),
            given: yes(next(logits)),
            refers: yes(next(logits)),
            recurs: yes(next(logits)),
            salient: yes(next(logits)),
            key: next(logits),
            topical: yes(next(logits)),
        }
    }

    /// The likeliest tag.
    pub fn best_tag(&self) -> Tag {
        Tag::ALL[argmax(&self.tag)]
    }

    pub(crate) fn chance_of(&self, tag: Tag) -> f32 {
        self.tag[tag as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_question_gets_its_own_logits() {
        let mut logits = Vec::new();
        for (question, answers) in Question::ALL {
            let sure_of = usize::from(question != Question::Recurs);
            logits.extend((0..answers).map(|answer| if answer == sure_of { 200.0 } else { 0.0 }));
        }
        assert_eq!(logits.len(), Question::ANSWERS);
        let classes = Classes::from_logits(&mut logits);
        assert_eq!(classes.best_tag(), Tag::ALL[1]);
        assert_eq!([classes.role[1], classes.chunk[1], classes.kind[1], classes.key[1]], [1.0; 4]);
        let binary = [classes.given, classes.recurs, classes.salient, classes.topical];
        assert_eq!(binary, [1.0, 0.0, 1.0, 1.0]);
    }
}
