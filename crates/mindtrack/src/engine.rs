use std::ops::ControlFlow;
use std::sync::Arc;

use crate::resources::Resources;
use crate::{Builder, Error, Result};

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
            let plan = self.resources.method.plan();
            self.resources.model_to_read(&plan)?.reader(&plan)?;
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
}

impl std::fmt::Debug for MindTrack {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("MindTrack").field(self.settings()).finish()
    }
}
