// The lines between boxes.

import { bendOf, INDENT, middleOf, rightOf } from "./layout.js";

/** @import { Box } from "./layout.js" */

/**
 * The path from `parent` to `box`.
 * @param {Box} parent
 * @param {Box} box
 * @param {boolean} isColumn
 */
export function edgePath(parent, box, isColumn) {
  const end = middleOf(box);
  if (isColumn) {
    return `M${parent.x + INDENT / 2} ${parent.y + parent.height}V${end - 6}q0 6 6 6H${box.x}`;
  }
  const [x, y, bend] = [rightOf(parent), middleOf(parent), bendOf(box)];
  const half = x + bend / 2;
  return `M${parent.x + parent.width} ${y}H${x}C${half} ${y} ${half} ${end} ${x + bend} ${end}H${box.x}`;
}

/**
 * A cross-link, which swings out to the right of the boxes between its ends.
 * @param {Box} from
 * @param {Box} to
 * @param {Box[]} boxes
 */
export function arcBetween(from, to, boxes) {
  const top = Math.min(from.y, to.y);
  const bottom = Math.max(from.y + from.height, to.y + to.height);
  const outer = Math.max(rightOf(from), rightOf(to));
  const passed = boxes.filter((box) => box.y < bottom && top < box.y + box.height && box.x < outer);
  const clear = passed.reduce((most, box) => Math.max(most, rightOf(box)), outer);
  const apex = clear + Math.min(16 + 0.08 * (bottom - top), 90);
  // The ends lie off the middle, where the tree's own edges leave.
  const lean = middleOf(to) < middleOf(from) ? -7 : 7;
  const [x, y] = [rightOf(from), middleOf(from) + lean];
  const [endX, endY] = [rightOf(to) + 2, middleOf(to) - lean];
  const reach = (8 * apex - x - endX) / 6;
  return {
    line: `M${x} ${y}C${reach} ${y} ${reach} ${endY} ${endX} ${endY}`,
    head: `M${endX} ${endY}l7 -3.5v7z`,
    x: apex,
    y: (y + endY) / 2,
  };
}
