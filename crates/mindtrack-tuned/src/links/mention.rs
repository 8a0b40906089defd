//! What can be said of a mention from its own sentence.

use std::ops::Range;

use mindtrack_core::{Candidate, Tag, phrase_key, single_spaced};
use mindtrack_net::{Count, OneHot, features, sigmoid};
use mindtrack_tree::{Phrase, Role};

use crate::chunks::names_nothing;
use crate::keyphrases::occurrence_logits;
use crate::lexicon::{Determiner, Pronoun, plain};
use crate::words::{GENDERS, KINDS, Observed, ROLES, rarity};
use crate::{Sentence, Tuned};

/// A mention brings its entity up afresh if it is less likely than this to have been mentioned
/// before. A name or "the" is itself a sign that it was.
const FRESH_DEFINITE: f32 = 0.15;
const FRESH_INDEFINITE: f32 = 0.5;

features! {
    /// A mention by itself, mostly as the classifier sees its last word.
    pub(super) struct Profile {
        pub role: [f32; ROLES.len()],
        pub kind: [f32; KINDS.len()],
        pub gender: [f32; GENDERS],
        pronoun: OneHot<{ Pronoun::COUNT }>,
        determiner: OneHot<{ Determiner::COUNT }>,
        given: f32,
        recurs: f32,
        salient: f32,
        is_noun: f32,
        pub is_proper_noun: f32,
        is_number: f32,
        words: Count,
        words_before: Count,
        rarity: f32,
    }
}

#[derive(Debug)]
pub(super) struct Mention {
    pub phrase: Phrase,
    pub words: Range<usize>,
    pub pronoun: Option<Pronoun>,
    pub determiner: Determiner,
    /// The normal form of each word.
    pub keys: Vec<String>,
    pub is_capitalised: bool,
    pub profile: Profile,
}

impl Mention {
    pub fn head(&self) -> usize {
        self.words.end - 1
    }

    pub fn is_speaker(&self) -> bool {
        self.pronoun.is_some_and(Pronoun::is_speaker)
    }

    pub fn has_the_head_of(&self, other: &Self) -> bool {
        self.keys.last() == other.keys.last()
    }
}

/// A mention for each chunk of a sentence.
pub(super) fn find(tuned: &Tuned, sentence: &Sentence, observed: &Observed) -> Vec<Mention> {
    let logits = occurrence_logits(&tuned.weights, sentence, observed, &sentence.chunks);
    let mention = |(chunk, logit): (&Candidate, f32)| {
        let (words, head) = (chunk.words.clone(), chunk.words.end - 1);
        let (classes, is_proper) = (sentence.classes(head), sentence.tag(head) == Tag::ProperNoun);
        let can_be_pronoun = words.len() == 1 && !is_proper && !sentence.terms.contains(chunk);
        let pronoun = Pronoun::of(&plain(sentence.word(head))).filter(|_| can_be_pronoun);
        let determiner = Determiner::before(sentence, words.start);

        let role = role(tuned, sentence, chunk, pronoun);
        let score = if matches!(role, Role::Name { .. }) { sigmoid(logit) } else { 0.0 };
        let is_definite =
            is_proper || matches!(determiner, Determiner::Definite | Determiner::Demonstrative);
        let is_fresh = classes.given < if is_definite { FRESH_DEFINITE } else { FRESH_INDEFINITE };
        Mention {
            phrase: Phrase { is_fresh, ..Phrase::new(chunk.span, role, score) },
            keys: words.clone().map(|word| phrase_key(sentence.word(word))).collect(),
            is_capitalised: sentence.word(head).starts_with(char::is_uppercase),
            profile: Profile {
                role: classes.role,
                kind: classes.kind,
                gender: classes.gender,
                pronoun: OneHot(pronoun.map_or(Pronoun::COUNT, |pronoun| pronoun as usize)),
                determiner: OneHot(determiner as usize),
                given: classes.given,
                recurs: classes.recurs,
                salient: classes.salient,
                is_noun: classes.chance_of(Tag::Noun),
                is_proper_noun: classes.chance_of(Tag::ProperNoun),
                is_number: classes.chance_of(Tag::Number),
                words: Count(words.len()),
                words_before: Count(words.start),
                rarity: rarity(&sentence.line, words.clone()),
            },
            words,
            pronoun,
            determiner,
        }
    };
    sentence.chunks.iter().zip(logits).map(mention).collect()
}

fn role(tuned: &Tuned, sentence: &Sentence, chunk: &Candidate, pronoun: Option<Pronoun>) -> Role {
    let speaker = |label: &str| Role::Speaker { label: label.to_owned() };
    match pronoun {
        Some(Pronoun::I) => return speaker(sentence.line.turn.speaker.as_deref().unwrap_or("I")),
        Some(Pronoun::We) => return speaker("we"),
        Some(Pronoun::You) => return speaker("you"),
        Some(_) => return Role::Pronoun,
        None => {}
    }
    let written = sentence.line.text_of(chunk.span);
    match tuned.vocabulary.identify(written) {
        Some((key, Some(term))) => Role::Name { key, label: term.to_owned(), is_proper: true },
        Some((key, None)) if !names_nothing(sentence, chunk.words.clone()) => {
            let is_proper = sentence.tag(chunk.words.end - 1) == Tag::ProperNoun;
            Role::Name { key, label: single_spaced(written), is_proper }
        }
        _ => Role::Empty,
    }
}
