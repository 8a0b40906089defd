//! Captions that show the same words in several cues.

use super::Caption;
use crate::markup::Run;

const MOST_LINES_ON_SCREEN: usize = 4;
const LONGEST_GAP_SECONDS: f64 = 0.5;

/// Leaves one of the cues that differ only in which word is marked, as Whisper can write them.
pub(super) fn drop_highlights(captions: &mut Vec<Caption<'_>>) {
    captions.dedup_by(|next, kept| {
        let is_same = next.frame.start <= kept.frame.end.map(|end| end + LONGEST_GAP_SECONDS)
            && next.lines == kept.lines
            && next.frame.lines != kept.frame.lines;
        if is_same {
            (kept.frame.end, kept.frame.lines) =
                (next.frame.end, std::mem::take(&mut next.frame.lines));
        }
        is_same
    });
}

/// Leaves each line once where each cue repeats the last lines of the one before, as YouTube's do.
/// A file that does not roll keeps its repeats, which somebody said.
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
