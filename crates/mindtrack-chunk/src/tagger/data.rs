//! Reads the part-of-speech model out of nlprule's data file.
//!
//! nlprule runs this model only to feed its chunker, and discards the tags. These types mirror the
//! chunker within its serialised `Tokenizer`; the rules before it and the dictionary after it are
//! slow to load and not needed.

use bincode::Options;
use serde::Deserialize;

/// How many bytes the rules take in release 0.6.4. Parsing them would take all of nlprule and its
/// regex engine, in C, so only a test does.
const RULES_BYTES: usize = 850_401;

/// A maximum-entropy model, as stored.
#[derive(Deserialize)]
pub(super) struct Weights<'a> {
    /// The name of each outcome.
    pub labels: Vec<&'a str>,
    /// Each feature's hash, and how many of the following entries are its own.
    pub features: Vec<(u64, u8)>,
    /// The outcome of each entry.
    pub outcomes: &'a [u8],
    /// The weight of each entry, in bfloat16.
    pub weights: Vec<u16>,
}

/// The tagger's model, and the tags that each frequent word may have.
#[derive(Deserialize)]
pub(super) struct TaggerData<'a> {
    #[serde(borrow)]
    pub model: Weights<'a>,
    pub dictionary: Vec<(&'a str, Vec<&'a str>)>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<TaggerData<'_>, bincode::Error> {
    let rest = bytes.get(RULES_BYTES..).ok_or_else(|| damaged("it is too short"))?;
    let chunker: Option<(Weights<'_>, TaggerData<'_>)> = format().deserialize(rest)?;
    let (_word_splitter, tagger) = chunker.ok_or_else(|| damaged("it holds no tagger"))?;
    Ok(tagger)
}

fn format() -> impl Options {
    bincode::options().with_fixint_encoding().allow_trailing_bytes()
}

pub(super) fn damaged(problem: &str) -> bincode::Error {
    serde::de::Error::custom(problem)
}

#[test]
fn the_rules_end_where_nlprule_finds_that_they_do() {
    let file = std::fs::read(mindtrack_files::Files::default().nlprule().unwrap()).unwrap();
    let mut rest = &file[..];
    let _: Vec<nlprule::rule::DisambiguationRule> = format().deserialize_from(&mut rest).unwrap();
    assert_eq!(file.len() - rest.len(), RULES_BYTES);
}
