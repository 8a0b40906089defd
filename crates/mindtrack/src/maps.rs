use mindtrack_core::{Document, TopicMap};
use mindtrack_outline::{Themes, outline};
use mindtrack_topicrank::WordNet;
use mindtrack_tree::{Assembler, Tally};

use crate::presets::MapParts;
use crate::tracker::{Follow, Follower};
use crate::{MindTrack, Result};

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
        self.resources.method.maps(self, documents, lanes)
    }
}

/// How a preset makes maps: of whole documents, and of a conversation as it runs.
pub(crate) trait Mapping: Send + Sync {
    fn maps(
        &self,
        engine: &MindTrack,
        documents: &[Document],
        lanes: usize,
    ) -> Result<Vec<TopicMap>>;

    fn follower(&self, engine: &MindTrack) -> Result<Box<dyn Follow>>;
}

impl<P: MapParts> Mapping for P {
    fn maps(
        &self,
        engine: &MindTrack,
        documents: &[Document],
        lanes: usize,
    ) -> Result<Vec<TopicMap>> {
        let synonyms = engine.resources.synonyms()?;
        let mut drafts: Vec<_> =
            documents.iter().map(|_| self.start(engine.settings().per_sentence)).collect();
        engine.drive(self.analyst(), documents, lanes, |index, noted, conclusion| {
            let (assembler, themes) = &mut drafts[index];
            assembler.push(noted.line.map_sentence(), P::divide(conclusion, themes));
        })?;
        let maps = documents.iter().zip(drafts).map(|(document, (assembler, themes))| {
            finish(document.text(), &assembler, &themes, synonyms.as_deref())
        });
        Ok(maps.collect())
    }

    fn follower(&self, engine: &MindTrack) -> Result<Box<dyn Follow>> {
        Ok(Box::new(Follower::new(self.clone(), engine)?))
    }
}

/// The map of the text so far, with its outline. `synonyms` makes one node of several.
pub(crate) fn finish(
    text: &str,
    assembler: &Assembler,
    themes: &dyn Themes,
    synonyms: Option<&WordNet>,
) -> TopicMap {
    let mut map = match synonyms {
        None => assembler.map(text, Tally::total_scores),
        Some(wordnet) => assembler.grouped_map(text, |labels| wordnet.first_synonyms(labels, text)),
    };
    outline(&mut map, themes);
    map
}
