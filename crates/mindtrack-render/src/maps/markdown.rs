//! Markdown that reads as minutes. It has only headings and lists, since markmap drops the rest.

use super::notes::Quote;
use super::outline::{Entry, Outline};
use super::rows::rows;

/// markdown-it, which markmap uses, stops at 20 levels in strict mode, two for each list.
const MAX_DEPTH: usize = 8;

pub(crate) fn write(outline: &Outline) -> String {
    let mut page = Page::default();
    let root = &outline.entries[0];
    let first_section = root.children.iter().position(|&child| outline.entries[child].is_topic());
    let mut heading_levels = 1;
    for row in rows(outline, MAX_DEPTH) {
        let entry = row.entry;
        if row.resumes {
            heading_levels = 1;
            page.heading(1, &format!("{}{}", escape(&entry.label), row.suffix()));
            continue;
        }
        // A list after a heading would belong to it, so the root's later children are headings too.
        if entry.parent == Some(0) && entry.is_topic() {
            heading_levels = 2;
        }
        let list_depth = row.depth.checked_sub(heading_levels);
        let words = words(entry, outline, list_depth.is_some()) + row.suffix();
        match list_depth {
            Some(depth) => page.item(depth, &words),
            None => page.heading(row.depth + 1, &words),
        }
        // markmap drops a list that has headings for siblings.
        if row.depth == 0 && first_section.is_some_and(|at| at > 0 || !root.notes.quotes.is_empty())
        {
            page.heading(2, "In general");
        }
        for quote in &entry.notes.quotes {
            page.item(list_depth.map_or(0, |depth| depth + 1), &point(quote));
        }
    }
    if let Some(legend) = outline.legend() {
        if first_section.is_some() {
            page.heading(2, "Marks");
        }
        page.item(0, &format!("*{legend}*"));
    }
    page.text
}

/// Keeps a blank line between blocks, and none within a list.
#[derive(Default)]
struct Page {
    text: String,
    is_in_list: bool,
}

impl Page {
    fn heading(&mut self, level: usize, words: &str) {
        let gap = if self.text.is_empty() { "" } else { "\n" };
        put!(self.text, "{gap}{} {words}", "#".repeat(level));
        self.is_in_list = false;
    }

    fn item(&mut self, depth: usize, words: &str) {
        let gap = if self.is_in_list { "" } else { "\n" };
        put!(self.text, "{gap}{}- {words}", "  ".repeat(depth));
        self.is_in_list = true;
    }
}

/// "*is eating* → burger (↪ *in* → garden)", or "**metal sheets** ← roofing felt (6:40)"
fn words(entry: &Entry, outline: &Outline, is_in_list: bool) -> String {
    let phrase = |relation: &Option<String>, label: &str| match relation {
        Some(relation) => format!("*{}* → {}", escape(relation), escape(label)),
        None => escape(label),
    };
    let mut words = phrase(&entry.relation, &entry.name());
    if is_in_list && entry.is_topic() {
        words = format!("**{words}**");
    }
    words.extend(entry.notes.origin().map(|origin| format!(" {}", escape(&origin))));
    words.extend(entry.notes.when_and_who().map(|known| format!(" ({})", escape(&known))));
    let links = entry.links.iter();
    let links: Vec<_> =
        links.map(|link| phrase(&link.relation, &outline.entries[link.to].label)).collect();
    if !links.is_empty() {
        words += &format!(" (↪ {})", links.join("; "));
    }
    words
}

/// "✓ we'll go with metal — *Ana 9:15*". A statement has the list's own bullet.
fn point(quote: &Quote) -> String {
    let mark = if quote.is_marked() { format!("{} ", quote.mark()) } else { String::new() };
    let credit = quote.credit().map(|credit| format!(" — *{}*", escape(&credit)));
    mark + &escape(&quote.text) + &credit.unwrap_or_default()
}

/// Escapes what CommonMark reads as markup, and what GitHub and Obsidian add: tables, maths,
/// highlights, comments, tags, emoji codes and bare links.
fn escape(text: &str) -> String {
    let number = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '$' | '^' | '@' => {
                true
            }
            // No emoji code or link begins within a time such as "3:02".
            ':' if is_digit(before.chars().last()) && is_digit(after.chars().next()) => false,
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
