// Draws the unfolded boxes, and lets the mouse and the keyboard work them.

import { go, place } from "./address.js";
import { buildBox, measure, position } from "./boxes.js";
import { Camera } from "./camera.js";
import { about, data } from "./data.js";
import { byId, fill, shape } from "./dom.js";
import { Arcs } from "./edges.js";
import { linksOf, mentionIn, nodeItem, openingTree, seedItem, viewLinks } from "./items.js";
import { areaOf, around } from "./layout.js";
import { isBare, stretchOf } from "./seeds.js";

/** @import { Place } from "./address.js" */
/** @import { Drawn } from "./boxes.js" */
/** @import { Spot } from "./camera.js" */
/** @import { Choice } from "./choices.js" */
/** @import { Item } from "./items.js" */

/** In a pane narrower than this, the boxes stand in a column. */
const NARROW = 700;
/** With more children than this, a concept lets them share rows, as a thread always does. */
const FEW_CHILDREN = 8;
/** A cross-link that spans more than this shows only when one of its ends is chosen. */
const LONG_ARC = 400;
/** The smallest scale at which the page opens. */
const LEGIBLE = 0.85;

export class MapPane {
  #camera = new Camera();
  #root = openingTree();
  /** @type {Map<Item, Drawn>} The boxes on show, parents first. */
  #drawn = new Map();
  #focused = this.#root;
  /** @type {Item | null} */
  #chosen = null;
  /** @type {Item | null} A box that was unfolded only to show a choice, and goes with the next. */
  #guest = null;
  /** @type {Set<number | null>} */
  #litNodes = new Set();
  /** @type {WeakMap<Item, Spot>} Where on the screen a box was before it was unfolded. */
  #homes = new WeakMap();
  #width = byId("viewport").clientWidth;
  #tree = shape("g", {});
  #arcs = new Arcs();

