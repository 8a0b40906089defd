use std::sync::Arc;

use mindtrack_chunk::{Grammar, is_opaque};
use mindtrack_core::attention::{Plan, Shape};
use mindtrack_core::{Candidate, Sentence, Tag, Vocabulary};
use mindtrack_driver::{Line, Window};

use crate::Weights;
use crate::words::{Observed, Words};

const GPT2: Shape = Shape { layers: 12, heads: 12, window: 1024 };

/// How many layers are read. With four, keyphrases lose a point of F1 and links a point or two.
const DEPTH: usize = 6;

/// How many heads are read.
pub(crate) const HEADS: usize = DEPTH * GPT2.heads;

/// The weights, and what the user changes about candidates. Clones share everything.
#[derive(Debug, Clone)]
pub struct Tuned {
    /// The fitted weights.
    pub weights: Arc<Weights>,
    /// The user's stop phrases and terms.
    pub vocabulary: Arc<Vocabulary>,
    /// What a candidate looks like, in place of the fitted chunker.
    pub candidates: Option<Grammar>,
    /// What a relation phrase looks like, in place of the built-in pattern.
    pub relations: Option<Grammar>,
    /// Whether lines come with tags of their own, which the grammars are then to use.
    pub is_pretagged: bool,
}

impl Tuned {
    /// Half of GPT-2's window: attention costs half as much, and links rarely reach further.
    pub const WINDOW: Window = Window { tokens: 512, carry: 80 };

    /// The preset with these weights, and nothing else changed.
    pub fn new(weights: Arc<Weights>) -> Self {
        Self {
            weights,
            vocabulary: Arc::default(),
            candidates: None,
            relations: None,
            is_pretagged: false,
        }
    }

    /// What the scorers read out of the model, apart from pooling.
    pub fn plan() -> Plan {
        Plan { heads: GPT2.heads_through(DEPTH), states: Some(DEPTH), pooling: false }
    }

    /// Classifies a line's words and finds its phrases.
    pub fn parse(&self, line: &Line, observed: &Observed) -> Parse {
        let words = Words::classify(&self.weights, line, observed);
        let mut sentence = line.sentence.clone();
        if !self.is_pretagged {
            sentence.words.iter_mut().enumerate().for_each(|(index, word)| {
                word.tag = if is_opaque(line.word(index)) { Tag::Other } else { words.tag(index) }
            });
        }
        let own = self.candidates.clone().or_else(|| self.is_pretagged.then(Grammar::mentions));
        let chunks = crate::chunks::find(line, &sentence, &words, own.as_ref());
        let terms = self.vocabulary.find_terms(&sentence.words, |span| line.text_of(span));
        Parse {
            chunks: Candidate::yielding_to(&terms, chunks),
            has_own_grammar: own.is_some(),
            terms,
            sentence,
            words,
        }
    }
}

/// What the word classifier makes of one line.
#[derive(Debug)]
pub struct Parse {
    /// Its noun phrases and pronouns, in order and without overlap.
    pub chunks: Vec<Candidate>,
    pub(crate) terms: Vec<Candidate>,
    pub(crate) has_own_grammar: bool,
    /// The sentence with its tags.
    pub(crate) sentence: Sentence,
    pub(crate) words: Words,
}

impl Parse {
    /// The tag of the word with this index.
    pub fn tag(&self, word: usize) -> Tag {
        self.sentence.words.get(word).map_or(Tag::Other, |word| word.tag)
    }
}
