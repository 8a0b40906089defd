// The lines between boxes.

import { el, moveTo, shape } from "./dom.js";
import { areaOf, bendOf, INDENT, middleOf, rightOf } from "./layout.js";

/** @import { Area, Box } from "./layout.js" */

/** More arcs than this would hide the tree. The details list all of a node's links. */
const MAX_ARCS = 24;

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

/** The cross-links on show, as dashed arrows. */
export class Arcs {
  lines = shape("g", { class: "arcs" });
  captions = el("div", "");

  /**
   * Draws `links`, each with its relation if there is room, and returns the areas now taken.
   * @param {{ from: Box, to: Box, relation: string | null }[]} links
   * @param {Box[]} boxes
   */
  draw(links, boxes) {
    this.lines.replaceChildren();
    this.captions.replaceChildren();
    const taken = boxes.map(areaOf);
    for (const { from, to, relation } of links.slice(0, MAX_ARCS)) {
      const { line, head, x, y } = arcBetween(from, to, boxes);
      this.lines.append(shape("path", { d: line }), shape("path", { d: head, class: "head" }));
      const caption = this.captions.appendChild(el("span", "caption", relation));
      const { offsetWidth: width, offsetHeight: height } = caption;
      const spot = { x: x + 1, y: y - height / 2, width, height };
      moveTo(caption, spot.x, spot.y);
      if (taken.some((area) => overlap(area, spot))) caption.remove();
      else taken.push(spot);
    }
    return taken;
  }
}

/**
 * @param {Area} a
 * @param {Area} b
 */
function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/**
 * A cross-link, which swings out to the right of the boxes between its ends.
 * @param {Box} from
 * @param {Box} to
 * @param {Box[]} boxes
 */
function arcBetween(from, to, boxes) {
  const top = Math.min(from.y, to.y);
  const bottom = Math.max(from.y + from.height, to.y + to.height);
  const passed = boxes.filter((box) => box.y < bottom && top < box.y + box.height);
  const clear = passed.reduce((most, box) => Math.max(most, rightOf(box)), 0);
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
