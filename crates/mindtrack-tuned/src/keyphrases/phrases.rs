//! What a text says of a phrase over all its occurrences, and the features of that.

use mindtrack_core::Span;
use mindtrack_net::{Count, Log, OneHot, features, rough_log};

use crate::words::KINDS;

/// Beyond a long paper, more length says nothing new, and was never fitted.
const LONGEST_FITTED: f32 = 12_000.0;

/// A candidate, and sums over its occurrences.
#[derive(Debug, Default)]
pub(super) struct PhraseTally {
    pub written: String,
    pub key: String,
    pub spans: Vec<Span>,
    /// The number of each of its words' [`WordUse`].
    pub words: Vec<usize>,
    pub rarity: f32,
    pub is_acronym: bool,
    /// How many words come before its first occurrence, and before its last.
    pub first_position: usize,
    pub last_position: usize,
    pub first_logit: f32,
    pub best_logit: f32,
    pub total_logit: f32,
    pub total_chance: f32,
    /// By how much it beats the best candidate that overlaps it.
    pub total_margin: f32,
    pub whole_chunks: usize,
    pub unbeaten: usize,
    pub proper: usize,
    /// How many of its occurrences are the name of one thing, whose key is no singular.
    pub names: usize,
    pub in_opening: usize,
    /// Sums of what the classifier says of its last word.
    pub kind: [f32; KINDS.len()],
    pub salient: f32,
    pub subjects: f32,
    pub is_in_title: bool,
    /// Whether it is one of the user's terms.
    pub is_term: bool,
}

/// How often a word occurs, and how often as likely part of a keyphrase.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct WordUse {
    pub count: usize,
    pub topical: f32,
}

features! {
    /// What is known of a candidate in its whole text.
    pub struct PhraseFeatures {
        /// As in [`OccurrenceFeatures`](super::OccurrenceFeatures).
        pub is_crowd_labelled: bool,
        best_logit: f32,
        first_logit: f32,
        mean_logit: f32,
        mean_margin: f32,
        total_chance: Log,
        chance_against_best: Log,
        frequency: Log,
        /// Logarithms of counts, as they would be in a text no longer than those fitted.
        occurrences: f32,
        whole_chunks: f32,
        unbeaten: f32,
        text_words: f32,
        first_position: f32,
        share_whole: f32,
        share_unbeaten: f32,
        share_proper: f32,
        share_of_text_before: f32,
        share_of_text_spanned: f32,
        in_opening: Count,
        words: Count,
        length: OneHot<3>,
        is_in_title: bool,
        is_acronym: bool,
        occurs_once: bool,
        has_hyphen: bool,
        /// How common its words are, against the text's commonest.
        mean_word_use: f32,
        least_word_use: f32,
        most_word_use: f32,
        /// The share of its first and last words' uses that are in this phrase.
        share_of_first_word: Log,
        share_of_last_word: Log,
        total_topical: Log,
        least_topical: Log,
        rarity: f32,
        kind: [f32; KINDS.len()],
        salient: f32,
        share_subject: f32,
        /// What the whole text speaks of, which tells news from science.
        text_kinds: [f32; KINDS.len()],
        text_share_proper: f32,
    }
}

/// The features of each phrase of a text of so many words.
pub(super) fn features(
    phrases: &[PhraseTally],
    uses: &[WordUse],
    words: usize,
) -> Vec<PhraseFeatures> {
    let most_chance = phrases.iter().map(|phrase| phrase.total_chance).fold(1e-3, f32::max);
    let most_uses = uses.iter().map(|word| word.count).max().unwrap_or(1) as f32;
    let length = words.max(1) as f32;
    let shrink = (LONGEST_FITTED / length).min(1.0);
    let as_fitted = |count: usize| rough_log(1.0 + count as f32 * shrink);

    let occurrences = phrases.iter().map(|phrase| phrase.spans.len()).sum::<usize>() as f32;
    let in_text =
        |own: &dyn Fn(&PhraseTally) -> f32| phrases.iter().map(own).sum::<f32>() / occurrences;
    let text_kinds = std::array::from_fn(|kind| in_text(&|phrase| phrase.kind[kind]));
    let text_share_proper = in_text(&|phrase| phrase.proper as f32);

    let describe = |phrase: &PhraseTally| {
        let count = phrase.spans.len() as f32;
        let uses = || phrase.words.iter().map(|&word| uses[word]);
        let commonness = || uses().map(|word| rough_log(word.count as f32 / most_uses));
        let topical = || uses().map(|word| word.topical / most_uses);
        let share_of =
            |word: Option<WordUse>| Log(word.map_or(0.0, |word| count / word.count as f32));
        PhraseFeatures {
            is_crowd_labelled: false,
            best_logit: phrase.best_logit,
            first_logit: phrase.first_logit,
            mean_logit: phrase.total_logit / count,
            mean_margin: phrase.total_margin / count,
            total_chance: Log(phrase.total_chance * shrink),
            chance_against_best: Log(phrase.total_chance / most_chance),
            frequency: Log(count / length),
            occurrences: as_fitted(phrase.spans.len()),
            whole_chunks: as_fitted(phrase.whole_chunks),
            unbeaten: as_fitted(phrase.unbeaten),
            text_words: as_fitted(words),
            first_position: as_fitted(phrase.first_position),
            share_whole: phrase.whole_chunks as f32 / count,
            share_unbeaten: phrase.unbeaten as f32 / count,
            share_proper: phrase.proper as f32 / count,
            share_of_text_before: phrase.first_position as f32 / length,
            share_of_text_spanned: (phrase.last_position - phrase.first_position) as f32 / length,
            in_opening: Count(phrase.in_opening),
            words: Count(phrase.words.len()),
            length: OneHot(phrase.words.len() - 1),
            is_in_title: phrase.is_in_title,
            is_acronym: phrase.is_acronym,
            occurs_once: phrase.spans.len() == 1,
            has_hyphen: phrase.written.contains('-'),
            mean_word_use: commonness().sum::<f32>() / phrase.words.len() as f32,
            least_word_use: commonness().fold(0.0, f32::min),
            most_word_use: commonness().fold(f32::MIN, f32::max),
            share_of_first_word: share_of(uses().next()),
            share_of_last_word: share_of(uses().next_back()),
            total_topical: Log(topical().sum()),
            least_topical: Log(topical().fold(f32::MAX, f32::min)),
            rarity: phrase.rarity,
            kind: phrase.kind.map(|sum| sum / count),
            salient: phrase.salient / count,
            share_subject: phrase.subjects / count,
            text_kinds,
            text_share_proper,
        }
    };
    phrases.iter().map(describe).collect()
}
