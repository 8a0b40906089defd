//! Markdown. Headings and lists carry the tree, as markmap and Obsidian read it.

use super::outline::{Entry, Outline};
use super::rows::rows;

/// markdown-it, which markmap uses, stops at 20 levels in strict mode, two for each list.
const MAX_DEPTH: usize = 8;

pub(crate) fn write(outline: &Outline) -> String {
    let mut out = String::new();
    // A list after a heading would belong to it, so a segment's siblings are headings too.
    let has_sections = outline.entries[0].children.iter().any(|&c| outline.entries[c].is_segment());
    let mut heading_levels = 1 + usize::from(has_sections);
    let mut is_in_list = false;
    for row in rows(outline, MAX_DEPTH) {
        let entry = row.entry;
        if row.resumes {
            heading_levels = 1;
        }
        let list_depth = row.depth.checked_sub(heading_levels);
        let continues_list = is_in_list && list_depth.is_some();
        if !out.is_empty() && !continues_list {
            out.push('\n');
        }
        is_in_list = list_depth.is_some();
        let words = if row.resumes { escape(&entry.label) } else { words(entry, outline) };
        match list_depth {
            Some(depth) => put!(out, "{}- {words}{}", "  ".repeat(depth), row.suffix()),
            None => put!(out, "{} {words}{}", "#".repeat(row.depth + 1), row.suffix()),
        }
        if !row.resumes {
            notes(&mut out, entry, &"  ".repeat(list_depth.map_or(0, |depth| depth + 1)));
        }
    }
    out
}

/// "*is eating* → burger (↪ *in* → garden)"
fn words(entry: &Entry, outline: &Outline) -> String {
    let phrase = |relation: &Option<String>, label: &str| match relation {
        Some(relation) => format!("*{}* → {}", escape(relation), escape(label)),
        None => escape(label),
    };
    let mut words = phrase(&entry.relation, &entry.label);
    if let Some(time) = &entry.notes.time {
        words += &format!(" ({time})");
    }
    let links = entry.links.iter();
    let links: Vec<_> =
        links.map(|link| phrase(&link.relation, &outline.entries[link.to].label)).collect();
    if !links.is_empty() {
        words += &format!(" (↪ {})", links.join("; "));
    }
    words
}

fn notes(out: &mut String, entry: &Entry, indent: &str) {
    if let Some(who) = entry.notes.who() {
        put!(out, "\n{indent}*{}*", escape(&who));
    }
    for quote in &entry.notes.quotes {
        put!(out, "\n{indent}> {}", escape(&quote.to_string()));
    }
}

/// Escapes what CommonMark reads as markup, and what GitHub and Obsidian add: tables, maths,
/// highlights, comments, tags, emoji codes and bare links.
fn escape(text: &str) -> String {
    let number = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '$' | '^' | '@' => {
                true
            }
            '&' | ':' => !after.starts_with(' '),
            '=' | '%' => before.ends_with(c) || after.starts_with(c),
            '+' => at == 0 || after.starts_with(c),
            '-' => at == 0,
            '.' | ')' => (at > 0 && at == number) || before.ends_with("www"),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
