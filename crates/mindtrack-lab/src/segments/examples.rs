//! Cuts with known answers, made from meetings.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
use mindtrack_core::Turn;
use mindtrack_outline::with_cuts;

use super::{Meeting, sentences_alone};

/// People place a boundary a few turns early or late, so its credit fades over this many words.
const BLUR_WORDS: f32 = 15.0;
/// The share of meetings that must use a word for it to be a cue, and not one corpus's subject.
const COMMON: f32 = 0.6;
/// A turn this long reads like a paragraph.
const PARAGRAPH_WORDS: usize = 40;

/// One cut.
pub struct Row {
    pub features: Vec<f32>,
    /// Each cue word near it, as four times its number plus its zone.
    pub cues: Vec<usize>,
    pub log_prior: f32,
    /// Its share of a boundary.
    pub target: f32,
}

pub struct Examples<'a> {
    pub features: usize,
    /// The cue words, sorted.
    pub vocabulary: &'a [String],
    pub rows: Vec<Row>,
}

impl<'a> Examples<'a> {
    pub fn new(features: usize, vocabulary: &'a [String]) -> Self {
        Self { features, vocabulary, rows: Vec::new() }
    }

    /// Adds those cuts of a text that are, or are not, in a dialogue.
    pub fn add(&mut self, turns: Vec<Turn>, boundaries: &[usize], in_dialogue: bool) {
        let map = sentences_alone(turns);
        let numbers: rustc_hash::FxHashMap<_, _> =
            self.vocabulary.iter().map(String::as_str).zip(0..).collect();
        with_cuts(&map, |cuts| {
            let cuts: Vec<_> = cuts.iter().filter(|cut| cut.in_dialogue == in_dialogue).collect();
            let mut targets = vec![0.0_f32; cuts.len()];
            for &boundary in boundaries {
                let first = cuts.iter().find(|cut| map.sentences[cut.sentence].turn >= boundary);
                let Some(first) = first else { continue };
                let distances = cuts.iter().map(|cut| cut.position.abs_diff(first.position));
                let shares = distances.map(|distance| (-(distance as f32) / BLUR_WORDS).exp());
                let total: f32 = shares.clone().sum();
                targets.iter_mut().zip(shares).for_each(|(target, share)| *target += share / total);
            }
            self.rows.extend(cuts.iter().zip(targets).map(|(cut, target)| {
                let words = cut
                    .context
                    .iter()
                    .enumerate()
                    .flat_map(|(zone, words)| words.iter().map(move |word| (zone, word)));
                Row {
                    features: cut.features[..self.features].to_vec(),
                    cues: words.filter_map(|(zone, w)| Some(4 * numbers.get(w)? + zone)).collect(),
                    log_prior: cut.prior.ln(),
                    target: target.min(1.0),
                }
            }));
        });
    }
}

/// The words that most meetings use, sorted.
pub fn common_words(meetings: &[Meeting]) -> Vec<String> {
    let mut counts = BTreeMap::<String, f32>::new();
    for meeting in meetings {
        let words = meeting.turns.iter().flat_map(|turn| turn.text.split([' ', ',', '.', '?']));
        let words =
            words.filter(|word| word.starts_with(char::is_alphabetic) && !word.contains('-'));
        for word in words.map(str::to_lowercase).collect::<HashSet<_>>() {
            *counts.entry(word).or_default() += 1.0;
        }
    }
    counts.retain(|_, count| *count >= COMMON * meetings.len() as f32);
    counts.into_keys().collect()
}

/// A meeting as captions give it.
pub fn without_speakers(meeting: &Meeting) -> Vec<Turn> {
    meeting.turns.iter().map(|turn| Turn::written(&turn.text)).collect()
}

/// Stand-ins for articles, whose subjects change unannounced: runs of long turns, each run from
/// another meeting. Each comes with the turns at which its runs start.
pub fn collages(meetings: &[Meeting], random: &mut Rng) -> Vec<(Vec<Turn>, Vec<usize>)> {
    let is_paragraph = |turn: &&Turn| turn.text.split(' ').count() >= PARAGRAPH_WORDS;
    let sources: Vec<Vec<_>> = meetings
        .iter()
        .map(|meeting| meeting.turns.iter().filter(is_paragraph).collect())
        .collect();
    let collage = |_| {
        let (mut turns, mut starts) = (Vec::new(), Vec::new());
        let (longest, is_one_line_each) = (random.usize(3..10), random.bool());
        for _ in 0..random.usize(3..8) {
            let source = &sources[random.usize(..sources.len())];
            let run = source.iter().skip(random.usize(..=source.len().saturating_sub(longest)));
            starts.extend((!turns.is_empty()).then_some(turns.len()));
            for turn in run.take(random.usize(2..=longest)) {
                let pieces = turn.text.split_inclusive(|c| is_one_line_each && c == '.');
                turns.extend(pieces.map(Turn::written));
            }
        }
        (turns, starts)
    };
    meetings.iter().map(collage).collect()
}
