//! Runs a task on one document, or on a stream of them: in order, in parallel, in bounded memory.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, MutexGuard, PoisonError};

use mindtrack_core::Document;

use crate::{MindTrack, Result};

/// Short documents go through the model together, so that its products stay large.
const BYTES_A_TOKEN: usize = 3;
const MOST_DOCUMENTS_A_GROUP: usize = 256;
/// Enough work ahead that one long document does not leave the other workers idle.
const GROUPS_A_WORKER: usize = 4;

/// Work on a group of documents, with so many windows read at once. It gives one result for each.
pub(crate) trait Task<T>:
    Fn(&MindTrack, &[Document], usize) -> Result<Vec<T>> + Send + Sync + 'static
{
}

impl<T, F: Fn(&MindTrack, &[Document], usize) -> Result<Vec<T>> + Send + Sync + 'static> Task<T>
    for F
{
}

type Answer<T> = std::thread::Result<Vec<Result<T>>>;

/// The groups of all of an engine's batches that wait for a worker, in the order they came.
///
/// As jobs of rayon's, a worker that waits for part of one group would start on another, and bury
/// the first.
#[derive(Default)]
pub(crate) struct Queue {
    waiting: VecDeque<Box<dyn FnOnce() + Send>>,
    workers: usize,
}

struct Batch<T, I, F> {
    engine: MindTrack,
    documents: I,
    task: Arc<F>,
    /// Groups hold it weakly, so that they know when the batch is dropped.
    alive: Arc<()>,
    pending: VecDeque<Receiver<Answer<T>>>,
    ready: std::vec::IntoIter<Result<T>>,
}

impl MindTrack {
    /// One document, with all the workers on it.
    pub(crate) fn run<T: Send>(&self, document: Document, task: impl Task<T>) -> Result<T> {
        let pool = &self.resources.pool;
        let results = pool.install(|| task(self, &[document], pool.current_num_threads()));
        results.map(|mut results| results.remove(0))
    }

    /// Many documents, with a worker on each group.
    pub(crate) fn run_batch<T, I, F>(
        &self,
        documents: I,
        task: F,
    ) -> impl Iterator<Item = Result<T>> + use<T, I, F>
    where
        T: Send + 'static,
        I: IntoIterator<Item: Into<Document>>,
        F: Task<T>,
    {
        Batch {
            engine: self.giving_way(),
            documents: documents.into_iter().map(Into::into).fuse(),
            task: Arc::new(task),
            alive: Arc::new(()),
            pending: VecDeque::new(),
            ready: Vec::new().into_iter(),
        }
    }

    /// A batch may keep every worker busy for hours, so its workers do the pool's other jobs, such
    /// as a tracker's turn, whenever they report progress.
    fn giving_way(&self) -> Self {
        let engine = self.clone();
        self.watched(move |progress| {
            rayon::yield_now();
            let reported = engine.report(progress.done, progress.total);
            reported.map_or(ControlFlow::Break(()), ControlFlow::Continue)
        })
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.resources.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn enqueue(&self, group: impl FnOnce() + Send + 'static) {
        let mut queue = self.queue();
        queue.waiting.push_back(Box::new(group));
        if queue.workers < self.resources.pool.current_num_threads() {
            queue.workers += 1;
            let engine = self.clone();
            self.resources.pool.spawn(move || {
                while let Some(group) = engine.dequeue() {
                    group();
                }
            });
        }
    }

    /// None tells the worker to stop.
    fn dequeue(&self) -> Option<Box<dyn FnOnce() + Send>> {
        let mut queue = self.queue();
        let next = queue.waiting.pop_front();
        queue.workers -= usize::from(next.is_none());
        next
    }
}

impl<T: Send + 'static, I: Iterator<Item = Document>, F: Task<T>> Batch<T, I, F> {
    fn next_group(&mut self) -> Option<Vec<Document>> {
        let wanted = BYTES_A_TOKEN * self.engine.resources.batch_tokens();
        let (mut group, mut bytes) = (Vec::new(), 0);
        while bytes < wanted && group.len() < MOST_DOCUMENTS_A_GROUP {
            let Some(document) = self.documents.next() else { break };
            bytes += document.text().len();
            group.push(document);
        }
        Some(group).filter(|group| !group.is_empty())
    }

    fn submit(&mut self, group: Vec<Document>) {
        let (answer, receiver) = sync_channel(1);
        self.pending.push_back(receiver);
        let (engine, task) = (self.engine.clone(), Arc::clone(&self.task));
        let batch = Arc::downgrade(&self.alive);
        self.engine.enqueue(move || {
            if batch.strong_count() > 0 {
                // A panic in the caller's own tagger or model belongs on the caller's thread.
                // Nobody listens once the batch is dropped.
                let results = || work(&engine, &*task, &group);
                let _ = answer.send(catch_unwind(AssertUnwindSafe(results)));
            }
        });
    }
}

fn work<T>(engine: &MindTrack, task: &impl Task<T>, group: &[Document]) -> Vec<Result<T>> {
    match task(engine, group, 1) {
        Ok(results) => results.into_iter().map(Ok).collect(),
        Err(error) if group.len() == 1 => vec![Err(error)],
        // One bad document costs only itself.
        Err(_) => group.chunks(1).flat_map(|one| work(engine, task, one)).collect(),
    }
}

impl<T: Send + 'static, I: Iterator<Item = Document>, F: Task<T>> Iterator for Batch<T, I, F> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        if self.ready.len() == 0 {
            while self.pending.len()
                < GROUPS_A_WORKER * self.engine.resources.pool.current_num_threads()
            {
                let Some(group) = self.next_group() else { break };
                self.submit(group);
            }
            let answer = self.pending.pop_front()?.recv().ok()?;
            self.ready = answer.unwrap_or_else(|panic| resume_unwind(panic)).into_iter();
        }
        self.ready.next()
    }
}
