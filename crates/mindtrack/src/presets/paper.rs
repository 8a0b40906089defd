//! The MindTrack paper: single heads, with nothing fitted.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use mindtrack_core::attention::Plan;
use mindtrack_core::{Attention, Document, Keyphrase};
use mindtrack_outline::Cohesion;
use mindtrack_samrank::SamRank;
use mindtrack_tree::{Assembler, Keep, PaperLinker, Phrase};

use super::{MapParts, Method};
use crate::{Builder, MindTrack, Result};

#[derive(Clone)]
pub(super) struct Paper {
    samrank: SamRank,
    linker: PaperLinker,
}

impl Paper {
    pub fn new(settings: &Builder) -> Result<Self> {
        #[cfg(feature = "tuned")]
        if settings.weights.is_some() {
            return Err(crate::Error::TunedOnly("fitted weights"));
        }
        let (samrank, linker) = (SamRank::default(), PaperLinker::default());
        Ok(Self {
            samrank: SamRank {
                head: settings.keyphrase_head.unwrap_or(samrank.head),
                first_token: settings.first_token.unwrap_or(samrank.first_token),
                grammar: settings.candidates.clone().unwrap_or(samrank.grammar),
            },
            linker: PaperLinker {
                keyphrase_head: settings.keyphrase_head.unwrap_or(linker.keyphrase_head),
                source_head: settings.source_head.unwrap_or(linker.source_head),
                relation_head: settings.relation_head.unwrap_or(linker.relation_head),
                mentions: settings.candidates.clone().unwrap_or(linker.mentions),
                relations: settings.relations.clone().unwrap_or(linker.relations),
                vocabulary: Arc::clone(&settings.vocabulary),
            },
        })
    }

    fn rank(&self, engine: &MindTrack, document: &Document, top: usize) -> Result<Vec<Keyphrase>> {
        let (lines, model) = (engine.lines(document)?, engine.resources.model_for(&self.plan())?);
        let (bytes, read) = (document.text().len(), AtomicUsize::new(0));
        let tokens: usize = lines.iter().map(|line| line.tokens().len()).sum();
        let report = |more: usize| {
            engine.report(bytes * (read.fetch_add(more, Ordering::Relaxed) + more) / tokens, bytes)
        };
        let mut ranked =
            self.samrank.keyphrases(&*model, &lines, &self.linker.vocabulary, report)?;
        ranked.truncate(top);
        Ok(ranked)
    }
}

impl Method for Paper {
    fn plan(&self) -> Plan {
        self.samrank.plan()
    }

    fn check(&self, _: &dyn Attention) -> Result<()> {
        Ok(())
    }

    fn needs_tags(&self) -> bool {
        true
    }

    fn keyphrases(
        &self,
        engine: &MindTrack,
        documents: &[Document],
        _: usize,
        top: usize,
    ) -> Result<Vec<Vec<Keyphrase>>> {
        documents.iter().map(|document| self.rank(engine, document, top)).collect()
    }
}

impl MapParts for Paper {
    type Analyst = PaperLinker;
    type Themes = Cohesion;

    fn analyst(&self) -> PaperLinker {
        self.linker.clone()
    }

    fn start(&self, keep: Keep) -> (Assembler, Cohesion) {
        (Assembler::new(keep), Cohesion)
    }

    fn divide(mentions: Vec<Phrase>, _: &mut Cohesion) -> Vec<Phrase> {
        mentions
    }
}
