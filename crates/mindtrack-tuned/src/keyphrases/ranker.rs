//! Gathers a text's occurrences into phrases, and ranks those.

use mindtrack_core::{Keyphrase, Tag, name_key, phrase_key};
use mindtrack_net::sigmoid;
use rustc_hash::FxHashMap;

use super::phrases::{PhraseFeatures, PhraseTally, WordUse, features};
use super::selection::without_near_duplicates;
use super::{Occurrences, PHRASES};
use crate::lexicon::is_acronym;
use crate::words::{SUBJECT, rarity};
use crate::{Sentence, Tuned};

/// About a title and an abstract, or a news story's lead.
const OPENING_WORDS: usize = 250;
/// How much of the first sentence may be a title.
const TITLE_WORDS: usize = 25;
/// The margin of an occurrence that no other candidate overlaps.
const WIDEST_MARGIN: f32 = 3.0;

/// Added to the logit of a user's term, which is known to matter in a way that no network sees.
const TERM_BONUS: f32 = 1.0;

/// The phrases of one text so far.
#[derive(Debug)]
pub struct Ranker {
    tuned: Tuned,
    phrases: Vec<PhraseTally>,
    by_key: FxHashMap<String, usize>,
    word_numbers: FxHashMap<String, usize>,
    word_uses: Vec<WordUse>,
    words_so_far: usize,
}

impl Ranker {
    /// A ranker that has seen nothing.
    pub fn new(tuned: Tuned) -> Self {
        let (phrases, by_key, word_numbers, word_uses) = Default::default();
        Self { tuned, phrases, by_key, word_numbers, word_uses, words_so_far: 0 }
    }

    /// Adds the text's next sentence.
    pub fn push(&mut self, occurrences: &Occurrences) {
        let Occurrences { sentence, candidates, logits } = occurrences;
        let mut word_numbers = vec![None; sentence.words().len()];
        for (index, (candidate, &logit)) in candidates.iter().zip(logits).enumerate() {
            let written = sentence.line.text_of(candidate.span);
            let Some((key, term)) = self.tuned.vocabulary.identify(written) else { continue };
            let (term, words) = (term.map(str::to_owned), candidate.words.clone());
            for word in words.clone() {
                word_numbers[word].get_or_insert_with(|| self.count_word(sentence, word));
            }
            let position = self.words_so_far + words.start;
            let number = *self.by_key.entry(key).or_insert_with_key(|key| {
                self.phrases.push(PhraseTally {
                    written: term.clone().unwrap_or_else(|| written.to_owned()),
                    key: key.clone(),
                    words: word_numbers[words.clone()].iter().flatten().copied().collect(),
                    rarity: rarity(&sentence.line, words.clone()),
                    is_acronym: is_acronym(sentence.word(words.end - 1)),
                    is_in_title: self.words_so_far == 0 && words.start < TITLE_WORDS,
                    is_term: term.is_some(),
                    first_position: position,
                    first_logit: logit,
                    best_logit: logit,
                    ..PhraseTally::default()
                });
                self.phrases.len() - 1
            });

            let rivals = (0..candidates.len())
                .filter(|&other| other != index && candidates[other].span.overlaps(candidate.span));
            let margin = rivals.map(|other| logit - logits[other]).fold(WIDEST_MARGIN, f32::min);
            let phrase = &mut self.phrases[number];
            // A phrase that was capitalised only in a title or at a sentence's start shows its real case.
            if term.is_none()
                && phrase.written.starts_with(char::is_uppercase)
                && written.starts_with(char::is_lowercase)
            {
                written.clone_into(&mut phrase.written);
            }
            phrase.spans.push(candidate.span);
            phrase.last_position = position;
            phrase.best_logit = phrase.best_logit.max(logit);
            phrase.total_logit += logit;
            phrase.total_chance += sigmoid(logit);
            phrase.total_margin += margin;
            phrase.unbeaten += usize::from(margin >= 0.0);
            phrase.whole_chunks += usize::from(sentence.chunks.contains(candidate));
            phrase.in_opening += usize::from(position < OPENING_WORDS);
            let head = sentence.classes(words.end - 1);
            phrase.kind.iter_mut().zip(head.kind).for_each(|(sum, own)| *sum += own);
            phrase.salient += head.salient;
            phrase.subjects += head.role[SUBJECT];
            phrase.names += usize::from(sentence.is_one_name(words.end - 1));
            phrase.proper += usize::from(sentence.tag(words.end - 1) == Tag::ProperNoun);
        }
        self.words_so_far += sentence.words().len();
    }

    /// Counts one use of a word, and returns the number of its [`WordUse`].
    fn count_word(&mut self, sentence: &Sentence, word: usize) -> usize {
        let key = phrase_key(sentence.word(word));
        let number = *self.word_numbers.entry(key).or_insert(self.word_uses.len());
        self.word_uses.resize(self.word_numbers.len(), WordUse::default());
        self.word_uses[number].count += 1;
        self.word_uses[number].topical += sentence.classes(word).topical;
        number
    }

    /// Each phrase so far as it is written, with its features.
    pub fn features(&self) -> impl Iterator<Item = (&str, PhraseFeatures)> {
        let written = self.phrases.iter().map(|phrase| phrase.written.as_str());
        written.zip(features(&self.phrases, &self.word_uses, self.words_so_far))
    }

    /// The best `top` phrases so far, without near-duplicates.
    pub fn rank(self, top: usize) -> Vec<Keyphrase> {
        let rows = self.features().map(|(_, features)| features).collect();
        let logits = PHRASES.logits(&self.tuned.weights, &rows);
        let mut ranked: Vec<_> = logits.into_iter().zip(self.phrases).collect();
        ranked
            .iter_mut()
            .filter(|(_, phrase)| phrase.is_term)
            .for_each(|(logit, _)| *logit += TERM_BONUS);
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let keyphrases = ranked.into_iter().map(|(logit, phrase)| Keyphrase {
            key: if 2 * phrase.names > phrase.spans.len() && !phrase.is_term {
                name_key(&phrase.written)
            } else {
                phrase.key
            },
            ..Keyphrase::new(&phrase.written, sigmoid(logit), phrase.spans)
        });
        without_near_duplicates(keyphrases).take(top).collect()
    }
}
