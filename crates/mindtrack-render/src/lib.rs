//! Topic maps, topic graphs and attention heatmaps as text, SVG and HTML.
//!
//! [`map`] writes a [`View`] of a [`TopicMap`] in any [`Format`]. Nothing here needs a model, so a
//! saved map renders again at once. Whatever a label, speaker or sentence holds stays text in every
//! format, and the same input always gives the same bytes.
//!
//! ```
//! use mindtrack_core::{Node, TopicMap, View};
//! use mindtrack_render::{Format, Style};
//!
//! let node = |label: &str, parent, relation: Option<&str>| Node {
//!     label: label.into(),
//!     parent,
//!     relation: relation.map(Into::into),
//!     ..Node::default()
//! };
//! let nodes = vec![
//!     node("Lunch", None, None),
//!     node("Alice", Some(0), None),
//!     node("burger", Some(1), Some("is eating")),
//! ];
//! let map = TopicMap { nodes, ..TopicMap::default() };
//!
//! let tree = mindtrack_render::map(&map, &View::whole(&map), Format::Tree, &Style::default());
//! assert_eq!(tree, "Lunch\n└─ Alice\n   └─ is eating → burger\n");
//! ```

/// Appends a formatted line to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        $out.push_str(&format!($($format)*));
        $out.push('\n');
    }};
}

mod escape;
mod format;
mod heatmap;
mod html;
mod maps;
mod palette;
mod svg;
mod topics;

pub use escape::{json_line, terminal_safe};
pub use format::{Format, Style, UnknownFormat};
pub use heatmap::heatmap_text;
pub use maps::clock;
use mindtrack_core::{TopicMap, View};
pub use svg::{heatmap::heatmap_svg, topics::topics_svg};
pub use topics::{keyphrases_text, topics_dot, topics_text};

/// Writes `view` of `map` in `format`, ending with a newline.
///
/// [`Format::Json`] holds the whole map whatever the view, and [`Format::Html`] opens on the view
/// and unfolds to the whole map. [Validate](TopicMap::validate) a map from a file first: a damaged
/// one causes no panic, but its page may not open.
pub fn map(map: &TopicMap, view: &View, format: Format, style: &Style) -> String {
    let blanked = (!style.transcript).then(|| map.without_transcript());
    let map = blanked.as_ref().unwrap_or(map);
    let transcript = style.transcript && map.has_transcript();
    let outline = || maps::Outline::new(map, view, transcript);
    match format {
        Format::Tree => maps::tree::write(&outline(), style),
        Format::Json => json_line(map).expect("a map has no keys that JSON refuses"),
        Format::Markdown => maps::markdown::write(&outline()),
        Format::Mermaid => maps::mermaid::write(&outline()),
        Format::Dot => maps::dot::write(&outline()),
        Format::Opml => maps::opml::write(&outline()),
        Format::Svg => svg::map::write(&outline()),
        Format::Html => html::write(map, view, &outline(), transcript),
    }
}
