//! English function words.

use std::collections::HashSet;
use std::sync::LazyLock;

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
/// What is left when a contraction is split.
const CLITICS: &str = "n't 's 're 've 'll 'd 'm ca wo sha";

/// No function word or contraction of one is longer, in bytes.
const LONGEST: usize = 14;

static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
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
    if word.len() > LONGEST {
        return false;
    }
    let plain: String =
        word.chars().map(|c| if c == '’' { '\'' } else { c.to_ascii_lowercase() }).collect();
    WORDS.contains(&plain[..crate::scanner::clitic_start(&plain).unwrap_or(plain.len())])
}
