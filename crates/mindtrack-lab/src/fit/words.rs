//! Fits the word classifier, on GUM's annotation and on keyphrases together.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use half::f16;
use mindtrack::driver::Line;
use mindtrack::tuned::links::Pronoun;
use mindtrack::tuned::net::{Dense, Net, Rows};
use mindtrack::tuned::words::{
    FEATURES, KINDS, OUTPUTS, PROJECTED, Question, REACH, ROLES, SPELLING, STATE, Words, spelling,
};
use mindtrack::tuned::{Tuned, Weights};
use mindtrack::{Tag, word_stem};
use rayon::prelude::*;
use tch::{Kind, Reduction, Tensor};

use super::FOLDS;
use super::gum::Text;
use super::keyphrases::{Domain, Set};
use super::observe::{Observer, Seen};
use super::train::{Recipe, Standard, Trainer, stacked};
use crate::score::Means;

const RECIPE: Recipe = Recipe {
    hidden: 112,
    epochs: 10,
    batch: 24,
    rate: 3e-3,
    decay: 0.1,
    input_dropout: 0.15,
    hidden_dropout: 0.05,
};

/// The answer to each question, where it is known.
type Answers = [Option<usize>; Question::ALL.len()];

struct Example<'a> {
    fold: usize,
    seen: &'a Seen,
    spelling: Rows,
    answers: Vec<Answers>,
}

/// How much a question counts. Those about whole texts are hard, and easily learnt by heart.
fn weight(question: Question) -> f64 {
    match question {
        Question::Tag | Question::Role | Question::Gender | Question::Salient => 1.0,
        Question::Chunk => 1.5,
        Question::Kind | Question::Key => 0.7,
        Question::Given | Question::Recurs | Question::Topical => 0.4,
    }
}

/// The word classifier, and one more for each fold that was fitted without it.
///
/// A classifier is too sure of the texts that it was fitted on, and scorers fitted on its answers
/// there would trust it too far. So they learn from the answers of one that has not seen the text.
pub struct Classifiers {
    pub whole: Classifier,
    strangers: Vec<Classifier>,
}

pub struct Classifier {
    projection: Dense,
    words: Net,
}

impl Classifier {
    pub fn within(&self, weights: &Weights) -> Weights {
        Weights {
            projection: self.projection.clone(),
            words: self.words.clone(),
            ..weights.clone()
        }
    }
}

impl Classifiers {
    /// For each fold, the preset with `weights` and the classifier that has not seen that fold.
    pub fn strangers(&self, weights: &Weights) -> Vec<Tuned> {
        self.strangers
            .iter()
            .map(|classifier| Tuned::new(Arc::new(classifier.within(weights))))
            .collect()
    }
}

/// A text's fold follows from its place in its set.
pub fn fit(corpus: &[Text], sets: &[Set], observer: &Observer, seed: u64) -> Result<Classifiers> {
    let seen =
        observer.see(&corpus.iter().map(|text| text.gold.text.as_str()).collect::<Vec<_>>())?;
    let example = |number: usize, seen, answers| {
        let seen: &Seen = seen;
        Example { fold: number % FOLDS, seen, spelling: spelling(&seen.line), answers }
    };
    let mut examples = Vec::new();
    for (number, (text, lines)) in corpus.iter().zip(&seen).enumerate() {
        let phrases = text.noun_phrases();
        examples.extend(
            lines.iter().map(|seen| example(number, seen, from_parse(text, &phrases, &seen.line))),
        );
    }
    for set in sets.iter().filter(|set| set.teaches_words()) {
        for (number, text) in set.texts.iter().enumerate() {
            examples.extend(
                text.lines.iter().map(|seen| {
                    example(number, seen, from_keys(&text.keys, set.domain, &seen.line))
                }),
            );
        }
    }
    eprintln!("fitting the word classifier on {} sentences", examples.len());
    let without = |fold: usize| {
        train(&examples.iter().filter(|example| example.fold != fold).collect::<Vec<_>>(), seed)
    };
    let mut strangers: Vec<_> = observer
        .pool
        .install(|| (0..FOLDS + 1).into_par_iter().with_max_len(1).map(without).collect());
    let classifiers = Classifiers { whole: strangers.remove(FOLDS), strangers };

    let (strangers, mut means) = (classifiers.strangers(&Weights::default()), Means::default());
    for example in examples.iter().step_by(10) {
        let words = Words::classify(
            &strangers[example.fold].weights,
            &example.seen.line,
            &example.seen.observed(),
        );
        for (word, answers) in example.answers.iter().enumerate() {
            for (name, question) in
                [("tag", Question::Tag), ("role", Question::Role), ("chunk", Question::Chunk)]
            {
                answers[question as usize]
                    .into_iter()
                    .for_each(|answer| means.add(name, words.best(word, question) == answer));
            }
        }
    }
    println!("words (cross-validated): {means}");
    Ok(classifiers)
}

