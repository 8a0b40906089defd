//! What can be said of a mention from its own sentence.

use std::ops::Range;

use mindtrack_chunk::is_stop_word;
use mindtrack_core::{Candidate, Tag, phrase_key, single_spaced};
use mindtrack_driver::Line;
use mindtrack_tree::{Phrase, Role};

use crate::keyphrases::occurrence_features;
use crate::lexicon::{DETERMINERS, Pronoun, determiner, is_empty_noun, is_idiom, plain};
use crate::net::{Rows, sigmoid};
use crate::words::{KINDS, Observed, Question, ROLES, is_acronym, rarity};
use crate::{Parse, Tuned};

/// How many numbers describe a mention.
pub(super) const PROFILE: usize = ROLES.len() + KINDS.len() + 4 + Pronoun::COUNT + DETERMINERS + 10;

#[derive(Debug)]
pub(super) struct Mention {
    pub phrase: Phrase,
    pub words: Range<usize>,
    pub pronoun: Option<Pronoun>,
    /// The normal form of each word.
    pub keys: Vec<String>,
    pub profile: Vec<f32>,
    /// Whether it points back, as "this plan" does.
    pub is_demonstrative: bool,
    /// Whether it may be a proper name, even at the start of a sentence.
    pub is_capitalised: bool,
    /// Its place among [`ROLES`].
    pub function: usize,
}

impl Mention {
    pub fn head(&self) -> usize {
        self.words.end - 1
    }
}

pub(super) fn describe(
    tuned: &Tuned,
    line: &Line,
    observed: &Observed,
    parse: &Parse,
) -> Vec<Mention> {
    let logits =
        tuned.weights.occurrence.logits(&occurrence_features(line, observed, parse, &parse.chunks));
    let describe = |(chunk, logit): (&Candidate, f32)| {
        let head = chunk.words.end - 1;
        let keys: Vec<String> =
            chunk.words.clone().map(|word| phrase_key(line.word(word))).collect();
        let is_pronoun = chunk.words.len() == 1
            && parse.tag(head) != Tag::ProperNoun
            && !parse.terms.contains(chunk);
        let pronoun = Pronoun::of(&plain(line.word(head))).filter(|_| is_pronoun);
        let role = role(tuned, line, parse, chunk, pronoun);
        let score = if matches!(role, Role::Name { .. }) { sigmoid(logit) } else { 0.0 };

        let answers = |question| parse.words.answers(head, question);
        let chance = |question| parse.words.chance(head, question);
        let determiner = determiner(&word_before(line, chunk.words.start));
        let mut profile = Rows::with_capacity(1, PROFILE);
        profile.add(|row| {
            row.slice(answers(Question::Role))
                .slice(answers(Question::Kind))
                .slice(answers(Question::Gender));
            row.one_hot(pronoun.map_or(Pronoun::COUNT, |pronoun| pronoun as usize), Pronoun::COUNT);
            row.one_hot(determiner, DETERMINERS);
            row.numbers([Question::Given, Question::Recurs, Question::Salient].map(chance));
            row.numbers(
                [Tag::Noun, Tag::ProperNoun, Tag::Number]
                    .map(|tag| answers(Question::Tag)[tag as usize]),
            );
            row.counts([chunk.words.len(), chunk.words.start]).flags([line.turn.heading]);
            row.numbers([rarity(line, chunk.words.clone())]);
        });
        let (roles, kinds) = (answers(Question::Role), answers(Question::Kind));
        let opens = f32::from(line.opens_document || line.turn.heading);
        let is_definite = parse.tag(head) == Tag::ProperNoun || matches!(determiner, 1 | 2);
        let words = chunk.words.clone();
        // A subject or an object; a person, a place or organisation, a time.
        let evidence = [
            chance(Question::Salient),
            roles[0],
            chance(Question::Recurs),
            opens,
            roles[1],
            kinds[1],
            kinds[2] + kinds[6],
            kinds[5],
            chance(Question::Topical),
            rarity(line, words),
        ];
        Mention {
            phrase: Phrase {
                evidence,
                is_fresh: chance(Question::Given) < if is_definite { 0.15 } else { 0.5 },
                ..Phrase::new(chunk.span, role, score)
            },
            words: chunk.words.clone(),
            pronoun,
            is_demonstrative: determiner == 2,
            is_capitalised: line.word(head).starts_with(char::is_uppercase)
                && answers(Question::Tag)[Tag::ProperNoun as usize] > 0.05,
            function: parse.words.best(head, Question::Role),
            keys,
            profile: profile.view().row(0).to_vec(),
        }
    };
    parse.chunks.iter().zip(logits).map(describe).collect()
}

fn word_before(line: &Line, index: usize) -> String {
    index.checked_sub(1).map_or(String::new(), |word| plain(line.word(word)))
}

fn role(
    tuned: &Tuned,
    line: &Line,
    parse: &Parse,
    chunk: &Candidate,
    pronoun: Option<Pronoun>,
) -> Role {
    let speaker = |label: &str| Role::Speaker { label: label.to_owned() };
    match pronoun {
        Some(Pronoun::I) => return speaker(line.turn.speaker.as_deref().unwrap_or("I")),
        Some(Pronoun::We) => return speaker("we"),
        Some(Pronoun::You) => return speaker("you"),
        Some(_) => return Role::Pronoun,
        None => {}
    }
    let written = line.text_of(chunk.span);
    match tuned.vocabulary.identify(written) {
        Some((key, Some(term))) => Role::Name { key, label: term.to_owned(), is_proper: true },
        Some((key, None)) if !names_nothing(line, parse, chunk.words.clone()) => {
            let is_proper = parse.tag(chunk.words.end - 1) == Tag::ProperNoun;
            Role::Name { key, label: single_spaced(written), is_proper }
        }
        _ => Role::Empty,
    }
}

/// Whether these words are only a pronoun, a count, a stray letter or an empty noun.
pub(crate) fn names_nothing(line: &Line, parse: &Parse, words: Range<usize>) -> bool {
    let head = words.end - 1;
    let (word, key) = (line.word(head), phrase_key(line.word(head)));
    if words.len() > 1 {
        return is_empty_noun(&key) && !(words.start..head).any(|word| parse.tag(word).is_noun());
    }

    let is_lone_letter = word.chars().count() == 1 && parse.tag(head) != Tag::ProperNoun;
    let digits = word.chars().filter(char::is_ascii_digit).count();
    let is_model_name = digits > 0 && word.starts_with(char::is_uppercase); // "GPT-4", "Q3"
    let is_count = parse.tag(head) == Tag::Number && digits < 2 && !is_model_name;
    is_lone_letter
        || is_count
        || is_empty_noun(&key)
        || is_idiom(&word_before(line, head), &key)
        || parse.tag(head) == Tag::Pronoun
        || (is_stop_word(word) && !is_acronym(word) && parse.tag(head) != Tag::ProperNoun)
}
