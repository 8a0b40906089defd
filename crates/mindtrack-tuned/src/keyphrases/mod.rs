//! Keyphrases, in two steps: each occurrence of a candidate is scored at the end of its sentence,
//! and a [`Ranker`] then scores each phrase from all its occurrences.

mod candidates;
mod occurrences;
mod phrases;
mod ranker;
mod selection;

use mindtrack_core::Candidate;
use mindtrack_core::attention::{ModelError, Plan, Readout};
use mindtrack_driver::{Analyst, Line, Scene, Window};
pub use occurrences::OccurrenceFeatures;
pub use phrases::PhraseFeatures;
pub use ranker::Ranker;

use crate::words::Observed;
use crate::{Scorer, Sentence, Tuned, Weights};

/// Whether one occurrence is of a keyphrase.
pub const OCCURRENCES: Scorer<OccurrenceFeatures> = Scorer::new("occurrence", 48);
/// Whether a phrase is a keyphrase of its whole text.
pub const PHRASES: Scorer<PhraseFeatures> = Scorer::new("phrase", 48);

/// A sentence's candidates, which may overlap, and the logit of each.
#[derive(Debug)]
pub struct Occurrences {
    sentence: Sentence,
    candidates: Vec<Candidate>,
    logits: Vec<f32>,
}

impl Occurrences {
    /// Finds and scores the candidates of one sentence.
    pub fn new(tuned: &Tuned, line: &Line, observed: &Observed) -> Self {
        let sentence = Sentence::parse(tuned, line, &observed.states);
        let candidates = candidates::find(&sentence);
        let logits = occurrence_logits(&tuned.weights, &sentence, observed, &candidates);
        Self { sentence, candidates, logits }
    }

    /// A sentence's candidates, each with its features.
    pub fn features(
        sentence: &Sentence,
        observed: &Observed,
    ) -> Vec<(Candidate, OccurrenceFeatures)> {
        let describe = |candidate: Candidate| {
            let features = OccurrenceFeatures::new(sentence, observed, candidate.words.clone());
            (candidate, features)
        };
        candidates::find(sentence).into_iter().map(describe).collect()
    }
}

pub(crate) fn occurrence_logits(
    weights: &Weights,
    sentence: &Sentence,
    observed: &Observed,
    candidates: &[Candidate],
) -> Vec<f32> {
    let features = |candidate: &Candidate| {
        OccurrenceFeatures::new(sentence, observed, candidate.words.clone())
    };
    OCCURRENCES.logits(weights, &candidates.iter().map(features).collect())
}

/// The [`Analyst`] that finds each sentence's [`Occurrences`].
#[derive(Debug, Clone)]
pub struct Spotter(pub Tuned);

impl Analyst for Spotter {
    type Notes = Occurrences;
    type Conclusion = ();

    fn plan(&self) -> Plan {
        Tuned::plan()
    }

    fn window(&self) -> Window {
        Tuned::WINDOW
    }

    fn note(&self, line: &Line, readout: Readout) -> Occurrences {
        Occurrences::new(&self.0, line, &Observed::new(line, &readout))
    }

    fn conclude(&self, _: &Scene<'_, Occurrences>) -> Result<(), ModelError> {
        Ok(())
    }
}
