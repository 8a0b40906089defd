//! Threads, concepts, points and origins.
//!
//! 1. As each sentence arrives, it and its mentions are [`Encoded`] from their words' states.
//! 2. When a map is asked for, the sentences are read in their [`Context`], in both directions,
//!    which rates every sentence and node.
//! 3. [`Naming`], [`Returning`] and [`Deriving`] then answer the questions that depend on where
//!    the threads are.
//!
//! All of that is one network. The weights hold several fits of it, whose answers are averaged.

mod context;
mod counts;
mod encoding;
mod judge;
mod mention_features;
mod names;
mod node_features;
mod origins;
mod returns;
mod sentence_features;
mod text;

pub use context::{Context, ContextFeatures, Logits};
pub use encoding::{Cues, Encoded, Passage, Vectors};
pub use judge::{Conversation, Fit, Reading};
pub use names::Naming;
pub use origins::{Concept, Concepts, Deriving};
pub use returns::Returning;
pub use text::{NameMention, Text};

use mindtrack_core::TopicMap;
use mindtrack_net::{Backend, Network};

use crate::Weights;

/// The name of a fit among the [`Weights`], by its number from 0.
pub fn network_name(fit: usize) -> String {
    format!("themes.{fit}")
}

/// Every fit that the weights hold.
fn networks(weights: &Weights) -> Vec<&Network> {
    (0..).map_while(|fit| weights.networks.by_name.get(&network_name(fit))).collect()
}

pub(crate) fn check(weights: &Weights) -> Result<(), mindtrack_net::Error> {
    fn run_on_nothing<B: Backend>(net: &B) {
        let map = TopicMap::default();
        let text = Text::new(&map, Vec::new());
        let (context, _) =
            Context::new(net, &ContextFeatures::new(&text), &Passage::default().encode(net));
        Naming::new(&text, &[]).logits(net, &context);
        Returning::new(&text, &[], &[], &Logits::default()).logits(net, &context);
        Deriving::default().logits(net, &context);
    }
    (0..networks(weights).len().max(1))
        .try_for_each(|fit| weights.network(&network_name(fit)).check(|net| run_on_nothing(net)))
}
