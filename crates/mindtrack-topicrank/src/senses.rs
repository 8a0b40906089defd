//! Picks a word's sense by the words around it, after Lesk (1986).

use mindtrack_chunk::{is_stop_word, split};
use mindtrack_core::Document;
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
/// What it counts for that the text also uses a synonym in this sense.
const SYNONYM_IN_TEXT: f32 = 3.0;
/// The head start of the most frequent sense. The *n*th has an *n*th of it.
const FIRST_SENSE: f32 = 3.0;
/// How many of a word's sentences are read, which bounds the work for each phrase.
const MAX_SENTENCES: usize = 30;

/// The first letters of a word without its ending. Glosses are many, and this is far cheaper than
/// Porter's stemmer.
type Stem = [u8; 6];
type Stems = FxHashSet<Stem>;

pub(crate) struct Chooser<'a> {
    wordnet: &'a WordNet,
    sentences: Vec<Stems>,
    /// The first sentences that hold each stem.
    sentences_with: FxHashMap<Stem, Vec<usize>>,
    /// The words that tell of each sense met so far.
    signatures: FxHashMap<Sense, Stems>,
}

/// The stems of the words of `text` that are not stop words.
fn stems(text: &str) -> impl Iterator<Item = Stem> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| word.len() > 1 && !is_stop_word(word)).map(|word| {
        let bare = ["s", "ing", "ed", "e"].iter().fold(word, |word, ending| {
            word.strip_suffix(ending).filter(|bare| bare.len() > 2).unwrap_or(word)
        });
        let mut letters = bare.bytes().map(|letter| letter.to_ascii_lowercase());
        std::array::from_fn(|_| letters.next().unwrap_or(0))
    })
}

impl<'a> Chooser<'a> {
    pub fn new(wordnet: &'a WordNet, text: &str) -> Self {
        let sentences = split(&Document::from_text(text)).into_iter();
        let sentences: Vec<Stems> = sentences.map(|s| stems(s.span.of(text)).collect()).collect();
        let mut sentences_with: FxHashMap<Stem, Vec<usize>> = FxHashMap::default();
        for (number, stems) in sentences.iter().enumerate() {
            for &stem in stems {
                let holders = sentences_with.entry(stem).or_default();
                if holders.len() < MAX_SENTENCES {
                    holders.push(number);
                }
            }
        }
        Self { wordnet, sentences, sentences_with, signatures: FxHashMap::default() }
    }

    /// The one of `senses`, which are those of the last word `core`, that best fits `phrase`.
    pub fn choose(&mut self, phrase: &str, core: &str, senses: &[Sense]) -> Option<Sense> {
        if senses.len() < 2 {
            return senses.first().copied();
        }
        let clues = self.clues(phrase, core);
        senses.iter().for_each(|&sense| self.learn(sense));
        let prior = |(&sense, n): (&Sense, u16)| {
            let bonus = if self.has_synonym_in_text(sense, core) { SYNONYM_IN_TEXT } else { 0.0 };
            FIRST_SENSE / f32::from(n) + bonus
        };
        let mut scores: Vec<_> = senses.iter().zip(1..).map(prior).collect();
        for (stem, weight) in clues {
            // A word that fits several senses says less about each.
            let fits = |at: &usize| self.signatures[&senses[*at]].contains(&stem);
            let fitting: Vec<_> = (0..senses.len()).filter(fits).collect();
            fitting.iter().for_each(|&at| scores[at] += weight / fitting.len() as f32);
        }
        let best = (0..senses.len()).min_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        best.map(|at| senses[at])
    }

    fn has_synonym_in_text(&self, sense: Sense, core: &str) -> bool {
        let own = stems(core).next();
        let synonyms = self.wordnet.entry(sense).words.into_iter();
        let mut simple =
            synonyms.filter(|word| word.chars().all(char::is_alphabetic)).flat_map(stems);
        simple.any(|stem| Some(stem) != own && self.sentences_with.contains_key(&stem))
    }

    /// The stems that bear on the sense of `core` in `phrase`, and their weights, in order.
    fn clues(&self, phrase: &str, core: &str) -> Vec<(Stem, f32)> {
        let [words, core]: [Stems; 2] = [phrase, core].map(|text| stems(text).collect());
        let mut in_phrase = words.clone();
        // WordNet knows "savings bank", and its definition tells which kind of bank that is.
        let last_two: Vec<_> = phrase.split_whitespace().rev().take(2).collect();
        if let [core, modifier] = last_two[..] {
            let forms = self.wordnet.forms(&format!("{modifier} {core}"));
            if let Some(&compound) = self.wordnet.senses(&forms, false).first() {
                in_phrase.extend(stems(self.wordnet.entry(compound).gloss));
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

    /// Notes the synonyms and glosses of `sense` and its hypernyms, and the names of its hyponyms.
    ///
    /// A general sense has so many hyponyms that their glosses would match any text.
    fn learn(&mut self, sense: Sense) {
        self.signatures.entry(sense).or_insert_with(|| {
            let entry = |&sense: &Sense| self.wordnet.entry(sense);
            let own = entry(&sense);
            let described = own.hypernyms.iter().chain([&sense]).map(entry);
            let texts = described.flat_map(|entry| entry.words.into_iter().chain([entry.gloss]));
            let names = own.hyponyms.iter().flat_map(|hyponym| entry(hyponym).words);
            texts.chain(names).flat_map(stems).collect()
        });
    }
}
