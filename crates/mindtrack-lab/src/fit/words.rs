//! Fits the word classifier, on GUM's annotation and on keyphrases together.

use std::collections::HashSet;

use anyhow::Result;
use half::f16;
use mindtrack::driver::Line;
use mindtrack::tuned::Weights;
use mindtrack::tuned::links::Pronoun;
use mindtrack::tuned::net::{Net, Rows};
use mindtrack::tuned::words::{
    FEATURES, KINDS, OUTPUTS, PROJECTED, Question, REACH, ROLES, SPELLING, STATE, Words, spelling,
};
use mindtrack::{Tag, word_stem};
use tch::{Kind, Reduction, Tensor};

use super::gum::Text;
use super::keyphrases::{Domain, Set};
use super::observe::{Observer, Seen};
use super::train::{Recipe, Standard, Trainer, stacked};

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
    seen: &'a Seen,
    spelling: Rows,
    answers: Vec<Answers>,
}

/// How much a question counts. Those about whole texts are hard, and easily learnt by heart.
fn weight(question: Question) -> f64 {
    match question {
        Question::Tag | Question::Role | Question::Gender => 1.0,
        Question::Chunk => 1.5,
        Question::Kind | Question::Key => 0.7,
        Question::Given | Question::Recurs | Question::Salient | Question::Topical => 0.4,
    }
}

pub fn fit(
    weights: &mut Weights,
    corpus: &[Text],
    sets: &[Set],
    observer: &Observer,
    seed: u64,
) -> Result<()> {
    let seen =
        observer.see(&corpus.iter().map(|text| text.gold.text.as_str()).collect::<Vec<_>>())?;
    let example = |seen, answers| {
        let seen: &Seen = seen;
        Example { seen, spelling: spelling(&seen.line), answers }
    };
    let mut examples = Vec::new();
    for (text, lines) in corpus.iter().zip(&seen) {
        let phrases = text.noun_phrases();
        examples
            .extend(lines.iter().map(|seen| example(seen, from_parse(text, &phrases, &seen.line))));
    }
    for set in sets.iter().filter(|set| set.teaches_words()) {
        for text in &set.texts {
            examples.extend(
                text.lines
                    .iter()
                    .map(|seen| example(seen, from_keys(&text.keys, set.domain, &seen.line))),
            );
        }
    }
    eprintln!("fitting the word classifier on {} sentences", examples.len());

    let sample: Vec<_> =
        examples.iter().step_by(20).map(|example| example.seen.observed().states).collect();
    let standard = Standard::of(sample.iter().map(|states| states.view()));
    let mut trainer = Trainer::new(seed);
    let projection = trainer.layer(STATE, PROJECTED);
    let (hidden, output) =
        (trainer.layer(FEATURES, RECIPE.hidden), trainer.layer(RECIPE.hidden, OUTPUTS));
    trainer.descend(&examples, RECIPE, |trainer, batch| {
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
    weights.projection = projection.fitted().on_raw_inputs(&standard.mean, &standard.deviation);
    weights.words = Net { hidden: hidden.fitted(), output: output.fitted() };

    let mut means = crate::score::Means::default();
    for example in examples.iter().step_by(10) {
        let words = Words::classify(weights, &example.seen.line, &example.seen.observed());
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
    eprintln!("words, on the fitted texts: {means}");
    Ok(())
}

/// For each word of a batch, the row of the word so far ahead in its sentence, else the last row.
fn rows_ahead(batch: &[&Example<'_>], ahead: usize) -> Tensor {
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
