use std::sync::Arc;

use mindtrack_core::{Document, MapSentence, TopicMap};
use mindtrack_driver::{Analyst, Line};
use mindtrack_outline::{Boundaries, Cohesion, outline};
use mindtrack_topicrank::WordNet;
use mindtrack_tree::{Assembler, Phrase, Tally};

use crate::{Grouping, MindTrack, Preset, Result};

impl MindTrack {
    /// The topic map of a text or a [`Document`].
    ///
    /// ```
    /// let engine = mindtrack::MindTrack::new()?;
    /// let map = engine.map("Alice is eating a burger.")?;
    /// let triple = map.triples().next().unwrap();
    /// assert_eq!((triple.source, triple.relation, triple.phrase), ("Alice", Some("is eating"), "burger"));
    /// # Ok::<(), mindtrack::Error>(())
    /// ```
    pub fn map(&self, document: impl Into<Document>) -> Result<TopicMap> {
        self.run(document.into(), Self::maps_of)
    }

    /// The map of each document, in order and in parallel, as with
    /// [`keyphrases_batch`](Self::keyphrases_batch).
    pub fn map_batch<I>(&self, documents: I) -> impl Iterator<Item = Result<TopicMap>> + use<I>
    where
        I: IntoIterator<Item: Into<Document>>,
    {
        self.run_batch(documents, Self::maps_of)
    }

    fn maps_of(&self, documents: &[Document], lanes: usize) -> Result<Vec<TopicMap>> {
        let finisher = self.finisher()?;
        let assemblers = match self.settings().preset {
            #[cfg(feature = "tuned")]
            Preset::Tuned => {
                self.assembled(mindtrack_tuned::links::Linker(self.tuned()?), documents, lanes)
            }
            Preset::Paper => self.assembled(self.paper_linker(), documents, lanes),
        };
        Ok(documents
            .iter()
            .zip(assemblers?)
            .map(|(document, assembler)| finisher.map(document, &assembler))
            .collect())
    }

    fn assembled(
        &self,
        linker: impl Analyst<Conclusion = Vec<Phrase>>,
        documents: &[Document],
        lanes: usize,
    ) -> Result<Vec<Assembler>> {
        let mut assemblers = vec![self.assembler(); documents.len()];
        self.drive(linker, documents, lanes, |index, noted, phrases| {
            assemblers[index].push(map_sentence(&noted.line), phrases)
        })?;
        Ok(assemblers)
    }

    pub(crate) fn assembler(&self) -> Assembler {
        let assembler = Assembler::new(self.settings().per_sentence);
        if self.settings().preset == Preset::Paper {
            assembler
        } else {
            assembler.linking_repeats()
        }
    }

    pub(crate) fn finisher(&self) -> Result<Finisher> {
        let is_grouped = self.settings().grouping == Grouping::WordNet;
        let wordnet = is_grouped.then(|| self.resources.wordnet()).transpose()?;
        Ok(match self.settings().preset {
            #[cfg(feature = "tuned")]
            Preset::Tuned => {
                let weights = self.tuned()?.weights;
                let score = Box::new(move |tallies: &[Tally]| {
                    mindtrack_tuned::nodes::scores(&weights, tallies)
                });
                Finisher {
                    score,
                    boundaries: mindtrack_tuned::FittedBoundaries::embedded(),
                    wordnet,
                }
            }
            Preset::Paper => {
                Finisher { score: Box::new(Tally::total_scores), boundaries: &Cohesion, wordnet }
            }
        })
    }
}

type ScoreNodes = dyn Fn(&[Tally]) -> Vec<f32> + Send;

/// What describes the text as a whole: node scores, groups and segments.
pub(crate) struct Finisher {
    score: Box<ScoreNodes>,
    boundaries: &'static dyn Boundaries,
    wordnet: Option<Arc<WordNet>>,
}

impl Finisher {
    pub fn map(&self, document: &Document, assembler: &Assembler) -> TopicMap {
        let text = document.text();
        let mut map = match &self.wordnet {
            None => assembler.map(text, &self.score),
            Some(wordnet) => assembler
                .grouped_map(text, &self.score, |labels| wordnet.first_synonyms(labels, text)),
        };
        outline(&mut map, self.boundaries);
        map
    }
}

pub(crate) fn map_sentence(line: &Line) -> MapSentence {
    MapSentence {
        span: line.sentence.span,
        turn: line.sentence.turn,
        speaker: line.turn.speaker.clone(),
        seconds: line.turn.seconds,
        topic: None,
        heading: line.turn.heading,
        level: None,
    }
}
