//! What is kept of a sentence for the themes, so that its words' states can be let go.

use std::hash::BuildHasher;
use std::ops::Range;

use half::bf16;
use mindtrack_chunk::{is_filler, is_stop_word};
use mindtrack_core::{Tag, word_stem};
use mindtrack_net::{Backend, Count, Feature, Groups, Log, OneHot, Pooling, Rows, features};
use mindtrack_tree::Role;
use ndarray::{Array1, Array2, Array3, Slice, s};
use rustc_hash::FxBuildHasher;

use crate::entities::Reference;
use crate::lexicon::Determiner;
use crate::short_forms::{ShortForm, shorten};
use crate::words::{KINDS, ROLES, State, rarity};
use crate::{Sentence, Weights};

const SHORT_WORDS: usize = 12;
const WORD_UNITS: usize = 128;
/// The width of a sentence's vector, and of a mention's.
pub(super) const UNITS: usize = 96;

features! {
    /// A name in its own sentence.
    struct NameFeatures {
        role: [f32; ROLES.len()],
        kind: [f32; KINDS.len()],
        determiner: OneHot<{ Determiner::COUNT }>,
        is_proper: f32,
        is_number: f32,
        topical: Log,
        /// Its score as an occurrence of a keyphrase.
        score: Log,
        length: OneHot<4>,
        words_before: Count,
        rarity: f32,
        rarity_of_head: f32,
    }
}

/// What a sentence shows without any network of the themes.
#[derive(Debug, Clone)]
pub struct Cues {
    pub(super) is_question: bool,
    /// The hashed stems of its content words.
    pub(super) stems: Vec<u64>,
    /// The mean state of those words; empty if there are none.
    pub(super) gist: Vec<bf16>,
    /// Its mentions other than pronouns and empty nouns.
    pub(super) names: Vec<NameCue>,
}

#[derive(Debug, Clone)]
pub(super) struct NameCue {
    /// How many bytes of its sentence come before it.
    pub offset: usize,
}

/// The words of some sentences, as the encoder reads them.
#[derive(Debug, Default, Clone)]
pub struct Passage {
    /// A row for each word.
    pub states: Rows<State>,
    sentences: Vec<Range<usize>>,
    /// The words of each name, and those of its sentence.
    names: Vec<(Range<usize>, Range<usize>)>,
    name_features: Rows<NameFeatures>,
}

/// A row for each sentence, and one for each name.
#[derive(Debug, Clone)]
pub struct Vectors<M> {
    pub(super) sentences: M,
    pub(super) names: M,
}

/// A sentence's cues, its vectors from each fit, and its short form.
#[derive(Debug, Clone)]
pub struct Encoded {
    /// The cues.
    pub cues: Cues,
    /// `[fit, row, unit]`: the sentence's own row, and then one for each name.
    vectors: Array3<bf16>,
    pub(super) short_form: Option<ShortForm>,
    /// Where the sentence starts in the whole text, to which the short form's pieces refer.
    pub(super) start: usize,
}

impl Encoded {
    /// Encodes a sentence, given its words' states and a mention for each of its chunks.
    pub fn new(
        weights: &Weights,
        sentence: &Sentence,
        states: &Rows<State>,
        mentions: &[Reference],
    ) -> Self {
        let (cues, mut passage) = Cues::new(sentence, states, mentions);
        passage.states.append(states);
        // A short sentence that names nothing is hardly ever a point.
        let may_be_a_point = !cues.names.is_empty() || sentence.words().len() > SHORT_WORDS;
        let short_form = may_be_a_point.then(|| shorten(weights, sentence, states)).flatten();
        let fits: Vec<_> =
            super::networks(weights).into_iter().map(|net| passage.encode(net)).collect();
        let unit = |(fit, row, unit): (usize, usize, usize)| match row.checked_sub(1) {
            None => bf16::from_f32(fits[fit].sentences[[0, unit]]),
            Some(name) => bf16::from_f32(fits[fit].names[[name, unit]]),
        };
        Self {
            vectors: Array3::from_shape_fn((fits.len(), 1 + cues.names.len(), UNITS), unit),
            cues,
            short_form,
            start: sentence.line.sentence.span.start,
        }
    }
}

impl Vectors<Array2<f32>> {
    /// One fit's vectors of these sentences.
    pub(super) fn of(sentences: &[Encoded], fit: usize) -> Self {
        let stacked = |rows: Slice| {
            let units = sentences.iter().flat_map(|own| own.vectors.slice(s![fit, rows, ..]));
            let units: Vec<f32> = units.map(|unit| unit.to_f32()).collect();
            Array2::from_shape_vec((units.len() / UNITS, UNITS), units).expect("rows are whole")
        };
        Self { sentences: stacked(Slice::from(..1)), names: stacked(Slice::from(1..)) }
    }
}

