//! What can be said of a mention from its own sentence.

use std::ops::Range;

use mindtrack_core::{Candidate, Tag, name_key, phrase_key, single_spaced};
use mindtrack_net::{Count, OneHot, features, sigmoid};
use mindtrack_tree::{Phrase, Role};
use ndarray::Array1;
use serde::{Deserialize, Serialize};

use crate::chunks::{names_nothing, with_possessor};
use crate::entities::{Name, Reference, Traits};
use crate::keyphrases::occurrence_logits;
use crate::lexicon::{Determiner, Pronoun, is_acronym, plain};
use crate::words::{APPOSITION, GENDERS, KINDS, Observed, ROLES, SUBJECT, is_person, rarity};
use crate::{Sentence, Tuned};

/// A few units of GPT-2's states dwarf the rest, so all are clipped before states are compared.
const CLIP: f32 = 0.25;

features! {
    /// What the words around a mention show of whether it is whole.
    #[derive(Default, Serialize, Deserialize)]
    pub(crate) struct Form {
        pub is_plural: bool,
        /// Whether "of", another preposition, a relative, a comma, a bracket or "'s" follows it.
        pub followed_by: [bool; 6],
        follows_a_comma: bool,
        follows_a_bracket: bool,
        is_apposition: f32,
    }

    /// A mention by itself, mostly as the classifier sees its last word.
    pub(super) struct Profile {
        pub role: [f32; ROLES.len()],
        pub kind: [f32; KINDS.len()],
        pub gender: [f32; GENDERS],
        pronoun: OneHot<{ Pronoun::COUNT }>,
        determiner: OneHot<{ Determiner::COUNT }>,
        pub form: Form,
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
    pub reference: Reference,
    pub words: Range<usize>,
    /// The normal form of each word.
    pub keys: Vec<String>,
    /// The clipped state of its last word, of length 1.
    pub state: Array1<f32>,
    pub profile: Profile,
}

impl Mention {
    pub fn head(&self) -> usize {
        self.words.end - 1
    }

    pub fn is_speaker(&self) -> bool {
        self.reference.pronoun.is_some_and(Pronoun::is_speaker)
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
        let (classes, pronoun) = (sentence.classes(head), pronoun(sentence, chunk));
        let determiner = Determiner::before(sentence, words.start);
        let (role, name) = role(tuned, sentence, chunk, pronoun);
        let score = if name.is_some() { sigmoid(logit) } else { 0.0 };
        let form = Form::new(sentence, words.clone());
        let state = observed.states.view().row(head).mapv(|unit| unit.clamp(-CLIP, CLIP));
        Mention {
            reference: Reference {
                phrase: Phrase::new(chunk.span, role, score),
                antecedents: Vec::new(),
                pronoun,
                determiner,
                name,
                traits: Traits {
                    form,
                    gender: classes.gender,
                    kind: classes.kind,
                    is_subject: classes.role[SUBJECT],
                    given: classes.given,
                    refers: if pronoun.is_some() { classes.refers } else { 1.0 },
                },
            },
            keys: words.clone().map(|word| phrase_key(sentence.word(word))).collect(),
            state: &state / state.dot(&state).sqrt().max(f32::EPSILON),
            profile: Profile {
                role: classes.role,
                kind: classes.kind,
                gender: classes.gender,
                pronoun: OneHot(pronoun.map_or(Pronoun::COUNT, |pronoun| pronoun as usize)),
                determiner: OneHot(determiner as usize),
                form,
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
        }
    };
    sentence.chunks.iter().zip(logits).map(mention).collect()
}

impl Form {
    fn new(sentence: &Sentence, words: Range<usize>) -> Self {
        let (head, next) = (words.end - 1, plain(sentence.word(words.end)));
        let has_determiner = Determiner::before(sentence, words.start) != Determiner::None;
        let before = sentence.word(words.start.checked_sub(1 + usize::from(has_determiner)));
        Self {
            is_plural: phrase_key(sentence.word(head)) != name_key(sentence.word(head)),
            followed_by: [
                next == "of",
                next != "of" && sentence.tag(words.end) == Tag::Preposition,
                matches!(next.as_str(), "that" | "which" | "who" | "where"),
                next == ",",
                next == "(",
                next == "'s",
            ],
            follows_a_comma: before == ",",
            follows_a_bracket: before == "(",
            is_apposition: sentence.classes(head).role[APPOSITION],
        }
    }
}

/// The pronoun that a chunk is. Its class decides, so "the mine" and "IT" are none.
fn pronoun(sentence: &Sentence, chunk: &Candidate) -> Option<Pronoun> {
    let (first, word) = (chunk.words.start, sentence.word(chunk.words.start));
    let is_shouted =
        || !sentence.line.text_of(sentence.line.sentence.span).contains(char::is_lowercase);
    let is_a_name = sentence.tag(first).is_noun() && !word.starts_with("one")
        || is_acronym(word) && !is_shouted()
        || sentence.terms.contains(chunk);
    Pronoun::of(&plain(word)).filter(|_| chunk.words.len() == 1 && !is_a_name)
}

fn role(
    tuned: &Tuned,
    sentence: &Sentence,
    chunk: &Candidate,
    pronoun: Option<Pronoun>,
) -> (Role, Option<Name>) {
    let speaker = |label: &str| (Role::Speaker { label: label.to_owned() }, None);
    match pronoun {
        Some(Pronoun::I) => return speaker(sentence.line.turn.speaker.as_deref().unwrap_or("I")),
        Some(Pronoun::We) => return speaker("we"),
        Some(Pronoun::You) => return speaker("you"),
        Some(_) => return (Role::Pronoun, None),
        None => {}
    }
    let (written, head) = (sentence.line.text_of(chunk.span), chunk.words.end - 1);
    let (key, label, is_term) = match tuned.vocabulary.identify(written) {
        Some((key, Some(term))) => (key, term.to_owned(), true),
        Some((key, None)) if !names_nothing(sentence, chunk.words.clone()) => {
            let whole = sentence.candidate(with_possessor(sentence, chunk.words.clone()));
            let written = sentence.line.text_of(whole.span);
            let key = match sentence.is_one_name(head) {
                true => name_key(written),
                false if whole == *chunk => key,
                false => phrase_key(written),
            };
            (key, single_spaced(written), false)
        }
        _ => return (Role::Empty, None),
    };
    let is_proper = is_term || sentence.tag(head) == Tag::ProperNoun;
    // A contract's "the Tenant" is tagged as a common noun, and works as a name.
    let is_capitalised = head > 0 && sentence.word(head).starts_with(char::is_uppercase);
    let mut name = Name::new(
        &key,
        &label,
        is_proper || is_capitalised || is_acronym(sentence.word(head)),
        is_person(&sentence.classes(head).kind),
    );
    name.is_term = is_term;
    (Role::Name { key, label, is_proper }, Some(name))
}
