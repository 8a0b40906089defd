//! The fitted network as a [`Judge`] of maps.

use std::ops::Range;
use std::sync::Arc;

use mindtrack_core::{PointKind, Span, Thread, TopicMap};
use mindtrack_net::{Backend, sigmoid, softmax};
use mindtrack_outline::{Cohesion, Judge, Name, NodeRating, Origin, SentenceRating, Themes};
use rustc_hash::FxHashMap;

use super::names::consensus;
use super::{
    Concepts, Context, ContextFeatures, Encoded, Logits, Naming, Returning, Text, Vectors, networks,
};
use crate::Weights;

/// A node with this chance of being a concept gets an origin; the rest are minor.
const LEAST_CHANCE_OF_CONCEPT: f32 = 0.08;
/// Origins are found for so many concepts at a time, which bounds their memory.
const CONCEPTS_AT_ONCE: usize = 256;
/// In the chance of a cut, the share of that of a meeting's next item.
const ITEM_SHARE: f32 = 0.4;
/// In that of a segment, the share of that of its next main subject.
const SUBJECT_SHARE: f32 = 0.5;
/// In a point's score, what its being a decision or an action and its being in the minutes count
/// for, beside its being a point.
const OUTCOME_WEIGHT: f32 = 0.35;
const MINUTES_WEIGHT: f32 = 2.0;
/// In a node's score, what its being named by a summary and its naming the text count for, beside
/// its being a concept.
const SALIENCE_WEIGHT: f32 = 0.4;
const TITLE_WEIGHT: f32 = 0.3;
/// What is left of the score of a node that is much like a better one.
const SHARE_FOR_A_REPEAT: f32 = 0.6;

/// The encoded sentences of one text so far.
#[derive(Debug, Clone)]
pub struct Conversation {
    weights: Arc<Weights>,
    sentences: Vec<Encoded>,
}

impl Conversation {
    /// A text without sentences.
    pub fn new(weights: Arc<Weights>) -> Self {
        Self { weights, sentences: Vec::new() }
    }

    /// Adds the next sentence.
    pub fn push(&mut self, sentence: Encoded) {
        self.sentences.push(sentence);
    }
}

impl Themes for Conversation {
    fn judge<'a>(&'a self, map: &'a TopicMap) -> Box<dyn Judge + 'a> {
        let first = self.sentences.len().checked_sub(map.sentences.len());
        let Some(first) = first.filter(|_| !map.sentences.is_empty()) else {
            return Cohesion.judge(map);
        };
        let sentences = &self.sentences[first..];
        let text = Text::new(map, sentences.iter().map(|sentence| &sentence.cues).collect());
        let fits = networks(&self.weights).into_iter().enumerate();
        let fits = fits.map(|(fit, net)| (net, Vectors::of(sentences, fit)));
        let mut reading = Reading { encoded: sentences, ..Reading::new(text, fits) };
        for (rating, sentence) in reading.sentences.iter_mut().zip(sentences) {
            rating.point *= sentence.short_form.as_ref().map_or(1.0, |own| own.quality);
        }
        Box::new(reading)
    }
}

/// What one fit makes of a text.
pub struct Fit<'a, B: Backend> {
    net: &'a B,
    /// Its vectors.
    pub context: Context<B::Matrix>,
    /// Its own answers.
    pub logits: Logits<B::Matrix>,
}

/// What one or more fits make of a text.
pub struct Reading<'a, B: Backend> {
    /// The text.
    pub text: Text<'a>,
    /// The fits.
    pub fits: Vec<Fit<'a, B>>,
    /// The mean of their answers.
    pub logits: Logits<Vec<f32>>,
    /// For their short forms, which fitting does without.
    encoded: &'a [Encoded],
    sentences: Vec<SentenceRating>,
    nodes: Vec<NodeRating>,
}

impl<'a, B: Backend> Reading<'a, B> {
    /// Runs each fit on its own vectors of the text.
    pub fn new(text: Text<'a>, fits: impl Iterator<Item = (&'a B, Vectors<B::Matrix>)>) -> Self {
        let features = ContextFeatures::new(&text);
        let fits = fits.map(|(net, vectors)| {
            let (context, logits) = Context::new(net, &features, &vectors);
            Fit { net, context, logits }
        });
        let fits: Vec<_> = fits.collect();
        let each = fits
            .iter()
            .map(|Fit { net, logits, .. }| logits.map(|column| vec![net.numbers(column)]));
        let together = each.reduce(|all, own| all.zip(&own, |all, own| [&all[..], own].concat()));
        let logits = together.unwrap_or_default().map(|columns| mean(columns));
        Self {
            sentences: sentence_ratings(&text, &logits),
            nodes: node_ratings(&text, &logits),
            text,
            fits,
            logits,
            encoded: &[],
        }
    }

    /// The mean of the fits' answers to a question.
    fn ask(&self, question: impl Fn(&B, &Context<B::Matrix>) -> B::Matrix) -> Vec<f32> {
        mean(
            &self
                .fits
                .iter()
                .map(|Fit { net, context, .. }| net.numbers(&question(net, context)))
                .collect::<Vec<_>>(),
        )
    }
}

