//! The topic graph: topics clockwise round a ring, best first, and edges as chords.

use mindtrack_core::Topics;

use super::text::{Align, Block, Font};
use super::{Canvas, Rect};
use crate::escape::plain;
use crate::palette::{FAINT, INK, hue};
use crate::topics::{other_members, shares};

const LABEL_WIDTH: f64 = 210.0;
const MAX_RADIUS: f64 = 17.0;
/// The graph is complete, so beyond 25 topics only its strongest edges can be told apart.
const MAX_EDGES: usize = 300;

/// The weighted topic graph as a picture. Better topics are larger, and nearer ones have thicker
/// edges. Of more than 300 edges the strongest are drawn, and the caption says so.
pub fn topics_svg(topics: &Topics) -> String {
    let labels: Vec<_> = topics.topics.iter().map(label).collect();
    let height = |[name, detail]: &[Block; 2]| name.height() + detail.height();
    let row = labels.iter().map(height).fold(2.0 * MAX_RADIUS, f64::max) + 12.0;
    let points = ring(labels.len(), row);

    let mut canvas = Canvas::default();
    let drawn = chords(&mut canvas, topics, &points);
    let ranks = shares(topics.topics.iter().map(|topic| topic.score));
    for (index, (label, &[x, y])) in labels.iter().zip(&points).enumerate() {
        let radius = (MAX_RADIUS * f64::from(ranks[index]).sqrt()).max(3.0);
        let members = topics.topics[index].members.iter().map(|member| plain(&member.text));
        canvas.with_tip(&members.collect::<Vec<_>>().join("\n"), |canvas| {
            let fill = hue(0).strong;
            canvas.include(Rect { x, y, ..Rect::default() }.grown(radius));
            put!(
                canvas.body,
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"{fill}\" \
                 stroke=\"#fff\" stroke-width=\"2\"/>"
            );
            let align = if x > 0.0 { Align::Left } else { Align::Right };
            let (x, top) = (x + (radius + 8.0).copysign(x), y - height(label) / 2.0);
            canvas.text(&label[0], align, x, top);
            canvas.text(&label[1], align, x, top + label[0].height());
        });
    }

    let Rect { x, y, .. } = canvas.bounds.unwrap_or_default();
    let mut caption = String::from(match labels.len() {
        0 => "No topics",
        _ => "A circle’s area is its topic’s score. A line is thicker where two stand closer.",
    });
    if drawn < topics.edges.len() {
        caption += &format!(" The strongest {drawn} of {} are drawn.", topics.edges.len());
    }
    canvas.text(&Font::bold(16.0, INK).line("Topic graph"), Align::Left, x, y - 68.0);
    canvas.text(&Font::regular(12.0, FAINT).line(&caption), Align::Left, x, y - 45.0);
    canvas.finish("Topic graph")
}

/// A topic's name, and below it its score and other phrases.
fn label(topic: &mindtrack_core::Topic) -> [Block; 2] {
    let (score, others) = (format!("{:.3}", topic.score), other_members(topic).join(", "));
    let detail = if others.is_empty() { score } else { format!("{score} · {others}") };
    [
        Font::bold(13.0, INK).wrap(&plain(&topic.label), LABEL_WIDTH),
        Font::regular(11.5, FAINT).wrap(&detail, LABEL_WIDTH).shortened(2),
    ]
}

/// Points down the right of a ring and up its left, at least `row` apart in height, so that each
/// label has a row to itself.
fn ring(count: usize, row: f64) -> Vec<[f64; 2]> {
    let right = count.div_ceil(2);
    let half_height = (right as f64 * row / 2.0).max((35.0 * count as f64).min(210.0));
    let half_width = half_height.clamp(70.0, 420.0);
    let point = |index: usize| {
        let (side, place, places) =
            if index < right { (1.0, index, right) } else { (-1.0, index - right, count - right) };
        let height = (2 * place + 1) as f64 / places as f64 - 1.0;
        [side * half_width * (1.0 - height * height).sqrt(), side * half_height * height]
    };
    (0..count).map(point).collect()
}

/// Draws the strongest edges, those on top, and returns how many.
fn chords(canvas: &mut Canvas, topics: &Topics, points: &[[f64; 2]]) -> usize {
    let strengths = shares(topics.edges.iter().map(|edge| edge.weight));
    let mut edges: Vec<_> = (topics.edges.iter().zip(strengths))
        .filter_map(|(edge, strength)| {
            Some((strength, edge.weight, points.get(edge.from)?, points.get(edge.to)?))
        })
        .collect();
    edges.sort_by(|a, b| b.0.total_cmp(&a.0));
    edges.truncate(MAX_EDGES);
    for (strength, weight, [x, y], [end_x, end_y]) in edges.iter().rev() {
        let (bend_x, bend_y) = ((x + end_x) * 0.2, (y + end_y) * 0.2);
        let (width, opacity) = (0.6 + 6.0 * strength, 0.14 + 0.6 * strength);
        put!(
            canvas.body,
            "<path d=\"M{x:.1} {y:.1}Q{bend_x:.1} {bend_y:.1} {end_x:.1} {end_y:.1}\" \
             fill=\"none\" stroke=\"{}\" stroke-width=\"{width:.2}\" \
             stroke-opacity=\"{opacity:.2}\"><title>{weight:.3}</title></path>",
            hue(0).strong
        );
    }
    edges.len()
}
