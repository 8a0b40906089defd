//! A sentence whose words have been classified.

use std::ops::Range;
use std::sync::LazyLock;

use mindtrack_chunk::{Grammar, is_opaque};
use mindtrack_core::{Candidate, Tag};
use mindtrack_driver::Line;
use mindtrack_net::Rows;

use crate::words::{Classes, PLURAL, State, classify};
use crate::{Tuned, chunks};

/// A sentence with its words' classes and its noun phrases, on which all later steps work.
///
/// Asked about a word that it lacks, such as the one before its first, it answers with nothing.
#[derive(Debug, Clone)]
pub struct Sentence {
    /// Its words, now tagged, and their tokens.
    pub line: Line,
    /// Its noun phrases and pronouns, in order and without overlap.
    pub chunks: Vec<Candidate>,
    /// The user's terms among those.
    pub(crate) terms: Vec<Candidate>,
    /// Whether a grammar found the chunks, so that nothing else may be a candidate.
    pub(crate) has_own_grammar: bool,
    classes: Vec<Classes>,
}

impl Sentence {
    /// Classifies the words of `line` from their `states`, and finds its noun phrases.
    pub fn parse(tuned: &Tuned, line: &Line, states: &Rows<State>) -> Self {
        Self::with_classes(tuned, line, classify(&tuned.weights, line, states))
    }

    pub(crate) fn with_classes(tuned: &Tuned, line: &Line, classes: Vec<Classes>) -> Self {
        let mut tagged = line.clone();
        if !tuned.is_pretagged {
            for (index, word) in tagged.sentence.words.iter_mut().enumerate() {
                let is_opaque = is_opaque(line.word(index));
                word.tag = if is_opaque { Tag::Other } else { classes[index].best_tag() };
            }
        }
        let grammar =
            tuned.candidates.clone().or_else(|| tuned.is_pretagged.then(Grammar::mentions));
        let terms = tuned.vocabulary.find_terms(&line.sentence.words, |span| line.text_of(span));
        let has_own_grammar = grammar.is_some();
        let sentence = Self { line: tagged, chunks: Vec::new(), terms, has_own_grammar, classes };
        let chunks = chunks::find(&sentence, grammar.as_ref());
        Self { chunks: Candidate::yielding_to(&sentence.terms, chunks), ..sentence }
    }

    /// The indexes of its words and punctuation marks.
    pub(crate) fn words(&self) -> Range<usize> {
        0..self.classes.len()
    }

    pub(crate) fn word(&self, index: impl Into<Option<usize>>) -> &str {
        index.into().map_or("", |index| self.line.word(index))
    }

    pub(crate) fn tag(&self, index: usize) -> Tag {
        self.line.sentence.words.get(index).map_or(Tag::Other, |word| word.tag)
    }

    pub(crate) fn classes(&self, index: impl Into<Option<usize>>) -> &Classes {
        static NONE: LazyLock<Classes> = LazyLock::new(Classes::default);
        index.into().and_then(|index| self.classes.get(index)).unwrap_or(&NONE)
    }

    /// Whether a word is the name of one thing, and so no plural even if it ends like one: "Evans".
    pub(crate) fn is_one_name(&self, index: usize) -> bool {
        self.tag(index) == Tag::ProperNoun && self.classes(index).gender[PLURAL] < 0.5
    }

    pub(crate) fn candidate(&self, words: Range<usize>) -> Candidate {
        Candidate { span: self.line.sentence.span_of(words.clone()), words }
    }

    /// The words of the chunk that holds this word; none if it is in no chunk.
    pub(crate) fn chunk_at(&self, index: usize) -> Range<usize> {
        let chunk = self.chunks.iter().find(|chunk| chunk.words.contains(&index));
        chunk.map_or(0..0, |chunk| chunk.words.clone())
    }
}
