//! Mentions, and what each may link to: earlier mentions of the same entity, and its source,
//! through a relation.
//!
//! Each decision is a softmax over earlier options and "none", scored from every head's attention
//! to the option.

mod attachment;
mod mention;
mod relation_phrases;
mod same_as;
mod surroundings;

pub use attachment::{RelationFeatures, SourceFeatures};
pub(crate) use mention::Form;
use mindtrack_core::attention::ModelError;
use mindtrack_core::{Candidate, Span};
use mindtrack_driver::{Line, Scene};
use mindtrack_net::{Feature, Rows, argmax, softmax};
use mindtrack_tree::{Link, Phrase};
pub use same_as::SameAsFeatures;

use self::mention::Mention;
use self::surroundings::Surroundings;
use crate::entities::Reference;
use crate::words::Observed;
use crate::{Scorer, Sentence, Tuned, Weights};

/// Which earlier mention is of the same entity.
pub const SAME_AS: Scorer<SameAsFeatures> = Scorer::new("same_as", 64);
/// Which earlier mention of its sentence a mention is attached to.
pub const SOURCES: Scorer<SourceFeatures> = Scorer::new("source", 64);
/// Which earlier words of its sentence attach it.
pub const RELATIONS: Scorer<RelationFeatures> = Scorer::new("relation", 16);

/// A doubtful link is left out rather than drawn wrong.
const LEAST_SOURCE_CONFIDENCE: f32 = 0.2;
const LEAST_RELATION_CONFIDENCE: f32 = 0.175;

/// An antecedent below this adds nothing worth keeping.
const NEGLIGIBLE: f32 = 0.002;

/// A sentence's mentions and relation phrases.
#[derive(Debug)]
pub struct Notes {
    /// The sentence.
    pub sentence: Sentence,
    /// What the model showed of its words.
    pub observed: Observed,
    mentions: Vec<Mention>,
    relations: Vec<Candidate>,
}

impl Notes {
    /// Finds the mentions and relation phrases of one sentence.
    pub fn new(tuned: &Tuned, line: &Line, observed: Observed) -> Self {
        let sentence = Sentence::parse(tuned, line, &observed.states);
        Self {
            mentions: mention::find(tuned, &sentence, &observed),
            relations: relation_phrases::find(&sentence, tuned.relations.as_ref()),
            sentence,
            observed,
        }
    }
}

/// Where an earlier mention is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Earlier {
    /// Its words.
    pub span: Span,
    sentences_back: usize,
    /// Which of that sentence's mentions it is.
    index: usize,
}

impl Earlier {
    fn link(self, confidence: f32) -> Link {
        Link { sentences_back: self.sentences_back, phrase: self.index, confidence }
    }
}

/// A decision that is yet to be made.
#[derive(Debug, Clone)]
pub struct Choice<T, F> {
    /// What may be chosen, besides nothing.
    pub options: Vec<T>,
    /// A row for each option, and a last one for nothing.
    pub features: Rows<F>,
}

impl<T: Copy, F: Feature> Choice<T, F> {
    /// `row` makes a whole row from what describes one option, or from nothing.
    pub(crate) fn new<D>(
        options: impl Iterator<Item = (T, D)>,
        row: impl Fn(Option<D>) -> F,
    ) -> Self {
        let mut choice = Self { options: Vec::new(), features: Rows::default() };
        for (option, description) in options {
            choice.options.push(option);
            choice.features.push(&row(Some(description)));
        }
        choice.features.push(&row(None));
        choice
    }

    /// Each option with its probability.
    fn rate(&self, scorer: &Scorer<F>, weights: &Weights) -> Vec<(T, f32)> {
        if self.options.is_empty() {
            return Vec::new();
        }
        let mut chances = scorer.logits(weights, &self.features);
        softmax(&mut chances);
        self.options.iter().copied().zip(chances).collect()
    }

    /// The likeliest option with its probability, if that is at least `least`.
    pub(crate) fn best(
        &self,
        scorer: &Scorer<F>,
        weights: &Weights,
        least: f32,
    ) -> Option<(T, f32)> {
        let (options, chances): (Vec<T>, Vec<f32>) = self.rate(scorer, weights).into_iter().unzip();
        let best = argmax(&chances);
        options
            .get(best)
            .map(|&option| (option, chances[best]))
            .filter(|&(_, chance)| chance >= least)
    }
}

/// A mention and its three decisions.
#[derive(Debug, Clone)]
pub struct Choices {
    /// The mention, without links.
    pub mention: Reference,
    /// For [`SAME_AS`].
    pub same_as: Choice<Earlier, SameAsFeatures>,
    /// For [`SOURCES`].
    pub source: Choice<Earlier, SourceFeatures>,
    /// For [`RELATIONS`].
    pub relation: Choice<Span, RelationFeatures>,
}

impl Choices {
    /// Those of each mention of a scene's current sentence.
    pub fn in_scene(scene: &Scene<'_, Notes>) -> Result<Vec<Self>, ModelError> {
        let surroundings = Surroundings::new(scene)?;
        let choices = |(index, mention): (usize, &Mention)| Self {
            mention: mention.reference.clone(),
            same_as: same_as::choice(&surroundings, index),
            source: attachment::source_choice(&surroundings, index),
            relation: attachment::relation_choice(&surroundings, index),
        };
        Ok(scene.current().notes.mentions.iter().enumerate().map(choices).collect())
    }

    /// The mention with its source, and its antecedents rated.
    pub fn decide(&self, weights: &Weights) -> Reference {
        let source = self.source.best(&SOURCES, weights, LEAST_SOURCE_CONFIDENCE);
        let relation =
            source.and_then(|_| self.relation.best(&RELATIONS, weights, LEAST_RELATION_CONFIDENCE));
        let phrase = Phrase {
            source: source.map(|(earlier, confidence)| earlier.link(confidence)),
            relation: relation.map(|(span, _)| span),
            ..self.mention.phrase.clone()
        };
        let rated = self.same_as.rate(&SAME_AS, weights).into_iter();
        let likely = rated.filter(|&(_, chance)| chance >= NEGLIGIBLE);
        let antecedents = likely.map(|(earlier, chance)| earlier.link(chance)).collect();
        Reference { phrase, antecedents, ..self.mention.clone() }
    }
}
