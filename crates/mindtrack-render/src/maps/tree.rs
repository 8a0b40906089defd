//! The tree for a terminal.

use anstyle::{AnsiColor, Style as Ink};
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use super::outline::Outline;
use super::rows::{Row, rows};
use crate::Style;

const MIN_WIDTH: usize = 20;
const MAX_DEPTH: usize = 16;
/// The columns that each level takes.
const INDENT: usize = 3;

const PLAIN: Ink = Ink::new();
const FAINT: Ink = Ink::new().dimmed();
const BRANCHES: [AnsiColor; 5] =
    [AnsiColor::Blue, AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Cyan, AnsiColor::Red];

pub(crate) fn write(outline: &Outline, style: &Style) -> String {
    let width = style.width.map(|width| width.max(MIN_WIDTH));
    // The guides take at most half of a line.
    let max_depth = width.map_or(MAX_DEPTH, |width| (width / 2 / INDENT).min(MAX_DEPTH));
    let mut screen = Screen { text: String::new(), width, color: style.color };
    let mut guides: Vec<&str> = Vec::new();
    for row in rows(outline, max_depth) {
        guides.truncate(row.depth.saturating_sub(1));
        let above = guides.concat();
        let (fork, guide) = match (row.depth, row.is_last) {
            (0, _) => ("", ""),
            (_, true) => ("└─ ", "   "),
            (_, false) => ("├─ ", "│  "),
        };
        guides.push(guide);
        if row.resumes {
            screen.text.push('\n');
        } else if row.depth == 1 && row.entry.is_topic() {
            screen.line(&format!("{above}│"), "", &[]);
        }
        let below = above.clone() + guide;
        let beside = below.clone() + if row.has_children() { "│  " } else { "   " };
        screen.line(&(above + fork), &beside, &heading(&row, outline));
        if !row.resumes {
            screen.notes(&beside, &row, outline);
        }
    }
    if let Some(legend) = outline.legend() {
        screen.text.push('\n');
        screen.line("", "", &[(FAINT, legend.into())]);
    }
    screen.text
}

fn heading(row: &Row<'_>, outline: &Outline) -> Vec<(Ink, String)> {
    let ink = match row.depth {
        0 => PLAIN.bold(),
        _ if outline.is_main(row.entry) => {
            BRANCHES[row.entry.branch % BRANCHES.len()].on_default().bold()
        }
        _ if row.entry.is_topic() => PLAIN.bold(),
        _ => PLAIN,
    };
    let relation = row.entry.relation.as_ref().filter(|_| !row.resumes);
    let notes = &row.entry.notes;
    let origin = notes.origin().map(|origin| format!(" {origin}"));
    let when_and_who = notes.when_and_who().map(|known| format!(" · {known}"));
    vec![
        (FAINT, relation.map(|relation| format!("{relation} → ")).unwrap_or_default()),
        (ink, row.entry.name()),
        (FAINT, origin.into_iter().chain(when_and_who).collect()),
        (FAINT, row.suffix().into()),
    ]
}

struct Screen {
    text: String,
    width: Option<usize>,
    color: bool,
}

impl Screen {
    fn notes(&mut self, guides: &str, row: &Row<'_>, outline: &Outline) {
        let notes = &row.entry.notes;
        let hanging = format!("{guides}  ");
        for quote in &notes.quotes {
            let ink = if quote.is_marked() { PLAIN.bold() } else { FAINT };
            let credit = quote.credit().map(|credit| format!(" — {credit}")).unwrap_or_default();
            let runs =
                [(ink, format!("{} ", quote.mark())), (PLAIN, quote.text.clone()), (FAINT, credit)];
            self.line(guides, &hanging, &runs);
        }
        for link in &row.entry.links {
            self.line(guides, &hanging, &[(FAINT, outline.describe(link))]);
        }
    }

    /// Writes `runs` after the guides `first`, and what wraps after the guides `rest`.
    fn line(&mut self, first: &str, rest: &str, runs: &[(Ink, String)]) {
        let whole: String = runs.iter().map(|(_, run)| run.as_str()).collect();
        let lines = match self.width {
            Some(width) => {
                let blank = |guides| " ".repeat(display_width(guides));
                let (first, rest) = (blank(first), blank(rest));
                let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
                let options = options.initial_indent(&first).subsequent_indent(&rest);
                let lines = textwrap::wrap(&whole, options);
                lines.iter().map(|line| line.trim_start().to_owned()).collect()
            }
            None => vec![whole.clone()],
        };
        let mut start = 0;
        for (number, line) in lines.iter().enumerate() {
            self.paint(FAINT, if number == 0 { first } else { rest });
            // Wrapping drops nothing but the space at each break.
            start = whole.len() - whole[start..].trim_start().len();
            let end = start + line.len();
            let mut run_start = 0;
            for (ink, run) in runs {
                let within = |byte: usize| byte.saturating_sub(run_start).min(run.len());
                self.paint(*ink, &run[within(start)..within(end)]);
                run_start += run.len();
            }
            self.text.push('\n');
            start = end;
        }
    }

    fn paint(&mut self, ink: Ink, text: &str) {
        if self.color && !text.is_empty() {
            self.text.push_str(&format!("{ink}{text}{ink:#}"));
        } else {
            self.text.push_str(text);
        }
    }
}
