//! Phrases, from all their occurrences in one text.

use mindtrack_core::{Keyphrase, Span, Tag, phrase_key};
use mindtrack_driver::Line;
use rustc_hash::FxHashMap;

use super::selection::without_near_duplicates;
use super::{LABELLER_FEATURES, Spotted};
use crate::Tuned;
use crate::net::{Rows, rough_log, sigmoid};
use crate::words::{Question, is_acronym, rarity};

/// The width of a phrase's row.
pub const PHRASE_FEATURES: usize = LABELLER_FEATURES + 36;

/// About a title and an abstract, or a news story's lead.
const OPENING_WORDS: usize = 250;

#[derive(Debug, Default)]
struct Phrase {
    written: String,
    key: String,
    spans: Vec<Span>,
    /// The number of each of its words.
    words: Vec<usize>,
    rarity: f32,
    is_acronym: bool,
    first_word: usize,
    last_word: usize,
    first_logit: f32,
    best_logit: f32,
    sums: Sums,
}

/// Sums over a phrase's occurrences.
#[derive(Debug, Default)]
struct Sums {
    logit: f32,
    chance: f32,
    /// By how much it beats the best candidate that overlaps it.
    margin: f32,
    whole_chunks: usize,
    unbeaten: usize,
    in_title: usize,
    in_opening: usize,
    proper: usize,
}

/// How often a word occurs, and how often as likely part of a keyphrase.
#[derive(Debug, Default, Clone, Copy)]
struct WordUse {
    count: usize,
    topical: f32,
}

/// Gathers one text's occurrences, and ranks its phrases.
#[derive(Debug)]
pub struct Ranker {
    tuned: Tuned,
    phrases: Vec<Phrase>,
    by_key: FxHashMap<String, usize>,
    word_numbers: FxHashMap<String, usize>,
    word_uses: Vec<WordUse>,
    length: usize,
}

impl Ranker {
    /// A ranker that has seen nothing.
    pub fn new(tuned: Tuned) -> Self {
        Self {
            tuned,
            phrases: Vec::new(),
            by_key: FxHashMap::default(),
            word_numbers: FxHashMap::default(),
            word_uses: Vec::new(),
            length: 0,
        }
    }

    /// Adds the text's next line.
    pub fn push(&mut self, line: &Line, spotted: &Spotted) {
        let Spotted { parse, candidates, logits } = spotted;
        let mut numbers = vec![None; line.word_count()];
        for (index, (candidate, &logit)) in candidates.iter().zip(logits).enumerate() {
            let written = line.text_of(candidate.span);
            let Some((key, term)) = self.tuned.vocabulary.identify(written) else { continue };
            let term = term.map(str::to_owned);
            let words = candidate.words.clone();
            for word in words.clone() {
                numbers[word].get_or_insert_with(|| {
                    self.count_word(line.word(word), parse.words.chance(word, Question::Topical))
                });
            }
            let position = self.length + words.start;
            let number = *self.by_key.entry(key).or_insert_with_key(|key| {
                self.phrases.push(Phrase {
                    written: term.clone().unwrap_or_else(|| written.to_owned()),
                    key: key.clone(),
                    words: numbers[words.clone()].iter().flatten().copied().collect(),
                    rarity: rarity(line, words.clone()),
                    is_acronym: is_acronym(line.word(words.end - 1)),
                    first_word: position,
                    first_logit: logit,
                    best_logit: logit,
                    ..Phrase::default()
                });
                self.phrases.len() - 1
            });

            let rivals = (0..candidates.len())
                .filter(|&other| other != index && candidates[other].span.overlaps(candidate.span));
            let margin = rivals.map(|other| logit - logits[other]).fold(3.0, f32::min);
            let phrase = &mut self.phrases[number];
            // A phrase that was capitalised only in a title or at a sentence's start shows its real case.
            if term.is_none()
                && phrase.written.starts_with(char::is_uppercase)
                && written.starts_with(char::is_lowercase)
            {
                written.clone_into(&mut phrase.written);
            }
            phrase.spans.push(candidate.span);
            phrase.last_word = position;
            phrase.best_logit = phrase.best_logit.max(logit);
            let sums = &mut phrase.sums;
            sums.logit += logit;
            sums.chance += sigmoid(logit);
            sums.margin += margin;
            sums.unbeaten += usize::from(margin >= 0.0);
            sums.whole_chunks += usize::from(parse.chunks.contains(candidate));
            sums.in_title += usize::from(self.length == 0 && words.start < 25);
            sums.in_opening += usize::from(position < OPENING_WORDS);
            sums.proper += usize::from(parse.tag(words.end - 1) == Tag::ProperNoun);
        }
        self.length += line.word_count();
    }

