//! Cuts speech that has no punctuation where the speaker drew breath.

/// Speech between two times that the file gives.
#[derive(Debug)]
pub(super) struct Piece {
    pub text: String,
    pub words: usize,
    pub start: Option<f64>,
    pub end: Option<f64>,
}

const SURE_PAUSE_SECONDS: f64 = 0.6;
/// Without a sure pause, the longest one that leaves a stretch of this many words is taken.
const WORDS: std::ops::RangeInclusive<usize> = 8..=35;

impl Piece {
    /// Captions stay on screen until the next one comes, so the end of their speech is estimated.
    pub fn pause_before(&self, next: Option<f64>) -> f64 {
        let Some((start, next)) = self.start.zip(next) else { return 0.0 };
        let spoken = start + 0.15 + 0.08 * self.text.len() as f64;
        next - self.end.map_or(spoken, |end| end.min(spoken))
    }
}

/// How many of the pieces make the first stretch.
pub(super) fn first_stretch(pieces: &[Piece]) -> usize {
    let mut words = 0;
    let mut best: Option<(f64, usize)> = None;
    for (count, pair) in (1..).zip(pieces.windows(2)) {
        words += pair[0].words;
        let pause = pair[0].pause_before(pair[1].start);
        if pause >= SURE_PAUSE_SECONDS {
            return count;
        }
        if words >= *WORDS.start() && best.is_none_or(|(longest, _)| pause >= longest) {
            best = Some((pause, count));
        }
        if let Some((_, count)) = best.filter(|_| words + pair[1].words > *WORDS.end()) {
            return count;
        }
    }
    pieces.len()
}
