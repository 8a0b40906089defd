// The elements of a box, their sizes, and their places.

import { data, threadTime, tinted } from "./data.js";
import { button, el, moveTo, shape } from "./dom.js";
import { edgePath } from "./edges.js";
import { formRows, INDENT, middleOf, placeAsColumn, placeAsTree } from "./layout.js";
import { bylineOf } from "./words.js";

/** @import { Content } from "./dom.js" */
/** @import { Item } from "./items.js" */
/** @import { Box } from "./layout.js" */
/** @import { Seed } from "./seeds.js" */
/**
 * @typedef {object} Parts
 * @property {HTMLElement} element
 * @property {HTMLElement} more The button that unfolds it.
 * @property {HTMLElement | null} caption Its relation.
 * @property {SVGElement} edge
 * @typedef {Box & Parts} Drawn
 */

/** How wide a row of loose boxes may grow in a tree. */
const ROW_WIDTH = 420;
/** The room above a box, by its class. */
const GAPS = { root: 0, segment: 18, branch: 14, thread: 10, leaf: 5, point: 2 };

/**
 * @param {Item} item
 * @param {Drawn | null} parent
 * @param {Record<"choose" | "unfold" | "fold" | "focus", () => void>} actions
 * @returns {Drawn}
 */
export function buildBox({ seed, depth, hue }, parent, actions) {
  const kind = seed.kind !== "node" ? seed.kind : depth === 1 ? "branch" : "leaf";
  const more = Object.assign(button("more", actions.unfold), { title: "Unfold" });
  const less = Object.assign(button("less", actions.fold, "−"), { title: "Fold" });
  // The keyboard reaches both through the tree's own keys.
  for (const control of [more, less]) Object.assign(control, { tabIndex: -1, ariaHidden: "true" });
  const element = el(
    "div",
    `box ${kind}`,
    el("span", "words", el("span", "label", seed.label), ...remarksOn(seed)),
    el("span", "tail", more, less),
  );
  if (kind === "point") element.classList.add(data.points[seed.id].kind);
  element.classList.toggle("return", seed.isReturn);
  element.role = "treeitem";
  element.ariaLevel = String(depth + 1);
  element.style.setProperty("--depth", String(depth));
  if (seed.relation) {
    element.ariaLabel = `${seed.relation} ${seed.label}`;
    element.dataset.relation = seed.relation;
  }
  element.addEventListener("focus", actions.focus);
  element.addEventListener("click", (event) => {
    event.stopPropagation();
    actions.choose();
  });
  return {
    ...{ x: 0, y: 0, width: 0, height: 0, tail: 0, lead: 0, leadHeight: 0 },
    gap: GAPS[kind],
    isLoose: false,
    beside: null,
    parent,
    element: tinted(element, hue),
    more,
    caption: seed.relation ? el("span", "caption", seed.relation) : null,
    edge: tinted(shape("path", { class: `edge to-${kind}` }), hue),
  };
}

/**
 * What a box says after its label.
 * @param {Seed} seed
 * @returns {Content[]}
 */
function remarksOn({ kind, id, origin }) {
  if (kind === "point") return [" ", bylineOf(data.points[id].sentence)];
  const when = kind === "segment" ? data.segments[id].time : kind === "thread" && threadTime(id);
  return [
    when && " ",
    when && el("span", "about when", when),
    origin && " ",
    origin && el("span", "about origin", `← ${origin}`),
  ];
}

/**
 * Measures everything before it changes anything, so that the browser lays out twice at most.
 * @param {Drawn[]} boxes
 */
export function measure(boxes) {
  // CSS leaves a box whose text wraps at its greatest width.
  const wrapped = boxes.flatMap(({ element, width }) => {
    const words = /** @type {HTMLElement} */ (element.firstElementChild);
    if (width > 0 || !element.matches(".root, .branch, .leaf")) return [];
    const snug = words.offsetWidth + 2 * words.offsetLeft + 1;
    return snug < element.offsetWidth ? [{ element, snug }] : [];
  });
  for (const { element, snug } of wrapped) element.style.setProperty("--snug", `${snug}px`);
  for (const box of boxes) {
    box.width = box.element.offsetWidth;
    box.height = box.element.offsetHeight;
    box.tail = box.more.hidden ? 0 : box.more.offsetWidth + 1;
    box.lead = box.caption ? box.caption.offsetWidth + 10 : 0;
    box.leadHeight = box.caption?.offsetHeight ?? 0;
  }
}

/**
 * @param {Drawn[]} boxes
 * @param {number | null} column The width of the pane, if they are to stand in a column.
 */
export function position(boxes, column) {
  if (column === null) {
    formRows(boxes, () => ROW_WIDTH);
    placeAsTree(boxes);
  } else {
    // Rows do not change how far in a box stands, and their width depends on that.
    formRows(boxes, () => 0);
    placeAsColumn(boxes);
    formRows(boxes, (box) => column - box.x - 2 * INDENT);
    placeAsColumn(boxes);
  }
  for (const box of boxes) {
    moveTo(box.element, box.x, box.y);
    if (box.caption) moveTo(box.caption, box.x - box.lead, middleOf(box) - box.leadHeight / 2);
    if (box.parent) box.edge.setAttribute("d", edgePath(box.parent, box, column !== null));
    box.edge.classList.toggle("shared", box.beside !== null);
  }
}
