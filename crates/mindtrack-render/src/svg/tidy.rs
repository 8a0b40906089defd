//! Lays a tree out from left to right, in two passes and without recursion.
//!
//! Each subtree has a horizontal band to itself, and children lie to the right of their parent, so
//! no two boxes can meet.

use super::Rect;

/// A box to place. The root comes first, and every other box after its parent and elder siblings.
pub(super) struct Slot {
    pub parent: Option<usize>,
    pub width: f64,
    pub height: f64,
    /// The room that its edge needs to its left. Siblings line up at the greatest.
    pub lead: f64,
    /// The height of what is written on that edge.
    pub lead_height: f64,
    /// The room between its band and the one above.
    pub gap: f64,
}

#[derive(Clone, Copy, Default)]
struct Family {
    /// The height of the children's bands together, each with its gap.
    height: f64,
    /// The first child's gap, which is not needed.
    first_gap: f64,
    lead: f64,
}

pub(super) fn place(slots: &[Slot]) -> Vec<Rect> {
    let mut families = vec![Family::default(); slots.len()];
    let mut bands = vec![0.0; slots.len()];
    for (index, slot) in slots.iter().enumerate().rev() {
        let family = families[index];
        bands[index] = slot.height.max(slot.lead_height).max(family.height - family.first_gap);
        if let Some(parent) = slot.parent {
            let family = &mut families[parent];
            family.height += slot.gap + bands[index];
            family.first_gap = slot.gap;
            family.lead = family.lead.max(slot.lead);
        }
    }
    let mut rects: Vec<Rect> = Vec::with_capacity(slots.len());
    // Where the band of each box's latest child ends.
    let mut filled = vec![0.0; slots.len()];
    for (index, slot) in slots.iter().enumerate() {
        let (x, top) = slot.parent.map_or((0.0, 0.0), |parent| {
            let top = filled[parent] + slot.gap;
            filled[parent] = top + bands[index];
            (rects[parent].right() + families[parent].lead, top)
        });
        let (middle, family) = (top + bands[index] / 2.0, families[index]);
        filled[index] = middle - (family.height + family.first_gap) / 2.0;
        let (width, height) = (slot.width, slot.height);
        rects.push(Rect { x, y: middle - height / 2.0, width, height });
    }
    rects
}
