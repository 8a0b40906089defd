//! Fits the word classifier, on GUM's annotation and on keyphrases together.

use std::collections::HashSet;

use anyhow::Result;
use mindtrack::driver::Line;
use mindtrack::{Document, Tag, word_stem};
use mindtrack_net::{Network, Networks, argmax};
use mindtrack_tuned::words::{self, ChunkPart, KINDS, KeyPart, Question, ROLES, Words};
use mindtrack_tuned::{Pronoun, Weights};
use rayon::prelude::*;

use super::drills::{self, Drill};
use super::gum::GumText;
use super::keyphrases::{Domain, Set};
use super::{FOLDS, Family};
use crate::observe::{Observer, Seen};
use crate::score::Means;
use crate::train::{self, Dropout, Recipe, losses};

const RECIPE: Recipe = Recipe {
    epochs: 10,
    batch: 24,
    rate: 3e-3,
    decay: 0.1,
    dropout: Dropout { states: 0.15, features: 0.0, units: 0.05 },
};

/// The answer to each question about a word, where it is known.
#[derive(Default, Clone, Copy)]
struct Answers([Option<usize>; Question::ALL.len()]);

impl Answers {
    fn set(&mut self, question: Question, answer: impl Into<Option<usize>>) {
        self.0[question as usize] = answer.into();
    }

    fn get(&self, question: Question) -> Option<usize> {
        self.0[question as usize]
    }
}

struct Labelled<'a> {
    fold: usize,
    seen: &'a Seen,
    answers: Vec<Answers>,
}

/// How much a question counts. Those about whole texts are hard, and easily learnt by heart.
fn weight(question: Question) -> f64 {
    match question {
        Question::Tag | Question::Role | Question::Gender | Question::Salient => 1.0,
        Question::Chunk | Question::Refers => 1.5,
        Question::Kind | Question::Key => 0.7,
        Question::Given | Question::Recurs | Question::Topical => 0.4,
    }
}

pub fn fit(corpus: &[GumText], sets: &[Set], observer: &Observer, seed: u64) -> Result<Family> {
    let drills = drills::generate(seed);
    let seen_drills = observer
        .see(&drills.iter().map(|drill| Document::from(&drill.text)).collect::<Vec<_>>())?;
    let seen_corpus =
        observer.see(&corpus.iter().map(|text| text.document.clone()).collect::<Vec<_>>())?;

    let mut examples = Vec::new();
    for (index, (text, sentences)) in corpus.iter().zip(&seen_corpus).enumerate() {
        let phrases = text.noun_phrases();
        examples.extend(labelled(index, sentences, |line| from_parse(text, &phrases, line)));
    }
    let parsed = examples.len();
    for (index, (drill, sentences)) in drills.iter().zip(&seen_drills).enumerate() {
        examples.extend(labelled(index, sentences, |line| from_drill(drill, line)));
    }
    for set in sets.iter().filter(|set| set.teaches_words()) {
        for (index, text) in set.texts.iter().enumerate() {
            examples.extend(labelled(index, &text.sentences, |line| {
                from_keys(&text.keys, set.domain, line)
            }));
        }
    }

    eprintln!("fitting the word classifier on {} sentences", examples.len());
    let without = |fold: usize| {
        let others: Vec<_> = examples.iter().filter(|example| example.fold != fold).collect();
        let by_name = [(words::NETWORK.to_owned(), train(&others, seed)?)].into();
        Ok(Weights { networks: Networks { fingerprint: observer.model.fingerprint(), by_name } })
    };
    let all = (0..FOLDS + 1).into_par_iter().with_max_len(1).map(without);
    let mut strangers: Vec<Weights> = observer.pool.install(|| all.collect::<Result<_>>())?;
    println!("words (cross-validated): {}", accuracy(&examples[..parsed], &strangers));
    Ok(Family { whole: strangers.remove(FOLDS), strangers })
}

/// The sentences of the text with this index in its set, each with its words' answers.
fn labelled(
    index: usize,
    sentences: &[Seen],
    answers: impl Fn(&Line) -> Vec<Answers>,
) -> Vec<Labelled<'_>> {
    sentences
        .iter()
        .map(|seen| Labelled { fold: index % FOLDS, seen, answers: answers(&seen.line) })
        .collect()
}

