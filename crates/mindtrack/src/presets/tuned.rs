//! The fitted networks.

use std::sync::Arc;

use mindtrack_core::attention::Plan;
use mindtrack_core::{Attention, Document, Keyphrase};
use mindtrack_tree::{Assembler, Keep, Phrase};
use mindtrack_tuned::keyphrases::{Ranker, Spotter};
use mindtrack_tuned::{Analysis, Discourse, Mapper, Tuned, Weights};

use super::{MapParts, Method};
use crate::{Builder, Error, MindTrack, Result};

/// It keeps the settings, so that an engine that only ranks topics never reads the weights.
#[derive(Clone)]
pub(super) struct Fitted(Builder);

impl Fitted {
    pub fn new(settings: &Builder) -> Result<Self> {
        if settings.first_token.is_some() {
            return Err(Error::PaperOnly("how the first token is treated"));
        }
        if settings.keyphrase_head.or(settings.source_head).or(settings.relation_head).is_some() {
            return Err(Error::PaperOnly("a layer or head"));
        }
        settings.weights.iter().try_for_each(|weights| weights.check_networks())?;
        Ok(Self(settings.clone()))
    }

    fn tuned(&self) -> Tuned {
        let Self(settings) = self;
        Tuned {
            weights: settings.weights.clone().unwrap_or_else(Weights::embedded),
            vocabulary: Arc::clone(&settings.vocabulary),
            candidates: settings.candidates.clone(),
            relations: settings.relations.clone(),
            is_pretagged: settings.tagger.is_some(),
        }
    }
}

impl Method for Fitted {
    fn plan(&self) -> Plan {
        Tuned::plan()
    }

    fn check(&self, model: &dyn Attention) -> Result<()> {
        Ok(self.tuned().weights.check(model)?)
    }

    fn needs_tags(&self) -> bool {
        false
    }

    fn keyphrases(
        &self,
        engine: &MindTrack,
        documents: &[Document],
        lanes: usize,
        top: usize,
    ) -> Result<Vec<Vec<Keyphrase>>> {
        let mut rankers: Vec<_> = documents.iter().map(|_| Ranker::new(self.tuned())).collect();
        engine.drive(Spotter(self.tuned()), documents, lanes, |index, noted, ()| {
            rankers[index].push(&noted.notes)
        })?;
        Ok(rankers.into_iter().map(|ranker| ranker.rank(top)).collect())
    }
}

impl MapParts for Fitted {
    type Analyst = Mapper;
    type Themes = Discourse;

    fn analyst(&self) -> Mapper {
        Mapper(self.tuned())
    }

    fn start(&self, keep: Keep) -> (Assembler, Discourse) {
        (Assembler::new(keep).favouring_repeats(), Discourse::new(self.tuned().weights))
    }

    fn divide(sentence: Analysis, discourse: &mut Discourse) -> Vec<Phrase> {
        discourse.push(sentence)
    }
}
