//! The words of a Markdown file, without its code, pictures and link targets.

use std::sync::LazyLock;

use mindtrack_core::Turn;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use crate::{Hint, markup, plain};

/// The parser pads each row to its table's width, so a small file could ask for gigabytes. Past
/// this, tables are read as ordinary text.
const MOST_TABLE_CELLS: usize = 2_000_000;

/// Whether there is a heading, a fence, a link or bold text, none of which prose has by chance.
pub(crate) fn detect(text: &str) -> bool {
    static SIGN: LazyLock<Regex> = LazyLock::new(|| {
        let heading = r"(\A\n*|\n\n)#{1,6} +[^ a-z\n]|^#{2,6} |[^\n]\n={3,} *$";
        let inline = r"\]\((https?://|[./#])|(^| )\*\*([ \\]*\n)?[A-Za-z\[][^*\n]*\*\*";
        Regex::new(&format!("(?m){heading}|^```|{inline}")).expect("valid")
    });
    SIGN.is_match(text)
}

/// Each heading, paragraph, list item and table cell, with the line breaks that it was typed with.
pub(crate) fn blocks(text: &str, hint: Hint) -> Vec<Turn> {
    // "[Ana]: Hello." would define a link, and vanish.
    static NOT_A_LINK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^(\[[^\]^\n]+\]: *[^ /#\n]+ *$)").expect("valid"));
    // Converters leave spaces and line breaks inside a bold name, whose stars would then be text.
    static BOLD_OPENING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^\*\*(?:[ \\]*\n)? *(\pL[^*\n]*)\*\*").expect("valid"));
    let text = NOT_A_LINK.replace_all(text.trim_start_matches('\n'), r"\$1");
    let text = BOLD_OPENING.replace_all(&text, "$1");
    let mut options = Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_GFM;
    options.set(Options::ENABLE_TABLES, most_cells(&text) <= MOST_TABLE_CELLS);
    options.set(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS, text.starts_with("---"));

    let mut blocks = Blocks::default();
    let mut events = Parser::new_ext(&text, options).into_offset_iter();
    while let Some((event, range)) = events.next() {
        match event {
            Event::Start(tag) if is_wordless(&tag, range.start, hint) => {
                events.find(|(event, _)| *event == Event::End(tag.to_end()));
            }
            Event::Start(tag) if !is_inline(tag.to_end()) => blocks.end(None),
            Event::End(TagEnd::HtmlBlock) => {
                blocks.open = without_html(&blocks.open);
                blocks.end(None);
            }
            Event::End(TagEnd::Heading(level)) => blocks.end(Some(level as u8)),
            Event::End(tag) if !is_inline(tag) => blocks.end(None),
            Event::Text(text) | Event::Code(text) | Event::Html(text) => {
                blocks.open.push_str(&text)
            }
            Event::InlineHtml(tag) if tag.starts_with("<br") => blocks.open.push('\n'),
            Event::SoftBreak | Event::HardBreak => blocks.open.push('\n'),
            _ => {}
        }
    }
    blocks.done
}

/// In Markdown, a line break within a block means nothing.
pub(crate) fn unwrapped(blocks: Vec<Turn>) -> Vec<Turn> {
    blocks.into_iter().map(|block| Turn { text: block.text.replace('\n', " "), ..block }).collect()
}

#[derive(Default)]
struct Blocks {
    done: Vec<Turn>,
    open: String,
}

impl Blocks {
    fn end(&mut self, level: Option<u8>) {
        let heading = level.is_some();
        let paragraphs = self.open.split("\n\n").filter_map(plain::paragraph);
        self.done.extend(paragraphs.map(|paragraph| Turn { heading, level, ..paragraph }));
        self.open.clear();
    }
}

fn most_cells(text: &str) -> usize {
    let columns = text.lines().map(|line| line.matches('|').count()).max().unwrap_or(0);
    columns.saturating_mul(text.lines().count())
}

fn is_wordless(tag: &Tag<'_>, offset: usize, hint: Hint) -> bool {
    match tag {
        Tag::Image { .. } | Tag::CodeBlock(CodeBlockKind::Fenced(_)) => true,
        // Unless the name says Markdown, indented lines are more likely prose than code.
        Tag::CodeBlock(CodeBlockKind::Indented) => hint == Hint::Markdown,
        Tag::MetadataBlock(_) => offset == 0,
        _ => false,
    }
}

fn is_inline(tag: TagEnd) -> bool {
    matches!(
        tag,
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image
    )
}

fn without_html(html: &str) -> String {
    static WORDLESS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?s)<!--.*?(-->|$)|<(script|style).*?(</(script|style)>|$)|<![^>]*>")
            .expect("valid")
    });
    markup::strip(&WORDLESS.replace_all(html, "").replace("><", "> <"))
}
