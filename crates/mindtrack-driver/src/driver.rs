use std::sync::Arc;

use mindtrack_core::attention::{Attention, ModelError, Piece, Reader};
use rayon::prelude::*;

use crate::window::{Filling, Restart};
use crate::{Analyst, Line, Noted, Placed, Scene, Window, pad_token};

/// One stream of lines through a model, which may be fed a little at a time.
pub struct Driver<A: Analyst> {
    model: Arc<dyn Attention>,
    analyst: A,
    pad: u32,
    filling: Filling,
    /// The sentences of the current window.
    placed: Vec<Placed<A::Notes>>,
    /// The first of these holds the current window.
    readers: Vec<Box<dyn Reader>>,
    lanes: usize,
}

/// A line, and the restart that comes before it, if any.
type Step = (Option<Restart>, Line);

/// A line that the model has read, and which piece of its reader's call it was.
struct Read<N> {
    carried: Option<usize>,
    piece: usize,
    noted: Arc<Noted<N>>,
}

impl<A: Analyst> Driver<A> {
    /// A driver that reads up to `lanes` windows at once, on the current rayon pool. More lanes
    /// take more memory, and never change the results.
    pub fn new(model: Arc<dyn Attention>, analyst: A, lanes: usize) -> Result<Self, ModelError> {
        Ok(Self {
            pad: pad_token(&*model)?,
            model,
            analyst,
            filling: Filling::default(),
            placed: Vec::new(),
            readers: Vec::new(),
            lanes: lanes.max(1),
        })
    }

    /// Reads `lines` and hands each to `sink`, in order, with the analyst's findings. After an
    /// error, its own or the sink's, the driver is of use only for a new document.
    pub fn feed<E: From<ModelError>>(
        &mut self,
        lines: impl IntoIterator<Item = Line>,
        mut sink: impl FnMut(&Noted<A::Notes>, A::Conclusion) -> Result<(), E>,
    ) -> Result<(), E> {
        let wanted = self.analyst.window();
        let window = Window { tokens: wanted.tokens.min(self.model.shape().window), ..wanted };
        // A run is one call of one reader. It may end only where a window does.
        let (mut runs, mut run_tokens): (Vec<Vec<Step>>, usize) = (Vec::new(), 0);
        for line in lines {
            let restart = self.filling.add(window, self.pad, line.tokens(), line.opens_document);
            if runs.is_empty() || (restart.is_some() && 2 * run_tokens >= self.model.batch_tokens())
            {
                if runs.len() == self.lanes {
                    self.wave(std::mem::take(&mut runs), &mut sink)?;
                }
                runs.push(Vec::new());
                run_tokens = 0;
            }
            run_tokens += line.tokens().len();
            if let Some(run) = runs.last_mut() {
                run.push((restart, line));
            }
        }
        self.wave(runs, &mut sink)
    }

    /// Reads and analyses runs side by side.
    fn wave<E: From<ModelError>>(
        &mut self,
        runs: Vec<Vec<Step>>,
        sink: &mut impl FnMut(&Noted<A::Notes>, A::Conclusion) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(last_lane) = runs.len().checked_sub(1) else { return Ok(()) };
        while self.readers.len() < runs.len() {
            self.readers.push(self.model.reader(&self.analyst.plan())?);
        }
        let analyst = &self.analyst;
        let runs: Vec<Vec<Read<A::Notes>>> = runs
            .into_par_iter()
            .zip(&mut self.readers)
            .map(|(run, reader)| read(analyst, reader.as_mut(), run))
            .collect::<Result<_, _>>()?;

        let openings: Vec<_> = runs
            .iter()
            .map(|run| {
                let opening = self.placed.clone();
                run.iter().for_each(|read| read.enter(&mut self.placed));
                opening
            })
            .collect();
        let conclusions: Vec<Vec<A::Conclusion>> =
            (&runs, openings, &mut self.readers[..runs.len()])
                .into_par_iter()
                .map(|(run, mut window, reader)| {
                    let conclude = |read: &Read<A::Notes>| {
                        read.enter(&mut window);
                        analyst.conclude(&Scene {
                            window: &window,
                            reader: reader.as_ref(),
                            piece: read.piece,
                        })
                    };
                    run.iter().map(conclude).collect()
                })
                .collect::<Result<_, _>>()?;
        self.readers.swap(0, last_lane);

        let mut findings = runs.iter().flatten().zip(conclusions.into_iter().flatten());
        findings.try_for_each(|(read, conclusion)| sink(&read.noted, conclusion))
    }
}

fn read<A: Analyst>(
    analyst: &A,
    reader: &mut dyn Reader,
    run: Vec<Step>,
) -> Result<Vec<Read<A::Notes>>, ModelError> {
    let mut pieces = Vec::new();
    for (restart, line) in &run {
        pieces
            .extend(restart.iter().map(|restart| Piece { tokens: &restart.tokens, restart: true }));
        pieces.push(Piece { tokens: line.tokens(), restart: false });
    }
    let mut readouts = reader.read(&pieces)?.into_iter().enumerate();
    let heads = analyst.plan().heads.len();
    let note = |(restart, line): Step| {
        let shape = (line.tokens().len(), heads);
        let (piece, readout) = readouts
            .nth(usize::from(restart.is_some()))
            .filter(|(_, readout)| {
                readout.global.dim() == shape && readout.proportional.dim() == shape
            })
            .ok_or("the model's read-outs do not match the pieces that it was given")?;
        let notes = analyst.note(&line, readout);
        Ok(Read {
            carried: restart.map(|restart| restart.carried),
            piece,
            noted: Arc::new(Noted { line, notes }),
        })
    };
    run.into_iter().map(note).collect()
}

impl<N> Read<N> {
    /// Brings `window` up to this line.
    fn enter(&self, window: &mut Vec<Placed<N>>) {
        const AFTER_THE_PAD: usize = 1;
        if let Some(carried) = self.carried {
            window.drain(..window.len().saturating_sub(carried));
            let dropped = window.first().map_or(0, |first| first.offset - AFTER_THE_PAD);
            window.iter_mut().for_each(|placed| placed.offset -= dropped);
        }
        let offset = window.last().map_or(AFTER_THE_PAD, |last| last.extent().end);
        window.push(Placed { noted: Arc::clone(&self.noted), offset });
    }
}