fn train(examples: &[&Labelled<'_>], seed: u64) -> Result<Network> {
    train::fit(examples, RECIPE, seed, |trainer, batch| {
        let mut words = Words::default();
        batch
            .iter()
            .for_each(|example| words.push(&example.seen.line, &example.seen.states.rows()));
        let logits = words
            .forward(trainer)
            .split_with_sizes(Question::ALL.map(|(_, answers)| answers as i64), 1);
        let losses = Question::ALL.into_iter().zip(logits).map(|((question, _), logits)| {
            let answers = batch.iter().flat_map(|example| &example.answers);
            losses::classes(&logits, answers.map(|answers| answers.get(question)))
                * weight(question)
        });
        losses.sum()
    })
}

fn accuracy(examples: &[Labelled<'_>], strangers: &[Weights]) -> Means {
    let mut means = Means::default();
    for Labelled { fold, seen, answers } in examples {
        let classes = words::classify(&strangers[*fold], &seen.line, &seen.states.rows());
        for (classes, answers) in classes.iter().zip(answers) {
            let asked = [
                ("tag", Question::Tag, &classes.tag[..]),
                ("role", Question::Role, &classes.role),
                ("chunk", Question::Chunk, &classes.chunk),
            ];
            for (name, question, chances) in asked {
                means.extend(name, answers.get(question).map(|answer| argmax(chances) == answer));
            }
        }
    }
    means
}

/// `phrases` gives the head of the noun phrase that each of the text's tokens is in.
fn from_parse(text: &GumText, phrases: &[Option<usize>], line: &Line) -> Vec<Answers> {
    let tokens: Vec<_> = line.sentence.words.iter().map(|word| text.head_of(word.span)).collect();
    let phrase_at = |word: Option<usize>| phrases[(*tokens.get(word?)?)?];
    let other_role = ROLES.len() - 1;
    let role = |token: usize| {
        let relation = text.tokens[token].relation.as_str();
        let place = |name: &str| ROLES.iter().position(|names| names.contains(&name));
        place(relation).or_else(|| place(relation.split(':').next()?)).unwrap_or(other_role)
    };
    let answers = |(word, token): (usize, &Option<usize>)| {
        let mut answers = Answers::default();
        let Some(token) = *token else { return answers };
        answers.set(Question::Tag, Tag::from_name(&text.tokens[token].tag).map(|tag| tag as usize));
        let Some(head) = phrases[token] else {
            answers.set(Question::Chunk, ChunkPart::Outside as usize);
            answers.set(Question::Role, role(token));
            return answers;
        };
        let continues = phrase_at(word.checked_sub(1)) == Some(head);
        answers.set(
            Question::Chunk,
            if continues { ChunkPart::Continues } else { ChunkPart::Begins } as usize,
        );
        // A phrase is described at its last word, by which the model has seen all of it.
        let is_last = phrase_at(Some(word + 1)) != Some(head);
        answers.set(Question::Role, if is_last { role(head) } else { other_role });
        if is_last {
            describe_entity(text, head, &mut answers);
        }
        answers
    };
    tokens.iter().enumerate().map(answers).collect()
}

fn describe_entity(text: &GumText, head: usize, answers: &mut Answers) {
    if Pronoun::of(&text.word(head))
        .is_some_and(|pronoun| pronoun as usize <= Pronoun::This as usize)
    {
        answers.set(Question::Refers, usize::from(text.was_named(head)));
    }
    let Some(mention) = text.mention_headed_by(head) else { return };
    let same_entity = text.mentions.iter().filter(|other| other.entity == mention.entity);
    let heads: Vec<usize> = same_entity.map(|other| other.head).collect();
    let mut pronouns = heads.iter().filter_map(|&token| Pronoun::of(&text.word(token)));
    let third_person = pronouns.find(|pronoun| pronoun.gender().is_some());
    let by_form = match (text.tokens[head].penn_tag.ends_with('S'), mention.kind.as_str()) {
        (true, _) => Some(Pronoun::They),
        (false, "person") => None,
        (false, _) => Some(Pronoun::It),
    };
    answers.set(Question::Gender, third_person.or(by_form).map(|pronoun| pronoun as usize));
    answers.set(Question::Kind, KINDS.iter().position(|kind| *kind == mention.kind));
    answers.set(Question::Given, usize::from(heads.iter().any(|&other| other < head)));
    answers.set(Question::Recurs, usize::from(heads.iter().any(|&other| other > head)));
    answers.set(Question::Salient, usize::from(mention.salient));
}

fn from_drill(drill: &Drill, line: &Line) -> Vec<Answers> {
    let answers = |word: &mindtrack::Word| {
        let mut answers = Answers::default();
        if let Some(&(_, tag, part)) = drill.words.iter().find(|(span, ..)| *span == word.span) {
            answers.set(Question::Tag, tag as usize);
            answers.set(Question::Chunk, part as usize);
        }
        answers
    };
    line.sentence.words.iter().map(answers).collect()
}

/// Marks each key where it occurs, leftmost and longest first.
fn from_keys(keys: &HashSet<String>, domain: Domain, line: &Line) -> Vec<Answers> {
    const MOST_WORDS: usize = 8;
    let stems: Vec<_> = (0..line.word_count()).map(|word| word_stem(line.word(word))).collect();
    let mut parts = Vec::new();
    while parts.len() < stems.len() {
        let rest = &stems[parts.len()..];
        let is_key = |&length: &usize| keys.contains(&rest[..length].join(" "));
        match (1..=rest.len().min(MOST_WORDS)).rfind(is_key) {
            None => parts.push(KeyPart::Outside),
            Some(length) => parts.extend(KeyPart::in_phrase(length)),
        }
    }
    let answers = |part: KeyPart| {
        let mut answers = Answers::default();
        answers.set(Question::Topical, usize::from(part != KeyPart::Outside));
        // Crowd workers marked single words, so their keys say nothing of where a phrase ends.
        answers.set(Question::Key, Some(part as usize).filter(|_| domain != Domain::News));
        answers
    };
    parts.into_iter().map(answers).collect()
}
