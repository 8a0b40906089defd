//! Runs texts through the model as the product does, and keeps what it read out.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use half::f16;
use half::slice::HalfFloatSliceExt;
use half::vec::HalfFloatVecExt;
use mindtrack::attention::{ModelError, Plan, Readout};
use mindtrack::driver::{Analyst, Driver, Line, Scene, Window};
use mindtrack::tuned::Tuned;
use mindtrack::tuned::words::{Observed, STATE};
use mindtrack::{Attention, Document, MindTrack};
use ndarray::Array2;
use rayon::prelude::*;

/// A line and what the model showed of it, at half the size.
pub struct Seen {
    pub line: Line,
    /// Each word's state, and after all of those each word's scores.
    numbers: Vec<f16>,
}

impl Seen {
    pub fn states(&self) -> &[f16] {
        &self.numbers[..self.line.word_count() * STATE]
    }

    pub fn observed(&self) -> Observed {
        let words = self.line.word_count();
        let matrix = |numbers: &[f16]| {
            Array2::from_shape_vec((words, numbers.len() / words), numbers.to_f32_vec())
                .expect("each word has a row")
        };
        Observed { states: matrix(self.states()), scores: matrix(&self.numbers[words * STATE..]) }
    }
}

pub struct Observer {
    engine: MindTrack,
    model: Arc<dyn Attention>,
    /// On these threads libtorch starts none of its own, and so rounds alike on every run.
    pub pool: rayon::ThreadPool,
    cache: Option<PathBuf>,
}

impl Observer {
    pub fn new(
        engine: MindTrack,
        model: Arc<dyn Attention>,
        cache: Option<PathBuf>,
    ) -> Result<Self> {
        cache.as_ref().map(std::fs::create_dir_all).transpose()?;
        Ok(Self { engine, model, pool: mindtrack_attention::thread_pool(0)?, cache })
    }

    /// Does `work` on each text's number and lines, in parallel.
    pub fn each<T: Send>(
        &self,
        texts: &[&str],
        work: impl Fn(usize, Vec<Line>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let lines = texts.iter().map(|text| self.engine.lines(&Document::from_text(*text)));
        let lines: Vec<_> = lines.collect::<Result<_, _>>()?;
        self.pool.install(|| {
            lines.into_par_iter().enumerate().map(|(number, lines)| work(number, lines)).collect()
        })
    }

    /// An analyst's conclusion about each line.
    pub fn conclusions<A: Analyst>(
        &self,
        analyst: A,
        lines: Vec<Line>,
    ) -> Result<Vec<A::Conclusion>> {
        let mut conclusions = Vec::new();
        let fed = Driver::new(Arc::clone(&self.model), analyst, 1).and_then(|mut driver| {
            driver.feed(lines, |_, conclusion| {
                conclusions.push(conclusion);
                Ok(())
            })
        });
        fed.map(|()| conclusions).map_err(anyhow::Error::from_boxed)
    }

    /// Every line of each text, observed.
    pub fn see(&self, texts: &[&str]) -> Result<Vec<Vec<Seen>>> {
        self.each(texts, |_, lines| {
            let path = self
                .cache
                .as_ref()
                .map(|folder| folder.join(format!("{:016x}", self.cache_key(&lines))));
            let numbers: Vec<f16> = match path.as_ref().and_then(|path| std::fs::read(path).ok()) {
                Some(bytes) => bytemuck::pod_collect_to_vec(&bytes),
                None => {
                    let numbers = self.conclusions(Recorder, lines.clone())?.concat();
                    path.map(|path| std::fs::write(path, bytemuck::cast_slice(&numbers)))
                        .transpose()?;
                    numbers
                }
            };
            let (width, mut rest) = (STATE + 2 * Tuned::plan().heads.len(), &numbers[..]);
            let seen = |line: Line| {
                let numbers = rest
                    .split_off(..line.word_count() * width)
                    .ok_or_else(|| anyhow::anyhow!("the cache is damaged; delete it"))?;
                Ok(Seen { numbers: numbers.to_vec(), line })
            };
            lines.into_iter().map(seen).collect()
        })
    }

    fn cache_key(&self, lines: &[Line]) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.model.fingerprint(), Tuned::plan().heads, Tuned::WINDOW.tokens, Tuned::WINDOW.carry)
            .hash(&mut hasher);
        lines.iter().for_each(|line| (line.tokens(), line.word_count()).hash(&mut hasher));
        hasher.finish()
    }
}

struct Recorder;

impl Analyst for Recorder {
    type Notes = Observed;
    type Conclusion = Vec<f16>;

    fn plan(&self) -> Plan {
        Tuned::plan()
    }

    fn window(&self) -> Window {
        Tuned::WINDOW
    }

    fn note(&self, line: &Line, readout: Readout) -> Observed {
        Observed::new(line, &readout)
    }

    fn conclude(&self, scene: &Scene<'_, Observed>) -> Result<Vec<f16>, ModelError> {
        let Observed { states, scores } = &scene.current().notes;
        Ok(Vec::from_f32_slice(&states.iter().chain(scores).copied().collect::<Vec<_>>()))
    }
}
