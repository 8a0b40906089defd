//! A map as a picture: a tree from left to right, with its cross-links as dashed arcs.

use super::points::Points;
use super::text::{Align, Block, Font};
use super::tidy::{Slot, place};
use super::{Canvas, Rect};
use crate::maps::{Entry, Link, Outline};
use crate::palette::{FAINT, INK, ROOT, hue};

const RELATION: Font = Font::regular(11.5, FAINT);
const RELATION_WIDTH: f64 = 130.0;
const LABEL_WIDTH: f64 = 230.0;
const CARD_WIDTH: f64 = 190.0;
/// The room in which an edge bends from its parent to its child's height.
const BEND: f64 = 40.0;
/// The line that shows on either side of a relation.
const STUB: f64 = 12.0;
/// More arcs than this would hide the tree. The shortest are drawn, and tooltips name them all.
const MAX_ARCS: usize = 40;

pub(crate) fn write(outline: &Outline) -> String {
    let entries = &outline.entries;
    let cards: Vec<_> =
        entries.iter().map(|entry| Card::new(entry, outline.is_main(entry))).collect();
    // An entry's points have a slot of their own, as its first child.
    let (mut slots, mut slot_of) = (Vec::new(), Vec::new());
    for (entry, card) in entries.iter().zip(&cards) {
        let own = slots.len();
        slot_of.push(own);
        slots.push(card.slot(entry, entry.parent.map(|parent| slot_of[parent])));
        slots.extend(
            card.points.as_ref().map(|points| points.slot(own, bend(entry.parent.is_none()))),
        );
    }
    let mut taken = place(&slots);
    let rects: Vec<_> = slot_of.iter().map(|&slot| taken[slot]).collect();

    let mut canvas = Canvas::default();
    let arcs = arcs(outline, &rects, &taken);
    arcs.iter().for_each(|arc| arc.draw(&mut canvas));
    for (index, entry) in entries.iter().enumerate() {
        let color = if index == 0 { ROOT } else { hue(entry.branch).strong };
        if let Some(parent) = entry.parent {
            edge(&mut canvas, color, parent == 0, rects[parent], rects[index]);
            taken.extend(cards[index].relation.as_ref().map(|words| {
                let (to, half) = (rects[index], words.height() / 2.0);
                caption(
                    &mut canvas,
                    words,
                    words.rect(Align::Right, to.x - STUB, to.middle() - half),
                )
            }));
        }
        if let Some(points) = &cards[index].points {
            let rect = taken[slot_of[index] + 1];
            edge(&mut canvas, color, index == 0, rects[index], rect);
            points.draw(&mut canvas, rect, color);
        }
    }
    for ((entry, card), &rect) in entries.iter().zip(&cards).zip(&rects) {
        canvas.with_tip(&tip(entry, outline), |canvas| card.draw(canvas, rect));
    }
    arcs.iter().for_each(|arc| arc.label(&mut canvas, &mut taken));
    if let Some((legend, all)) = outline.legend().zip(canvas.bounds) {
        canvas.text(&RELATION.line(legend), Align::Left, all.x, all.bottom() + 16.0);
    }
    canvas.finish(outline.title())
}

/// The look and the words of one box.
struct Card {
    blocks: Vec<Block>,
    relation: Option<Block>,
    points: Option<Points>,
    padding: [f64; 2],
    min_width: f64,
    fill: &'static str,
    stroke: &'static str,
}

impl Card {
    const BLOCK_GAP: f64 = 3.0;

    fn new(entry: &Entry, is_main: bool) -> Self {
        let hue = hue(entry.branch);
        let (mut fill, mut stroke, mut min_width) = (hue.pale, "none", 0.0);
        let (font, width, padding) = if entry.parent.is_none() {
            fill = ROOT;
            (Font::bold(16.0, "#fff"), 170.0, [16.0, 12.0])
        } else if is_main && entry.is_topic() {
            (fill, min_width) = (hue.strong, CARD_WIDTH);
            (Font::bold(14.0, "#fff"), CARD_WIDTH, [12.0, 8.0])
        } else if entry.is_topic() {
            (stroke, min_width) = (hue.strong, CARD_WIDTH);
            (Font::bold(13.0, INK), CARD_WIDTH, [10.0, 6.0])
        } else if is_main {
            fill = hue.strong;
            (Font::bold(13.0, "#fff"), LABEL_WIDTH, [11.0, 6.0])
        } else {
            (Font::regular(13.0, INK), LABEL_WIDTH, [10.0, 5.0])
        };
        let small = if fill == hue.pale { RELATION } else { Font::regular(11.5, "#fff") };
        let notes = entry.notes.origin().into_iter().chain(entry.notes.when_and_who());
        // An ellipsis needs an em.
        let notes = notes.map(|note| small.wrap(&note, width - 12.0).shortened(3));
        Self {
            blocks: [font.wrap(&entry.name(), width)].into_iter().chain(notes).collect(),
            relation: entry.relation.as_ref().map(|words| RELATION.wrap(words, RELATION_WIDTH)),
            points: Points::new(&entry.notes.quotes),
            padding,
            min_width,
            fill,
            stroke,
        }
    }

    fn slot(&self, entry: &Entry, parent: Option<usize>) -> Slot {
        let width = self.blocks.iter().map(Block::width).fold(self.min_width, f64::max);
        let height: f64 = self.blocks.iter().map(|block| block.height() + Self::BLOCK_GAP).sum();
        let is_branch = entry.parent == Some(0);
        Slot {
            parent,
            width: width + 2.0 * self.padding[0],
            height: height - Self::BLOCK_GAP + 2.0 * self.padding[1],
            lead: bend(is_branch)
                + self.relation.as_ref().map_or(0.0, |words| words.width() + STUB),
            lead_height: self.relation.as_ref().map_or(0.0, Block::height),
            gap: if is_branch { 16.0 } else { 6.0 },
        }
    }

    fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let Self { fill, stroke, .. } = self;
        canvas.include(rect);
        put!(canvas.body, r#"<rect {rect} rx="8" fill="{fill}" stroke="{stroke}"/>"#);
        let mut top = rect.y + self.padding[1];
        for block in &self.blocks {
            canvas.text(block, Align::Left, rect.x + self.padding[0], top);
            top += block.height() + Self::BLOCK_GAP;
        }
    }
}

/// Everything about an entry, in full.
fn tip(entry: &Entry, outline: &Outline) -> String {
    let name = [entry.name()].into_iter().chain(entry.notes.origin());
    let lines: Vec<_> = name.chain(outline.remarks(entry)).collect();
    lines.join("\n")
}

/// The room for an edge's bend. The root's edges have further to go.
fn bend(is_branch: bool) -> f64 {
    if is_branch { 1.5 * BEND } else { BEND }
}

fn edge(canvas: &mut Canvas, color: &str, is_branch: bool, from: Rect, to: Rect) {
    let (bend, width) = (bend(is_branch), if is_branch { 2.0 } else { 1.2 });
    let (x, y, end_y) = (from.right(), from.middle(), to.middle());
    let (half, level) = (x + (bend - STUB) / 2.0, x + bend - STUB);
    put!(
        canvas.body,
        "<path d=\"M{x:.1} {y:.1}C{half:.1} {y:.1} {half:.1} {end_y:.1} {level:.1} {end_y:.1}\
         H{:.1}\" fill=\"none\" stroke=\"{color}\" stroke-opacity=\".6\" stroke-width=\"{width}\"/>",
        to.x
    );
}

/// Writes `words` over whatever lines run through `rect`.
fn caption(canvas: &mut Canvas, words: &Block, rect: Rect) -> Rect {
    let backdrop = Rect { x: rect.x - 3.0, width: rect.width + 6.0, ..rect };
    put!(canvas.body, r##"<rect {backdrop} rx="3" fill="#fff"/>"##);
    canvas.text(words, Align::Center, rect.x + rect.width / 2.0, rect.y);
    backdrop
}

/// A cross-link, which swings out to the right of the boxes between its ends.
struct Arc<'a> {
    from: [f64; 2],
    to: [f64; 2],
    /// The x of both control points.
    reach: f64,
    relation: Option<&'a String>,
}

fn arcs<'a>(outline: &'a Outline, rects: &[Rect], taken: &[Rect]) -> Vec<Arc<'a>> {
    let mut links: Vec<_> = outline.links().collect();
    links.sort_by_key(|(from, link)| from.abs_diff(link.to));
    links.truncate(MAX_ARCS);
    let arc = |(from, link): (usize, &'a Link)| {
        let (from, to) = (rects[from], rects[link.to]);
        let (top, bottom) = (from.y.min(to.y), from.bottom().max(to.bottom()));
        let passed = taken.iter().filter(|rect| rect.y < bottom && top < rect.bottom());
        let apex = passed.map(|rect| rect.right()).fold(0.0, f64::max)
            + (16.0 + 0.08 * (bottom - top)).min(90.0);
        // Ends lie off the middle, where the tree's own edges leave. On one level the arc dips.
        let lean = if to.middle() < from.middle() { -7.0 } else { 7.0 };
        let end_lean = if (to.middle() - from.middle()).abs() < 1.0 { lean } else { -lean };
        Arc {
            from: [from.right(), from.middle() + lean],
            to: [to.right() + 2.0, to.middle() + end_lean],
            // A cubic's middle lies at (ends + 6 × control) / 8.
            reach: (8.0 * apex - from.right() - to.right()) / 6.0,
            relation: link.relation.as_ref(),
        }
    };
    links.into_iter().map(arc).collect()
}

impl Arc<'_> {
    fn at(&self, t: f64) -> [f64; 2] {
        let (near, far) = ((1.0 - t).powi(3), t.powi(3));
        let eased = t * t * (3.0 - 2.0 * t);
        [
            near * self.from[0] + far * self.to[0] + (1.0 - near - far) * self.reach,
            self.from[1] + eased * (self.to[1] - self.from[1]),
        ]
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Self { from: [x, y], to: [end_x, end_y], reach, .. } = self;
        for step in 0..=10 {
            let [x, y] = self.at(f64::from(step) / 10.0);
            canvas.include(Rect { x, y, ..Rect::default() });
        }
        put!(
            canvas.body,
            "<g opacity=\".55\"><path d=\"M{x:.1} {y:.1}C{reach:.1} {y:.1} {reach:.1} {end_y:.1} \
             {end_x:.1} {end_y:.1}\" fill=\"none\" stroke=\"{FAINT}\" stroke-dasharray=\"4 3\"/>\
             <path d=\"M{end_x:.1} {end_y:.1}l7 -3.5v7z\" fill=\"{FAINT}\"/></g>"
        );
    }

    /// Writes the relation at the free point nearest to the arc's middle, if there is one.
    fn label(&self, canvas: &mut Canvas, taken: &mut Vec<Rect>) {
        let Some(words) = self.relation.map(|words| RELATION.wrap(words, RELATION_WIDTH)) else {
            return;
        };
        let spots = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8].into_iter().flat_map(|t| {
            let [x, y] = self.at(t);
            let top = y - words.height() / 2.0;
            [words.rect(Align::Left, x + 5.0, top), words.rect(Align::Center, x, top)]
        });
        let mut free = spots.filter(|spot| !taken.iter().any(|r| r.overlaps(spot.grown(4.0))));
        if let Some(spot) = free.next() {
            taken.push(caption(canvas, &words, spot));
        }
    }
}
