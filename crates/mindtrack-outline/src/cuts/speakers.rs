//! Features of who speaks around a cut, and for how long.

use std::ops::Range;

use mindtrack_core::TopicMap;
use rustc_hash::FxHashMap;

use super::Columns;
use super::windows::{Totals, compare};
use crate::words::Words;

/// A turn this long holds the floor; a shorter one may only be a reply.
const FLOOR_WORDS: usize = 10;

struct Turn {
    speaker: usize,
    words: Range<usize>,
    asks: bool,
    /// Whether it starts and ends as a sentence does, rather than in the middle of one.
    is_whole: [bool; 2],
    /// How many words have passed since its speaker last held the floor.
    silence: usize,
}

pub(super) fn add(columns: &mut Columns<'_>, map: &TopicMap, words: &Words<'_>) {
    let (turns, speaker_count) = turns(map, words);
    let (typical, positions) = (columns.typical, columns.positions);
    let mut speaking = Vec::with_capacity(words.len());
    let mut spoken = vec![Vec::new(); speaker_count];
    for turn in &turns {
        speaking.resize(turn.words.end, Some(turn.speaker));
        spoken[turn.speaker].extend(turn.words.clone());
    }
    for width in [typical / 2, typical / 5, 80] {
        let width = width.max(40);
        let sides = compare(&speaking, speaker_count, positions, width, |_, count| count as f32);
        columns.valley(&sides.iter().map(|sides| sides.similarity).collect::<Vec<_>>(), width);
        // These near 1 where one speaker has a whole window.
        columns.each(|cut| sides[cut].before / positions[cut].clamp(1, width) as f32);
        columns
            .each(|cut| sides[cut].after / (words.len() - positions[cut]).clamp(1, width) as f32);
    }

    let chairing = chairing(&turns, speaker_count, words.len());
    let by_chair = Totals::new(speaking.iter().flatten().map(|&speaker| chairing[speaker]));
    let starts = Totals::sparse(words.len(), turns.iter().map(|turn| (turn.words.start, 1.0)));
    let turns_per_word = turns.len() as f32 / words.len() as f32;
    for width in [30, 150] {
        let usual = (turns_per_word * width as f32).ln_1p();
        columns.at(|position| by_chair.after(position, width) / width as f32);
        columns.at(|position| by_chair.before(position, width) / width as f32);
        columns.at(|position| starts.after(position, width).ln_1p() - usual);
        columns.at(|position| starts.before(position, width).ln_1p() - usual);
    }
    columns.at(|_| turns_per_word.clamp(0.01, 0.15).ln());

    let turn_at = |position: usize| turns.partition_point(|turn| turn.words.end <= position);
    let current: Vec<_> = positions.iter().map(|&position| turn_at(position)).collect();
    for offset in [-1, 0, 1] {
        let turn =
            |cut: usize| &turns[current[cut].saturating_add_signed(offset).min(turns.len() - 1)];
        columns.each(|cut| (turn(cut).words.len() as f32).ln());
        columns.each(|cut| f32::from(turn(cut).asks));
        columns.each(|cut| chairing[turn(cut).speaker]);
        columns.each(|cut| (turn(cut).silence as f32 / typical as f32).min(1.0).sqrt());
    }
    let earlier = |cut: usize, back: usize| &turns[current[cut].saturating_sub(back)];
    columns.each(|cut| f32::from(earlier(cut, 0).is_whole[0]));
    columns.each(|cut| f32::from(earlier(cut, 1).is_whole[1]));
    for back in [1, 2] {
        columns.each(|cut| f32::from(earlier(cut, back).speaker == earlier(cut, 0).speaker));
    }
    columns.each(|cut| (1..=3).filter(|&back| earlier(cut, back).words.len() < 3).count() as f32);
    for width in [60, typical / 4 + 1] {
        let share = |cut: usize, start: usize, end: usize| {
            let own = &spoken[turns[current[cut]].speaker];
            let before = |edge| own.partition_point(|&position| position < edge);
            (before(end) - before(start)) as f32 / width as f32
        };
        columns.each(|cut| share(cut, positions[cut], positions[cut] + width));
        columns.each(|cut| share(cut, positions[cut].saturating_sub(width), positions[cut]));
    }
    let entries = turns.iter().filter(|turn| turn.words.len() >= FLOOR_WORDS);
    let entries =
        entries.map(|turn| (turn.words.start, (turn.silence as f32 / typical as f32).min(1.0)));
    let entries = Totals::sparse(words.len(), entries);
    columns.at(|position| entries.after(position, 80).sqrt());
    columns.at(|position| entries.before(position, 80).sqrt());
}

/// The turns that have words, and how many speakers they have.
fn turns(map: &TopicMap, words: &Words<'_>) -> (Vec<Turn>, usize) {
    let mut speakers = FxHashMap::default();
    let mut turns = Vec::new();
    for sentences in super::turns(map) {
        let next = speakers.len();
        let name = map.sentences[sentences.start].speaker.as_deref();
        let (speaker, said) =
            (speakers.entry(name).or_insert((next, 0)), words.of(sentences.clone()));
        let asks = sentences.clone().any(|sentence| map.sentence_text(sentence).ends_with('?'));
        let is_whole = [
            !map.sentence_text(sentences.start).starts_with(char::is_lowercase),
            map.sentence_text(sentences.end - 1).ends_with(['.', '?', '!']),
        ];
        let silence = said.start - speaker.1;
        if said.len() >= FLOOR_WORDS {
            speaker.1 = said.end;
        }
        if !said.is_empty() {
            turns.push(Turn { speaker: speaker.0, words: said, asks, is_whole, silence });
        }
    }
    (turns, speakers.len())
}

/// By speaker, from 0 to 1: how much like a chair they are, who opens and closes a meeting.
fn chairing(turns: &[Turn], speaker_count: usize, total: usize) -> Vec<f32> {
    let reach = (total as f32 / 15.0).min(300.0);
    let mut claims = vec![0.0_f32; speaker_count];
    for turn in turns {
        let from_an_end = turn.words.start.min(total - turn.words.end) as f32;
        claims[turn.speaker] += (turn.words.len() as f32).sqrt() * (-from_an_end / reach).exp();
    }
    let highest = claims.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    claims.into_iter().map(|claim| (claim / highest).powi(2)).collect()
}
