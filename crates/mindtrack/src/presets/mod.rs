//! The presets as values. One is chosen when an engine is built, and nothing else asks which.

mod paper;
#[cfg(feature = "tuned")]
mod tuned;

use mindtrack_core::attention::Plan;
use mindtrack_core::{Attention, Document, Keyphrase};
use mindtrack_driver::Analyst;
use mindtrack_outline::Themes;
use mindtrack_tree::{Assembler, Keep, Phrase};

use crate::maps::Mapping;
use crate::{Builder, MindTrack, Preset, Result};

/// How keyphrases and maps are read from the model.
pub(crate) trait Method: Mapping {
    /// What is read out of the model, so that those layers can be loaded ahead.
    fn plan(&self) -> Plan;

    /// Fails unless this method can read `model`.
    fn check(&self, model: &dyn Attention) -> Result<()>;

    /// Whether words need tags before the model reads them.
    fn needs_tags(&self) -> bool;

    /// Each document's best `top` phrases.
    fn keyphrases(
        &self,
        engine: &MindTrack,
        documents: &[Document],
        lanes: usize,
        top: usize,
    ) -> Result<Vec<Vec<Keyphrase>>>;
}

/// The parts of a [`Method`] from which its [`Mapping`] is made.
pub(crate) trait MapParts: Clone + Send + Sync + 'static {
    /// Links each sentence's mentions.
    type Analyst: Analyst + Send + 'static;
    /// What is kept of a text to judge its themes by.
    type Themes: Themes + Send + 'static;

    fn analyst(&self) -> Self::Analyst;

    /// What a text starts from.
    fn start(&self, keep: Keep) -> (Assembler, Self::Themes);

    /// Gives `themes` its part of the analyst's conclusion, and returns the mentions.
    fn divide(
        conclusion: <Self::Analyst as Analyst>::Conclusion,
        themes: &mut Self::Themes,
    ) -> Vec<Phrase>;
}

/// The method of the settings' preset. It is an error if that cannot honour one of them.
pub(crate) fn choose(settings: &Builder) -> Result<Box<dyn Method>> {
    Ok(match settings.preset {
        #[cfg(feature = "tuned")]
        Preset::Tuned => Box::new(tuned::Fitted::new(settings)?),
        Preset::Paper => Box::new(paper::Paper::new(settings)?),
    })
}
