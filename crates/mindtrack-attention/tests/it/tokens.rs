//! The tokeniser, against Hugging Face's.

use std::sync::LazyLock;

use mindtrack_core::attention::Attention;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tokenizers::Tokenizer;

use crate::{EXACT, FOLDER};

static REFERENCE: LazyLock<Tokenizer> = LazyLock::new(|| {
    let mut tokenizer = Tokenizer::from_file(FOLDER.join("tokenizer.json")).unwrap();
    tokenizer.set_encode_special_tokens(true);
    tokenizer
});

#[track_caller]
fn assert_same_tokens(text: &str) {
    let reference = REFERENCE.encode(text, false).unwrap();
    let wanted = reference.get_ids().iter().copied().zip(reference.get_offsets().iter().copied());
    let tokens = EXACT.tokenize(text).unwrap();
    let found = tokens.iter().map(|token| (token.id, (token.span.start, token.span.end)));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(wanted), "{text:?}");
}

#[test]
fn every_entry_of_the_vocabulary_and_very_long_words_get_the_same_tokens() {
    let ids: Vec<u32> = (0..REFERENCE.get_vocab_size(true) as u32).collect();
    for ids in ids.chunks(20) {
        assert_same_tokens(&REFERENCE.decode(ids, false).unwrap());
    }
    assert_same_tokens(&"a".repeat(50_001));
    assert_same_tokens(&"harbourcrane".repeat(10_000));
}

const PIECES: &str = "( {1,3}|\n|\t|\u{a0}|\u{85}|\u{1c}|\u{2003}|'(s|t|re|ve|m|ll|d|S|)|[a-zA-Z]{1,7}|[0-9]{1,5}|\
                      [ -~]|[à-žα-ωа-я一-丐]|[½²٣Ⅷ\u{301}\u{93e}\u{200d}🦀—“\0]|the|ing){0,30}";

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gets_the_same_tokens(text in PIECES) {
        assert_same_tokens(&text);
    }
}
