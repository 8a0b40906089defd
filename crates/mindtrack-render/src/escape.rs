//! Keeps users' text as text, wherever it is written.

use std::borrow::Cow;

use serde::Serialize;

/// Makes `text` safe to print on one line of a terminal.
///
/// Line breaks and tabs become spaces. Marks that reorder the text around them are dropped. Other
/// control characters become `�`, which leaves an escape sequence visible and without effect.
///
/// ```
/// use mindtrack_render::terminal_safe;
///
/// assert_eq!(terminal_safe("one\ntwo \x1b[2J\u{202e}three"), "one two �[2Jthree");
/// ```
pub fn terminal_safe(text: &str) -> Cow<'_, str> {
    if text.contains(is_unsafe) {
        text.chars().filter_map(safe_char).collect()
    } else {
        text.into()
    }
}

/// `value` as one line of JSON with its newline, safe to print on a terminal.
///
/// JSON itself lets DEL, the C1 controls and bidirectional overrides through. Here they are written
/// as `\uXXXX`, so a parser gets every character back. It fails where [`serde_json::to_string`] does.
pub fn json_line(value: &impl Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string(value)?;
    let escape = |c: char| match c {
        // Strings have these escaped already, so they stand between the tokens of a raw value.
        '\t' | '\n' | '\r' => Some(" ".to_owned()),
        _ => is_unsafe(c).then(|| format!("\\u{:04x}", u32::from(c))),
    };
    Ok(replace(&json, escape) + "\n")
}

fn safe_char(c: char) -> Option<char> {
    match c {
        '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            None
        }
        // XML has no way to write the last two.
        '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => {
            Some(char::REPLACEMENT_CHARACTER)
        }
        _ => Some(c),
    }
}

fn is_unsafe(c: char) -> bool {
    safe_char(c) != Some(c)
}

/// `text` without unsafe characters, and with single spaces. The escapes below expect such text.
pub(crate) fn plain(text: &str) -> String {
    mindtrack_core::unwrapped(&terminal_safe(text))
}

/// `text` with each character replaced by what `escape` gives for it, if anything.
pub(crate) fn replace<S: AsRef<str>>(text: &str, escape: impl Fn(char) -> Option<S>) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match escape(c) {
            Some(replacement) => escaped.push_str(replacement.as_ref()),
            None => escaped.push(c),
        }
    }
    escaped
}

/// For the content or a double-quoted attribute of an XML or HTML element.
pub(crate) fn xml(text: &str) -> String {
    replace(text, |c| match c {
        '&' => Some("&amp;"),
        '<' => Some("&lt;"),
        '>' => Some("&gt;"),
        '"' => Some("&quot;"),
        '\n' => Some("&#10;"),
        _ => None,
    })
}

/// For a quoted DOT label, in which Graphviz also reads XML's entities.
pub(crate) fn dot(text: &str) -> String {
    replace(text, |c| match c {
        '&' => Some("&amp;"),
        '\\' => Some("\\\\"),
        '"' => Some("\\\""),
        '\n' => Some("\\n"),
        _ => None,
    })
}
