//! Runs a task on one document, or on a stream of them: in order, in parallel, in bounded memory.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};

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

/// Groups that wait for a worker, and how many workers are taking them.
struct Queue<T> {
    waiting: VecDeque<(Vec<Document>, SyncSender<Answer<T>>)>,
    workers: usize,
}

struct Batch<T, I, F> {
    engine: MindTrack,
    documents: I,
    task: Arc<F>,
    queue: Arc<Mutex<Queue<T>>>,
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
            engine: self.clone(),
            documents: documents.into_iter().map(Into::into).fuse(),
            task: Arc::new(task),
            queue: Arc::new(Mutex::new(Queue { waiting: VecDeque::new(), workers: 0 })),
            pending: VecDeque::new(),
            ready: Vec::new().into_iter(),
        }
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

    /// Workers take groups from a queue of our own. As jobs of rayon's, a worker that waits for
    /// part of one group would start on another, and bury the first.
    fn submit(&mut self, group: Vec<Document>) {
        let (answer, receiver) = sync_channel(1);
        self.pending.push_back(receiver);
        let mut queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        queue.waiting.push_back((group, answer));
        if queue.workers < self.engine.resources.pool.current_num_threads() {
            queue.workers += 1;
            let (engine, task, queue) =
                (self.engine.clone(), Arc::clone(&self.task), Arc::clone(&self.queue));
            self.engine.resources.pool.spawn(move || work(&engine, &*task, &queue));
        }
    }
}

fn work<T>(engine: &MindTrack, task: &impl Task<T>, queue: &Mutex<Queue<T>>) {
    let take = || {
        let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
        let next = queue.waiting.pop_front();
        queue.workers -= usize::from(next.is_none());
        next
    };
    while let Some((group, answer)) = take() {
        let results = || match task(engine, &group, 1) {
            Ok(results) => results.into_iter().map(Ok).collect(),
            Err(error) if group.len() == 1 => vec![Err(error)],
            // One bad document costs only itself.
            Err(_) => group
                .chunks(1)
                .map(|one| task(engine, one, 1).map(|mut results| results.remove(0)))
                .collect(),
        };
        // A panic in the caller's own tagger or model belongs on the caller's thread. Nobody
        // listens once the batch is dropped.
        let _ = answer.send(catch_unwind(AssertUnwindSafe(results)));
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

impl<T, I, F> Drop for Batch<T, I, F> {
    fn drop(&mut self) {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner).waiting.clear();
    }
}
