//! A graph for Graphviz.

use super::outline::Outline;
use crate::escape::dot as escape;
use crate::palette::{FAINT, INK, ROOT, hue};

/// The columns at which labels wrap, since Graphviz wraps nothing.
const LABEL_WIDTH: usize = 30;

pub(crate) fn write(outline: &Outline) -> String {
    let mut out = String::from("digraph map {\n");
    put!(out, "  graph [rankdir=LR, nodesep=0.12, ranksep=0.4];");
    put!(
        out,
        "  node [shape=box, style=\"rounded,filled\", height=0.3, fontname=Helvetica, \
         fontsize=12, fontcolor=\"{INK}\"];"
    );
    put!(out, "  edge [arrowsize=0.6, fontname=Helvetica, fontsize=10, fontcolor=\"{FAINT}\"];");
    for (index, entry) in outline.entries.iter().enumerate() {
        let time = entry.notes.time.as_ref().map(|time| format!("\\n{time}"));
        let label = label(&entry.label) + &time.unwrap_or_default();
        let hue = hue(entry.branch);
        let (line, fill, font) = match entry.parent {
            None => (ROOT, ROOT, ", fontcolor=white, fontsize=15"),
            Some(_) if entry.is_segment() => (hue.strong, hue.strong, ", fontcolor=white"),
            Some(_) => (hue.strong, hue.pale, ""),
        };
        put!(out, "  n{index} [label=\"{label}\", color=\"{line}\", fillcolor=\"{fill}\"{font}];");
        if let Some(parent) = entry.parent {
            put!(out, "  n{parent} -> n{index} [{}color=\"{line}\"];", edge_label(&entry.relation));
        }
    }
    for (from, link) in outline.links() {
        let (to, label) = (link.to, edge_label(&link.relation));
        put!(out, "  n{from} -> n{to} [{label}color=\"{FAINT}\", style=dashed, constraint=false];");
    }
    out + "}\n"
}

/// Safe text, wrapped and escaped.
pub(crate) fn label(text: &str) -> String {
    escape(&textwrap::fill(text, LABEL_WIDTH))
}

fn edge_label(relation: &Option<String>) -> String {
    relation.as_ref().map(|relation| format!("label=\"{}\", ", label(relation))).unwrap_or_default()
}