    fn count_word(&mut self, word: &str, topical: f32) -> usize {
        let number = *self.word_numbers.entry(phrase_key(word)).or_insert(self.word_uses.len());
        self.word_uses.resize(self.word_numbers.len(), WordUse::default());
        self.word_uses[number].count += 1;
        self.word_uses[number].topical += topical;
        number
    }

    /// Each phrase as written, in the order of [`features`](Self::features).
    pub fn phrases(&self) -> impl Iterator<Item = &str> {
        self.phrases.iter().map(|phrase| phrase.written.as_str())
    }

    /// A row for each phrase so far.
    pub fn features(&self) -> Rows {
        // Beyond a long paper, more length says nothing new, and was never fitted.
        const LONGEST_FITTED: usize = 12_000;
        let most_chance = self.phrases.iter().map(|phrase| phrase.sums.chance).fold(1e-3, f32::max);
        let most_uses = self.word_uses.iter().map(|word| word.count).max().unwrap_or(1) as f32;
        let (length, shrink) = (
            self.length.max(1) as f32,
            (LONGEST_FITTED as f32 / self.length.max(1) as f32).min(1.0),
        );

        let mut rows = Rows::with_capacity(self.phrases.len(), PHRASE_FEATURES);
        for phrase in &self.phrases {
            let (sums, count) = (&phrase.sums, phrase.spans.len() as f32);
            let uses = || phrase.words.iter().map(|&word| self.word_uses[word]);
            let shares = || uses().map(|word| rough_log(word.count as f32 / most_uses));
            let words = phrase.words.len() as f32;
            let scaled = |count: f32| rough_log(1.0 + count * shrink);
            rows.add(|row| {
                row.flags([false; LABELLER_FEATURES]);
                row.numbers([
                    phrase.best_logit,
                    phrase.first_logit,
                    sums.logit / count,
                    sums.margin / count,
                ]);
                row.logs(&[sums.chance * shrink, sums.chance / most_chance, count / length]);
                row.numbers(
                    [
                        count,
                        sums.whole_chunks as f32,
                        sums.unbeaten as f32,
                        length,
                        phrase.first_word as f32,
                    ]
                    .map(scaled),
                );
                row.numbers(
                    [sums.whole_chunks, sums.unbeaten, sums.proper].map(|sum| sum as f32 / count),
                );
                row.numbers(
                    [phrase.first_word, phrase.last_word - phrase.first_word]
                        .map(|words| words as f32 / length),
                );
                row.counts([sums.in_opening, phrase.words.len()])
                    .one_hot(phrase.words.len() - 1, 3);
                row.flags([
                    sums.in_title > 0,
                    phrase.is_acronym,
                    phrase.spans.len() == 1,
                    phrase.written.contains('-'),
                ]);
                row.numbers([
                    shares().sum::<f32>() / words,
                    shares().fold(0.0, f32::min),
                    shares().fold(f32::MIN, f32::max),
                ]);
                row.numbers(
                    uses()
                        .next()
                        .into_iter()
                        .chain(uses().next_back())
                        .map(|word| rough_log(count / word.count as f32)),
                );
                row.logs(&[
                    uses().map(|word| word.topical).sum::<f32>() / most_uses,
                    uses().map(|word| word.topical).fold(f32::MAX, f32::min) / most_uses,
                ]);
                row.numbers([phrase.rarity]);
            });
        }
        rows
    }

    /// The best `top` phrases so far, without near-duplicates.
    pub fn rank(self, top: usize) -> Vec<Keyphrase> {
        let logits = self.tuned.weights.phrase.logits(&self.features());
        let mut ranked: Vec<_> = logits.into_iter().zip(self.phrases).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let keyphrases = ranked.into_iter().map(|(logit, phrase)| Keyphrase {
            key: phrase.key,
            ..Keyphrase::new(&phrase.written, sigmoid(logit), phrase.spans)
        });
        without_near_duplicates(keyphrases).take(top).collect()
    }
}
