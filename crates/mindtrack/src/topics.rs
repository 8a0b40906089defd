use std::collections::HashMap;

use mindtrack_core::{Document, Sentence, TopicMember, Topics};
use mindtrack_topicrank::{self as topicrank, TopicRank};

use crate::reading::{check, sentences};
use crate::{Clustering, MindTrack, Representative, Result};

impl MindTrack {
    /// The best `top` topics of a text or a [`Document`], by TopicRank. It needs no GPT-2.
    ///
    /// ```
    /// let engine = mindtrack::MindTrack::builder().lazy(true).build()?;
    /// let result = engine.topics("Lithium batteries age. Heat harms the batteries.", 5)?;
    /// assert_eq!(result.topics[0].members.len(), 2);
    /// # Ok::<(), mindtrack::Error>(())
    /// ```
    pub fn topics(&self, document: impl Into<Document>, top: usize) -> Result<Topics> {
        self.run(document.into(), move |engine: &Self, documents: &[Document], lanes| {
            engine.topics_of(documents, lanes, top)
        })
    }

    /// The topics of each document, in order and in parallel, as with
    /// [`keyphrases_batch`](Self::keyphrases_batch).
    pub fn topics_batch<I>(
        &self,
        documents: I,
        top: usize,
    ) -> impl Iterator<Item = Result<Topics>> + use<I>
    where
        I: IntoIterator<Item: Into<Document>>,
    {
        self.run_batch(documents, move |engine: &Self, documents: &[Document], lanes| {
            engine.topics_of(documents, lanes, top)
        })
    }

    fn topics_of(&self, documents: &[Document], lanes: usize, top: usize) -> Result<Vec<Topics>> {
        documents.iter().map(|document| self.topic_ranked(document, lanes, top)).collect()
    }

    fn topic_ranked(&self, document: &Document, lanes: usize, top: usize) -> Result<Topics> {
        check(document)?;
        let (settings, text) = (self.settings(), document.text());
        let sentences = sentences(document, 0, Some(&*self.resources.tagger()?));
        self.report(text.len() / 2, text.len())?;

        let mut scores = HashMap::new();
        if settings.representative == Representative::Attention {
            let ranked = self.resources.method.keyphrases(
                self,
                std::slice::from_ref(document),
                lanes,
                usize::MAX,
            )?;
            scores.extend(ranked.into_iter().flatten().map(|phrase| (phrase.key, phrase.score)));
        }
        let score = |member: &TopicMember| scores.get(&member.key).copied().unwrap_or_default();
        let representative = match settings.representative {
            Representative::First => topicrank::Representative::First,
            Representative::Frequent => topicrank::Representative::MostFrequent,
            Representative::Attention => topicrank::Representative::HighestScore(&score),
        };
        let candidates = |sentence: &Sentence| match &settings.candidates {
            Some(grammar) => grammar.find(sentence),
            None => topicrank::candidates(text, sentence),
        };
        self.with_clustering(|clustering| {
            let topic_rank = TopicRank::new()
                .clustering(clustering)
                .representative(representative)
                .vocabulary(&settings.vocabulary);
            topic_rank.topics_among(text, &sentences, top, candidates)
        })
    }

    /// Runs `work` with the chosen clustering, loading WordNet only if that needs it.
    pub(crate) fn with_clustering<T>(
        &self,
        work: impl FnOnce(topicrank::Clustering<'_>) -> T,
    ) -> Result<T> {
        Ok(match self.settings().clustering {
            Clustering::Form => work(topicrank::Clustering::Form),
            Clustering::WordNet => work(topicrank::Clustering::WordNet(
                &*self.resources.wordnet()?,
                self.settings().senses,
            )),
        })
    }
}