fn train(examples: &[&Example<'_>], seed: u64) -> Classifier {
    let sample: Vec<_> =
        examples.iter().step_by(20).map(|example| example.seen.observed().states).collect();
    let standard = Standard::of(sample.iter().map(|states| states.view()));
    let mut trainer = Trainer::new(seed);
    let projection = trainer.layer(STATE, PROJECTED);
    let (hidden, output) =
        (trainer.layer(FEATURES, RECIPE.hidden), trainer.layer(RECIPE.hidden, OUTPUTS));
    trainer.descend(examples, RECIPE, |trainer, batch| {
        let states: Vec<f16> =
            batch.iter().map(|example| example.seen.states()).collect::<Vec<_>>().concat();
        let states = standard
            .apply(Tensor::from_slice(&states).view([-1, STATE as i64]).to_kind(Kind::Float));
        let projected = projection
            .apply(&trainer.dropout(states, RECIPE.input_dropout))
            .constant_pad_nd([0, 0, 0, 1]);
        let mut inputs: Vec<_> =
            (0..REACH).map(|ahead| projected.index_select(0, &rows_ahead(batch, ahead))).collect();
        inputs.push(stacked(batch.iter().map(|example| example.spelling.view()), SPELLING));
        let units = hidden.apply(&Tensor::cat(&inputs, 1)).relu();
        let logits = output.apply(&trainer.dropout(units, RECIPE.hidden_dropout));

        let sizes = Question::ALL.map(|question| question.outputs().len() as i64);
        let losses = Question::ALL.into_iter().zip(logits.split_with_sizes(sizes, 1)).map(
            |(question, logits)| {
                let answers = batch
                    .iter()
                    .flat_map(|example| &example.answers)
                    .map(|answers| answers[question as usize]);
                let answers = Tensor::from_slice(
                    &answers
                        .map(|answer| answer.map_or(-1, |answer| answer as i64))
                        .collect::<Vec<_>>(),
                );
                logits.cross_entropy_loss::<Tensor>(&answers, None, Reduction::Sum, -1, 0.0)
                    * weight(question)
            },
        );
        losses.sum::<Tensor>() / RECIPE.batch as f64
    });
    Classifier {
        projection: projection.fitted().on_raw_inputs(&standard.mean, &standard.deviation),
        words: Net { hidden: hidden.fitted(), output: output.fitted() },
    }
}

/// For each word of a batch, the row of the word so far ahead in its sentence, else the last row.
fn rows_ahead(batch: &[&&Example<'_>], ahead: usize) -> Tensor {
    let total: usize = batch.iter().map(|example| example.answers.len()).sum();
    let mut rows = Vec::with_capacity(total);
    for example in batch {
        let (start, end) = (rows.len(), rows.len() + example.answers.len());
        rows.extend(
            (start + ahead..end + ahead).map(|row| if row < end { row } else { total } as i64),
        );
    }
    Tensor::from_slice(&rows)
}

fn from_parse(text: &Text, phrases: &[Option<usize>], line: &Line) -> Vec<Answers> {
    let tokens: Vec<_> = line.sentence.words.iter().map(|word| text.head_of(word.span)).collect();
    let phrase_at = |word: usize| phrases[(*tokens.get(word)?)?];
    let role = |token: usize| {
        let relation = text.tokens[token].relation.as_str();
        let place = |name: &str| ROLES.iter().position(|names| names.contains(&name));
        place(relation).or_else(|| place(relation.split(':').next()?)).unwrap_or(ROLES.len() - 1)
    };
    let answers = |(word, token): (usize, &Option<usize>)| {
        let mut answers = Answers::default();
        let Some(token) = *token else { return answers };
        let phrase = phrases[token];
        answers[Question::Tag as usize] =
            Tag::from_name(&text.tokens[token].tag).map(|tag| tag as usize);
        answers[Question::Chunk as usize] =
            Some(phrase.map_or(0, |_| 1 + usize::from(phrase_at(word.wrapping_sub(1)) == phrase)));
        answers[Question::Role as usize] = Some(match phrase {
            None => role(token),
            Some(head) if phrase_at(word + 1) != phrase => {
                describe_thing(text, head, &mut answers);
                role(head)
            }
            Some(_) => ROLES.len() - 1,
        });
        answers
    };
    tokens.iter().enumerate().map(answers).collect()
}

fn describe_thing(text: &Text, head: usize, answers: &mut Answers) {
    let Some(mention) = text.mention_headed_by(head) else { return };
    let heads: Vec<usize> = text
        .mentions
        .iter()
        .filter(|other| other.entity == mention.entity)
        .map(|other| other.head)
        .collect();
    let pronoun =
        |&token: &usize| Pronoun::of(&text.tokens[token].span.of(&text.gold.text).to_lowercase());
    let third_person = heads
        .iter()
        .filter_map(pronoun)
        .find(|&pronoun| pronoun as usize <= Pronoun::They as usize);
    let by_form = match (text.tokens[head].penn_tag.ends_with('S'), mention.kind.as_str()) {
        (true, _) => Some(Pronoun::They),
        (false, "person") => None,
        (false, _) => Some(Pronoun::It),
    };
    answers[Question::Gender as usize] = third_person.or(by_form).map(|pronoun| pronoun as usize);
    answers[Question::Kind as usize] = KINDS.iter().position(|kind| *kind == mention.kind);
    answers[Question::Given as usize] = Some(heads.iter().any(|&other| other < head).into());
    answers[Question::Recurs as usize] = Some(heads.iter().any(|&other| other > head).into());
    answers[Question::Salient as usize] = Some(mention.salient.into());
}

/// Marks each key where it occurs, leftmost and longest first.
fn from_keys(keys: &HashSet<String>, domain: Domain, line: &Line) -> Vec<Answers> {
    const MOST_WORDS: usize = 8;
    let stems: Vec<_> = (0..line.word_count()).map(|word| word_stem(line.word(word))).collect();
    let mut parts = Vec::new();
    while parts.len() < stems.len() {
        let rest = &stems[parts.len()..];
        match (1..=rest.len().min(MOST_WORDS))
            .rfind(|&length| keys.contains(&rest[..length].join(" ")))
        {
            None => parts.push(0),
            Some(1) => parts.push(4),
            Some(length) => parts.extend([1].into_iter().chain(vec![2; length - 2]).chain([3])),
        }
    }
    let answers = |part: usize| {
        let mut answers = Answers::default();
        answers[Question::Topical as usize] = Some((part > 0).into());
        // Crowd workers marked single words, so their keys say nothing of where a phrase ends.
        answers[Question::Key as usize] = Some(part).filter(|_| domain != Domain::News);
        answers
    };
    parts.into_iter().map(answers).collect()
}
