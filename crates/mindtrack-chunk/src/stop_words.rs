//! English function words.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::scanner::clitic_start;

const DETERMINERS: &str = "a an the this that these those all any both each either every few more \
    most neither no other own same some such";
const PRONOUNS: &str = "i me my mine myself we us our ours ourselves you your yours yourself \
    yourselves he him his himself she her hers herself it its itself they them their theirs \
    themselves what which who whom whose";
const AUXILIARIES: &str = "am is are was were be been being have has had having do does did doing \
    can cannot could may might must shall should will would";
const PREPOSITIONS: &str = "about above after against at before below between by down during for \
    from in into of off on onto out over through to under until up upon with within without";
const CONJUNCTIONS: &str = "and but nor or although as because if since than though unless \
    whereas whether while";
const ADVERBS: &str = "again also further here how however just not now once only so then there \
    therefore thus too very when where why yet";
/// The ends of contractions.
const CLITICS: &str = "n't 's 're 've 'll 'd 'm";

/// No function word or contraction of one is longer, in bytes.
const LONGEST: usize = 14;

static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    [DETERMINERS, PRONOUNS, AUXILIARIES, PREPOSITIONS, CONJUNCTIONS, ADVERBS, CLITICS]
        .into_iter()
        .flat_map(str::split_whitespace)
        .collect()
});

/// Whether `word` is an English function word or a contraction of one, in any case.
///
/// ```
/// use mindtrack_chunk::is_stop_word;
///
/// assert!(is_stop_word("The") && is_stop_word("doesn’t") && !is_stop_word("battery"));
/// ```
pub fn is_stop_word(word: &str) -> bool {
    let mut buffer = [0; LONGEST];
    let Some(bytes) = buffer.get_mut(..word.len()) else { return false };
    bytes.copy_from_slice(word.as_bytes());
    bytes.make_ascii_lowercase();
    let lower = str::from_utf8(bytes).unwrap_or_default();
    if !lower.contains(['\'', '’']) {
        // These are what is left of "can't" and "won't"; "CA" is a state.
        return WORDS.contains(lower) || matches!(word, "ca" | "wo");
    }
    let plain = lower.replace('’', "'");
    plain.ends_with("n't") || WORDS.contains(&plain[..clitic_start(&plain).unwrap_or(plain.len())])
}

/// Whether `word` is in `list`, in any case.
pub(crate) fn is_listed(list: &[&str], word: &str) -> bool {
    list.iter().any(|entry| entry.eq_ignore_ascii_case(word))
}
