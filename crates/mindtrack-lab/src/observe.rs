//! Runs documents through the model as the product does, and keeps what it read out.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use half::bf16;
use mindtrack::attention::{ModelError, Plan, Readout};
use mindtrack::driver::{Analyst, Driver, Line, Scene, Window};
use mindtrack::{Attention, Device, Document, Files, Gpt2, MindTrack, Precision};
use mindtrack_net::{Feature, Rows};
use mindtrack_tuned::Tuned;
use mindtrack_tuned::links::Notes;
use mindtrack_tuned::words::Observed;
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A table at half its size, as bf16.
#[derive(Serialize, Deserialize)]
pub struct Packed(#[serde(with = "serde_bytes")] Vec<u8>);

impl Packed {
    pub fn new<F: Feature>(rows: &Rows<F>) -> Self {
        Self(rows.cells().iter().flat_map(|&cell| bf16::from_f32(cell).to_le_bytes()).collect())
    }

    /// The rows of these tables, one after another.
    pub fn unpack<'a, F: Feature>(tables: impl Iterator<Item = &'a Self> + Clone) -> Rows<F> {
        let mut cells = Vec::with_capacity(tables.clone().map(|table| table.0.len() / 2).sum());
        for table in tables {
            // A bf16 is the upper half of an f32.
            cells.extend(
                table
                    .0
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&half| f32::from_bits(u32::from(u16::from_le_bytes(half)) << 16)),
            );
        }
        Rows::from_cells(cells).expect("whole rows were packed")
    }

    pub fn rows<F: Feature>(&self) -> Rows<F> {
        Self::unpack(std::iter::once(self))
    }
}

/// A sentence and what the model showed of it.
pub struct Seen {
    pub line: Line,
    pub states: Packed,
    scores: Packed,
}

impl Seen {
    pub fn observed(&self) -> Observed {
        Observed { states: self.states.rows(), scores: self.scores.rows() }
    }
}

pub struct Observer {
    engine: MindTrack,
    pub model: Arc<dyn Attention>,
    /// On these threads libtorch starts none of its own, and so rounds alike on every run.
    pub pool: rayon::ThreadPool,
    cache: Option<PathBuf>,
}

impl Observer {
    /// Features are taken at int8, which is what users get by default.
    pub fn new(cache: Option<PathBuf>) -> Result<Self> {
        let model = Arc::new(Gpt2::load(Files::default().gpt2()?, Device::Cpu, Precision::Int8)?);
        let engine = MindTrack::builder().attention(model.clone()).lazy(true).build()?;
        cache.as_ref().map(std::fs::create_dir_all).transpose()?;
        Ok(Self { engine, model, pool: mindtrack_attention::thread_pool(0)?, cache })
    }

    /// Does `work` on each document's index and sentences, in parallel.
    pub fn each<T: Send>(
        &self,
        documents: &[Document],
        work: impl Fn(usize, Vec<Line>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let lines: Vec<_> = documents
            .iter()
            .map(|document| self.engine.lines(document))
            .collect::<Result<_, _>>()?;
        let each = lines.into_par_iter().with_max_len(1).enumerate();
        self.pool.install(|| each.map(|(index, lines)| work(index, lines)).collect())
    }

    /// Every sentence of each document, observed.
    pub fn see(&self, documents: &[Document]) -> Result<Vec<Vec<Seen>>> {
        self.each(documents, |_, lines| {
            let tables = self.cached("read-outs", &lines, || self.conclusions(Recorder, &lines))?;
            Ok(lines
                .into_iter()
                .zip(tables)
                .map(|(line, [states, scores])| Seen { line, states, scores })
                .collect())
        })
    }

    /// What `conclude` makes of each sentence, with its mentions found as `tuned` finds them.
    pub fn probe<T: Send>(
        &self,
        tuned: &Tuned,
        lines: &[Line],
        conclude: impl Fn(&Scene<'_, Notes>) -> Result<T, ModelError> + Sync,
    ) -> Result<Vec<T>> {
        self.conclusions(Probe(tuned, conclude), lines)
    }

    /// The result of `compute`, which must depend only on `inputs`, the sentences and the model.
    pub fn cached<T: Serialize + DeserializeOwned>(
        &self,
        inputs: impl Hash,
        lines: &[Line],
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let Some(folder) = &self.cache else { return compute() };
        let mut hasher = DefaultHasher::new();
        (
            inputs,
            self.model.fingerprint(),
            Tuned::plan().heads,
            Tuned::WINDOW.tokens,
            Tuned::WINDOW.carry,
        )
            .hash(&mut hasher);
        for line in lines {
            (
                line.tokens(),
                line.word_count(),
                line.sentence.span,
                line.sentence.turn,
                &line.turn.speaker,
            )
                .hash(&mut hasher);
        }
        let path = folder.join(format!("{:016x}", hasher.finish()));
        // A file that was cut short does not parse, and is made again.
        if let Some(known) =
            std::fs::read(&path).ok().and_then(|bytes| postcard::from_bytes(&bytes).ok())
        {
            return Ok(known);
        }
        let result = compute()?;
        std::fs::write(&path, postcard::to_stdvec(&result)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(result)
    }

    fn conclusions<A: Analyst>(&self, analyst: A, lines: &[Line]) -> Result<Vec<A::Conclusion>> {
        let mut conclusions = Vec::new();
        let fed = Driver::new(Arc::clone(&self.model), analyst, 1).and_then(|mut driver| {
            driver.feed(lines.iter().cloned(), |_, conclusion| {
                conclusions.push(conclusion);
                Ok(())
            })
        });
        fed.map(|()| conclusions).map_err(anyhow::Error::from_boxed)
    }
}

/// Packs each sentence's states and scores.
struct Recorder;

impl Analyst for Recorder {
    type Notes = Observed;
    type Conclusion = [Packed; 2];

    fn plan(&self) -> Plan {
        Tuned::plan()
    }

    fn window(&self) -> Window {
        Tuned::WINDOW
    }

    fn note(&self, line: &Line, readout: Readout) -> Observed {
        Observed::new(line, &readout)
    }

    fn conclude(&self, scene: &Scene<'_, Observed>) -> Result<[Packed; 2], ModelError> {
        let Observed { states, scores } = &scene.current().notes;
        Ok([Packed::new(states), Packed::new(scores)])
    }
}

/// The product's analyst of maps, with another conclusion.
struct Probe<'a, F>(&'a Tuned, F);

impl<T: Send, F: Fn(&Scene<'_, Notes>) -> Result<T, ModelError> + Sync> Analyst for Probe<'_, F> {
    type Notes = Notes;
    type Conclusion = T;

    fn plan(&self) -> Plan {
        Plan { pooling: true, ..Tuned::plan() }
    }

    fn window(&self) -> Window {
        Tuned::WINDOW
    }

    fn note(&self, line: &Line, readout: Readout) -> Notes {
        Notes::new(self.0, line, Observed::new(line, &readout))
    }

    fn conclude(&self, scene: &Scene<'_, Notes>) -> Result<T, ModelError> {
        self.1(scene)
    }
}
