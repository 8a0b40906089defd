//! Fits the scorers of antecedents and of joins.
//!
//! Joins are learnt on antecedents that a stranger to each text has rated, and on the entities that
//! the joins themselves have made, since in use there will be no others.

use anyhow::Result;
use mindtrack::driver::Line;
use mindtrack::tree::Phrase;
use mindtrack::{Span, phrase_key};
use mindtrack_net::{Network, Rows};
use mindtrack_tuned::Weights;
use mindtrack_tuned::entities::{JOINS, JoinFeatures, Reference, Resolver, Target};
use mindtrack_tuned::links::{Choices, SAME_AS, SameAsFeatures};
use rayon::prelude::*;

use super::FOLDS;
use super::gum::GumText;
use super::links::example;
use crate::data::{Linked, overlaps_any};
use crate::train::{Dropout, Example, Goal, Recipe, fit_scorer};

const SAME_AS_RECIPE: Recipe = Recipe {
    epochs: 6,
    batch: 64,
    rate: 3e-3,
    decay: 0.1,
    dropout: Dropout { states: 0.0, features: 0.1, units: 0.1 },
};
const JOIN_RECIPE: Recipe = Recipe {
    epochs: 6,
    batch: 128,
    rate: 5e-3,
    decay: 0.05,
    dropout: Dropout { states: 0.0, features: 0.0, units: 0.0 },
};

/// Repeats are many, and are joined by their words in any case.
const REPEAT_WEIGHT: f32 = 0.3;
const PRONOUN_WEIGHT: f32 = 1.5;
/// Old novels are further from what users bring.
const NOVEL_WEIGHT: f32 = 0.5;

/// Where a text's entities come from.
#[derive(Clone, Copy)]
pub enum Labels<'a> {
    /// Every mention is labelled.
    Parsed(&'a GumText),
    /// Only some kinds of entity are.
    Partial(&'a Linked),
}

/// A text, and each of its sentences with its mentions' choices.
pub struct Read<'a> {
    pub labels: Labels<'a>,
    pub fold: usize,
    pub sentences: Vec<(Line, Vec<Choices>)>,
}

/// The same, with the antecedents rated.
pub struct Rated<'a> {
    pub read: &'a Read<'a>,
    sentences: Vec<Vec<Reference>>,
}

impl<'a> Labels<'a> {
    pub fn gold(self) -> &'a Linked {
        match self {
            Self::Parsed(text) => &text.gold,
            Self::Partial(gold) => gold,
        }
    }

    fn entity(self, span: Span) -> Option<usize> {
        match self {
            Self::Parsed(text) => text.entity_of(span),
            Self::Partial(gold) => {
                gold.entities.iter().position(|entity| overlaps_any(span, &entity.words))
            }
        }
    }

    /// Which of `options` are of a mention's entity; none if that is not labelled.
    fn judge(self, mention: Span) -> Option<impl Fn(Span) -> bool> {
        let own = self.entity(mention);
        (own.is_some() || matches!(self, Self::Parsed(_)))
            .then_some(move |option| own.is_some() && self.entity(option) == own)
    }

    /// `options` are the mentions that it may link to.
    fn weight(self, mention: &Reference, mut options: impl Iterator<Item = Span>) -> f32 {
        let key = |span: Span| phrase_key(span.of(&self.gold().text));
        let own = key(mention.phrase.span);
        let is_a_novel = matches!(self, Self::Partial(gold) if !gold.id.is_empty());
        (if is_a_novel { NOVEL_WEIGHT } else { 1.0 })
            * match mention.is_pronoun() {
                true => PRONOUN_WEIGHT,
                false if options.any(|option| key(option) == own) => REPEAT_WEIGHT,
                false => 1.0,
            }
    }
}

impl<'a> Read<'a> {
    /// `weights` must hold the scorers of antecedents, sources and relations.
    pub fn rate(&'a self, weights: &Weights) -> Rated<'a> {
        let rate = |(_, mentions): &(_, Vec<Choices>)| {
            mentions.iter().map(|own| own.decide(weights)).collect()
        };
        Rated { read: self, sentences: self.sentences.iter().map(rate).collect() }
    }

    fn examples(&self) -> impl Iterator<Item = Example<&Rows<SameAsFeatures>>> {
        self.sentences.iter().flat_map(|(_, mentions)| mentions).filter_map(|choices| {
            let is_right = self.labels.judge(choices.mention.phrase.span)?;
            let options = choices.same_as.options.iter().map(|earlier| earlier.span);
            let weight = self.labels.weight(&choices.mention, options);
            example(&choices.same_as, |earlier| is_right(earlier.span), weight)
        })
    }
}

impl Rated<'_> {
    /// Each sentence's mentions, as the product links them.
    pub fn resolve(&self, weights: &Weights) -> Vec<Vec<Phrase>> {
        let mut resolver = Resolver::new(weights.clone().into());
        let sentences = self.read.sentences.iter().zip(&self.sentences);
        sentences
            .map(|((line, _), own)| resolver.resolve(line.turn.speaker.as_deref(), own.clone()))
            .collect()
    }

    /// The choices that arise as `joins` resolves the text, or without it as the labels do.
    fn examples(&self, joins: Option<&Weights>) -> Vec<Example<Rows<JoinFeatures>>> {
        let (labels, mut examples) = (self.read.labels, Vec::new());
        let span = |target: &Target| {
            self.sentences[target.antecedent.sentence][target.antecedent.index].phrase.span
        };
        let mut resolver = Resolver::new(Default::default());
        for ((line, _), references) in self.read.sentences.iter().zip(&self.sentences) {
            resolver.resolve_with(
                line.turn.speaker.as_deref(),
                references.clone(),
                |own, choice| {
                    let is_right = labels.judge(own.phrase.span);
                    let is_right =
                        is_right.as_ref().map(|judge| |target: &Target| judge(span(target)));
                    let weight = labels.weight(own, choice.options.iter().map(span));
                    let found = is_right.and_then(|is_right| example(&choice, is_right, weight));
                    examples.extend(found.map(|Example { rows, right, weight }| Example {
                        rows: rows.clone(),
                        right,
                        weight,
                    }));
                    match joins {
                        Some(weights) => own.join(&choice, weights),
                        None => choice
                            .options
                            .iter()
                            .copied()
                            .find(|target| is_right.is_some_and(|is_right| is_right(target)))
                            .map(|target| (target, 1.0)),
                    }
                },
            );
        }
        examples
    }
}

/// The scorer of antecedents without each fold, and last on all of them.
pub fn fit_antecedents(corpus: &[Read<'_>], seed: u64) -> Result<Vec<(String, Network)>> {
    let without = |fold: usize| {
        let others = corpus.iter().filter(|read| read.fold != fold);
        let examples: Vec<_> = others.flat_map(Read::examples).collect();
        fit_scorer(&SAME_AS, &examples, Goal::PickOne, SAME_AS_RECIPE, seed)
    };
    (0..FOLDS + 1).into_par_iter().with_max_len(1).map(without).collect()
}

pub fn fit_joins(corpus: &[&Rated<'_>], seed: u64) -> Result<(String, Network)> {
    let round = |joins: Option<&Weights>| {
        let examples: Vec<_> =
            corpus.par_iter().flat_map_iter(|text| text.examples(joins)).collect();
        fit_scorer(&JOINS, &examples, Goal::PickOne, JOIN_RECIPE, seed)
    };
    let mut first = Weights::default();
    first.networks.by_name.extend([round(None)?]);
    round(Some(&first))
}