impl Cues {
    /// A sentence's cues, and its passage without the states.
    pub fn new(
        sentence: &Sentence,
        states: &Rows<State>,
        mentions: &[Reference],
    ) -> (Self, Passage) {
        let content: Vec<usize> =
            sentence.words().filter(|&word| is_content(sentence, word)).collect();
        let mut gist = Array1::zeros(State::WIDTH);
        content.iter().for_each(|&word| {
            gist.scaled_add((content.len() as f32).recip(), &states.view().row(word))
        });

        let mut passage = Passage { sentences: vec![sentence.words()], ..Passage::default() };
        let mut names = Vec::new();
        for (chunk, Reference { phrase: mention, .. }) in sentence.chunks.iter().zip(mentions) {
            if matches!(mention.role, Role::Name { .. }) {
                let offset = chunk.span.start - sentence.line.sentence.span.start;
                names.push(NameCue { offset });
                passage.names.push((chunk.words.clone(), sentence.words()));
                passage.name_features.push(&NameFeatures::new(
                    sentence,
                    chunk.words.clone(),
                    mention.score,
                ));
            }
        }
        let cues = Self {
            is_question: sentence.words().rev().take(2).any(|word| sentence.word(word) == "?"),
            stems: content.iter().map(|&word| stem_hash(sentence.word(word))).collect(),
            gist: gist.into_iter().filter(|_| !content.is_empty()).map(bf16::from_f32).collect(),
            names,
        };
        (cues, passage)
    }
}

fn is_content(sentence: &Sentence, word: usize) -> bool {
    let (tag, word) = (sentence.tag(word), sentence.word(word));
    (tag.is_noun() || matches!(tag, Tag::Adjective | Tag::Verb | Tag::Number)) && has_content(word)
}

pub(super) fn has_content(word: &str) -> bool {
    word.contains(char::is_alphanumeric) && !is_stop_word(word) && !is_filler(word)
}

pub(super) fn stem_hash(word: &str) -> u64 {
    FxBuildHasher.hash_one(word_stem(word))
}

impl NameFeatures {
    fn new(sentence: &Sentence, words: Range<usize>, score: f32) -> Self {
        let head = sentence.classes(words.end - 1);
        Self {
            role: head.role,
            kind: head.kind,
            determiner: OneHot(Determiner::before(sentence, words.start) as usize),
            is_proper: head.chance_of(Tag::ProperNoun),
            is_number: head.chance_of(Tag::Number),
            topical: Log(head.topical),
            score: Log(score),
            length: OneHot(words.len() - 1),
            words_before: Count(words.start),
            rarity_of_head: rarity(&sentence.line, words.end - 1..words.end),
            rarity: rarity(&sentence.line, words),
        }
    }
}

impl Passage {
    /// Adds the sentences of another passage, apart from their states.
    pub fn append(&mut self, other: &Self) {
        let start = self.sentences.last().map_or(0, |last| last.end);
        let shifted = |words: &Range<usize>| start + words.start..start + words.end;
        self.sentences.extend(other.sentences.iter().map(shifted));
        self.names
            .extend(other.names.iter().map(|(own, sentence)| (shifted(own), shifted(sentence))));
        self.name_features.append(&other.name_features);
    }

    /// The first step of the network, which reads nothing beyond each sentence.
    pub fn encode<B: Backend>(&self, net: &B) -> Vectors<B::Matrix> {
        const OPENING_WORDS: usize = 4;
        let words = net.relu(net.input("words", &self.states, WORD_UNITS));

        let whole: Groups = self.sentences.iter().cloned().collect();
        let openings = self.sentences.iter().map(|own| own.clone().take(OPENING_WORDS)).collect();
        let sentence_parts = [
            &net.pool(&words, &whole, Pooling::Mean),
            &net.pool(&words, &whole, Pooling::Max),
            &net.pool(&words, &openings, Pooling::Mean),
            &net.select(&words, self.sentences.iter().map(|own| own.end - 1)),
        ];

        let names = || self.names.iter();
        let name_parts = [
            &net.pool(&words, &names().map(|(own, _)| own.clone()).collect(), Pooling::Mean),
            &net.select(&words, names().map(|(own, _)| own.end - 1)),
            &net.select(
                &words,
                names().map(|(own, sentence)| (sentence.start..own.start).next_back()),
            ),
            &net.select(&words, names().map(|(own, sentence)| (own.end..sentence.end).next())),
        ];
        Vectors {
            sentences: net.relu(net.dense("sentences", &sentence_parts, UNITS)),
            names: net.hidden("names", &self.name_features, &name_parts, UNITS),
        }
    }
}
