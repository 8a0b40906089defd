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
        let (text, note) = if row.resumes {
            (entry.label.clone(), String::new())
        } else {
            (
                phrase(&entry.relation, &entry.label),
                outline.remarks(entry).collect::<Vec<_>>().join("\n"),
            )
        };
        let note = if note.is_empty() { note } else { format!(" _note=\"{}\"", xml(&note)) };
        let end = if row.has_children() { ">" } else { "/>" };
        let suffix = row.suffix();
        put!(out, "{}<outline text=\"{}{suffix}\"{note}{end}", indent(row.depth), xml(&text));
        let next_depth = rows.get(index + 1).map_or(0, |next| next.depth);
        for depth in (next_depth..row.depth).rev() {
            put!(out, "{}</outline>", indent(depth));
        }
    }
    out + "  </body>\n</opml>\n"
}
