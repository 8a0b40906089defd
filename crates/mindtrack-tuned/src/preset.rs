use std::sync::Arc;

use mindtrack_chunk::Grammar;
use mindtrack_core::Vocabulary;
use mindtrack_core::attention::{Plan, Shape};
use mindtrack_driver::Window;

use crate::Weights;

const GPT2: Shape = Shape { layers: 12, heads: 12, window: 1024 };

/// How many layers are read. With four, keyphrases lose a point of F1 and links a point or two.
const DEPTH: usize = 6;

/// How many heads are read.
pub(crate) const HEADS: usize = DEPTH * GPT2.heads;

/// The weights, and what the user changes about candidates. Clones share everything.
#[derive(Debug, Clone)]
pub struct Tuned {
    /// The fitted weights.
    pub weights: Arc<Weights>,
    /// The user's stop phrases and terms.
    pub vocabulary: Arc<Vocabulary>,
    /// What a candidate looks like, in place of the fitted chunker.
    pub candidates: Option<Grammar>,
    /// What a relation phrase looks like, in place of the built-in pattern.
    pub relations: Option<Grammar>,
    /// Whether sentences come with tags of their own, which the grammars are then to use.
    pub is_pretagged: bool,
}

impl Tuned {
    /// Half of GPT-2's window: attention costs half as much, and links rarely reach further.
    pub const WINDOW: Window = Window { tokens: 512, carry: 80 };

    /// The preset with these weights, and nothing else changed.
    pub fn new(weights: Arc<Weights>) -> Self {
        Self {
            weights,
            vocabulary: Arc::default(),
            candidates: None,
            relations: None,
            is_pretagged: false,
        }
    }

    /// What the networks read out of the model, apart from pooling.
    pub fn plan() -> Plan {
        Plan { heads: GPT2.heads_through(DEPTH), states: Some(DEPTH), pooling: false }
    }
}
