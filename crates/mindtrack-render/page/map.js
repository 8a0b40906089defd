// Draws the unfolded boxes, and lets the mouse and the keyboard work them.

import { Camera } from "./camera.js";
import { data, textOf, tinted } from "./data.js";
import { button, byId, el, fill, moveTo, shape } from "./dom.js";
import { Arcs, edgePath } from "./edges.js";
import { hasTies, linksOf, openingTree, viewLinks } from "./items.js";
import { areaOf, around, formRows, middleOf, placeAsColumn, placeAsTree } from "./layout.js";

/** @import { Item } from "./items.js" */
/** @import { Box } from "./layout.js" */
/**
 * @typedef {object} Parts
 * @property {HTMLElement} element
 * @property {HTMLElement} more The button that unfolds it.
 * @property {HTMLElement | null} caption Its relation.
 * @property {SVGElement} edge
 * @typedef {Box & Parts} Drawn
 */

export const phone = matchMedia("(max-width: 760px)");
/** How wide a row of loose boxes may grow. */
const ROW_WIDTH = 540;
/** With more children than this, a box that is no segment lets them share rows too. */
const FEW_CHILDREN = 8;
/** A cross-link that spans more than this shows only when one of its ends is chosen. */
const LONG_ARC = 400;
/** The smallest scale at which the page opens. */
const LEGIBLE = 0.72;

export class MapPane {
  camera = new Camera();
  root = openingTree();
  /** @type {Map<Item, Drawn>} The boxes on show, parents first. */
  #drawn = new Map();
  #focused = this.root;
  /** @type {Item | null} */
  #chosen = null;
  /** @type {Set<number | null>} */
  #litNodes = new Set();
  #tree = shape("g", {});
  #arcs = new Arcs();
  #choose;

  /** @param {(item: Item) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    byId("edges").append(this.#arcs.lines, this.#tree);
    byId("boxes").addEventListener("keydown", (event) => this.#press(event));
  }

  /** Folds back to the opening view. */
  reset() {
    this.#focused = this.root = openingTree();
    this.#chosen = null;
    this.draw();
    this.camera.fit(phone.matches ? 1 : LEGIBLE, phone.matches ? 1 : undefined);
  }

