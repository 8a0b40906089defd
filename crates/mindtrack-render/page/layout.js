// Places the boxes. Both layouts take them parents first, and neither recurses.

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Area
 *
 * @typedef {object} Box
 * @property {Box | null} parent
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} tail The room that its buttons take to its right.
 * @property {number} lead The room that its relation takes to its left.
 * @property {number} leadHeight
 * @property {number} gap The room between it and the sibling above.
 * @property {boolean} isLoose Whether it may share a row with its siblings.
 * @property {Box | null} beside The sibling to its left, if it does.
 */

/** How far a child stands in from its parent, in a column. */
export const INDENT = 18;
/** The room between boxes in a row. */
const SPACE = 7;
/** A box stands by the middle of what hangs from it, but no further than this below its top. */
const MAX_DROP = 280;

/**
 * The room in which the edge to `box` bends.
 * @param {Box} box
 */
export const bendOf = (box) => (box.parent?.parent ? 26 : 34);

/** @param {Box} box */
export const middleOf = (box) => box.y + box.height / 2;

/** @param {Box} box */
export const rightOf = (box) => box.x + box.width + box.tail;

/**
 * Lets loose siblings share rows, so that an overview fits on one screen.
 * @param {Box[]} boxes
 * @param {(box: Box) => number} widthAt
 */
export function formRows(boxes, widthAt) {
  let used = 0;
  boxes.forEach((box, index) => {
    const before = boxes[index - 1];
    const own = box.width + box.tail + SPACE;
    const isAlike = before?.isLoose && before.parent === box.parent && before.height === box.height;
    box.beside = box.isLoose && isAlike && used + own <= widthAt(box) ? before : null;
    used = own + (box.beside ? used : 0);
  });
}

/**
 * Places `box` in the row of its sibling, if it shares one.
 * @param {Box} box
 */
function joinRow(box) {
  if (box.beside) Object.assign(box, { x: rightOf(box.beside) + SPACE, y: box.beside.y });
  return box.beside !== null;
}

/**
 * From left to right. Each subtree has a horizontal band to itself, so no two boxes can meet.
 * @param {Box[]} boxes
 */
export function placeAsTree(boxes) {
  const families = new Map(
    boxes.map((box) => [box, { band: 0, height: 0, lead: 0, gap: 0, next: 0 }]),
  );
  const familyOf = (/** @type {Box} */ box) =>
    /** @type {NonNullable<ReturnType<typeof families.get>>} */ (families.get(box));
  for (const box of boxes.toReversed()) {
    const own = familyOf(box);
    own.band = Math.max(box.height, box.leadHeight, own.height);
    if (!box.parent || box.beside) continue;
    const family = familyOf(box.parent);
    // The last box to come here is the first child, above which there is no gap.
    family.height += own.band + family.gap;
    family.gap = box.gap;
    family.lead = Math.max(family.lead, bendOf(box) + box.lead + 8);
  }
  for (const box of boxes) {
    if (joinRow(box)) continue;
    const own = familyOf(box);
    let top = 0;
    box.x = 0;
    if (box.parent) {
      const family = familyOf(box.parent);
      top = family.next + box.gap;
      family.next = top + own.band;
      box.x = rightOf(box.parent) + family.lead;
    }
    box.y = Math.round(top + Math.min((own.band - box.height) / 2, MAX_DROP));
    own.next = top + (own.band - own.height) / 2 - own.gap;
  }
}

/**
 * One under another, indented, which suits a phone.
 * @param {Box[]} boxes
 */
export function placeAsColumn(boxes) {
  let top = 0;
  for (const box of boxes) {
    if (joinRow(box)) continue;
    const height = Math.max(box.height, box.leadHeight);
    if (box.parent) top += box.gap + 2;
    box.x = box.parent ? box.parent.x + INDENT + box.lead : 0;
    box.y = Math.round(top + (height - box.height) / 2);
    top += height;
  }
}

/**
 * The area that `box` takes, with its relation and its buttons.
 * @param {Box} box
 * @returns {Area}
 */
export function areaOf(box) {
  return {
    x: box.x - box.lead,
    y: box.y,
    width: box.lead + box.width + box.tail,
    height: box.height,
  };
}

/**
 * The least area that holds all `areas`.
 * @param {Area[]} areas
 */
export function around(areas) {
  let [x, y, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const area of areas) {
    x = Math.min(x, area.x);
    y = Math.min(y, area.y);
    right = Math.max(right, area.x + area.width);
    bottom = Math.max(bottom, area.y + area.height);
  }
  return { x, y, width: right - x, height: bottom - y };
}
