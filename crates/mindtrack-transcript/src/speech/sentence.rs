//! Where speech seems to stop and start. Only cues are cut here; the tagger finds the sentences.

use mindtrack_chunk::is_abbreviation;

use super::name::is_in;

const CLOSERS: [char; 6] = ['"', '\'', '”', '’', ')', ']'];
/// Looking no further back keeps the test quick on a text with no spaces.
const TAIL_BYTES: usize = 32;
/// What stands on either side of an interruption.
const BREAKS: [&str; 5] = ["...", "…", "--", "—", "–"];

pub(crate) fn is_finished(text: &str) -> bool {
    let tail = &text[text.floor_char_boundary(text.len().saturating_sub(TAIL_BYTES))..];
    let last = tail.trim_end().rsplit(' ').next().unwrap_or_default().trim_end_matches(CLOSERS);
    match last.strip_suffix('.') {
        // Three dots leave a thought hanging.
        Some(word) => !word.ends_with('.') && !is_abbreviation(word),
        None => last.ends_with(['?', '!', '。']),
    }
}

/// Whether the text starts in the middle of a sentence.
pub(crate) fn resumes(text: &str) -> bool {
    let word = text.split(' ').next().unwrap_or_default();
    // "iPhone" may well start one.
    let is_lower_case = word.starts_with(char::is_lowercase) && !word.contains(char::is_uppercase);
    is_lower_case || BREAKS.iter().any(|mark| text.starts_with(mark))
}

pub(crate) fn breaks_off(text: &str) -> bool {
    BREAKS.iter().any(|mark| text.ends_with(mark))
}

/// Adds the rest of a sentence to its start, without the dots or dashes that marked the gap.
pub(crate) fn join(start: &mut String, mut rest: &str) {
    if resumes(rest) {
        for mark in BREAKS {
            start.truncate(start.strip_suffix(mark).unwrap_or(start).trim_end().len());
            rest = rest.strip_prefix(mark).unwrap_or(rest).trim_start();
        }
    }
    if !start.is_empty() && !rest.is_empty() {
        start.push(' ');
    }
    start.push_str(rest);
}

/// The text up to its first sure sentence end, and what follows, if anything does.
pub(crate) fn split_first(text: &str) -> Option<(&str, &str)> {
    let mut halves = text.match_indices(' ').map(|(at, _)| (&text[..at], &text[at + 1..]));
    halves.find(|(first, rest)| {
        let ends_in_initial = first.rsplit(' ').next().is_some_and(|word| word.len() == 2);
        is_finished(first) && !ends_in_initial && rest.starts_with(char::is_uppercase)
    })
}

/// Whether somebody speaks of themselves, or to another.
pub(crate) fn is_personal(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| is_in("i we you my our", word))
}

pub(crate) fn word_count(text: &str) -> usize {
    text.split_whitespace().count()
}
