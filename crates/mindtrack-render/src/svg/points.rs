//! A topic's points, as a list beside its box.

use super::text::{Align, Block, Font};
use super::tidy::Slot;
use super::{Canvas, Rect};
use crate::maps::Quote;
use crate::palette::{FAINT, INK};

const TEXT: Font = Font::regular(12.5, INK);
const CREDIT: Font = Font::regular(11.0, FAINT);
const WIDTH: f64 = 440.0;
/// Where the marks and the words begin, from the rule on the left.
const MARK_AT: f64 = 15.0;
const TEXT_AT: f64 = 27.0;
const GAP: f64 = 5.0;

pub(super) struct Points(Vec<Point>);

struct Point {
    mark: Block,
    text: Block,
    credit: Option<Block>,
}

impl Point {
    /// The credit's place from the start of the text: after its last line if it fits, or below.
    fn credit_offset(&self, credit: &Block) -> [f64; 2] {
        let [x, y] = self.text.end();
        let x = x + 8.0;
        if x + credit.width() <= WIDTH { [x, y + 1.5] } else { [0.0, self.text.height()] }
    }

    fn size(&self) -> [f64; 2] {
        let [right, bottom] = self.credit.as_ref().map_or([0.0; 2], |credit| {
            let [x, y] = self.credit_offset(credit);
            [x + credit.width(), y + credit.height()]
        });
        [self.text.width().max(right), self.text.height().max(bottom)]
    }
}

impl Points {
    pub fn new(quotes: &[Quote]) -> Option<Self> {
        let point = |quote: &Quote| Point {
            mark: TEXT.line(quote.mark()),
            text: TEXT.wrap(&quote.text, WIDTH),
            credit: quote.credit().map(|credit| CREDIT.wrap(&credit, WIDTH)),
        };
        (!quotes.is_empty()).then(|| Self(quotes.iter().map(point).collect()))
    }

    pub fn slot(&self, parent: usize, lead: f64) -> Slot {
        let sizes = || self.0.iter().map(Point::size);
        Slot {
            parent: Some(parent),
            width: TEXT_AT + sizes().map(|[width, _]| width).fold(0.0, f64::max),
            height: GAP + sizes().map(|[_, height]| height + GAP).sum::<f64>(),
            lead,
            lead_height: 0.0,
            gap: 6.0,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, color: &str) {
        let rule = Rect { width: 2.0, ..rect };
        canvas.include(rect);
        put!(canvas.body, r#"<rect {rule} fill="{color}" fill-opacity=".6"/>"#);
        let (left, mut top) = (rect.x + TEXT_AT, rect.y + GAP);
        for point in &self.0 {
            canvas.text(&point.mark, Align::Center, rect.x + MARK_AT, top);
            canvas.text(&point.text, Align::Left, left, top);
            if let Some(credit) = &point.credit {
                let [x, y] = point.credit_offset(credit);
                canvas.text(credit, Align::Left, left + x, top + y);
            }
            top += point.size()[1] + GAP;
        }
    }
}
