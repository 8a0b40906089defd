//! One head's attention, as a grid.

use mindtrack_core::Heatmap;
use textwrap::core::display_width;

use crate::terminal_safe;

/// A heatmap for a terminal: a row for each token, shaded by what it attends to.
///
/// Columns are the same tokens in the same order, and each row ends with the one that gets most.
pub fn heatmap_text(heatmap: &Heatmap) -> String {
    let labels = labels(heatmap);
    let width = labels.iter().map(|label| display_width(label)).max().unwrap_or(0);
    let mut out = format!("{}\n", title(heatmap));
    put!(out, "Rows attend to columns: ·· under 2%, ░░ 10%, ▒▒ 25%, ▓▓ 50%, ██ more\n");
    for (from, label) in labels.iter().enumerate() {
        let weights: Vec<_> = (0..=from).map(|to| weight(heatmap, from, to)).collect();
        let cells: String = weights.iter().map(|&weight| shade(weight)).collect();
        let most = (0..=from).rev().max_by(|&a, &b| weights[a].total_cmp(&weights[b])).unwrap_or(0);
        let margin = " ".repeat(width - display_width(label));
        put!(out, "{margin}{label} {cells} → {} {:.0}%", labels[most], 100.0 * weights[most]);
    }
    out
}

fn shade(weight: f32) -> &'static str {
    match weight {
        ..0.02 => "··",
        ..0.10 => "░░",
        ..0.25 => "▒▒",
        ..0.50 => "▓▓",
        _ => "██",
    }
}

pub(crate) fn title(heatmap: &Heatmap) -> String {
    let pad = if heatmap.padded { "with" } else { "without" };
    format!("Attention at {}, {pad} the pad", heatmap.head)
}

/// Each token's name. Those of blanks alone would show as nothing, so they get a sign.
pub(crate) fn labels(heatmap: &Heatmap) -> Vec<String> {
    let label = |(index, token): (usize, &String)| match terminal_safe(token).trim() {
        pad if index == 0 && heatmap.padded => format!("{pad} (pad)"),
        "" if token.contains('\n') => "↵".into(),
        "" => "␣".into(),
        word => word.into(),
    };
    heatmap.tokens.iter().enumerate().map(label).collect()
}

/// The attention from one token to another, from 0 to 1.
pub(crate) fn weight(heatmap: &Heatmap, from: usize, to: usize) -> f32 {
    let weight = heatmap.weights.get([from, to]).filter(|weight| weight.is_finite());
    weight.map_or(0.0, |weight| weight.clamp(0.0, 1.0))
}
