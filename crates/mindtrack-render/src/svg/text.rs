//! Measures and wraps text without a font at hand.
//!
//! Helvetica, Arial and Liberation Sans share their widths. A line of characters whose widths are
//! known is pinned to its length, so it fits its box in any other font too. For other characters
//! there is room to spare.

use textwrap::core::display_width;

use super::{Canvas, Rect};
use crate::escape::xml;

/// Thousandths of an em, from the space to the tilde.
const REGULAR: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
const BOLD: [u16; 95] = [
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667,
    611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556,
    278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584,
];

#[derive(Clone, Copy)]
pub(super) struct Font {
    size: f64,
    is_bold: bool,
    color: &'static str,
}

impl Font {
    pub const fn regular(size: f64, color: &'static str) -> Self {
        Self { size, is_bold: false, color }
    }

    pub const fn bold(size: f64, color: &'static str) -> Self {
        Self { size, is_bold: true, color }
    }

    fn known_width(self, c: char) -> Option<u16> {
        let (table, single, double) =
            if self.is_bold { (&BOLD, 278, 500) } else { (&REGULAR, 222, 333) };
        match c {
            ' '..='~' => Some(table[c as usize - 32]),
            '‘' | '’' => Some(single),
            '“' | '”' => Some(double),
            '·' => Some(300),
            '–' => Some(556),
            '—' | '…' | '←' => Some(1000),
            _ => None,
        }
    }

    fn char_width(self, c: char) -> f64 {
        let generous = || match display_width(c.encode_utf8(&mut [0; 4])) {
            0 => 0,
            1 if c.is_lowercase() => 750,
            1 => 1000,
            _ => 1100,
        };
        f64::from(self.known_width(c).unwrap_or_else(generous)) * self.size / 1000.0
    }

    fn is_known(self, text: &str) -> bool {
        text.chars().all(|c| self.known_width(c).is_some())
    }

    /// Text that cannot be pinned must fit in the widest of the usual fallback fonts.
    fn slack(self, text: &str) -> f64 {
        if self.is_known(text) { 1.0 } else { 1.2 }
    }

    fn width(self, text: &str) -> f64 {
        text.chars().map(|c| self.char_width(c)).sum::<f64>() * self.slack(text)
    }

    fn line_height(self) -> f64 {
        (self.size * 1.3).round()
    }

    /// Single-spaced `text` in lines of at most `width`. A word is broken only if it must be.
    pub fn wrap(self, text: &str, width: f64) -> Block {
        let width = width / self.slack(text);
        let mut lines = Vec::new();
        let mut rest = text;
        while !rest.is_empty() {
            let mut used = 0.0;
            let overflow = rest.char_indices().find(|&(at, c)| {
                used += self.char_width(c);
                at > 0 && used > width && self.char_width(c) > 0.0
            });
            let end = match overflow {
                None => rest.len(),
                Some((at, ' ')) => at,
                Some((at, _)) => rest[..at].rfind(' ').unwrap_or(at),
            };
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
        Block { font: self, lines }
    }

    pub fn line(self, text: &str) -> Block {
        Block { font: self, lines: vec![text.into()] }
    }
}

/// Which point of a line is given.
#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Center,
    Right,
}

/// Lines in one font.
pub(super) struct Block {
    font: Font,
    lines: Vec<String>,
}

impl Block {
    /// Its first `lines` lines, with an ellipsis if there were more.
    pub fn shortened(mut self, lines: usize) -> Self {
        if self.lines.len() > lines {
            self.lines.truncate(lines);
            self.lines.last_mut().into_iter().for_each(|last| last.push('…'));
        }
        self
    }

    pub fn width(&self) -> f64 {
        self.lines.iter().map(|line| self.font.width(line)).fold(0.0, f64::max).ceil()
    }

    pub fn height(&self) -> f64 {
        self.font.line_height() * self.lines.len() as f64
    }

    /// Where its last line ends, and that line's top.
    pub fn end(&self) -> [f64; 2] {
        let width = self.lines.last().map_or(0.0, |last| self.font.width(last));
        [width, (self.height() - self.font.line_height()).max(0.0)]
    }

    /// The box that it fills when its lines are aligned at `x`, from `top` down.
    pub fn rect(&self, align: Align, x: f64, top: f64) -> Rect {
        let width = self.width();
        let x = match align {
            Align::Left => x,
            Align::Center => x - width / 2.0,
            Align::Right => x - width,
        };
        Rect { x, y: top, width, height: self.height() }
    }

    /// Its `<text>` elements.
    pub fn markup(&self, align: Align, x: f64, top: f64) -> String {
        let Font { size, is_bold, color } = self.font;
        let weight = if is_bold { r#" font-weight="bold""# } else { "" };
        let anchor = match align {
            Align::Left => "",
            Align::Center => r#" text-anchor="middle""#,
            Align::Right => r#" text-anchor="end""#,
        };
        let mut out = String::new();
        for (number, line) in self.lines.iter().enumerate() {
            let y = top + self.font.line_height() * (number as f64 + 0.5) + 0.35 * size;
            let mut length = String::new();
            if line.len() > 1 && self.font.is_known(line) {
                length = format!(r#" textLength="{:.1}""#, self.font.width(line));
            }
            let style = format!(r#"font-size="{size}"{weight} fill="{color}"{anchor}{length}"#);
            put!(out, r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, xml(line));
        }
        out
    }
}

impl Canvas {
    pub(super) fn text(&mut self, block: &Block, align: Align, x: f64, top: f64) {
        self.include(block.rect(align, x, top));
        self.body += &block.markup(align, x, top);
    }
}
