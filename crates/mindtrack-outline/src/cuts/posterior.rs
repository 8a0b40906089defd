//! Where the text divides if each segment draws its words from a vocabulary of its own.
//!
//! This is the Dirichlet-multinomial model of Bayesian topic segmentation, summed over all ways
//! to divide the text. Unlike a sliding window, it lets boundaries compete with each other.

use super::windows::Totals;

/// How many blocks a segment of typical length is made of; boundaries lie between blocks.
const BLOCKS: usize = 24;
/// The longest segment, in blocks.
const LONGEST: usize = 4 * BLOCKS;
/// How many words of the whole text's vocabulary a segment is assumed to start with.
const PRIOR_WORDS: f32 = 300.0;

/// The probability of a boundary, spread over the words near it.
///
/// Words come in bursts, which the model takes for more evidence than they are, so each counts
/// only as `evidence` of a word.
pub(super) fn boundaries(
    terms: &[Option<usize>],
    term_count: usize,
    typical: usize,
    evidence: f64,
) -> Totals {
    let width = typical.div_ceil(BLOCKS).max(1);
    let blocks: Vec<Vec<usize>> =
        terms.chunks(width).map(|block| block.iter().flatten().copied().collect()).collect();
    let fits = fits(&blocks, term_count);
    // Lengths follow a gamma distribution of shape 2, whose mean is the typical length.
    let segment = |start: usize, length: usize| {
        let (rate, blocks) = (2.0 / BLOCKS as f64, length as f64);
        evidence * f64::from(fits[start][length - 1]) + (rate * rate * blocks).ln() - rate * blocks
    };
    let count = blocks.len();
    let (mut forward, mut backward) = (vec![0.0; count + 1], vec![0.0; count + 1]);
    for done in 1..=count {
        let (lengths, start) = (1..=done.min(LONGEST), count - done);
        forward[done] = log_sum(lengths.clone().map(|n| forward[done - n] + segment(done - n, n)));
        backward[start] = log_sum(lengths.map(|n| segment(start, n) + backward[start + n]));
    }
    Totals::new((0..terms.len()).map(|position| match (position + width / 2) / width {
        edge if edge == 0 || edge >= count => 0.0,
        edge => (forward[edge] + backward[edge] - forward[count]).exp() as f32 / width as f32,
    }))
}

/// `[start][length - 1]`: the log likelihood of these blocks as one segment.
fn fits(blocks: &[Vec<usize>], term_count: usize) -> Vec<Vec<f32>> {
    let share = PRIOR_WORDS / blocks.iter().map(Vec::len).sum::<usize>().max(1) as f32;
    let mut prior = vec![0.0; term_count];
    blocks.iter().flatten().for_each(|&term| prior[term] += share);
    let mut counts = prior.clone();
    (0..blocks.len())
        .map(|start| {
            let run = &blocks[start..blocks.len().min(start + LONGEST)];
            let (mut seen, mut fit) = (PRIOR_WORDS, 0.0);
            let fits = run.iter().map(|block| {
                // One logarithm serves many words, as long as their product stays in range.
                for terms in block.chunks(16) {
                    let mut likelihood = 1.0;
                    for &term in terms {
                        likelihood *= f64::from(counts[term] / seen);
                        counts[term] += 1.0;
                        seen += 1.0;
                    }
                    fit += likelihood.ln();
                }
                fit as f32
            });
            let fits = fits.collect();
            run.iter().flatten().for_each(|&term| counts[term] = prior[term]);
            fits
        })
        .collect()
}

fn log_sum(logs: impl Iterator<Item = f64> + Clone) -> f64 {
    let highest = logs.clone().fold(f64::NEG_INFINITY, f64::max);
    highest + logs.map(|log| (log - highest).exp()).sum::<f64>().ln()
}
