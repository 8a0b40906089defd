//! Reads the part-of-speech model out of nlprule's data file.
//!
//! nlprule runs this model only to feed its chunker, and discards the tags. These types mirror the
//! start of its serialised `Tokenizer`; the dictionary that follows is slow to load and not needed.

use bincode::Options;
use nlprule::rule::DisambiguationRule;
use serde::Deserialize;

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
    type Start<'a> = (Vec<DisambiguationRule>, Option<(Weights<'a>, TaggerData<'a>)>);
    let format = bincode::options().with_fixint_encoding().allow_trailing_bytes();
    let (_rules, chunker): Start<'_> = format.deserialize(bytes)?;
    let (_word_splitter, tagger) = chunker.ok_or_else(|| damaged("it holds no tagger"))?;
    Ok(tagger)
}

pub(super) fn damaged(problem: &str) -> bincode::Error {
    serde::de::Error::custom(problem)
}
