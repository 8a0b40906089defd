//! The colours that the pictures share. Text on each has a contrast of at least 4.5 to 1.

/// Text.
pub(crate) const INK: &str = "#1c2330";
/// Relations, cross-links and captions.
pub(crate) const FAINT: &str = "#5f6877";
/// The root's box.
pub(crate) const ROOT: &str = "#232b3a";

/// The colours of one branch.
#[derive(Clone, Copy)]
pub(crate) struct Hue {
    /// For lines, and under white text.
    pub strong: &'static str,
    /// Under dark text.
    pub pale: &'static str,
}

/// Neighbours differ most, as they stand for neighbouring segments.
pub(crate) const HUES: [Hue; 8] = [
    Hue { strong: "#3566c4", pale: "#eaf0fb" },
    Hue { strong: "#b4531a", pale: "#fbefe6" },
    Hue { strong: "#13796f", pale: "#e4f4f1" },
    Hue { strong: "#b23a6e", pale: "#faebf1" },
    Hue { strong: "#4d7a22", pale: "#eef5e5" },
    Hue { strong: "#7150bf", pale: "#f1edfb" },
    Hue { strong: "#8f6a0c", pale: "#f9f3df" },
    Hue { strong: "#17739b", pale: "#e5f3f9" },
];

pub(crate) const fn hue(branch: usize) -> Hue {
    HUES[branch % HUES.len()]
}
