//! What a program writes around a transcript.

use std::sync::LazyLock;

use regex::Regex;

use super::name;
use super::sentence::{is_finished, word_count};

const LONG_BLOCK_WORDS: usize = 40;

/// Whether a block above the first speaker is prose to keep, and not a title, a date or a list of
/// who came.
pub(crate) fn is_prose(block: &str) -> bool {
    let is_field =
        |line: &str| line.split_once(": ").is_some_and(|(field, _)| word_count(field) <= 2);
    let is_long = word_count(block) >= LONG_BLOCK_WORDS && !block.lines().all(is_field);
    let is_prose = is_long || block.lines().any(is_finished);
    if !is_prose {
        log::debug!("left out a header: {block:?}");
    }
    is_prose
}

/// Whether a line is one that Teams, Otter or Meet adds of its own accord.
pub(crate) fn is_notice(line: &str) -> bool {
    static NOTICE: LazyLock<Regex> = LazyLock::new(|| {
        let notices = [
            r"(?<name>[^?!:]*) ((started|stopped) (transcription|recording)|(joined|left) the meeting)",
            r"Transcribed by [^ ]+",
            r"(Transcription|Meeting) ended after [0-9:]+[^A-Za-z]*",
            r"This editable transcript was computer generated.*",
        ];
        Regex::new(&format!("^({})$", notices.join("|"))).expect("valid")
    });
    let is_notice = NOTICE.captures(line).is_some_and(|found| {
        found.name("name").is_none_or(|name| name::is_somebody(name.as_str()))
    });
    if is_notice {
        log::debug!("left out a notice: {line:?}");
    }
    is_notice
}
