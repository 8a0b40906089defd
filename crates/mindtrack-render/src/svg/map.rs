//! A map as a picture: a tree from left to right, with its cross-links as dashed arcs.

use mindtrack_core::Subject;

use super::text::{Align, Block, Font};
use super::tidy::{Slot, place};
use super::{Canvas, Rect};
use crate::maps::{Entry, Link, Outline};
use crate::palette::{FAINT, INK, ROOT, hue};

const RELATION: Font = Font::regular(11.5, FAINT);
const RELATION_WIDTH: f64 = 130.0;
const LABEL_WIDTH: f64 = 230.0;
const CARD_WIDTH: f64 = 260.0;
/// The room in which an edge bends from its parent to its child's height.
const BEND: f64 = 40.0;
/// The line that shows on either side of a relation.
const STUB: f64 = 12.0;
/// More arcs than this would hide the tree. The shortest are drawn, and tooltips name them all.
const MAX_ARCS: usize = 40;

pub(crate) fn write(outline: &Outline) -> String {
    let entries = &outline.entries;
    let cards: Vec<_> = entries.iter().map(Card::new).collect();
    let slots: Vec<_> = entries.iter().zip(&cards).map(|(entry, card)| card.slot(entry)).collect();
    let rects = place(&slots);

    let mut canvas = Canvas::default();
    let arcs = arcs(outline, &rects);
    arcs.iter().for_each(|arc| arc.draw(&mut canvas));
    let mut taken = rects.clone();
    for (index, entry) in entries.iter().enumerate() {
        if let Some(parent) = entry.parent {
            let relation = cards[index].relation.as_ref();
            taken.extend(edge(&mut canvas, entry, rects[parent], rects[index], relation));
        }
    }
    for ((entry, card), &rect) in entries.iter().zip(&cards).zip(&rects) {
        canvas.with_tip(&tip(entry, outline), |canvas| card.draw(canvas, rect));
    }
    arcs.iter().for_each(|arc| arc.label(&mut canvas, &mut taken));
    canvas.finish(outline.title())
}

/// The look and the words of one box.
struct Card {
    blocks: Vec<Block>,
    relation: Option<Block>,
    padding: [f64; 2],
    min_width: f64,
    fill: &'static str,
    stroke: &'static str,
}

impl Card {
    const BLOCK_GAP: f64 = 3.0;

    fn new(entry: &Entry) -> Self {
        let hue = hue(entry.branch);
        let concept = Self {
            blocks: vec![Font::regular(13.0, INK).wrap(&entry.label, LABEL_WIDTH)],
            relation: entry.relation.as_ref().map(|words| RELATION.wrap(words, RELATION_WIDTH)),
            padding: [10.0, 5.0],
            min_width: 0.0,
            fill: hue.pale,
            stroke: "none",
        };
        match entry.subject {
            Subject::Root => Self {
                blocks: vec![Font::bold(16.0, "#fff").wrap(&entry.label, 170.0)],
                padding: [16.0, 12.0],
                fill: ROOT,
                ..concept
            },
            Subject::Segment(_) => {
                let mut blocks = vec![Font::bold(14.0, hue.strong).wrap(&entry.label, CARD_WIDTH)];
                let when_and_who = entry.notes.when_and_who();
                // An ellipsis needs an em.
                let room = CARD_WIDTH - 12.0;
                blocks.extend(when_and_who.map(|text| RELATION.wrap(&text, room).shortened(2)));
                blocks.extend(entry.notes.quotes.first().map(|quote| {
                    let text = format!("“{}”", quote.text);
                    Font::regular(12.0, INK).wrap(&text, room).shortened(4)
                }));
                let (padding, stroke) = ([12.0, 9.0], hue.strong);
                Self { blocks, padding, min_width: CARD_WIDTH, fill: "#fff", stroke, ..concept }
            }
            Subject::Thread(_) | Subject::Node(_) if entry.parent == Some(0) => Self {
                blocks: vec![Font::bold(13.0, "#fff").wrap(&entry.label, LABEL_WIDTH)],
                padding: [11.0, 6.0],
                fill: hue.strong,
                ..concept
            },
            Subject::Thread(_) | Subject::Node(_) => concept,
        }
    }

    fn slot(&self, entry: &Entry) -> Slot {
        let width = self.blocks.iter().map(Block::width).fold(self.min_width, f64::max);
        let height: f64 = self.blocks.iter().map(|block| block.height() + Self::BLOCK_GAP).sum();
        let is_branch = entry.parent == Some(0);
        let bend = if is_branch { 1.5 * BEND } else { BEND };
        Slot {
            parent: entry.parent,
            width: width + 2.0 * self.padding[0],
            height: height - Self::BLOCK_GAP + 2.0 * self.padding[1],
            lead: bend + self.relation.as_ref().map_or(0.0, |words| words.width() + STUB),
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
    let lines: Vec<_> = [entry.label.clone()].into_iter().chain(outline.remarks(entry)).collect();
    lines.join("\n")
}

/// Draws the edge to `entry`, and returns the room that its relation took.
fn edge(
    canvas: &mut Canvas,
    entry: &Entry,
    from: Rect,
    to: Rect,
    relation: Option<&Block>,
) -> Option<Rect> {
    let (color, is_branch) = (hue(entry.branch).strong, entry.parent == Some(0));
    let (bend, width) = if is_branch { (1.5 * BEND, 2.0) } else { (BEND, 1.2) };
    let (x, y, end_y) = (from.right(), from.middle(), to.middle());
    let (half, level) = (x + (bend - STUB) / 2.0, x + bend - STUB);
    put!(
        canvas.body,
        "<path d=\"M{x:.1} {y:.1}C{half:.1} {y:.1} {half:.1} {end_y:.1} {level:.1} {end_y:.1}\
         H{:.1}\" fill=\"none\" stroke=\"{color}\" stroke-opacity=\".6\" stroke-width=\"{width}\"/>",
        to.x
    );
    relation.map(|words| {
        let rect = words.rect(Align::Right, to.x - STUB, end_y - words.height() / 2.0);
        caption(canvas, words, rect)
    })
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

fn arcs<'a>(outline: &'a Outline, rects: &[Rect]) -> Vec<Arc<'a>> {
    let mut links: Vec<_> = outline.links().collect();
    links.sort_by_key(|(from, link)| from.abs_diff(link.to));
    links.truncate(MAX_ARCS);
    let arc = |(from, link): (usize, &'a Link)| {
        let (from, to) = (rects[from], rects[link.to]);
        let (top, bottom) = (from.y.min(to.y), from.bottom().max(to.bottom()));
        let passed = rects.iter().filter(|rect| rect.y < bottom && top < rect.bottom());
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
