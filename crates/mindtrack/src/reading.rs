//! From documents to lines, and lines through the model.

use std::sync::Arc;

use mindtrack_chunk::{check_english, split_from};
use mindtrack_core::{Document, Sentence, Tagger};
use mindtrack_driver::{Analyst, Driver, Line, Noted};
use rayon::prelude::*;

use crate::{Error, MindTrack, Result};

/// The longest text that is taken as one document: about ten times *War and Peace*.
pub const MAX_DOCUMENT_BYTES: usize = 32 << 20;

pub(crate) fn check_length(bytes: usize) -> Result<()> {
    if bytes > MAX_DOCUMENT_BYTES { Err(Error::TooLong { bytes }) } else { Ok(()) }
}

pub(crate) fn check(document: &Document) -> Result<()> {
    check_length(document.text().len())?;
    Ok(check_english(document.text())?)
}

/// The sentences of a document from one turn on, tagged if there is a tagger.
pub(crate) fn sentences(
    document: &Document,
    first_turn: usize,
    tagger: Option<&dyn Tagger>,
) -> Vec<Sentence> {
    let mut sentences = split_from(document, first_turn);
    if let Some(tagger) = tagger {
        sentences.par_iter_mut().for_each(|sentence| tagger.tag(document.text(), sentence));
    }
    sentences
}

impl MindTrack {
    /// The tagger that runs before the model. The tuned preset needs none, as it reads tags from it.
    pub(crate) fn preset_tagger(&self) -> Result<Option<Arc<dyn Tagger>>> {
        if self.resources.method.needs_tags() {
            return self.resources.tagger().map(Some);
        }
        Ok(self.settings().tagger.clone())
    }

    /// A document's sentences as this engine gives them to the model, for an
    /// [`Analyst`] of your own.
    pub fn lines(&self, document: &Document) -> Result<Vec<Line>> {
        check(document)?;
        self.resources.pool.install(|| self.lines_from(document, 0, true))
    }

    /// The lines of a document from one turn on.
    pub(crate) fn lines_from(
        &self,
        document: &Document,
        turn: usize,
        opens_document: bool,
    ) -> Result<Vec<Line>> {
        let (model, tagger) = (self.resources.model()?, self.preset_tagger()?);
        let tokenize = |sentence: Sentence| {
            Line::from_sentence(
                &*model,
                document.text(),
                &document.turns()[sentence.turn],
                sentence,
            )
        };
        let sentences = sentences(document, turn, tagger.as_deref());
        let lines: Vec<Vec<Line>> =
            sentences.into_par_iter().map(tokenize).collect::<Result<_, _>>()?;
        let mut lines: Vec<Line> = lines.into_iter().flatten().collect();
        if let Some(first) = lines.first_mut() {
            first.opens_document = opens_document;
        }
        Ok(lines)
    }

    pub(crate) fn driver<A: Analyst>(&self, analyst: A, lanes: usize) -> Result<Driver<A>> {
        Ok(Driver::new(self.resources.model_to_read(&analyst.plan())?, analyst, lanes)?)
    }

    /// Runs documents through the model end to end, and hands each line to `sink` with its
    /// document's index.
    pub(crate) fn drive<A: Analyst>(
        &self,
        analyst: A,
        documents: &[Document],
        lanes: usize,
        mut sink: impl FnMut(usize, &Noted<A::Notes>, A::Conclusion),
    ) -> Result<()> {
        let lines: Vec<_> =
            documents.iter().map(|document| self.lines(document)).collect::<Result<_>>()?;
        let counts: Vec<usize> = lines.iter().map(Vec::len).collect();
        let mut owners = counts
            .into_iter()
            .enumerate()
            .flat_map(|(index, count)| std::iter::repeat_n(index, count));
        self.driver(analyst, lanes)?.feed(lines.into_iter().flatten(), |noted, conclusion| {
            let index = owners.next().unwrap_or_default();
            sink(index, noted, conclusion);
            self.report(noted.line.sentence.span.end, documents[index].text().len())
        })
    }
}
