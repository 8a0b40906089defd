//! The one or two sentences that best say what a segment said.

use std::ops::Range;

use mindtrack_core::TopicMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::words::{Words, is_listed};

/// Words of a sentence that hedges, or is about the meeting and not its subject.
const PADDING: &str = "agenda dunno guess kind like maybe mean know sorry sort stuff thank thanks \
    thing things something whatever yeah okay ok";
/// The lengths, in words, that say something and are still read at a glance.
const READABLE: [f32; 2] = [11.0, 28.0];
/// A shorter segment gets one key sentence.
const WORDS_FOR_TWO: usize = 120;

/// The key sentences among `sentences`, in text order, given the weight of each stem there.
pub(crate) fn key_sentences(
    map: &TopicMap,
    words: &Words<'_>,
    sentences: Range<usize>,
    telling: &FxHashMap<usize, f32>,
) -> Vec<usize> {
    let most = if words.of(sentences.clone()).len() < WORDS_FOR_TWO { 1 } else { 2 };
    let mut chosen: Vec<(f32, usize)> = Vec::new();
    let mut said = FxHashSet::default();
    while chosen.len() < most {
        let scored = sentences.clone().filter(|&s| !map.sentences[s].heading).map(|sentence| {
            let mut seen = FxHashSet::default();
            let stems = words.stems_at(words.of(sentence..sentence + 1));
            let news = stems.filter(|stem| !said.contains(stem) && seen.insert(*stem));
            let weight: f32 = news.filter_map(|stem| telling.get(&stem)).sum();
            (weight * readability(map, words, sentence), sentence)
        });
        let enough = chosen.first().map_or(0.0, |&(best, _)| 0.4 * best);
        let best = scored.rev().max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((score, sentence)) = best.filter(|&(score, _)| score > enough) else { break };
        said.extend(words.stems_at(words.of(sentence..sentence + 1)));
        chosen.push((score, sentence));
    }
    let mut chosen: Vec<_> = chosen.into_iter().map(|(_, sentence)| sentence).collect();
    chosen.sort_unstable();
    chosen
}

/// Above 0 and at most 1: how well a sentence reads on its own.
fn readability(map: &TopicMap, words: &Words<'_>, sentence: usize) -> f32 {
    let (text, positions) = (map.sentence_text(sentence), words.of(sentence..sentence + 1));
    if positions.is_empty() {
        return 1.0;
    }
    let repeats = |position: usize| {
        let earlier = position.saturating_sub(2).max(positions.start)..position;
        earlier.into_iter().any(|earlier| words.form(earlier) == words.form(position))
    };
    let is_fragment = |position| matches!(words.form(position).as_bytes(), [letter] if letter.is_ascii_alphabetic() && !b"ai".contains(letter));
    let stumbles =
        positions.clone().filter(|&p| words.is_hesitation(p) || repeats(p) || is_fragment(p));
    let padding = positions.clone().filter(|&position| is_listed(PADDING, words.form(position)));
    let ending = text.trim_end_matches(['"', '\'', '”', '’', ')']).chars().next_back();
    let length = positions.len() as f32;
    let factors = [
        (length / READABLE[0]).min(1.0),
        (READABLE[1] / length).min(1.0).powi(2),
        (READABLE[0] / length).min(1.0).powf(0.3),
        0.8_f32.powi(stumbles.count().min(20) as i32),
        0.87_f32.powi(padding.count().min(20) as i32),
        if words.leans_back(positions.start) { 0.75 } else { 1.0 },
        if text.starts_with(char::is_lowercase) { 0.65 } else { 1.0 },
        match ending {
            Some('.' | '!') => 1.0,
            Some('?') => 0.6,
            _ => 0.5,
        },
    ];
    factors.iter().product()
}
