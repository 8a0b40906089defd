//! Picks a word's sense by the words around it, after Lesk (1986).

use mindtrack_chunk::{is_stop_word, split};
use mindtrack_core::{Document, phrase_key, word_stem};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::WordNet;
use crate::wordnet::Sense;

/// Which senses of a word WordNet clustering follows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Senses {
    /// Every sense, as the paper does. A river bank joins a savings bank.
    #[default]
    All,
    /// For each phrase, the one sense of its last word that best fits the phrase and the sentences
    /// around it.
    InContext,
}

/// What a matching word counts for in the phrase itself, in the phrase's own sentences, and in any
/// sentence with its last word.
const IN_PHRASE: f32 = 4.0;
const IN_OWN_SENTENCES: f32 = 1.0;
const IN_ANY_SENTENCE: f32 = 0.5;
/// The head start of the most frequent sense. The *n*th has an *n*th of it.
const FIRST_SENSE: f32 = 3.0;
/// How many of a word's sentences are read, which bounds the work for each phrase.
const MAX_SENTENCES: usize = 30;

type Stems = FxHashSet<usize>;

pub(crate) struct Chooser<'a> {
    wordnet: &'a WordNet,
    vocabulary: Vocabulary,
    sentences: Vec<Stems>,
    /// The first sentences that hold each stem.
    sentences_with: FxHashMap<usize, Vec<usize>>,
    /// The words that tell of each sense met so far.
    signatures: FxHashMap<Sense, Stems>,
}

/// Numbers for stems.
#[derive(Default)]
struct Vocabulary {
    by_word: FxHashMap<String, usize>,
    by_stem: FxHashMap<String, usize>,
}

impl Vocabulary {
    /// The stems of the words of `text` that are not stop words.
    fn stems(&mut self, text: &str) -> Stems {
        let words = text.split(|c: char| !c.is_alphanumeric());
        let content = words.filter(|word| word.len() > 1 && !is_stop_word(word));
        content.map(|word| self.number(word)).collect()
    }

    fn number(&mut self, word: &str) -> usize {
        if let Some(&number) = self.by_word.get(word) {
            return number;
        }
        let next = self.by_stem.len();
        let number = *self.by_stem.entry(word_stem(&phrase_key(word))).or_insert(next);
        self.by_word.insert(word.to_owned(), number);
        number
    }
}

impl<'a> Chooser<'a> {
    pub fn new(wordnet: &'a WordNet, text: &str) -> Self {
        let mut vocabulary = Vocabulary::default();
        let sentences = split(&Document::from_text(text)).into_iter();
        let sentences: Vec<_> = sentences.map(|s| vocabulary.stems(s.span.of(text))).collect();
        let mut sentences_with: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (number, stems) in sentences.iter().enumerate() {
            for &stem in stems {
                let holders = sentences_with.entry(stem).or_default();
                if holders.len() < MAX_SENTENCES {
                    holders.push(number);
                }
            }
        }
        Self { wordnet, vocabulary, sentences, sentences_with, signatures: FxHashMap::default() }
    }

    /// The one of `senses`, which are those of the last word `core`, that best fits `phrase`.
    pub fn choose(&mut self, phrase: &str, core: &str, senses: &[Sense]) -> Option<Sense> {
        if senses.len() < 2 {
            return senses.first().copied();
        }
        let clues = self.clues(phrase, core);
        senses.iter().for_each(|&sense| self.learn(sense));
        let mut scores: Vec<_> = (1..=senses.len()).map(|n| FIRST_SENSE / n as f32).collect();
        for (stem, weight) in clues {
            // A word that fits several senses says less about each.
            let fits = |at: &usize| self.signatures[&senses[*at]].contains(&stem);
            let fitting: Vec<_> = (0..senses.len()).filter(fits).collect();
            fitting.iter().for_each(|&at| scores[at] += weight / fitting.len() as f32);
        }
        let best = (0..senses.len()).min_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        best.map(|at| senses[at])
    }

    /// The stems that bear on the sense of `core` in `phrase`, with their weights, in a fixed order.
    fn clues(&mut self, phrase: &str, core: &str) -> Vec<(usize, f32)> {
        let (words, core) = (self.vocabulary.stems(phrase), self.vocabulary.stems(core));
        let mut in_phrase = words.clone();
        // WordNet knows "savings bank", and its definition tells which kind of bank that is.
        let last_two: Vec<_> = phrase.split_whitespace().rev().take(2).collect();
        if let [core, modifier] = last_two[..] {
            let forms = self.wordnet.forms(&format!("{modifier} {core}"));
            if let Some(&compound) = self.wordnet.senses(&forms, false).first() {
                in_phrase.extend(self.vocabulary.stems(self.wordnet.entry(compound).gloss));
            }
        }
        let groups = [
            (in_phrase, IN_PHRASE),
            (self.near(&words), IN_OWN_SENTENCES),
            (self.near(&core), IN_ANY_SENTENCE),
        ];
        let mut clues = Vec::new();
        for (stems, weight) in groups {
            clues.extend(stems.difference(&core).map(|&stem| (stem, weight)));
        }
        clues.sort_by_key(|clue| clue.0);
        clues
    }

    /// The stems of the sentences that hold all of `stems`.
    fn near(&self, stems: &Stems) -> Stems {
        let holders = stems.iter().filter_map(|stem| self.sentences_with.get(stem));
        let rarest = holders.min_by_key(|holders| (holders.len(), *holders));
        let sentences = rarest.into_iter().flatten().map(|&number| &self.sentences[number]);
        sentences.filter(|sentence| sentence.is_superset(stems)).flatten().copied().collect()
    }

    /// Notes the synonyms and glosses of `sense`, its hypernyms and its hyponyms.
    fn learn(&mut self, sense: Sense) {
        self.signatures.entry(sense).or_insert_with(|| {
            let own = self.wordnet.entry(sense);
            let relatives = own.hypernyms.iter().chain(&own.hyponyms).chain([&sense]);
            let entries = relatives.map(|&relative| self.wordnet.entry(relative));
            let texts = entries.flat_map(|entry| entry.words.into_iter().chain([entry.gloss]));
            texts.flat_map(|text| self.vocabulary.stems(text)).collect()
        });
    }
}
