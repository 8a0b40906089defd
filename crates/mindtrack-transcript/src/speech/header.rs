//! What a program writes around a transcript.

use std::sync::LazyLock;

use regex::Regex;

use super::sentence::{is_finished, word_count};

/// Whether a block above the first speaker is prose to keep, and not a title, a date or a list of
/// who came.
pub(crate) fn is_prose(block: &str) -> bool {
    let is_field =
        |line: &str| line.split_once(": ").is_some_and(|(field, _)| word_count(field) <= 2);
    let words = word_count(block);
    let is_prose =
        !block.lines().all(is_field) && (words >= 40 || words >= 4 && is_finished(block));
    if !is_prose {
        log::debug!("left out a header: {block:?}");
    }
    is_prose
}

/// Whether a line is one that Teams, Otter or Meet adds of its own accord.
pub(crate) fn is_notice(line: &str) -> bool {
    static NOTICE: LazyLock<Regex> = LazyLock::new(|| {
        let notices = [
            r"[^.?!:]* (started|stopped) (transcription|recording)",
            r"[^.?!:]* (joined|left) the meeting",
            r"Transcribed by [^ ]+",
            r"(Transcription|Meeting) ended after [0-9:]+[^A-Za-z]*",
            r"This editable transcript was computer generated.*",
        ];
        Regex::new(&format!("^({})$", notices.join("|"))).expect("valid")
    });
    NOTICE.is_match(line)
}