impl<B: Backend> Judge for Reading<'_, B> {
    fn sentences(&self) -> &[SentenceRating] {
        &self.sentences
    }

    fn nodes(&self) -> &[NodeRating] {
        &self.nodes
    }

    fn names(&self, stretches: &[Range<usize>]) -> Vec<Vec<Name>> {
        let naming = Naming::new(&self.text, stretches);
        naming.decide(&self.text, &mut self.ask(|net, context| naming.logits(net, context)))
    }

    fn returns(&self, threads: &[Range<usize>], names: &[Vec<Name>]) -> Vec<Option<usize>> {
        let returning = Returning::new(&self.text, threads, names, &self.logits);
        returning.decide(names, &mut self.ask(|net, context| returning.logits(net, context)))
    }

    fn origins(&self, threads: &[Thread]) -> Option<Vec<Origin>> {
        if threads.len() < 2 {
            return Some(Vec::new());
        }

        let is_wanted = |node: usize| sigmoid(self.logits.concept[node]) >= LEAST_CHANCE_OF_CONCEPT;
        let concepts = Concepts::new(&self.text, threads, &self.logits, is_wanted);
        let count = concepts.all.len();
        let origins = (0..count).step_by(CONCEPTS_AT_ONCE).flat_map(|first| {
            let deriving = concepts.question((first..count).take(CONCEPTS_AT_ONCE));
            deriving.decide(&mut self.ask(|net, context| deriving.logits(net, context)))
        });
        Some(origins.collect())
    }

    fn short_form(&self, sentence: usize) -> Option<Vec<Span>> {
        let Encoded { short_form, start, .. } = self.encoded.get(sentence)?;
        let in_map = |byte: usize| byte - start + self.text.map.sentences[sentence].span.start;
        let pieces = short_form.as_ref()?.pieces.iter();
        Some(pieces.map(|piece| Span::new(in_map(piece.start), in_map(piece.end))).collect())
    }
}

fn mean(columns: &[Vec<f32>]) -> Vec<f32> {
    let rows = columns.first().map_or(0, Vec::len);
    (0..rows)
        .map(|row| columns.iter().map(|column| column[row]).sum::<f32>() / columns.len() as f32)
        .collect()
}

fn sentence_ratings(text: &Text<'_>, logits: &Logits<Vec<f32>>) -> Vec<SentenceRating> {
    // What was learnt of meetings holds only for them.
    let is_spoken = text.map.sentences.iter().any(|sentence| sentence.speaker.is_some());
    let [item, subject, minutes] =
        if is_spoken { [ITEM_SHARE, SUBJECT_SHARE, MINUTES_WEIGHT] } else { [0.0; 3] };
    let rate = |sentence: usize| {
        let [decision, action] =
            [&logits.decision, &logits.action].map(|own| sigmoid(own[sentence]));
        SentenceRating {
            opens_thread: (1.0 - item) * sigmoid(logits.opens_thread[sentence])
                + item * sigmoid(logits.opens_item[sentence]),
            opens_segment: (1.0 - subject) * sigmoid(logits.opens_segment[sentence])
                + subject * sigmoid(logits.opens_subject[sentence]),
            point: (sigmoid(logits.point[sentence])
                + minutes * sigmoid(logits.in_minutes[sentence])
                + OUTCOME_WEIGHT * (decision + action).min(1.0))
                / (1.0 + OUTCOME_WEIGHT + minutes),
            // Marks that are right half of the time find only one outcome in twenty, so none is made.
            kind: PointKind::Statement,
        }
    };
    text.sentences().map(rate).collect()
}

fn node_ratings(text: &Text<'_>, logits: &Logits<Vec<f32>>) -> Vec<NodeRating> {
    let mut subjects: Vec<usize> =
        (0..text.entities.len()).filter(|&node| !text.entities[node].names.is_empty()).collect();
    let mut ratings = vec![NodeRating::default(); text.entities.len()];

    let mut titles: Vec<f32> = subjects.iter().map(|&node| logits.title[node]).collect();
    softmax(&mut titles);
    let titles = subjects.iter().zip(titles).map(|(&node, fit)| Name { node, fit });
    consensus(text, titles.collect())
        .into_iter()
        .for_each(|name| ratings[name.node].title = name.fit);

    for &node in &subjects {
        let own = sigmoid(logits.concept[node])
            + SALIENCE_WEIGHT * sigmoid(logits.salient[node])
            + TITLE_WEIGHT * ratings[node].title;
        ratings[node].score = own / (1.0 + SALIENCE_WEIGHT + TITLE_WEIGHT);
    }
    // A reader lists "battery" or "battery life", and seldom both.
    subjects.sort_by(|&a, &b| ratings[b].score.total_cmp(&ratings[a].score));
    let mut better_with = FxHashMap::<usize, Vec<usize>>::default();
    for node in subjects {
        let stems = &text.entities[node].stems;
        let better = stems
            .iter()
            .filter_map(|stem| better_with.get(stem))
            .flat_map(|nodes| nodes.iter().take(32));
        if better.into_iter().any(|&other| text.likeness(node, other) > 0.6) {
            ratings[node].score *= SHARE_FOR_A_REPEAT;
        }
        stems.iter().for_each(|&stem| better_with.entry(stem).or_default().push(node));
    }
    ratings
}
