//! The features of one occurrence, none of which reads past its sentence.

use mindtrack_core::{Candidate, Tag};
use mindtrack_driver::Line;
use ndarray::{Axis, s};

use super::LABELLER_FEATURES;
use super::candidates::part_chances;
use crate::Parse;
use crate::net::Rows;
use crate::preset::HEADS;
use crate::words::{KINDS, Observed, Question, is_acronym, rarity};

/// The width of an occurrence's row.
pub const OCCURRENCE_FEATURES: usize = LABELLER_FEATURES + 2 * HEADS + KINDS.len() + 63;

const TAGS: [Tag; 6] =
    [Tag::Noun, Tag::ProperNoun, Tag::Adjective, Tag::Verb, Tag::Number, Tag::Preposition];

pub(crate) fn occurrence_features(
    line: &Line,
    observed: &Observed,
    parse: &Parse,
    candidates: &[Candidate],
) -> Rows {
    let mut rows = Rows::with_capacity(candidates.len(), OCCURRENCE_FEATURES);
    for candidate in candidates {
        let (words, classes) = (candidate.words.clone(), &parse.words);
        let (first, last, length) = (words.start, words.end - 1, words.len() as f32);
        let (before, after) = (first.wrapping_sub(1), words.end);
        let scores = observed.scores.slice(s![words.clone(), ..]).sum_axis(Axis(0)) / length;
        let parts: Vec<f32> = part_chances(classes, words.clone()).collect();
        let topical = || words.clone().map(|word| classes.chance(word, Question::Topical));
        let outside = |word: usize| {
            1.0 - classes.answers(word, Question::Key)[1..].iter().sum::<f32>().min(1.0)
        };
        let chunk = parse
            .chunks
            .iter()
            .find(|chunk| chunk.words.contains(&last))
            .map_or(0..0, |chunk| chunk.words.clone());
        let any = |holds: fn(&str) -> bool| words.clone().any(|word| holds(line.word(word)));

        rows.add(|row| {
            row.flags([false; LABELLER_FEATURES]).logs(scores.as_slice().unwrap_or_default());
            let least = parts.iter().copied().fold(1.0, f32::min);
            row.logs(&[
                parts[0],
                parts[parts.len() - 1],
                least,
                parts.iter().product(),
                outside(before),
                outside(after),
            ]);
            row.logs(&[
                topical().sum::<f32>() / length,
                topical().fold(1.0, f32::min),
                topical().fold(0.0, f32::max),
            ]);
            row.numbers([
                least,
                classes.chance(before, Question::Topical),
                classes.chance(after, Question::Topical),
            ]);
            row.numbers(
                [Question::Given, Question::Recurs, Question::Salient]
                    .map(|question| classes.chance(last, question)),
            );
            row.slice(classes.answers(last, Question::Kind))
                .slice(&classes.answers(last, Question::Role)[..4]);
            for word in [before, first, last, after] {
                row.numbers(TAGS.map(|tag| classes.answers(word, Question::Tag)[tag as usize]));
            }
            row.numbers([first, after].map(|word| classes.answers(word, Question::Chunk)[2]));
            row.one_hot(words.len() - 1, 4).counts([words.len(), line.word_count(), first]);
            row.numbers(
                [words.clone(), first..first + 1, last..last + 1].map(|words| rarity(line, words)),
            );
            row.flags([
                words == chunk,
                chunk.end == words.end,
                chunk.contains(&first),
                any(is_acronym),
                any(|word| word.contains('-')),
                line.word(before) == "(",
                line.word(after) == "(",
                line.opens_document || line.turn.heading,
            ]);
        });
    }
    rows
}
