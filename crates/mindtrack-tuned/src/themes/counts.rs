//! Where each node and each stem occurs, and how alike two stretches of a text are.

use std::ops::Range;

use mindtrack_net::Feature;
use ndarray::{Array1, Array2};
use rustc_hash::FxHashMap;

use super::Cues;
use crate::words::State;

/// The sentence of each occurrence of something, in order.
#[derive(Debug, Clone, Default)]
pub(super) struct Occurrences(pub Vec<usize>);

impl Occurrences {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn within(&self, sentences: &Range<usize>) -> usize {
        self.before(sentences.end) - self.before(sentences.start)
    }

    pub fn before(&self, sentence: usize) -> usize {
        self.0.partition_point(|&own| own < sentence)
    }

    /// The last sentence before this one, and the first after it.
    pub fn neighbours(&self, sentence: usize) -> [Option<usize>; 2] {
        [
            self.0[..self.before(sentence)].last().copied(),
            self.0.get(self.before(sentence + 1)).copied(),
        ]
    }
}

/// The content words of a text, as numbered stems.
#[derive(Debug)]
pub(super) struct Stems {
    numbers: FxHashMap<u64, usize>,
    /// Every content word in order, and where each sentence's begin.
    in_order: Vec<usize>,
    starts: Vec<usize>,
    pub occurrences: Vec<Occurrences>,
    /// Inverse document frequency, over blocks of the text.
    weights: Vec<f32>,
}

impl Stems {
    pub fn new(cues: &[&Cues]) -> Self {
        const BLOCK_STEMS: usize = 40;
        let (mut numbers, mut in_order, mut starts) = (FxHashMap::default(), Vec::new(), vec![0]);
        let (mut occurrences, mut blocks) = (Vec::<Occurrences>::new(), Vec::<Vec<usize>>::new());
        for (sentence, cues) in cues.iter().enumerate() {
            for &hash in &cues.stems {
                let stem = *numbers.entry(hash).or_insert(occurrences.len());
                occurrences.resize_with(numbers.len(), Occurrences::default);
                blocks.resize_with(numbers.len(), Vec::new);
                occurrences[stem].0.push(sentence);
                let block = in_order.len() / BLOCK_STEMS;
                if blocks[stem].last() != Some(&block) {
                    blocks[stem].push(block);
                }
                in_order.push(stem);
            }
            starts.push(in_order.len());
        }
        let all_blocks = (in_order.len() / BLOCK_STEMS + 2) as f32;
        let weights = blocks.iter().map(|own| (all_blocks / own.len() as f32).ln()).collect();
        Self { numbers, in_order, starts, occurrences, weights }
    }

    /// A stem's number. One that the text lacks gets a number too, and no occurrences.
    pub fn number(&mut self, hash: u64) -> usize {
        let stem = *self.numbers.entry(hash).or_insert(self.occurrences.len());
        self.occurrences.resize_with(self.numbers.len(), Occurrences::default);
        stem
    }

    pub fn of(&self, sentences: &Range<usize>) -> &[usize] {
        &self.in_order[self.starts[sentences.start]..self.starts[sentences.end]]
    }

    /// The share of the content words in `sentences` that also occur in `others`, by weight.
    pub fn share_in(&self, sentences: &Range<usize>, others: &Range<usize>) -> f32 {
        let (mut shared, mut total) = (0.0, 1.0);
        for &stem in self.of(sentences) {
            shared += self.weights[stem] * f32::from(self.occurrences[stem].within(others) > 0);
            total += self.weights[stem];
        }
        shared / total
    }

    /// A function that gives the TF-IDF cosine of two stretches.
    pub fn cosine(&self) -> impl FnMut(&Range<usize>, &Range<usize>) -> f32 {
        let mut sums = vec![[0.0_f32; 2]; self.weights.len()];
        move |left, right| {
            let (left, right) = (self.of(left), self.of(right));
            left.iter().for_each(|&stem| sums[stem][0] += self.weights[stem]);
            right.iter().for_each(|&stem| sums[stem][1] += self.weights[stem]);
            let (mut product, mut left_norm, mut right_norm) = (0.0, 0.0, 0.0);
            for &stem in left.iter().chain(right) {
                let [left, right] = std::mem::take(&mut sums[stem]);
                (product, left_norm, right_norm) =
                    (product + left * right, left_norm + left * left, right_norm + right * right);
            }
            product / (left_norm * right_norm).sqrt().max(f32::EPSILON)
        }
    }
}