  /**
   * Lights the path from the root to `item`, and every box of `nodes`.
   * @param {Item | null} item
   * @param {number[]} nodes
   */
  light(item, nodes) {
    this.#chosen = item;
    this.#litNodes = new Set(nodes);
    const path = item?.path() ?? [];
    for (const above of path.slice(1)) above.isOpen = true;
    this.#focused = item ?? this.#focused;
    this.draw(path.find((step) => this.#drawn.has(step)));
    if (item) this.#show([item]);
  }

  /** @param {Item} anchor The box that stays where it is on the screen. */
  draw(anchor = this.root) {
    const before = { ...this.#drawn.get(anchor) };
    const known = this.#drawn;
    this.#drawn = new Map();
    for (const item of this.root.walk("shown")) {
      this.#drawn.set(item, known.get(item) ?? this.#build(item));
    }
    if (!this.#drawn.has(this.#focused)) this.#focused = anchor;
    const boxes = [...this.#drawn.values()];
    const hadFocus = byId("boxes").contains(document.activeElement);
    this.#describe();
    fill(
      byId("boxes"),
      boxes.map((box) => box.element),
    );
    fill(byId("captions"), [this.#arcs.captions, ...boxes.map((box) => box.caption)]);
    fill(this.#tree, boxes.map((box) => box.edge).reverse());
    shrinkToText(boxes.filter((box) => box.width === 0));
    place(boxes);
    this.#arcs.lines.classList.toggle("lit", Boolean(this.#chosen?.seed.node));
    this.camera.bounds = around(this.#arcs.draw(this.#crossLinks(), boxes));
    if (hadFocus) this.#focus(this.#focused);
    const after = this.#drawn.get(anchor);
    if (after) this.camera.follow(after.x - (before.x ?? after.x), after.y - (before.y ?? after.y));
  }

  /**
   * @param {Item} item
   * @returns {Drawn}
   */
  #build(item) {
    const { label, relation, segment } = item.seed;
    const kind = segment === null ? (["root", "branch"][item.depth] ?? "leaf") : "segment";
    const notes = segment === null ? null : data.segments[segment];
    const quote = notes?.quotes.length ? `“${textOf(notes.quotes[0])}”` : null;
    const more = button("more", () => this.#change(item, () => item.unfold()));
    const less = button("less", () => this.#change(item, () => item.fold()), "−");
    // The keyboard reaches both through the tree's own keys.
    for (const control of [more, less])
      Object.assign(control, { tabIndex: -1, ariaHidden: "true" });
    more.title = "Unfold";
    less.title = "Fold";
    const element = el(
      "div",
      `box ${kind}`,
      el("span", "label", label),
      notes?.about ? el("span", "about", notes.about) : null,
      quote && el("span", "quote", quote),
      more,
      less,
    );
    element.role = "treeitem";
    element.ariaLevel = String(item.depth + 1);
    if (relation) element.ariaLabel = `${relation} ${label}`;
    element.addEventListener("click", (event) => {
      event.stopPropagation();
      this.#choose(item);
    });
    return {
      ...{ x: 0, y: 0, width: 0, height: 0, tail: 0, lead: 0, leadHeight: 0 },
      isLoose: false,
      beside: null,
      parent: (item.parent && this.#drawn.get(item.parent)) ?? null,
      element: tinted(element, item.hue),
      more,
      caption: relation ? el("span", "caption", relation) : null,
      edge: tinted(shape("path", { class: `edge ${kind}` }), item.hue),
    };
  }

  /** Brings each box's state up to date. */
  #describe() {
    const path = new Set(this.#chosen?.path());
    for (const [item, box] of this.#drawn) {
      const { element, more, edge, caption } = box;
      const { parent, hiddenCount: hidden } = item;
      const isCrowded =
        parent && (parent.seed.segment !== null || parent.children.length > FEW_CHILDREN);
      box.isLoose = Boolean(isCrowded) && item.shown.length === 0 && !hasTies(item.seed);
      more.textContent = `+${hidden}`;
      more.hidden = hidden === 0;
      element.tabIndex = item === this.#focused ? 0 : -1;
      element.ariaExpanded = item.shown.length ? "true" : hidden ? "false" : null;
      element.ariaSelected = String(item === this.#chosen);
      element.classList.toggle("lit", path.has(item) || this.#litNodes.has(item.seed.node));
      for (const part of [edge, caption]) part?.classList.toggle("lit", path.has(item));
    }
  }

  /** The chosen node's cross-links, or else those of the opening view, where both ends show. */
  #crossLinks() {
    const items = [...this.#drawn.keys()];
    const chosen = this.#chosen?.seed.node ? this.#chosen : null;
    const links = chosen ? linksOf(chosen, items) : viewLinks(items);
    return links.flatMap(({ from, to, relation }) => {
      const [start, end] = [from, to].map((item) => item && this.#drawn.get(item));
      const isWanted = start && end && (chosen || Math.abs(start.y - end.y) < LONG_ARC);
      return isWanted ? [{ from: start, to: end, relation }] : [];
    });
  }

  /**
   * @param {Item} item
   * @param {() => void} change
   */
  #change(item, change) {
    const known = new Set(item.shown);
    change();
    this.#focused = item;
    this.draw(item);
    const added = item.shown.filter((child) => !known.has(child));
    if (added.length) this.#show(added);
  }

  /** @param {Item[]} items */
  #show(items) {
    this.camera.show(around(items.flatMap((item) => this.#drawn.get(item) ?? []).map(areaOf)));
  }

  /** @param {Item} item */
  #focus(item) {
    this.#drawn.get(this.#focused)?.element.setAttribute("tabindex", "-1");
    this.#focused = item;
    const element = this.#drawn.get(item)?.element;
    element?.setAttribute("tabindex", "0");
    element?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const item = this.#focused;
    const order = [...this.#drawn.keys()];
    const go = (/** @type {Item | null | undefined} */ target) => {
      this.#focus(target ?? item);
      this.#show([this.#focused]);
    };
    const unfold = () => this.#change(item, () => item.unfold());
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowDown: () => go(order[order.indexOf(item) + 1]),
      ArrowUp: () => go(order[order.indexOf(item) - 1]),
      ArrowRight: () => (item.shown.length ? go(item.shown[0]) : unfold()),
      ArrowLeft: () =>
        item.shown.length ? this.#change(item, () => item.fold()) : go(item.parent),
      Home: () => go(this.root),
      End: () => go(order.at(-1)),
      Enter: () => this.#choose(item),
      " ": unfold,
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}

/**
 * CSS leaves a box whose text wraps at its greatest width.
 * @param {Drawn[]} boxes
 */
function shrinkToText(boxes) {
  const wrapped = boxes.flatMap(({ element }) => {
    const label = /** @type {HTMLElement} */ (element.firstElementChild);
    const width = label.offsetWidth + 2 * label.offsetLeft + 1;
    return label.getClientRects().length > 1 ? [{ element, width }] : [];
  });
  for (const { element, width } of wrapped) element.style.width = `${width}px`;
}

/**
 * Measures everything before it moves anything, so that the browser lays out once.
 * @param {Drawn[]} boxes
 */
function place(boxes) {
  for (const box of boxes) {
    box.width = box.element.offsetWidth;
    box.height = box.element.offsetHeight;
    box.tail = box.more.hidden ? 0 : box.more.offsetWidth + 1;
    box.lead = box.caption ? box.caption.offsetWidth + 10 : 0;
    box.leadHeight = box.caption?.offsetHeight ?? 0;
  }
  formRows(boxes, phone.matches ? innerWidth - 80 : ROW_WIDTH);
  (phone.matches ? placeAsColumn : placeAsTree)(boxes);
  for (const box of boxes) {
    moveTo(box.element, box.x, box.y);
    if (box.caption) moveTo(box.caption, box.x - box.lead, middleOf(box) - box.leadHeight / 2);
    if (box.parent) box.edge.setAttribute("d", edgePath(box.parent, box, phone.matches));
    box.edge.classList.toggle("shared", box.beside !== null);
  }
}
