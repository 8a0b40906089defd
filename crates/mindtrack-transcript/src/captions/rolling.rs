//! Captions that roll, as YouTube's do: each cue repeats the last lines of the one before.

use super::Caption;
use crate::markup::Run;

const MOST_LINES_ON_SCREEN: usize = 4;

/// Leaves each line once. A file that does not roll keeps its repeats, which somebody said.
pub(super) fn drop_repeats(captions: &mut [Caption<'_>]) {
    let repeats: Vec<usize> =
        captions.windows(2).map(|pair| repeated_lines(&pair[0], &pair[1])).collect();
    let rolls = captions
        .iter()
        .skip(1)
        .zip(&repeats)
        .any(|(caption, count)| (1..caption.lines.len()).contains(count));
    if rolls && repeats.iter().filter(|&&count| count > 0).count() * 2 >= repeats.len() {
        for (caption, count) in captions.iter_mut().skip(1).zip(repeats) {
            caption.lines.drain(..count);
        }
    }
}

fn repeated_lines(before: &Caption<'_>, after: &Caption<'_>) -> usize {
    let most = before.lines.len().min(after.lines.len()).min(MOST_LINES_ON_SCREEN);
    let repeats = |&count: &usize| {
        let last = &before.lines[before.lines.len() - count..];
        last.iter().zip(&after.lines).all(|(old, new)| words(old).eq(words(new)))
    };
    (1..=most).rev().find(repeats).unwrap_or(0)
}

fn words(line: &[Run]) -> impl Iterator<Item = &str> {
    line.iter().flat_map(|run| run.text.split_whitespace())
}
