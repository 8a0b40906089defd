use mindtrack_core::{TopicMap, View};
use mindtrack_outline::{DEFAULT_MAX_NODES, overview};

use crate::{Format, Style};

/// Writes `map` in `format`, with the default [`Drawing`]: an overview, unless the map is small.
pub fn draw(map: &TopicMap, format: Format) -> String {
    Drawing::default().draw(map, format)
}

/// How much of a map is shown, and how.
#[derive(Debug, Clone)]
pub struct Drawing {
    /// The most nodes that the overview shows, 40 by default; its points grow in step. None shows
    /// the tree of every node instead. JSON always holds the whole map.
    pub max_nodes: Option<usize>,
    /// A terminal's width and colour, and whether the text is quoted.
    pub style: Style,
}

impl Default for Drawing {
    fn default() -> Self {
        Self { max_nodes: Some(DEFAULT_MAX_NODES), style: Style::default() }
    }
}

impl Drawing {
    /// Writes `map` in `format`.
    pub fn draw(&self, map: &TopicMap, format: Format) -> String {
        let view = match self.max_nodes {
            _ if format == Format::Json => View::whole(&TopicMap::default()),
            Some(most) if self.style.transcript => overview(map, most),
            Some(most) => overview(&without_points(map), most),
            None => View::whole(map),
        };
        mindtrack_render::map(map, &view, format, &self.style)
    }
}

/// An overview leaves out the concepts that its points name, so it must not count on unseen ones.
fn without_points(map: &TopicMap) -> TopicMap {
    let mut map = TopicMap { points: Vec::new(), ..map.clone() };
    map.segments.iter_mut().for_each(|segment| segment.key_sentences.clear());
    map
}
