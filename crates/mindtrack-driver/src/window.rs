//! Where the model's window restarts.
//!
//! GPT-2's positions are absolute, so its cache cannot slide. A full window starts again from the
//! pad and the last few whole sentences.

/// How much of a text the model sees at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Window {
    /// The most tokens in a window, pad included.
    pub tokens: usize,
    /// About how many tokens a new window repeats from the last: as many whole sentences as fit,
    /// and at least one.
    pub carry: usize,
}

/// The tokens of the current window, sentence by sentence.
#[derive(Debug, Default)]
pub(crate) struct Filling {
    sentences: Vec<Vec<u32>>,
    tokens: usize,
}

/// How a window begins.
#[derive(Debug)]
pub(crate) struct Restart {
    /// How many sentences it repeats.
    pub carried: usize,
    /// The pad, and those sentences' tokens.
    pub tokens: Vec<u32>,
}

impl Filling {
    /// Adds a sentence, after a restart if it opens a document or does not fit.
    pub fn add(
        &mut self,
        window: Window,
        pad: u32,
        sentence: &[u32],
        opens_document: bool,
    ) -> Option<Restart> {
        let is_fresh = opens_document || self.sentences.is_empty();
        let restart = (is_fresh || self.tokens + sentence.len() > window.tokens).then(|| {
            let room = window.tokens.saturating_sub(1 + sentence.len());
            let last = self.sentences.last().map_or(0, Vec::len);
            let mut allowance = if is_fresh { 0 } else { window.carry.max(last).min(room) };
            let fits = |earlier: &&Vec<u32>| {
                allowance.checked_sub(earlier.len()).map(|left| allowance = left).is_some()
            };
            let carried = self.sentences.iter().rev().take_while(fits).count();
            self.sentences.drain(..self.sentences.len() - carried);
            let tokens: Vec<u32> = std::iter::once(pad).chain(self.sentences.concat()).collect();
            self.tokens = tokens.len();
            Restart { carried, tokens }
        });
        self.tokens += sentence.len();
        self.sentences.push(sentence.to_vec());
        restart
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_window_never_overflows_and_always_carries_a_sentence(lengths in prop::collection::vec(1..50usize, 1..60)) {
            let window = Window { tokens: 100, carry: 20 };
            let mut filling = Filling::default();
            for (index, &length) in lengths.iter().enumerate() {
                let before = filling.tokens;
                match filling.add(window, 0, &vec![7; length], false) {
                    Some(restart) if index > 0 => {
                        let carried: usize = lengths[index - restart.carried..index].iter().sum();
                        prop_assert!(before + length > window.tokens);
                        prop_assert!(restart.carried == 1 || (restart.carried > 1 && carried <= window.carry));
                        prop_assert_eq!(restart.tokens.len(), 1 + carried);
                    }
                    restart => prop_assert_eq!(restart.is_some(), index == 0),
                }
                prop_assert!(filling.tokens <= window.tokens);
            }
        }
    }
}
