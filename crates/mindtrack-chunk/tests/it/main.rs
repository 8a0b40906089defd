//! The tests of the public interface. The tagger's need nlprule's data, which `scripts/test` fetches.

mod english;
mod grammar;
mod sentences;
#[cfg(feature = "nlprule")]
mod tagger;
mod words;

use mindtrack_core::{Sentence, Span};
use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn split(text: &str) -> Vec<Sentence> {
    mindtrack_chunk::sentences(text, Span::new(0, text.len()), 0)
}
