//! Tells a transcript from an article that has a few colons or times in it.
//!
//! In doubt the answer is "an article", since an article is read with all its words.

use std::collections::HashMap;

use super::rows::Row;
use crate::speech::sentence;

pub(super) const MOST_HEADER_WORDS: usize = 100;
const MOST_WORDS_IN_A_REMARK: usize = 80;
/// More labels than this, none of which comes back, are a glossary unless somebody says "I".
const SHORT_EXCHANGE: usize = 3;
/// Among more labelled lines than this, people would say "I" or ask something now and then.
const LONG_EXCHANGE: usize = 20;

pub(super) fn words(rows: &[Row<'_>]) -> usize {
    rows.iter().map(|row| sentence::word_count(row.speech)).sum()
}

pub(super) fn is_transcript(preamble: &[Row<'_>], body: &[Row<'_>]) -> bool {
    let marked: Vec<&Row<'_>> = body.iter().filter(|row| row.is_marked()).collect();
    let mut names: HashMap<&str, usize> = HashMap::new();
    for name in marked.iter().filter_map(|row| row.name) {
        *names.entry(name).or_default() += 1;
    }
    // A list of names and times, with nothing said, is a rota.
    if words(preamble) > words(body).max(MOST_HEADER_WORDS) || words(body) < marked.len() / 2 + 1 {
        return false;
    }

    // A list of changes has labels that come back too: "docs: Fix a link".
    let times: Vec<_> = marked.iter().filter_map(|row| row.time).collect();
    let is_spoken = |row: &&Row<'_>| row.speech.contains('?') || sentence::is_personal(row.speech);
    let is_impersonal = body.iter().filter(is_spoken).count() * 15 < marked.len();
    if marked.len() > LONG_EXCHANGE && times.is_empty() && is_impersonal && names.len() > 4 {
        return false;
    }

    let unmarked = body.iter().filter(|row| row.opens_block && !row.is_marked()).count();
    let once = names.values().filter(|&&count| count == 1).count();
    // Among many terms, one or two come back by chance.
    let is_glossary = once > SHORT_EXCHANGE && once * 2 > marked.len();
    let regulars = if is_glossary { 0 } else { names.len() - once };
    if regulars >= 2 && marked.len() * 20 >= unmarked {
        return true;
    }
    // An agenda has times too, but they do not start at zero, and come with no speaker.
    let starts_at_zero = times.first().is_some_and(|time| time.seconds < 60.0);
    let is_timed = starts_at_zero || times.len() >= 2 && !names.is_empty() || times.len() >= 20;
    let is_brief = unmarked == 0 && words(body) <= marked.len() * MOST_WORDS_IN_A_REMARK;
    marked.len() * 3 >= unmarked && (regulars == 1 || is_timed || is_brief && is_exchange(&marked))
}

/// Whether a few lines, each with a name of its own, are people talking.
fn is_exchange(marked: &[&Row<'_>]) -> bool {
    marked.len() >= 2
        && marked.iter().all(|row| row.name.is_some())
        && (marked.len() <= SHORT_EXCHANGE
            || marked.iter().any(|row| sentence::is_personal(row.speech)))
}
