use ndarray::{Array1, ArrayView2, Axis, s};

/// SAMRank's two scores for some tokens. A token's final score is their sum.
#[derive(Debug, Clone, PartialEq)]
pub struct TokenScores {
    /// *G*ⱼ = Σᵢ *A*ᵢⱼ: the attention that a token receives.
    pub global: Array1<f32>,
    /// *P*ᵢ = Σⱼ *A*ᵢⱼ / *G*ⱼ, to which the paper's column-normalised *B′* reduces.
    pub proportional: Array1<f32>,
}

/// One head's column sums, so that a new sentence costs only its own rows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct RunningScores {
    received: Array1<f32>,
}

impl RunningScores {
    /// Takes the next rows of an attention map, `[new tokens, all tokens so far]`, and scores
    /// the new tokens.
    pub fn extend(&mut self, rows: ArrayView2<'_, f32>) -> TokenScores {
        let mut received = rows.sum_axis(Axis(0));
        received.iter_mut().zip(&self.received).for_each(|(sum, before)| *sum += before);
        let shares = received.mapv(|sum| if sum > 0.0 { sum.recip() } else { 0.0 });
        let global = received.slice(s![rows.ncols().saturating_sub(rows.nrows())..]).to_owned();
        self.received = received;
        TokenScores { global, proportional: rows.dot(&shares) }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Section III-C of the paper, symbol for symbol.
    fn as_in_the_paper(a: ArrayView2<'_, f32>) -> TokenScores {
        let global = a.sum_axis(Axis(0));
        let b = a.dot(&Array2::from_diag(&global));
        let b_normalised = &b / &b.sum_axis(Axis(0));
        TokenScores { global, proportional: b_normalised.sum_axis(Axis(1)) }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn running_scores_are_the_papers(
            lengths in prop::collection::vec(1..6usize, 1..5),
            weights in prop::collection::vec(0.01..1.0f32, 400),
        ) {
            let size = lengths.iter().sum();
            let mut a = Array2::from_shape_fn((size, size), |(i, j)| if j <= i { weights[i * size + j] } else { 0.0 });
            a /= &a.sum_axis(Axis(1)).insert_axis(Axis(1));
            let (mut running, mut start) = (RunningScores::default(), 0);
            for length in lengths {
                let end = start + length;
                let (found, plain) = (running.extend(a.slice(s![start..end, ..end])), as_in_the_paper(a.slice(s![..end, ..end])));
                for token in 0..length {
                    prop_assert!((found.global[token] - plain.global[start + token]).abs() < 1e-5);
                    prop_assert!((found.proportional[token] - plain.proportional[start + token]).abs() < 1e-5);
                }
                start = end;
            }
        }
    }
}
