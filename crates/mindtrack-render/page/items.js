// The tree of boxes. It starts as the opening view, and grows on demand to any node of the map.

import { about, data, isSegmented, nodesIn, segmentOf, sentencesIn, sourcesOf } from "./data.js";

/** @import { Seed } from "./data.js" */

/** How many boxes the page opens with, at most. */
const OPENING_BOXES = 120;
/** How many boxes one unfolding adds. */
const BATCH = 10;

/** The nodes that the opening view has under each segment, and outside any (null). */
const viewed = new Map([null, ...data.segments.keys()].map((scope) => [scope, new Set()]));
{
  /** @type {(number | null)[]} */
  const scopes = [null];
  data.items.forEach(({ node, segment, children }, index) => {
    const scope = segment ?? scopes[index];
    viewed.get(scope)?.add(node);
    for (const child of children) scopes[child] = scope;
  });
}

/** One box. A node may have several: one under each segment that discusses it, for a start. */
export class Item {
  /** @type {Item[]} */
  children = [];
  isOpen = true;
  /** @type {Seed[] | null} */
  #rest = null;

  /**
   * @param {Seed} seed
   * @param {Item | null} parent
   */
  constructor(seed, parent) {
    this.seed = seed;
    this.parent = parent;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
    /** @type {number | null} The segment that it stands under. */
    this.scope = seed.segment ?? parent?.scope ?? null;
    /** @type {number | null} The number of its colour. */
    this.hue = this.scope ?? parent?.hue ?? parent?.children.length ?? null;
  }

  /** What can still be unfolded under it, best first. */
  get rest() {
    return (this.#rest ??= [
      ...this.seed.children.map((index) => data.items[index]),
      ...beyondTheView(this),
    ]);
  }

  /** Its children, unless it is folded. */
  get shown() {
    return this.isOpen ? this.children : [];
  }

  get hiddenCount() {
    return this.children.length - this.shown.length + this.rest.length;
  }

  /** Shows the children that were folded away, or else some more. */
  unfold(count = BATCH) {
    if (this.isOpen) this.rest.splice(0, count).forEach((seed) => this.#add(seed));
    this.isOpen = true;
  }

  fold() {
    this.isOpen = this.children.length === 0;
  }

  /**
   * The child that `matches`, unfolded ahead of its turn if need be.
   * @param {(seed: Seed) => boolean} matches
   */
  child(matches) {
    const known = this.children.find((child) => matches(child.seed));
    const waiting = known ? -1 : this.rest.findIndex(matches);
    return waiting < 0 ? known : this.#add(this.rest.splice(waiting, 1)[0]);
  }

  /** Puts it back among what its parent can unfold. */
  withdraw() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
    this.parent?.rest.unshift(this.seed);
  }

  /** It, its parent, and so on up to the root. */
  path() {
    const path = [/** @type {Item} */ (this)];
    for (let at = this.parent; at; at = at.parent) path.push(at);
    return path;
  }

  /**
   * It and all under it, each before its children.
   * @param {"shown" | "children"} which
   */
  walk(which) {
    const order = [];
    const stack = [/** @type {Item} */ (this)];
    for (let item; (item = stack.pop());) {
      order.push(item);
      for (const child of item[which].toReversed()) stack.push(child);
    }
    return order;
  }

  /** @param {Seed} seed */
  #add(seed) {
    const child = new Item(seed, this);
    this.children.push(child);
    return child;
  }
}

/** The root of the opening view, unfolded level by level for as long as that stays legible. */
export function openingTree() {
  const root = new Item(data.items[0], null);
  const queue = [root];
  for (const item of queue) {
    const room = OPENING_BOXES - queue.length;
    item.unfold(Math.min(item.seed.children.length, room, OPENING_BOXES / 3));
    queue.push(...item.children);
  }
  return root;
}

/**
 * A box for `segment`, if the map shows segments.
 * @param {Item} root
 * @param {number | null} segment
 */
export function segmentItem(root, segment) {
  return segment === null ? undefined : root.child((seed) => seed.segment === segment);
}

/**
 * A box for `node`, made if there is none: under the segment of `sentence`, or under its parent.
 * @param {Item} root
 * @param {number} node
 * @param {number | undefined} sentence
 */
export function nodeItem(root, node, sentence) {
  const top = segmentItem(root, segmentOf[sentence ?? -1] ?? null) ?? root;
  const boxes = new Map(top.walk("children").map((item) => [item.seed.node, item]));
  const found = boxes.get(node) ?? top.child((seed) => seed.node === node);
  if (found) return found;
  const sources = sourcesOf(node);
  const nearest = sources.findIndex((source) => boxes.has(source));
  let item = boxes.get(sources[nearest]) ?? top;
  for (const source of sources.slice(0, nearest < 0 ? undefined : nearest).reverse()) {
    item = item.child((seed) => seed.node === source) ?? item;
  }
  return item;
}

/**
 * What the map has for `item` that the opening view leaves out.
 * @param {Item} item
 * @returns {Seed[]}
 */
function beyondTheView(item) {
  const { node, segment } = item.seed;
  const relations = segment === null ? relatedTo(item) : mentionedIn(segment);
  const seeds = [...relations]
    .filter(([other]) => !viewed.get(item.scope)?.has(other))
    .map(([other, relation]) => seedOf(data.nodes[other].label, { node: other, relation }));
  if (node !== 0 || !isSegmented) return seeds;
  // Segments lead to every node that they mention, so the root keeps only the others.
  const shown = new Set(data.items.map((other) => other.segment));
  const segments = data.segments.map(({ label }, index) => seedOf(label, { segment: index }));
  return [
    ...segments.filter((seed) => !shown.has(seed.segment)),
    ...seeds.filter((seed) => about[seed.node ?? 0].sentences.every((s) => segmentOf[s] === null)),
  ];
}

/**
 * A node's children, with their relations. Under a segment, its other edges count too.
 * @param {Item} item
 */
function relatedTo(item) {
  const { node } = item.seed;
  if (node === null) return [];
  const relations = new Map(about[node].children.map((to) => [to, data.nodes[to].relation]));
  if (item.scope !== null) {
    for (const { from, to, relation } of about[node].edges) {
      if (from === node && !relations.get(to)) relations.set(to, relation);
    }
    for (const above of item.path()) relations.delete(above.seed.node ?? 0);
  }
  return [...relations].sort(([a], [b]) => data.nodes[b].score - data.nodes[a].score);
}

/**
 * The nodes of a segment, by how much it has to say of them.
 * @param {number} segment
 * @returns {[number, null][]}
 */
function mentionedIn(segment) {
  /** @type {Map<number, number>} */
  const weights = new Map();
  for (const node of sentencesIn(segment).flatMap(nodesIn)) {
    weights.set(node, (weights.get(node) ?? 0) + data.nodes[node].score);
  }
  return [...weights].sort((a, b) => b[1] - a[1]).map(([node]) => [node, null]);
}

/**
 * @param {string} label
 * @param {Partial<Seed>} subject
 * @returns {Seed}
 */
function seedOf(label, subject) {
  return { label, relation: null, node: null, segment: null, children: [], ...subject };
}
