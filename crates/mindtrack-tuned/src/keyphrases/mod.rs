//! Keyphrases, in two steps: each occurrence of a candidate is scored at the end of its sentence,
//! and a [`Ranker`] then scores each phrase from all its occurrences.

mod candidates;
mod occurrence;
mod ranker;
mod selection;

use mindtrack_core::Candidate;
use mindtrack_core::attention::{ModelError, Plan, Readout};
use mindtrack_driver::{Analyst, Line, Scene, Window};
pub use occurrence::OCCURRENCE_FEATURES;
pub(crate) use occurrence::occurrence_features;
pub use ranker::{PHRASE_FEATURES, Ranker};

use crate::net::Rows;
use crate::words::Observed;
use crate::{Parse, Tuned};

/// Each row starts with a flag that is set for a training text whose keys came from a crowd. It
/// soaks up the crowd's habit of marking many single words, and is zero in use.
const LABELLER_FEATURES: usize = 1;

/// The [`Analyst`] that scores occurrences.
#[derive(Debug, Clone)]
pub struct Spotter(pub Tuned);

/// A sentence's candidates, which may overlap, and the logit of each.
#[derive(Debug)]
pub struct Spotted {
    parse: Parse,
    candidates: Vec<Candidate>,
    logits: Vec<f32>,
}

impl Spotter {
    /// A line's candidates, and a row of features for each.
    pub fn candidates(&self, line: &Line, observed: &Observed) -> (Parse, Vec<Candidate>, Rows) {
        let parse = self.0.parse(line, observed);
        let candidates = candidates::find(line, &parse);
        let features = occurrence_features(line, observed, &parse, &candidates);
        (parse, candidates, features)
    }

    /// A line's candidates, scored.
    pub fn spot(&self, line: &Line, observed: &Observed) -> Spotted {
        let (parse, candidates, features) = self.candidates(line, observed);
        Spotted { parse, candidates, logits: self.0.weights.occurrence.logits(&features) }
    }
}

impl Analyst for Spotter {
    type Notes = Spotted;
    type Conclusion = ();

    fn plan(&self) -> Plan {
        Tuned::plan()
    }

    fn window(&self) -> Window {
        Tuned::WINDOW
    }

    fn note(&self, line: &Line, readout: Readout) -> Spotted {
        self.spot(line, &Observed::new(line, &readout))
    }

    fn conclude(&self, _: &Scene<'_, Spotted>) -> Result<(), ModelError> {
        Ok(())
    }
}
