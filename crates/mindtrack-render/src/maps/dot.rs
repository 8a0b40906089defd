//! A graph for Graphviz.

use super::notes::Quote;
use super::outline::Outline;
use crate::escape::dot as escape;
use crate::palette::{FAINT, INK, ROOT, hue};

/// The columns at which labels wrap, since Graphviz wraps nothing.
const LABEL_WIDTH: usize = 30;
const POINT_WIDTH: usize = 64;
/// The look of the box that holds a topic's points.
const POINTS: &str = "shape=note, style=solid, color=gray80, fontsize=11";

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
        let label = entry.caption().map(|line| label(&line)).collect::<Vec<_>>().join("\\n");
        let hue = hue(entry.branch);
        let (line, fill, font) = match entry.parent {
            None => (ROOT, ROOT, ", fontcolor=white, fontsize=15"),
            Some(_) if outline.is_main(entry) => (hue.strong, hue.strong, ", fontcolor=white"),
            Some(_) => (hue.strong, hue.pale, ""),
        };
        put!(out, "  n{index} [label=\"{label}\", color=\"{line}\", fillcolor=\"{fill}\"{font}];");
        if let Some(parent) = entry.parent {
            put!(out, "  n{parent} -> n{index} [{}color=\"{line}\"];", edge_label(&entry.relation));
        }
        if !entry.notes.quotes.is_empty() {
            put!(out, "  p{index} [label=\"{}\", {POINTS}];", points(&entry.notes.quotes));
            put!(out, "  n{index} -> p{index} [color=\"{line}\", arrowhead=none];");
        }
    }
    if let Some(legend) = outline.legend() {
        put!(
            out,
            "  graph [label=\"{legend}\", fontname=Helvetica, fontsize=11, fontcolor=\"{FAINT}\"];"
        );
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

/// Points as lines that are set flush left.
fn points(quotes: &[Quote]) -> String {
    let options = textwrap::Options::new(POINT_WIDTH).subsequent_indent("   ");
    let wrapped: Vec<_> =
        quotes.iter().map(|it| textwrap::fill(&it.to_string(), &options)).collect();
    wrapped.iter().flat_map(|quote| quote.lines()).map(|line| escape(line) + "\\l").collect()
}

fn edge_label(relation: &Option<String>) -> String {
    relation.as_ref().map(|relation| format!("label=\"{}\", ", label(relation))).unwrap_or_default()
}
