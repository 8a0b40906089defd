//! OPML 2.0, with the `_note` attribute that outliners and mind-map editors share.

use super::outline::{Outline, phrase};
use super::rows::rows;
use crate::escape::xml;

/// Well within the 256 levels that libxml2 reads.
const MAX_DEPTH: usize = 32;

pub(crate) fn write(outline: &Outline) -> String {
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    put!(out, "<opml version=\"2.0\">");
    put!(out, "  <head>\n    <title>{}</title>\n  </head>\n  <body>", xml(outline.title()));
    let indent = |depth: usize| "  ".repeat(depth + 2);
    let rows = rows(outline, MAX_DEPTH);
    for (index, row) in rows.iter().enumerate() {
        let entry = row.entry;
        let (mut text, mut note, mut quotes) = (entry.name(), Vec::new(), &[][..]);
        if !row.resumes {
            text = phrase(&entry.relation, &text);
            text.extend(entry.notes.origin().map(|origin| format!(" {origin}")));
            note.extend(outline.remarks(entry));
            note.extend(outline.legend().filter(|_| index == 0).map(Into::into));
            quotes = &entry.notes.quotes;
        }
        let end = if row.has_children() || !quotes.is_empty() { ">" } else { "/>" };
        put!(
            out,
            "{}{}{end}",
            indent(row.depth),
            element(&(text + row.suffix()), &note.join("\n"))
        );
        for quote in quotes {
            put!(out, "{}{}/>", indent(row.depth + 1), element(&quote.to_string(), ""));
        }
        if !row.has_children() && !quotes.is_empty() {
            put!(out, "{}</outline>", indent(row.depth));
        }
        let next_depth = rows.get(index + 1).map_or(0, |next| next.depth);
        for depth in (next_depth..row.depth).rev() {
            put!(out, "{}</outline>", indent(depth));
        }
    }
    out + "  </body>\n</opml>\n"
}

/// An `outline` tag, short of its end.
fn element(text: &str, note: &str) -> String {
    let note = if note.is_empty() { String::new() } else { format!(" _note=\"{}\"", xml(note)) };
    format!("<outline text=\"{}\"{note}", xml(&as_html(text)))
}

/// OPML 2.0 lets `text` hold encoded HTML. Only what HTML would read as markup is encoded, so that
/// "R&D" and "x < 3" also read right in programs that take it for plain text.
fn as_html(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        match c {
            '<' if rest.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c)) => {
                html += "&lt;";
            }
            '&' if may_name_a_character(rest) => html += "&amp;",
            _ => html.push(c),
        }
    }
    html
}

/// HTML knows some names even without their semicolon, and none has a single letter.
fn may_name_a_character(after_ampersand: &str) -> bool {
    let letters = after_ampersand.bytes().take(2).take_while(u8::is_ascii_alphabetic);
    after_ampersand.starts_with('#') || letters.count() == 2
}
