//! Plain text: its line ends, its invisible characters and its paragraphs.

use std::borrow::Cow;
use std::sync::LazyLock;

use mindtrack_core::{Document, Turn};
use regex::Regex;

use crate::speech::noise;

pub(crate) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// The number of the line that holds this byte, from 1.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    with_line_feeds(&text[..offset]).matches('\n').count() + 1
}

/// Enough of a line to know it by in a message.
pub(crate) fn excerpt(line: &str) -> String {
    line.trim().chars().take(60).collect()
}

/// The inside of a file that is one fenced block, as a chat program gives it.
pub(crate) fn unfenced(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|text| text.strip_suffix("```"));
    let inside = inside.filter(|inside| !inside.contains("```"));
    inside.and_then(|inside| Some(&inside[inside.find('\n')?..])).unwrap_or(text)
}

/// Takes out what word processors and terminals put in, and nobody sees.
pub(crate) fn tidy(text: &str) -> String {
    static TERMINAL_CODE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*[A-Za-z]").expect("valid"));
    let text = TERMINAL_CODE.replace_all(text, "");
    let visible = |c| match c {
        '\u{a0}' | '\u{202f}' => Some(' '),
        '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{1a}' | '\u{ad}' | '\u{200b}' | '\u{feff}' => None,
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ => Some(c),
    };
    let mut tidy = String::with_capacity(text.len());
    tidy.extend(text.chars().filter_map(visible));
    tidy
}

/// The runs of lines that blank lines part. A run keeps its line breaks, which may mark a list.
pub(crate) fn paragraphs(text: &str) -> Vec<Turn> {
    let document = Document::from_text(text);
    document.turns().iter().filter_map(|turn| paragraph(turn.span.of(text))).collect()
}

/// One paragraph with its lines trimmed, unless nothing is left of it.
pub(crate) fn paragraph(text: &str) -> Option<Turn> {
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !noise::is_sound(line));
    let text = lines.collect::<Vec<_>>().join("\n");
    (!text.is_empty()).then(|| Turn::written(text))
}
