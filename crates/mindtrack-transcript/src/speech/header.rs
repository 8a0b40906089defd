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

/// A message without the words that it quotes from another. A reaction or a picture has no others.
pub(crate) fn without_quotation(message: &str) -> &str {
    static QUOTATION: LazyLock<Regex> = LazyLock::new(|| {
        let forms = [
            r#"Replying to ["“].*?(?:["”](?:\s|$)|$)"#,
            r#"(?:Reacted to|Removed an? \S+ reaction from) ["“].*|Reacted to .* with ["“]\S+$"#,
            // In any language, the quotation is cut short or an emoji follows it.
            r#"(?:\S+ ){1,4}["“„«].{15,25}(?:\.\.\.|…) ?["”“»]$"#,
            r#"(?:\S+ ){1,4}["“„«].{1,25}["”“»] \pL+ [\p{Emoji}--\p{ASCII}]\S*(?: \pL+)?$"#,
            r"\S+ has (?:joined|left) #\S+$",
            r"(?:(?:image|video|audio|sticker|GIF) omitted|<(?:Media omitted|attached: .*)>|(?:This message was|You) deleted(?: this message)?\.?)$",
        ];
        Regex::new(&format!("^(?:{})", forms.join("|"))).expect("valid")
    });
    QUOTATION.find(message).map_or(message, |found| message[found.end()..].trim_start())
}

/// Whether a message, or a later line of it, ends within the words that it quotes.
pub(crate) fn leaves_quotation_open(line: &str, was_open: bool) -> bool {
    let quoted =
        ["Replying to \"", "Reacted to \""].iter().find_map(|verb| line.strip_prefix(verb));
    quoted.or(was_open.then_some(line)).is_some_and(|rest| !rest.contains('"'))
}

/// Whether a line is one that Teams, Otter, Meet, Zoom or IRC adds of its own accord.
pub(crate) fn is_notice(line: &str) -> bool {
    static NOTICE: LazyLock<Regex> = LazyLock::new(|| {
        let notices = [
            r"(?<name>[^?!:]*) ((started|stopped) (transcription|recording)|(joined|left) the meeting)",
            r"(\*\*\*|-!-|===|-->|<--) \S+ .*(has (joined|left|quit)|is now known as).*",
            r"\[Full message cannot be displayed.*",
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
