use std::ops::ControlFlow;
use std::sync::Arc;

use mindtrack_samrank::SamRank;
use mindtrack_tree::PaperLinker;

use crate::resources::Resources;
use crate::{Builder, Error, Preset, Result};

type Watcher = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// The engine: settings, and the models that they need, loaded once.
///
/// It is `Send` and `Sync`, and clones share everything, so one engine serves any number of
/// threads and [trackers](Self::tracker). A call leaves no state behind.
#[derive(Clone)]
pub struct MindTrack {
    pub(crate) resources: Arc<Resources>,
    watcher: Option<Arc<Watcher>>,
}

/// How far a call has come through the text that it is working on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many bytes are done.
    pub done: usize,
    /// How many there are.
    pub total: usize,
}

impl MindTrack {
    /// An engine with the default settings. The first one on a machine downloads GPT-2 (550 MB).
    pub fn new() -> Result<Self> {
        Self::builder().build()
    }

    /// Settings to change before an engine is built.
    pub fn builder() -> Builder {
        Builder::default()
    }

    pub(crate) fn from_settings(settings: Builder) -> Result<Self> {
        let engine = Self { resources: Arc::new(Resources::new(settings)?), watcher: None };
        if engine.resources.has_model() && !engine.settings().is_lazy {
            engine.resources.pool.install(|| engine.load())?;
        }
        Ok(engine)
    }

    fn load(&self) -> Result<()> {
        let load_layers = || -> Result<()> {
            let plan = match self.settings().preset {
                #[cfg(feature = "tuned")]
                Preset::Tuned => self.tuned().map(|_| mindtrack_tuned::Tuned::plan())?,
                Preset::Paper => self.samrank().plan(),
            };
            self.resources.model_for(&plan)?.reader(&plan)?;
            Ok(())
        };
        let (layers, tagger) = rayon::join(load_layers, || self.preset_tagger());
        layers.and(tagger.map(drop))
    }

    /// The same engine, whose calls report to `watcher` as they go. If it breaks, the call ends
    /// with [`Error::Cancelled`].
    ///
    /// ```
    /// # use std::ops::ControlFlow;
    /// # let engine = mindtrack::MindTrack::new()?;
    /// let impatient = engine.watched(|progress| match progress.done {
    ///     0..1000 => ControlFlow::Continue(()),
    ///     _ => ControlFlow::Break(()),
    /// });
    /// let result = impatient.map("The pump failed again. ".repeat(100));
    /// assert!(matches!(result, Err(mindtrack::Error::Cancelled)));
    /// # Ok::<(), mindtrack::Error>(())
    /// ```
    #[must_use]
    pub fn watched(
        &self,
        watcher: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { resources: Arc::clone(&self.resources), watcher: Some(Arc::new(watcher)) }
    }

    pub(crate) fn report(&self, done: usize, total: usize) -> Result<()> {
        let flow = self.watcher.as_ref().map(|watcher| watcher(Progress { done, total }));
        if flow.is_some_and(|flow| flow.is_break()) { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn settings(&self) -> &Builder {
        &self.resources.settings
    }

    pub(crate) fn samrank(&self) -> SamRank {
        let (settings, paper) = (self.settings(), SamRank::default());
        SamRank {
            head: settings.keyphrase_head.unwrap_or(paper.head),
            first_token: settings.first_token.unwrap_or(paper.first_token),
            grammar: settings.candidates.clone().unwrap_or(paper.grammar),
        }
    }

    pub(crate) fn paper_linker(&self) -> PaperLinker {
        let (settings, paper) = (self.settings(), PaperLinker::default());
        PaperLinker {
            keyphrase_head: settings.keyphrase_head.unwrap_or(paper.keyphrase_head),
            source_head: settings.source_head.unwrap_or(paper.source_head),
            relation_head: settings.relation_head.unwrap_or(paper.relation_head),
            mentions: settings.candidates.clone().unwrap_or(paper.mentions),
            relations: settings.relations.clone().unwrap_or(paper.relations),
            vocabulary: Arc::clone(&settings.vocabulary),
        }
    }

    #[cfg(feature = "tuned")]
    pub(crate) fn tuned(&self) -> Result<mindtrack_tuned::Tuned> {
        let settings = self.settings();
        let weights = settings.weights.clone().unwrap_or_else(mindtrack_tuned::Weights::embedded);
        weights.check(&*self.resources.model()?)?;
        Ok(mindtrack_tuned::Tuned {
            weights,
            vocabulary: Arc::clone(&settings.vocabulary),
            candidates: settings.candidates.clone(),
            relations: settings.relations.clone(),
            is_pretagged: settings.tagger.is_some(),
        })
    }
}

impl std::fmt::Debug for MindTrack {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("MindTrack").field(self.settings()).finish()
    }
}
