use std::ops::Range;

use mindtrack_core::{TopicMap, unwrapped};

/// How many words come before each sentence. Every distance in a text is measured on this.
#[derive(Debug, Clone)]
pub struct Positions(Vec<usize>);

impl Positions {
    /// Counts the words of each sentence.
    pub fn new(map: &TopicMap) -> Self {
        let mut total = 0;
        let ends = (0..map.sentences.len()).map(|sentence| {
            total += count_words(map.sentence_text(sentence));
            total
        });
        Self([0].into_iter().chain(ends).collect())
    }

    /// The words before a sentence; all of them for one past the last.
    pub fn before(&self, sentence: usize) -> usize {
        self.0[sentence.min(self.0.len() - 1)]
    }

    /// The words in these sentences.
    pub fn words_in(&self, sentences: Range<usize>) -> usize {
        self.before(sentences.end).saturating_sub(self.before(sentences.start))
    }

    /// The words in the text.
    pub fn total(&self) -> usize {
        self.before(usize::MAX)
    }

    /// The sentences before `sentence` that end within so many words of its start.
    pub fn leading_to(&self, sentence: usize, words: usize) -> Range<usize> {
        let from = self.before(sentence).saturating_sub(words);
        self.0[..=sentence].partition_point(|&start| start <= from).saturating_sub(1)..sentence
    }

    /// The sentences from `sentence` on that start within so many words of its start.
    pub fn following(&self, sentence: usize, words: usize) -> Range<usize> {
        let (starts, to) = (&self.0[..self.0.len() - 1], self.before(sentence) + words);
        sentence..starts.partition_point(|&start| start < to).max(sentence)
    }

    /// The sentences that start within so many words of this one's start, on either side.
    pub fn around(&self, sentence: usize, words: usize) -> Range<usize> {
        let from = self.before(sentence).saturating_sub(words);
        self.0.partition_point(|&start| start < from)..self.following(sentence, words + 1).end
    }
}

/// The runs of characters between spaces. A word that is wrapped at a hyphen is still one.
pub(crate) fn count_words(text: &str) -> usize {
    let count = |text: &str| text.split_whitespace().count();
    if text.contains(['\n', '\r']) { count(&unwrapped(text)) } else { count(text) }
}
