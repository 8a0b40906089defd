//! The arithmetic on either side of a network.

/// log₂ to within 0.09, read off the bits of a positive number. The networks are fitted on it, and
/// it is ten times as fast as the real thing.
#[inline]
pub fn rough_log(positive: f32) -> f32 {
    positive.to_bits().cast_signed() as f32 / (1 << 23) as f32 - 127.0
}

/// The probability that a logit stands for.
#[inline]
pub fn sigmoid(logit: f32) -> f32 {
    (1.0 + (-logit).exp()).recip()
}

/// Turns logits into probabilities that sum to 1.
pub fn softmax(logits: &mut [f32]) {
    let most = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - most).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|odds| *odds /= total);
}

/// The index of the largest number: the last among equals, and 0 if there are none.
pub fn argmax(numbers: &[f32]) -> usize {
    (0..numbers.len()).max_by(|&a, &b| numbers[a].total_cmp(&numbers[b])).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rough_log_is_near_the_real_one() {
        for step in -4000..4000 {
            let number = 1.003_f32.powi(step);
            assert!((rough_log(number) - number.log2()).abs() < 0.09);
        }
    }

    #[test]
    fn a_softmax_survives_huge_logits() {
        let mut logits = [1000.0, 1000.0, -1000.0];
        softmax(&mut logits);
        assert_eq!(logits, [0.5, 0.5, 0.0]);
    }
}
