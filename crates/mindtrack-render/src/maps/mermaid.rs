//! A Mermaid flowchart. Mermaid's own mind maps have no edge labels and no cross-links.

use super::outline::Outline;
use crate::escape::replace;
use crate::palette::{INK, ROOT, hue};

/// Mermaid's own width for a box is too narrow for sentences.
const LAYOUT: &str = r#"  %%{init: {"flowchart": {"wrappingWidth": 560, "nodeSpacing": 14}}}%%"#;

pub(crate) fn write(outline: &Outline) -> String {
    let mut out = String::from("flowchart LR\n");
    for (index, entry) in outline.entries.iter().enumerate() {
        let label = lines(entry.caption());
        match entry.parent {
            None => put!(out, "  n{index}([\"{label}\"])"),
            Some(parent) => {
                put!(out, "  n{parent} -->{} n{index}(\"{label}\")", edge_label(&entry.relation));
            }
        }
        if !entry.notes.quotes.is_empty() {
            let points = lines(entry.notes.quotes.iter().map(ToString::to_string));
            put!(out, "  n{index} --- p{index}[\"{points}\"]:::points");
        }
    }
    if let Some(legend) = outline.legend() {
        put!(out, "  legend[\"{}\"]:::points", escape(legend));
    }
    if outline.entries.iter().any(|entry| !entry.notes.quotes.is_empty()) {
        put!(out, "  classDef points fill:#fff,stroke:#ccc,color:{INK},text-align:left");
        put!(out, "{LAYOUT}");
    }
    for (from, link) in outline.links() {
        put!(out, "  n{from} -.->{} n{}", edge_label(&link.relation), link.to);
    }
    put!(out, "  style n0 fill:{ROOT},stroke:{ROOT},color:#fff");
    for (index, entry) in outline.entries.iter().enumerate().filter(|(_, e)| outline.is_main(e)) {
        let color = hue(entry.branch).strong;
        put!(out, "  style n{index} fill:{color},stroke:{color},color:#fff");
    }
    out
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| escape(&line)).collect::<Vec<_>>().join("<br>")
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
