//! Tells when one label says what another does.

use mindtrack_chunk::is_stop_word;
use mindtrack_core::word_stem;

/// The words of `text`, with their apostrophes, and with the signs of "C++" and "C#".
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let pieces = text.split(|c: char| !c.is_alphanumeric() && !"'’+#".contains(c));
    pieces.map(|word| word.trim_matches(['\'', '’'])).filter(|word| !word.is_empty())
}

/// The stems of the content words of `text`, in order.
pub(super) fn stems(text: &str) -> Vec<String> {
    // "IT" and "US" are not "it" and "us".
    let is_acronym = |word: &str| word.len() > 1 && word.bytes().all(|b| b.is_ascii_uppercase());
    let content = words(text).filter(|word| is_acronym(word) || !is_stop_word(word));
    content.map(|word| word_stem(word.trim_end_matches("'s").trim_end_matches("’s"))).collect()
}

/// What two labels share if they name the same thing in the same words.
pub(super) fn name_key(label: &str) -> String {
    let stems = stems(label);
    if stems.is_empty() { label.trim().to_lowercase() } else { stems.concat() }
}
