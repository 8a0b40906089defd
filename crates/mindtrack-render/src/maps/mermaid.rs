//! A Mermaid flowchart. Mermaid's own mind maps have no edge labels and no cross-links.

use super::outline::Outline;
use crate::escape::replace;
use crate::palette::{ROOT, hue};

pub(crate) fn write(outline: &Outline) -> String {
    let mut out = String::from("flowchart LR\n");
    for (index, entry) in outline.entries.iter().enumerate() {
        let time = entry.notes.time.as_ref().map(|time| format!("<br>{time}"));
        let label = escape(&entry.label) + &time.unwrap_or_default();
        match entry.parent {
            None => put!(out, "  n{index}([\"{label}\"])"),
            Some(parent) => {
                put!(out, "  n{parent} -->{} n{index}(\"{label}\")", edge_label(&entry.relation));
            }
        }
    }
    for (from, link) in outline.links() {
        put!(out, "  n{from} -.->{} n{}", edge_label(&link.relation), link.to);
    }
    put!(out, "  style n0 fill:{ROOT},stroke:{ROOT},color:#fff");
    for (index, entry) in outline.entries.iter().enumerate().filter(|(_, e)| e.is_segment()) {
        let color = hue(entry.branch).strong;
        put!(out, "  style n{index} fill:{color},stroke:{color},color:#fff");
    }
    out
}

fn edge_label(relation: &Option<String>) -> String {
    relation.as_ref().map(|relation| format!("|\"{}\"|", escape(relation))).unwrap_or_default()
}

/// What Mermaid looks for even after it has decoded the entities: maths, icons, and the two halves
/// of the placeholders that it keeps entities in. An invisible word joiner parts each.
const SIGNS: [(&str, &str); 4] = [
    ("$$", "$\u{2060}$\u{2060}"),
    (":fa", ":\u{2060}fa"),
    ("ﬂ°", "ﬂ\u{2060}°"),
    ("¶ß", "¶\u{2060}ß"),
];

/// Writes as entity codes all that Mermaid might read as HTML, Markdown or a directive.
fn escape(text: &str) -> String {
    let text =
        SIGNS.iter().fold(text.to_owned(), |text, (sign, parted)| text.replace(sign, parted));
    let may_open_list = text.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let escaped = replace(&text, |c| {
        let is_markup = match c {
            '.' | '-' => may_open_list,
            ',' | '\'' | '?' | '/' => false,
            _ => c.is_ascii_punctuation(),
        };
        is_markup.then(|| format!("#{};", u32::from(c)))
    });
    // The lexer takes any line that holds "direction LR", even in quotes, for a statement.
    escaped.replace("direction ", "direction#32;")
}