  constructor() {
    byId("edges").append(this.#arcs.lines, this.#tree);
    byId("boxes").addEventListener("keydown", (event) => this.#press(event));
    byId("boxes").addEventListener("keyup", ({ key }) => key === "Tab" && this.focus());
    new ResizeObserver(() => this.#resize()).observe(byId("viewport"));
    this.reset();
  }

  get #isColumn() {
    return this.#width < NARROW;
  }

  /** Folds back to the opening view. */
  reset() {
    this.#focused = this.#root = openingTree();
    this.#chosen = this.#guest = null;
    this.#draw();
    this.#frame();
  }

  /**
   * Lights the path from the root to the box of `choice`, and every box of its nodes.
   * @param {Choice | null} choice
   */
  show(choice) {
    const item = choice && this.#boxFor(choice);
    this.#chosen = item;
    this.#litNodes = new Set(choice?.nodes);
    const path = item?.path() ?? [];
    for (const above of path.slice(1)) above.isOpen = true;
    this.#focused = item ?? this.#focused;
    this.#draw(path.find((step) => this.#drawn.has(step)));
    if (!item) return;
    if (this.#isColumn && this.#camera.scale < LEGIBLE) this.#frame();
    this.#bringIn([item]);
  }

  focus() {
    this.#focus(this.#focused);
    this.#bringIn([this.#focused]);
  }

  fit() {
    this.#camera.fit();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#camera.zoom(factor);
    if (this.#chosen || this.#hasFocus) this.#bringIn([this.#focused]);
  }

  get #hasFocus() {
    return byId("boxes").contains(document.activeElement);
  }

  #frame() {
    if (this.#isColumn) this.#camera.fit(1, 1);
    else this.#camera.fit(LEGIBLE);
  }

  /** Lays the same boxes out for a new width, and keeps in view what was being looked at. */
  #resize() {
    const { clientWidth } = byId("viewport");
    if (matchMedia("print").matches || clientWidth === this.#width) return;
    const wasColumn = this.#isColumn;
    const below = [...this.#drawn].filter(([, box]) => this.#camera.onScreen(box).y >= 0);
    const top = below.sort(([, a], [, b]) => a.y - b.y).at(0)?.[0] ?? this.#root;
    this.#width = clientWidth;
    if (wasColumn || this.#isColumn) {
      this.#drawn.clear();
      this.#homes = new WeakMap();
      this.#draw();
      this.#frame();
      // Coming from below leaves a box at the top.
      if (top !== this.#root) this.#bringIn([...this.#drawn.keys()].slice(-1));
      this.#bringIn([top]);
    }
    if (this.#chosen) this.#bringIn([this.#chosen]);
  }

  /**
   * A node keeps to the boxes on show. A sentence's topic takes one under that sentence's stretch.
   * @param {Choice} choice
   */
  #boxFor({ seed, nodes: [node], sentence }) {
    if (!seed && node === place.node) {
      if (this.#focused.seed.node === node) return this.#focused;
      const boxes = [...this.#drawn.keys()].filter((item) => item.seed.node === node);
      if (boxes[0]) return boxes.find((item) => item.stretch === stretchOf(sentence)) ?? boxes[0];
    }
    this.#guest?.withdraw();
    const known = new Set(this.#root.walk("children"));
    const item = seed ? seedItem(this.#root, seed) : nodeItem(this.#root, node, sentence);
    this.#guest = item.path().findLast((step) => !known.has(step)) ?? null;
    return item;
  }

  /** @param {Item} item */
  #choose(item) {
    this.#adopt(item);
    go({ ...placeOf(item), pane: "map" });
  }

  /** @param {Item} item */
  #unfold(item) {
    const [known, box] = [new Set(item.shown), this.#drawn.get(item)];
    if (box && !item.isUnfolded) this.#homes.set(item, this.#camera.onScreen(box));
    this.#adopt(item);
    item.unfold();
    this.#draw(item);
    const added = item.shown.filter((child) => !known.has(child));
    if (added.length > 0) this.#bringIn(added);
    this.#bringIn([item]);
  }

  /** @param {Item} item */
  #fold(item) {
    this.#adopt(item);
    item.fold();
    this.#draw(item, this.#homes.get(item));
    this.#homes.delete(item);
    this.#bringIn([item]);
  }

  /**
   * A box that the reader works is the focused one, and no longer a guest.
   * @param {Item} item
   */
  #adopt(item) {
    this.#focused = item;
    if (this.#guest && item.path().includes(this.#guest)) this.#guest = null;
  }

  /**
   * @param {Item} anchor
   * @param {Spot} [spot] Where `anchor` is to be on the screen, unless it stays where it is.
   */
  #draw(anchor = this.#root, spot) {
    const known = this.#drawn;
    const before = known.get(anchor);
    spot ??= before && this.#camera.onScreen(before);
    this.#drawn = new Map();
    for (const item of this.#root.walk("shown")) {
      this.#drawn.set(item, known.get(item) ?? this.#build(item));
    }
    if (!this.#drawn.has(this.#focused)) this.#focused = anchor;
    if (this.#chosen && !this.#drawn.has(this.#chosen)) this.#chosen = null;
    const boxes = [...this.#drawn.values()];
    const hadFocus = this.#hasFocus;
    this.#describe();
    byId("map").classList.toggle("column", this.#isColumn);
    fill(
      byId("boxes"),
      boxes.map((box) => box.element),
    );
    fill(byId("captions"), [this.#arcs.captions, ...boxes.map((box) => box.caption)]);
    fill(this.#tree, boxes.map((box) => box.edge).reverse());
    measure(boxes);
    position(boxes, this.#isColumn ? this.#width : null);
    this.#arcs.lines.classList.toggle("lit", this.#chosen?.seed.kind === "node");
    // A column has no room for arcs. The details list the links.
    this.#camera.bounds = around(this.#arcs.draw(this.#isColumn ? [] : this.#crossLinks(), boxes));
    if (hadFocus) this.#focus(this.#focused);
    const after = this.#drawn.get(anchor);
    if (after && spot) this.#camera.pin(after, spot);
  }

  /** @param {Item} item */
  #build(item) {
    return buildBox(item, (item.parent && this.#drawn.get(item.parent)) ?? null, {
      choose: () => this.#choose(item),
      unfold: () => this.#unfold(item),
      fold: () => this.#fold(item),
      focus: () => this.#focus(item),
    });
  }

  /** Brings each box's state up to date. */
  #describe() {
    const path = new Set(this.#chosen?.path());
    for (const [item, box] of this.#drawn) {
      const { element, more, edge, caption } = box;
      const { parent, hiddenCount: hidden } = item;
      const isCrowded =
        parent && (parent.seed.sentences.length > 0 || parent.children.length > FEW_CHILDREN);
      box.isLoose = Boolean(isCrowded) && item.shown.length === 0 && isBare(item.seed);
      more.textContent = `+${hidden}`;
      more.hidden = hidden === 0;
      element.tabIndex = item === this.#focused ? 0 : -1;
      element.ariaExpanded = item.shown.length ? "true" : hidden ? "false" : null;
      element.ariaSelected = String(item === this.#chosen);
      element.classList.toggle("unfolded", item.isUnfolded);
      element.classList.toggle("lit", path.has(item) || this.#litNodes.has(item.seed.node));
      for (const part of [edge, caption]) part?.classList.toggle("lit", path.has(item));
    }
  }

  /** The chosen node's cross-links, or else those of the opening view, where both ends show. */
  #crossLinks() {
    const items = [...this.#drawn.keys()];
    const chosen = this.#chosen?.seed.kind === "node" ? this.#chosen : null;
    const links = chosen ? linksOf(chosen, items) : viewLinks(items);
    return links.flatMap(({ from, to, relation }) => {
      const [start, end] = [from, to].map((item) => item && this.#drawn.get(item));
      const isWanted = start && end && (chosen || Math.abs(start.y - end.y) < LONG_ARC);
      return isWanted ? [{ from: start, to: end, relation }] : [];
    });
  }

  /** @param {Item[]} items */
  #bringIn(items) {
    this.#camera.show(around(items.flatMap((item) => this.#drawn.get(item) ?? []).map(areaOf)));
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
    const move = (/** @type {Item | null | undefined} */ target) => {
      this.#focus(target ?? item);
      this.#bringIn([this.#focused]);
    };
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowDown: () => move(order[order.indexOf(item) + 1]),
      ArrowUp: () => move(order[order.indexOf(item) - 1]),
      ArrowRight: () => (item.shown.length ? move(item.shown[0]) : this.#unfold(item)),
      ArrowLeft: () => (item.shown.length ? this.#fold(item) : move(item.parent)),
      Home: () => move(this.#root),
      End: () => move(order.at(-1)),
      Enter: () => this.#choose(item),
      " ": () => this.#unfold(item),
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}

/**
 * What choosing a box chooses. A source of the node chosen before shows what links the two.
 * @param {Item} item
 * @returns {Place}
 */
function placeOf({ seed: { kind, id, node }, stretch }) {
  const { node: from = -1 } = place;
  const isLinked = kind === "node" && about[from]?.edges.some((edge) => edge.from === id);
  if (node && node !== from && (isLinked || data.nodes[from]?.parent === node))
    return { node, from };
  if (kind === "node") return { node: id, at: mentionIn(id, stretch) };
  return kind === "root" ? {} : { [kind]: id };
}
