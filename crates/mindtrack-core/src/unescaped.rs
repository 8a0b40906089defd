//! Text without a terminal's colour codes, and with HTML's entities decoded.

use std::borrow::Cow;

use crate::Span;

const ESCAPE: char = '\x1b';
/// No entity's name is longer, in bytes.
const LONGEST_ENTITY: usize = 32;

/// A text as a terminal or a browser would show it, with the way back to what was written.
///
/// ```
/// use mindtrack_core::{Span, Unescaped};
///
/// let written = "\x1b[32mR&amp;D\x1b[0m costs";
/// let shown = Unescaped::new(written);
/// assert_eq!(shown.text(), "R&D costs");
/// assert_eq!(shown.written(Span::new(0, 3)).of(written), "R&amp;D");
/// ```
#[derive(Debug, Clone)]
pub struct Unescaped<'a> {
    text: Cow<'a, str>,
    replacements: Vec<Replacement>,
}

#[derive(Debug, Clone, Copy)]
struct Replacement {
    shown: Span,
    written_end: usize,
}

impl<'a> Unescaped<'a> {
    /// Reads `written`, and copies it only if it holds a code or an entity.
    pub fn new(written: &'a str) -> Self {
        let (mut text, mut replacements, mut copied) = (String::new(), Vec::new(), 0);
        for (at, _) in written.match_indices([ESCAPE, '&']) {
            let rest = &written[at..];
            let code = || code_length(rest).map(|length| (length, None));
            let entity = || entity(rest).map(|(length, c)| (length, Some(c)));
            if at >= copied
                && let Some((length, character)) = code().or_else(entity)
            {
                text.push_str(&written[copied..at]);
                let start = text.len();
                text.extend(character);
                copied = at + length;
                replacements
                    .push(Replacement { shown: Span::new(start, text.len()), written_end: copied });
            }
        }
        let text = if copied == 0 { written.into() } else { (text + &written[copied..]).into() };
        Self { text, replacements }
    }

    /// The text as it is shown.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where a span of [`text`](Self::text) was written, without any codes at its two ends.
    pub fn written(&self, span: Span) -> Span {
        let moved = |offset: usize, replaced: usize| match self.replacements[..replaced].last() {
            Some(last) => last.written_end + offset.saturating_sub(last.shown.end),
            None => offset,
        };
        let before_start = self.replacements.partition_point(|it| it.shown.end <= span.start);
        let before_end = self.replacements.partition_point(|it| it.shown.start < span.end);
        let start = moved(span.start, before_start);
        Span::new(start, moved(span.end, before_end).max(start))
    }
}

/// The length of the escape sequence that `text` starts with, in the syntax of ECMA-48.
fn code_length(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(ESCAPE)?;
    let after = if let Some(control) = rest.strip_prefix('[') {
        let last = control.trim_start_matches(|c| matches!(c, '0'..='?'));
        last.strip_prefix(|c| matches!(c, '@'..='~'))?
    } else if let Some(command) = rest.strip_prefix(']') {
        // A window's title, or the address of a link.
        let end = command.trim_start_matches(|c: char| !c.is_control());
        end.strip_prefix('\x07').or_else(|| end.strip_prefix("\x1b\\"))?
    } else {
        // The choice of a character set, which `tput sgr0` writes.
        rest.strip_prefix(['(', ')'])?.strip_prefix(|c: char| c.is_ascii_alphanumeric())?
    };
    Some(text.len() - after.len())
}

/// The length of the entity that `text` starts with, and the character that it stands for.
fn entity(text: &str) -> Option<(usize, char)> {
    let name = text.strip_prefix('&')?.bytes().take(LONGEST_ENTITY);
    let length = name.take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'#').count() + 2;
    let entity = text.get(..length).filter(|entity| entity.ends_with(';'))?;
    let character: char = html_escape::decode_html_entities(entity).parse().ok()?;
    (character.is_whitespace() || !character.is_control()).then_some((length, character))
}
