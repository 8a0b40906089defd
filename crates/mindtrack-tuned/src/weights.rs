//! The fitted weights, all from one file.

use std::sync::{Arc, LazyLock};

use mindtrack_core::Attention;
use mindtrack_net::{Network, Networks};

use crate::{entities, keyphrases, links, short_forms, themes, words};

/// Why fitted weights cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The model is not the one that they were fitted to.
    #[error(
        "the tuned preset's weights were fitted to another checkpoint (the built-in ones to \
         openai-community/gpt2); use the paper preset with this model"
    )]
    OtherCheckpoint,
    /// Their file is damaged, or was fitted by another release.
    #[error(transparent)]
    Networks(#[from] mindtrack_net::Error),
}

/// Everything that was fitted to one checkpoint.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Weights {
    /// The networks, by name.
    pub networks: Networks,
}

impl Weights {
    /// The weights that come with this crate, for `openai-community/gpt2`.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let file = include_bytes!("../weights/gpt2.safetensors");
            Arc::new(Weights::from_bytes(file).expect("a test reads the embedded weights"))
        });
        Arc::clone(&EMBEDDED)
    }

    /// Reads a file that `mindtrack-lab fit` wrote.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let weights = Self { networks: Networks::from_bytes(file)? };
        weights.check_networks()?;
        Ok(weights)
    }

    /// Fails unless these weights were fitted to `model`.
    pub fn check(&self, model: &dyn Attention) -> Result<(), Error> {
        if model.fingerprint() == self.networks.fingerprint {
            Ok(())
        } else {
            Err(Error::OtherCheckpoint)
        }
    }

    /// Fails unless they hold every network, fitted to this release's features.
    pub fn check_networks(&self) -> Result<(), Error> {
        words::check(self)?;
        keyphrases::OCCURRENCES.check(self)?;
        keyphrases::PHRASES.check(self)?;
        links::SAME_AS.check(self)?;
        links::SOURCES.check(self)?;
        links::RELATIONS.check(self)?;
        entities::JOINS.check(self)?;
        short_forms::check(self)?;
        Ok(themes::check(self)?)
    }

    /// The network of this name. A missing one has no layers, which its check reports.
    pub(crate) fn network(&self, name: &str) -> &Network {
        static MISSING: LazyLock<Network> = LazyLock::new(Network::default);
        self.networks.by_name.get(name).unwrap_or(&MISSING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_weights_are_small_and_survive_a_round_trip() {
        let file = Weights::embedded().networks.to_bytes().unwrap();
        assert!(file.len() < 4_000_000, "{}", file.len());
        assert_eq!(Weights::from_bytes(&file).unwrap(), *Weights::embedded());
    }

    #[test]
    fn a_missing_network_or_one_of_other_features_is_an_error() {
        let refusal = |change: fn(&mut Networks)| {
            let mut networks = Weights::embedded().networks.clone();
            change(&mut networks);
            Weights::from_bytes(&networks.to_bytes().unwrap()).unwrap_err().to_string()
        };
        assert!(refusal(|all| _ = all.by_name.remove("words")).contains("no layer"));
        let swapped = refusal(|all| {
            all.by_name.insert("source".into(), all.by_name["same_as"].clone());
        });
        assert!(swapped.contains("other features"), "{swapped}");
    }
}
