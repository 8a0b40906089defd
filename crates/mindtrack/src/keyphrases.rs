use std::collections::HashSet;

use mindtrack_chunk::is_stop_word;
use mindtrack_core::{Document, Keyphrase, Keyphrases, word_stem};

use crate::{MindTrack, Result};

/// Diverse keyphrases are drawn from this many times as many as are wanted.
const POOL_FOR_DIVERSITY: usize = 10;

impl MindTrack {
    /// The best `top` keyphrases of a text or a [`Document`].
    ///
    /// ```
    /// let engine = mindtrack::MindTrack::new()?;
    /// let phrases = engine.keyphrases("Heat pumps move warmth. A heat pump needs power.", 3)?;
    /// assert_eq!(phrases[0].key, "heat pump");
    /// assert_eq!(phrases[0].spans.len(), 2);
    /// # Ok::<(), mindtrack::Error>(())
    /// ```
    pub fn keyphrases(&self, document: impl Into<Document>, top: usize) -> Result<Keyphrases> {
        self.run(document.into(), move |engine: &Self, documents: &[Document], lanes| {
            engine.keyphrases_of(documents, lanes, top)
        })
    }

    /// The keyphrases of each document, in order. Documents are drawn from the iterator as they are
    /// needed and worked on in parallel, so memory does not grow with their number.
    pub fn keyphrases_batch<I>(
        &self,
        documents: I,
        top: usize,
    ) -> impl Iterator<Item = Result<Keyphrases>> + use<I>
    where
        I: IntoIterator<Item: Into<Document>>,
    {
        self.run_batch(documents, move |engine: &Self, documents: &[Document], lanes| {
            engine.keyphrases_of(documents, lanes, top)
        })
    }

    fn keyphrases_of(
        &self,
        documents: &[Document],
        lanes: usize,
        top: usize,
    ) -> Result<Vec<Keyphrases>> {
        let is_diverse = self.settings().is_diverse;
        let wanted = if is_diverse { top.saturating_mul(POOL_FOR_DIVERSITY) } else { top };
        let finish = |(document, ranked): (&Document, Vec<Keyphrase>)| {
            let mut ranked =
                if is_diverse { self.one_for_each_topic(document, ranked)? } else { ranked };
            ranked.truncate(top);
            Ok(Keyphrases::new(document.text(), ranked))
        };
        let ranked = self.resources.method.keyphrases(self, documents, lanes, wanted)?;
        documents.iter().zip(ranked).map(finish).collect()
    }

    /// The best phrase of each cluster, unless it shares a word with a better one.
    fn one_for_each_topic(
        &self,
        document: &Document,
        ranked: Vec<Keyphrase>,
    ) -> Result<Vec<Keyphrase>> {
        let phrases: Vec<&str> = ranked.iter().map(|phrase| phrase.text.as_str()).collect();
        let clusters =
            self.with_clustering(|clustering| clustering.cluster(&phrases, document.text()))?;
        let mut said = HashSet::new();
        let best = clusters.iter().map(|cluster| &ranked[cluster.members[0]]);
        let is_new = |phrase: &&Keyphrase| {
            let words = phrase.text.split([' ', '-']).filter(|word| !is_stop_word(word));
            let stems: HashSet<String> = words.map(word_stem).collect();
            stems.is_disjoint(&said).then(|| said.extend(stems)).is_some()
        };
        Ok(best.filter(is_new).cloned().collect())
    }
}