/// States are folded to this width, by adding their parts. That keeps their cosines nearly as they
/// were, in a quarter of the memory.
const FOLDED_WIDTH: usize = State::WIDTH / 4;

/// What the content words of any stretch mean to GPT-2, as against the rest of their text.
#[derive(Debug)]
pub(super) struct Gists {
    /// `[sentence + 1, unit]`: the running sum of the words' standardised states.
    sums: Array2<f32>,
}

impl Gists {
    pub fn new(cues: &[&Cues]) -> Self {
        let gist =
            |cues: &Cues| cues.gist.iter().map(|unit| unit.to_f32()).collect::<Array1<f32>>();
        let (mut sum, mut squares) =
            (Array1::<f32>::zeros(State::WIDTH), Array1::<f32>::zeros(State::WIDTH));
        let mut words = f32::EPSILON;
        for cues in cues.iter().filter(|cues| !cues.gist.is_empty()) {
            let (gist, count) = (gist(cues), cues.stems.len() as f32);
            sum.scaled_add(count, &gist);
            squares.scaled_add(count, &(&gist * &gist));
            words += count;
        }
        let mean = sum / words;
        // A few of GPT-2's units are far larger than the rest, and would decide every cosine.
        let factor = (squares / words - &mean * &mean)
            .mapv(|variance| (variance.max(0.0) + 1e-3).sqrt().recip());

        let (mut sums, mut sum) =
            (Array2::zeros((cues.len() + 1, FOLDED_WIDTH)), Array1::zeros(FOLDED_WIDTH));
        for (cues, mut row) in cues.iter().zip(sums.rows_mut().into_iter().skip(1)) {
            if !cues.gist.is_empty() {
                for part in ((gist(cues) - &mean) * &factor).exact_chunks(FOLDED_WIDTH) {
                    sum.scaled_add(cues.stems.len() as f32, &part);
                }
            }
            row.assign(&sum);
        }
        Self { sums }
    }

    pub fn cosine(&self, left: &Range<usize>, right: &Range<usize>) -> f32 {
        let [left, right] =
            [left, right].map(|own| &self.sums.row(own.end) - &self.sums.row(own.start));
        left.dot(&right) / (left.dot(&left) * right.dot(&right)).sqrt().max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use half::bf16;

    use super::*;

    /// A sentence of these stems, whose state is high in the unit of each.
    fn cues(stems: &[u64]) -> Cues {
        let unit = |unit: usize| bf16::from_f32(100.0 + f32::from(stems.contains(&(unit as u64))));
        let gist = (0..State::WIDTH).filter(|_| !stems.is_empty()).map(unit).collect();
        Cues { is_question: false, stems: stems.to_vec(), gist, names: Vec::new() }
    }

    #[test]
    fn stretches_on_one_subject_are_alike_and_on_two_are_not() {
        let all = [cues(&[1, 2]), cues(&[]), cues(&[2, 1]), cues(&[3, 4]), cues(&[3, 4])];
        let all: Vec<&Cues> = all.iter().collect();
        let (stems, gists) = (Stems::new(&all), Gists::new(&all));
        let mut cosine = stems.cosine();
        let pairs = [(0..2, 2..3), (0..3, 3..5), (1..2, 0..5)];
        assert_eq!(
            pairs.clone().map(|(left, right)| cosine(&left, &right).round()),
            [1.0, 0.0, 0.0]
        );
        assert_eq!(
            pairs.map(|(left, right)| gists.cosine(&left, &right).round()),
            [1.0, -1.0, 0.0]
        );
        assert!(stems.share_in(&(3..4), &(4..5)) > 0.5 && stems.share_in(&(3..4), &(0..3)) == 0.0);
    }

    #[test]
    fn occurrences_are_counted_by_sentence() {
        let occurrences = Occurrences(vec![1, 4, 4, 9]);
        assert_eq!([0..4, 4..5, 5..9].map(|own| occurrences.within(&own)), [1, 2, 0]);
        assert_eq!(
            [1, 4].map(|own| occurrences.neighbours(own)),
            [[None, Some(4)], [Some(1), Some(9)]]
        );
    }
}
