//! Mentions, and the two links of each: which earlier mention is the same thing, and which it is
//! attached to, through which relation.
//!
//! Each decision is a softmax over earlier candidates and "none", scored from every head's
//! attention to the candidate.

mod features;
mod mention;
mod naming;
mod relations;

pub use features::{RELATION_FEATURES, SAME_AS_FEATURES, SOURCE_FEATURES};
use mindtrack_core::attention::{ModelError, Plan, Readout};
use mindtrack_core::{Candidate, Span};
use mindtrack_driver::{Analyst, Line, Scene, Window};
use mindtrack_tree::{Alternatives, Link, Phrase};
use ndarray::ArrayViewMut1;

use self::mention::Mention;
pub(crate) use self::mention::names_nothing;
pub use crate::lexicon::Pronoun;
use crate::net::{Net, Rows, argmax, softmax};
use crate::words::Observed;
use crate::{Parse, Tuned, Weights};

/// A doubtful link is left out rather than drawn wrong.
const LEAST_SOURCE_CONFIDENCE: f32 = 0.35;
const LEAST_NAME_CONFIDENCE: f32 = 0.25;
/// "He" and "they" nearly always mean something named, "it" often does, and "that" seldom.
const LEAST_PRONOUN_CONFIDENCE: f32 = 0.05;
const LEAST_IT_CONFIDENCE: f32 = 0.1;
const LEAST_DEMONSTRATIVE_CONFIDENCE: f32 = 0.4;

/// The [`Analyst`] that links mentions.
#[derive(Debug, Clone)]
pub struct Linker(pub Tuned);

/// A sentence's mentions and relation phrases.
#[derive(Debug)]
pub struct Notes {
    parse: Parse,
    mentions: Vec<Mention>,
    relations: Vec<Candidate>,
}

/// An earlier mention.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Earlier {
    /// How many sentences earlier it is.
    pub sentences_back: usize,
    /// Which of that sentence's mentions it is.
    pub mention: usize,
    /// A link to it as the same thing counts only above this confidence.
    floor: f32,
    /// Where it is.
    pub span: Span,
}

/// A decision that is yet to be made.
#[derive(Debug, Clone)]
pub struct Choice<T> {
    /// What may be chosen, besides nothing.
    pub options: Vec<T>,
    /// A row for each option, and a last one for nothing.
    pub features: Rows,
}

impl<T: Copy> Choice<T> {
    /// Each option with its probability.
    fn rated(&self, net: &Net) -> Vec<(T, f32)> {
        if self.options.is_empty() {
            return Vec::new();
        }
        let mut logits = net.logits(&self.features);
        softmax(ArrayViewMut1::from(&mut logits));
        self.options.iter().copied().zip(logits).collect()
    }

    /// The likeliest option, with its probability.
    fn best(&self, net: &Net) -> Option<(T, f32)> {
        let (options, chances): (Vec<T>, Vec<f32>) = self.rated(net).into_iter().unzip();
        let best = argmax(&chances);
        options.get(best).map(|&option| (option, chances[best]))
    }
}

/// A mention and its three decisions.
#[derive(Debug, Clone)]
pub struct Undecided {
    /// The mention, without links.
    pub phrase: Phrase,
    /// The pronoun that it is, if it is one.
    pub pronoun: Option<Pronoun>,
    /// Which earlier mention is the same thing.
    pub same_as: Choice<Earlier>,
    /// Which earlier mention of its sentence it is attached to.
    pub source: Choice<Earlier>,
    /// Which earlier words of its sentence attach it.
    pub relation: Choice<Span>,
}

impl Undecided {
    /// The mention with its links.
    pub fn decide(&self, weights: &Weights) -> Phrase {
        let link = |(earlier, confidence): (Earlier, f32)| Link {
            sentences_back: earlier.sentences_back,
            phrase: earlier.mention,
            confidence,
        };
        let links = self
            .same_as
            .rated(&weights.same_as)
            .into_iter()
            .filter(|(earlier, chance)| *chance > earlier.floor);

        let source = self
            .source
            .best(&weights.source)
            .filter(|(_, chance)| *chance >= LEAST_SOURCE_CONFIDENCE);
        let relation = source.and_then(|_| self.relation.best(&weights.relation));
        Phrase {
            same_as: Alternatives {
                links: links.map(link).collect(),
                least_confidence: match self.pronoun {
                    None => LEAST_NAME_CONFIDENCE,
                    Some(Pronoun::This) => LEAST_DEMONSTRATIVE_CONFIDENCE,
                    Some(Pronoun::It) => LEAST_IT_CONFIDENCE,
                    Some(_) => LEAST_PRONOUN_CONFIDENCE,
                },
            },
            source: source.map(link),
            relation: relation
                .filter(|(_, chance)| *chance >= LEAST_SOURCE_CONFIDENCE / 2.0)
                .map(|(span, _)| span),
            ..self.phrase.clone()
        }
    }
}

impl Linker {
    /// The current sentence's mentions, with the features of their decisions.
    pub fn undecided(scene: &Scene<'_, Notes>) -> Result<Vec<Undecided>, ModelError> {
        features::undecided(scene)
    }
}

impl Analyst for Linker {
    type Notes = Notes;
    type Conclusion = Vec<Phrase>;

    fn plan(&self) -> Plan {
        Plan { pooling: true, ..Tuned::plan() }
    }

    fn window(&self) -> Window {
        Tuned::WINDOW
    }

    fn note(&self, line: &Line, readout: Readout) -> Notes {
        let observed = Observed::new(line, &readout);
        let parse = self.0.parse(line, &observed);
        Notes {
            mentions: mention::describe(&self.0, line, &observed, &parse),
            relations: relations::find(line, &parse, self.0.relations.as_ref()),
            parse,
        }
    }

    fn conclude(&self, scene: &Scene<'_, Notes>) -> Result<Vec<Phrase>, ModelError> {
        Ok(Self::undecided(scene)?.iter().map(|mention| mention.decide(&self.0.weights)).collect())
    }
}
