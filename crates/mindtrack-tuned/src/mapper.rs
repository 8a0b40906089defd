use mindtrack_core::attention::{ModelError, Plan, Readout};
use mindtrack_driver::{Analyst, Line, Scene, Window};
use mindtrack_tree::Phrase;

use crate::Tuned;
use crate::links::{Choices, Notes};
use crate::themes::Encoded;
use crate::words::Observed;

/// The [`Analyst`] of a map. It gives each sentence's linked mentions, and what its themes need.
#[derive(Debug, Clone)]
pub struct Mapper(pub Tuned);

impl Analyst for Mapper {
    type Notes = Notes;
    type Conclusion = (Vec<Phrase>, Encoded);

    fn plan(&self) -> Plan {
        Plan { pooling: true, ..Tuned::plan() }
    }

    fn window(&self) -> Window {
        Tuned::WINDOW
    }

    fn note(&self, line: &Line, readout: Readout) -> Notes {
        Notes::new(&self.0, line, Observed::new(line, &readout))
    }

    fn conclude(&self, scene: &Scene<'_, Notes>) -> Result<Self::Conclusion, ModelError> {
        let (weights, notes) = (&self.0.weights, &scene.current().notes);
        let mentions: Vec<Phrase> =
            Choices::in_scene(scene)?.iter().map(|choices| choices.decide(weights)).collect();
        let encoded = Encoded::new(weights, &notes.sentence, &notes.observed.states, &mentions);
        Ok((mentions, encoded))
    }
}
