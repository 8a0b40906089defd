//! The two halves of making a map: what is done for many sentences at once, and what in order.

use std::sync::Arc;

use mindtrack_core::TopicMap;
use mindtrack_core::attention::{ModelError, Plan, Readout};
use mindtrack_driver::{Analyst, Line, Scene, Window};
use mindtrack_outline::{Judge, Themes};
use mindtrack_tree::Phrase;

use crate::entities::{Reference, Resolver};
use crate::links::{Choices, Notes};
use crate::themes::{Conversation, Encoded};
use crate::words::Observed;
use crate::{Tuned, Weights};

/// The [`Analyst`] of a map.
#[derive(Debug, Clone)]
pub struct Mapper(pub Tuned);

/// What a [`Mapper`] makes of a sentence.
#[derive(Debug)]
pub struct Analysis {
    /// Who said it.
    pub speaker: Option<String>,
    /// Its mentions.
    pub references: Vec<Reference>,
    /// What its themes need.
    pub encoded: Encoded,
}

impl Analyst for Mapper {
    type Notes = Notes;
    type Conclusion = Analysis;

    fn plan(&self) -> Plan {
        Plan { pooling: true, ..Tuned::plan() }
    }

    fn window(&self) -> Window {
        Tuned::WINDOW
    }

    fn note(&self, line: &Line, readout: Readout) -> Notes {
        Notes::new(&self.0, line, Observed::new(line, &readout))
    }

    fn conclude(&self, scene: &Scene<'_, Notes>) -> Result<Analysis, ModelError> {
        let (weights, notes) = (&self.0.weights, &scene.current().notes);
        let references: Vec<Reference> =
            Choices::in_scene(scene)?.iter().map(|choices| choices.decide(weights)).collect();
        Ok(Analysis {
            speaker: notes.sentence.line.turn.speaker.clone(),
            encoded: Encoded::new(weights, &notes.sentence, &notes.observed.states, &references),
            references,
        })
    }
}

/// What is kept of one text so far: its entities, and its sentences' vectors.
#[derive(Debug, Clone)]
pub struct Discourse {
    resolver: Resolver,
    themes: Conversation,
}

impl Discourse {
    /// A text without sentences.
    pub fn new(weights: Arc<Weights>) -> Self {
        Self { resolver: Resolver::new(Arc::clone(&weights)), themes: Conversation::new(weights) }
    }

    /// Adds the next sentence, and returns its linked mentions.
    pub fn push(&mut self, sentence: Analysis) -> Vec<Phrase> {
        self.themes.push(sentence.encoded);
        self.resolver.resolve(sentence.speaker.as_deref(), sentence.references)
    }
}

impl Themes for Discourse {
    fn judge<'a>(&'a self, map: &'a TopicMap) -> Box<dyn Judge + 'a> {
        self.themes.judge(map)
    }
}
