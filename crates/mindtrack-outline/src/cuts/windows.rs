//! What lies on either side of each cut, compared in one pass over the text.

/// How the windows before and after a cut compare, as bags of terms.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sides {
    /// The cosine between the two.
    pub similarity: f32,
    /// The length of the vector before the cut.
    pub before: f32,
    /// The length of the vector after it.
    pub after: f32,
}

/// Compares the `width` words on each side of each of the ascending `positions`.
///
/// A term that occurs `count` times in a window has the coordinate `weight(term, count)`.
pub(super) fn compare(
    terms: &[Option<usize>],
    term_count: usize,
    positions: &[usize],
    width: usize,
    weight: impl Fn(usize, i32) -> f32,
) -> Vec<Sides> {
    let mut counts = vec![[0; 2]; term_count];
    let (mut dot, mut squares) = (0.0_f64, [0.0_f64; 2]);
    // Each of the three edges of the two windows only moves forwards.
    let mut edges = [0; 3];
    let mut sides = Vec::with_capacity(positions.len());
    for &position in positions {
        let moves = [
            ((position + width).min(terms.len()), [0, 1]),
            (position, [1, -1]),
            (position.saturating_sub(width), [-1, 0]),
        ];
        for (edge, (target, change)) in edges.iter_mut().zip(moves) {
            for &term in terms[*edge..target].iter().flatten() {
                let old = counts[term].map(|count| f64::from(weight(term, count)));
                counts[term] = [counts[term][0] + change[0], counts[term][1] + change[1]];
                let new = counts[term].map(|count| f64::from(weight(term, count)));
                dot += new[0] * new[1] - old[0] * old[1];
                squares = [0, 1].map(|side| squares[side] + new[side].powi(2) - old[side].powi(2));
            }
            *edge = target;
        }
        let [before, after] = squares.map(|square| square.max(0.0).sqrt() as f32);
        let similarity = if before.min(after) > 1e-3 { dot as f32 / (before * after) } else { 0.0 };
        sides.push(Sides { similarity, before, after });
    }
    sides
}

/// A value for each word, summed over any stretch in constant time.
pub(crate) struct Totals(Vec<f64>);

impl Totals {
    pub fn new(values: impl IntoIterator<Item = f32>) -> Self {
        let running = values.into_iter().scan(0.0, |total, value| {
            *total += f64::from(value);
            Some(*total)
        });
        Self(std::iter::once(0.0).chain(running).collect())
    }

    /// The totals over `length` words, all zero but for these `(position, value)`.
    pub fn sparse(length: usize, values: impl IntoIterator<Item = (usize, f32)>) -> Self {
        let mut dense = vec![0.0; length];
        for (position, value) in values {
            if let Some(entry) = dense.get_mut(position) {
                *entry += value;
            }
        }
        Self::new(dense)
    }

    /// The sum over the `width` words before `position`.
    pub fn before(&self, position: usize, width: usize) -> f32 {
        self.between(position.saturating_sub(width), position)
    }

    /// The sum over the `width` words from `position` on.
    pub fn after(&self, position: usize, width: usize) -> f32 {
        self.between(position, position + width)
    }

    /// The sum over the `width` words on each side of `position`.
    pub fn around(&self, position: usize, width: usize) -> f32 {
        self.between(position.saturating_sub(width), position + width)
    }

    fn between(&self, start: usize, end: usize) -> f32 {
        let last = self.0.len() - 1;
        (self.0[end.min(last)] - self.0[start.min(last)]) as f32
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn sliding_windows_match_counting_afresh(
            terms in prop::collection::vec(prop::option::of(0..6_usize), 0..80),
            width in 1..30_usize,
            step in 1..40_usize,
        ) {
            let weight = |term: usize, count: i32| (term + 1) as f32 * (count as f32).sqrt();
            let vector = |window: &[Option<usize>]| {
                let count = |term| window.iter().filter(|&&t| t == Some(term)).count() as i32;
                (0..6).map(|term| weight(term, count(term))).collect::<Vec<_>>()
            };
            let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
            let positions: Vec<_> = (0..=terms.len()).step_by(step).collect();
            for (&at, sides) in positions.iter().zip(compare(&terms, 6, &positions, width, weight)) {
                let before = vector(&terms[at.saturating_sub(width)..at]);
                let after = vector(&terms[at..(at + width).min(terms.len())]);
                let lengths = (dot(&before, &before) * dot(&after, &after)).sqrt();
                let cosine = dot(&before, &after) / lengths.max(1e-9);
                prop_assert!((sides.similarity - cosine).abs() < 1e-4);
            }
        }
    }
}
