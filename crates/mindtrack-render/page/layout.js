// Places the boxes. Both layouts take them parents first, and neither recurses.

/**
 * @typedef {object} Box
 * @property {Box | null} parent
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} tail The room that its buttons take to its right.
 * @property {number} lead The room that its relation takes to its left.
 * @property {number} leadHeight
 */

/** How far a child stands in from its parent, in a column. */
export const INDENT = 24;

/**
 * The room in which the edge to `box` bends.
 * @param {Box} box
 */
export const bendOf = (box) => (box.parent?.parent ? 26 : 48);

/** @param {Box} box */
export const middleOf = (box) => box.y + box.height / 2;

/** @param {Box} box */
export const rightOf = (box) => box.x + box.width + box.tail;

/** @param {Box} box */
const gapAbove = (box) => (box.parent?.parent ? 5 : 14);

/**
 * From left to right. Each subtree has a horizontal band to itself, so no two boxes can meet.
 * @param {Box[]} boxes
 */
export function placeAsTree(boxes) {
  const families = new Map(boxes.map((box) => [box, { band: 0, height: 0, lead: 0, next: 0 }]));
  const familyOf = (/** @type {Box} */ box) =>
    /** @type {NonNullable<ReturnType<typeof families.get>>} */ (families.get(box));
  for (const box of boxes.toReversed()) {
    const own = familyOf(box);
    own.band = Math.max(box.height, box.leadHeight, own.height);
    if (!box.parent) continue;
    const family = familyOf(box.parent);
    family.height += own.band + (family.height && gapAbove(box));
    family.lead = Math.max(family.lead, bendOf(box) + box.lead + 8);
  }
  for (const box of boxes) {
    const own = familyOf(box);
    let top = 0;
    box.x = 0;
    if (box.parent) {
      const family = familyOf(box.parent);
      top = family.next;
      family.next += own.band + gapAbove(box);
      box.x = rightOf(box.parent) + family.lead;
    }
    box.y = Math.round(top + (own.band - box.height) / 2);
    own.next = top + (own.band - own.height) / 2;
  }
}

/**
 * One under another, indented, which suits a phone.
 * @param {Box[]} boxes
 */
export function placeAsColumn(boxes) {
  let top = 0;
  for (const box of boxes) {
    const height = Math.max(box.height, box.leadHeight);
    if (box.parent) top += gapAbove(box) + 2;
    box.x = box.parent ? box.parent.x + INDENT + box.lead : 0;
    box.y = Math.round(top + (height - box.height) / 2);
    top += height;
  }
}
