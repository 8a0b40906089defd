//! The choices that a caller makes.

use std::fmt;
use std::str::FromStr;

/// A way to write a map.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Format {
    /// A tree for a terminal.
    #[default]
    Tree,
    /// The whole map, on one line. It can be read back.
    Json,
    /// Headings and nested lists, which markmap and Obsidian open as a mind map.
    Markdown,
    /// A Mermaid flowchart, which GitHub draws.
    Mermaid,
    /// A graph for Graphviz.
    Dot,
    /// An outline for mind-map editors.
    Opml,
    /// A picture.
    Svg,
    /// One page to explore the map beside its text, which works offline.
    Html,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 8] = [
        Self::Tree,
        Self::Json,
        Self::Markdown,
        Self::Mermaid,
        Self::Dot,
        Self::Opml,
        Self::Svg,
        Self::Html,
    ];

    /// Its name, as [`FromStr`] reads it and [`Display`](fmt::Display) writes it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tree => "tree",
            Self::Json => "json",
            Self::Markdown => "markdown",
            Self::Mermaid => "mermaid",
            Self::Dot => "dot",
            Self::Opml => "opml",
            Self::Svg => "svg",
            Self::Html => "html",
        }
    }

    /// The extensions of its files, the usual one first.
    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Tree => &["txt"],
            Self::Json => &["json"],
            Self::Markdown => &["md", "markdown"],
            Self::Mermaid => &["mmd", "mermaid"],
            Self::Dot => &["dot", "gv"],
            Self::Opml => &["opml"],
            Self::Svg => &["svg"],
            Self::Html => &["html", "htm"],
        }
    }

    /// The format of files with this extension, given without its dot, in any letter case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| {
            format.extensions().iter().any(|known| known.eq_ignore_ascii_case(extension))
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    /// Reads a name in any letter case.
    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        Self::ALL
            .into_iter()
            .find(|format| format.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownFormat(crate::terminal_safe(name).into_owned()))
    }
}

/// A name that no [`Format`] has.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no format called '{0}'; choose one of {names}", names = Format::ALL.map(Format::name).join(", "))]
pub struct UnknownFormat(String);

/// How a map is written. By default there is no width or colour, and the text is quoted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Style {
    /// The columns at which [`Format::Tree`] wraps its lines. Fewer than 20 count as 20.
    pub width: Option<usize>,
    /// Whether [`Format::Tree`] uses ANSI colours.
    pub color: bool,
    /// Whether to quote the text: points, sentence-long headings, and the whole transcript in
    /// [`Format::Html`] and [`Format::Json`].
    ///
    /// Other labels, relations, times and speakers' names show either way.
    pub transcript: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { width: None, color: false, transcript: true }
    }
}
