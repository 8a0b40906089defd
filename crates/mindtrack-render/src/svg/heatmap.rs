//! One head's attention as a triangle of cells.

use mindtrack_core::Heatmap;

use super::text::{Align, Font};
use super::{Canvas, Rect};
use crate::escape::xml;
use crate::heatmap::{labels, title, weight};
use crate::palette::{FAINT, INK};

/// From no attention to all of it, growing darker throughout.
const SCALE: [[f64; 3]; 4] =
    [[243.0, 246.0, 251.0], [158.0, 193.0, 235.0], [53.0, 102.0, 196.0], [20.0, 30.0, 84.0]];
/// Up to this many tokens, cells are large and show their percentage.
const FEW_TOKENS: usize = 24;
/// Up to this many, cells have a tooltip.
const SOME_TOKENS: usize = 128;
/// Less than this is left to the background. A row sums to 1, which bounds its cells.
const FAINTEST: f32 = 0.002;
const CAPTION: Font = Font::regular(12.0, FAINT);

/// A heatmap as a picture: each row is a token, and its cells are the tokens that it attends to.
///
/// The colour follows the square root of the weight, on a scale that is the same for every head, so
/// two pictures can be compared.
pub fn heatmap_svg(heatmap: &Heatmap) -> String {
    let labels = labels(heatmap);
    let is_small = labels.len() <= FEW_TOKENS;
    let (cell, font) = if is_small { (28.0, 13.0) } else { (15.0, 11.0) };
    let side = cell * labels.len() as f64;

    let mut canvas = Canvas::default();
    canvas.include(Rect { width: side, height: side, ..Rect::default() });
    for (from, label) in labels.iter().enumerate() {
        let y = cell * from as f64;
        let row = Rect { x: 0.0, y, width: y + cell - 1.0, height: cell - 1.0 };
        put!(canvas.body, r#"<rect {row} fill="{}"/>"#, color(0.0));
        for to in (0..=from).filter(|&to| weight(heatmap, from, to) >= FAINTEST) {
            let weight = weight(heatmap, from, to);
            let rect = Rect { x: cell * to as f64, width: cell - 1.0, ..row };
            let mut tip = String::new();
            if labels.len() <= SOME_TOKENS {
                tip = format!("<title>{} → {}: {weight:.3}</title>", xml(label), xml(&labels[to]));
            }
            put!(canvas.body, r#"<rect {rect} fill="{}">{tip}</rect>"#, color(weight));
            if is_small && weight >= 0.095 {
                let font = Font::regular(10.5, if weight < 0.3 { INK } else { "#fff" });
                let number = font.line(&format!("{:.0}", 100.0 * weight));
                let top = rect.middle() - number.height() / 2.0;
                canvas.text(&number, Align::Center, rect.x + rect.width / 2.0, top);
            }
        }

        let name = Font::regular(font, INK).line(label);
        let top = row.middle() - name.height() / 2.0;
        canvas.text(&name, Align::Right, -8.0, top);
        // Turned a quarter, the same label heads the token's column from below.
        let turned = name.markup(Align::Right, -side - 7.0, top);
        put!(canvas.body, "<g transform=\"rotate(-90)\">\n{turned}</g>");
        canvas.include(Rect { x: y, y: side + 7.0, width: cell, height: name.width() });
    }

    let (title, left) = (title(heatmap), canvas.bounds.unwrap_or_default().x);
    canvas.text(&Font::bold(16.0, INK).line(&title), Align::Left, left, -112.0);
    let caption = CAPTION.line("The share of each row’s attention that goes to each column");
    canvas.text(&caption, Align::Left, left, -89.0);
    legend(&mut canvas, left, -62.0);
    canvas.finish(&title)
}

fn legend(canvas: &mut Canvas, left: f64, y: f64) {
    const STEP: f64 = 40.0;
    for (index, percent) in [0u8, 1, 5, 10, 25, 50, 75, 100].into_iter().enumerate() {
        let swatch = Rect { x: left + STEP * index as f64, y, width: STEP - 1.0, height: 10.0 };
        canvas.include(swatch);
        put!(canvas.body, r#"<rect {swatch} fill="{}"/>"#, color(f32::from(percent) / 100.0));
        let label = Font::regular(11.0, FAINT).line(&format!("{percent}%"));
        canvas.text(&label, Align::Center, swatch.x + STEP / 2.0, y + 13.0);
    }
}

fn color(weight: f32) -> String {
    let along = f64::from(weight).sqrt() * (SCALE.len() - 1) as f64;
    let stop = (along as usize).min(SCALE.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (low, high) = (SCALE[stop][channel], SCALE[stop + 1][channel]);
        (low + (high - low) * (along - stop as f64)).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}
