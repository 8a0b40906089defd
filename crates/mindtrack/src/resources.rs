//! The models of an engine, each loaded once, when it is first needed.

use std::sync::{Arc, Mutex, PoisonError};

use mindtrack_chunk::RuleTagger;
use mindtrack_core::attention::Plan;
use mindtrack_core::{Attention, Tagger};
use mindtrack_topicrank::WordNet;
use rayon::ThreadPool;

use crate::presets::{self, Method};
use crate::{Builder, Error, Grouping, Result};

pub(crate) struct Resources {
    pub settings: Builder,
    pub method: Box<dyn Method>,
    pub pool: ThreadPool,
    pub queue: Mutex<crate::batch::Queue>,
    model: Once<dyn Attention>,
    tagger: Once<dyn Tagger>,
    wordnet: Once<WordNet>,
}

/// Unlike a `OnceLock`, it can fail and try again.
struct Once<T: ?Sized>(Mutex<Option<Arc<T>>>);

impl<T: ?Sized> Once<T> {
    fn new(given: Option<Arc<T>>) -> Self {
        Self(Mutex::new(given))
    }

    /// `load` must not use rayon: a worker that waits there takes on other jobs, and one of those
    /// could want this lock.
    fn get(&self, load: impl FnOnce() -> Result<Arc<T>>) -> Result<Arc<T>> {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let loaded = slot.clone().map_or_else(load, Ok)?;
        Ok(Arc::clone(slot.insert(loaded)))
    }
}

impl Resources {
    pub fn new(settings: Builder) -> Result<Self> {
        let method = presets::choose(&settings)?;
        #[cfg(feature = "gpt2")]
        let pool = mindtrack_attention::thread_pool(settings.threads)?;
        #[cfg(not(feature = "gpt2"))]
        let pool = rayon::ThreadPoolBuilder::new().num_threads(settings.threads).build()?;
        Ok(Self {
            model: Once::new(settings.attention.clone()),
            tagger: Once::new(settings.tagger.clone()),
            wordnet: Once::new(None),
            method,
            pool,
            queue: Mutex::default(),
            settings,
        })
    }

    pub fn has_model(&self) -> bool {
        cfg!(feature = "gpt2") || self.settings.attention.is_some()
    }

    pub fn model(&self) -> Result<Arc<dyn Attention>> {
        self.model.get(|| {
            #[cfg(feature = "gpt2")]
            {
                let Builder { ref checkpoint, ref files, backend, device, precision, .. } =
                    self.settings;
                let folder = checkpoint.clone().map_or_else(|| files.gpt2(), Ok)?;
                // Only GPT-2 itself has been checked for damage, which the cache would preserve.
                let cache = files.derived().filter(|_| checkpoint.is_none());
                let options = crate::Gpt2Options { backend, device, precision, cache };
                Ok(Arc::new(crate::Gpt2::load_with(folder, &options)?))
            }
            #[cfg(not(feature = "gpt2"))]
            Err(Error::NoModel)
        })
    }

    /// The model, once it is known to have the heads of `plan`.
    pub fn model_for(&self, plan: &Plan) -> Result<Arc<dyn Attention>> {
        let model = self.model()?;
        let shape = model.shape();
        match plan.heads.iter().find(|&&head| !shape.has(head)) {
            Some(&head) => Err(Error::NoSuchHead { head, shape }),
            None => Ok(model),
        }
    }

    /// The model, once it is also known to suit the preset.
    pub fn model_to_read(&self, plan: &Plan) -> Result<Arc<dyn Attention>> {
        self.method.check(&*self.model()?)?;
        self.model_for(plan)
    }

    /// How many tokens are best packed together, without loading a model to ask it.
    pub fn batch_tokens(&self) -> usize {
        let model = self.model.0.try_lock().ok().and_then(|slot| slot.clone());
        model.map_or(1024, |model| model.batch_tokens())
    }

    pub fn tagger(&self) -> Result<Arc<dyn Tagger>> {
        self.tagger.get(|| Ok(Arc::new(RuleTagger::load(self.settings.files.nlprule()?)?)))
    }

    /// WordNet, if nodes are to be grouped by it.
    pub fn synonyms(&self) -> Result<Option<Arc<WordNet>>> {
        (self.settings.grouping == Grouping::WordNet).then(|| self.wordnet()).transpose()
    }

    pub fn wordnet(&self) -> Result<Arc<WordNet>> {
        self.wordnet.get(|| Ok(Arc::new(WordNet::load(self.settings.files.wordnet()?)?)))
    }
}
