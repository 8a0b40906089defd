//! Pictures. They use plain attributes and no style sheet, so that any viewer or editor shows them.

pub(crate) mod heatmap;
pub(crate) mod map;
mod points;
mod text;
mod tidy;
pub(crate) mod topics;

use crate::escape::xml;

const MARGIN: f64 = 28.0;

/// A box, by its top left corner. Doubles keep a chain of thousands of boxes exact to the pixel.
#[derive(Debug, Clone, Copy, Default)]
struct Rect {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

impl Rect {
    fn right(self) -> f64 {
        self.x + self.width
    }

    fn bottom(self) -> f64 {
        self.y + self.height
    }

    fn middle(self) -> f64 {
        self.y + self.height / 2.0
    }

    fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { x, y, width: right - x, height: bottom - y }
    }

    fn grown(self, by: f64) -> Self {
        let (width, height) = (self.width + 2.0 * by, self.height + 2.0 * by);
        Self { x: self.x - by, y: self.y - by, width, height }
    }
}

/// The attributes of a `<rect>`.
impl std::fmt::Display for Rect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { x, y, width, height } = self;
        write!(f, r#"x="{x:.1}" y="{y:.1}" width="{width:.0}" height="{height:.0}""#)
    }
}

/// A picture in the making, which grows to hold what is drawn on it.
#[derive(Default)]
struct Canvas {
    body: String,
    bounds: Option<Rect>,
}

impl Canvas {
    fn include(&mut self, rect: Rect) {
        self.bounds = Some(self.bounds.map_or(rect, |bounds| bounds.union(rect)));
    }

    /// Draws what `draw` draws as a group that shows `tip` under the pointer.
    fn with_tip(&mut self, tip: &str, draw: impl FnOnce(&mut Self)) {
        put!(self.body, "<g><title>{}</title>", xml(tip));
        draw(self);
        put!(self.body, "</g>");
    }

    /// The document, on white so that it stays legible on a dark page.
    fn finish(self, title: &str) -> String {
        let Rect { x, y, width, height } = self.bounds.unwrap_or_default().grown(MARGIN);
        let page = Rect { x: x.floor(), y: y.floor(), width: width.ceil(), height: height.ceil() };
        let Rect { x, y, width, height } = page;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{x} {y} {width} {height}\" role=\"img\" \
             font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\">\n\
             <title>{}</title>\n<rect {page} fill=\"#fff\"/>\n{}</svg>\n",
            xml(title),
            self.body
        )
    }
}
