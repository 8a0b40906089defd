// The tree of boxes. It starts as the opening view, and grows on demand to any node of the map.

import { about, data, isSegmented, nodesIn, segmentOf, sentencesIn, sourcesOf } from "./data.js";

/** @import { Seed } from "./data.js" */

/** How many boxes the page opens with, at most. */
const OPENING_BOXES = 120;
/** How many boxes one unfolding adds. */
const BATCH = 10;

/** @type {Map<number | null, Map<number | null, number>>} The view's items, by segment and node. */
const viewed = new Map([null, ...data.segments.keys()].map((scope) => [scope, new Map()]));
/** @type {{ parent: number, scope: number | null }[]} Where each of the view's items stands. */
const places = [{ parent: 0, scope: null }];
data.items.forEach(({ node, segment, children }, index) => {
  const scope = segment ?? places[index].scope;
  viewed.get(scope)?.set(node, index);
  for (const child of children) places[child] = { parent: index, scope };
});
const linked = new Set(data.links.flatMap(({ from, to }) => [data.items[from], data.items[to]]));

/**
 * Whether it needs a row to itself, for its card, its relation or a cross-link.
 * @param {Seed} seed
 */
export function hasTies(seed) {
  return seed.segment !== null || seed.relation !== null || linked.has(seed);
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
    return (this.#rest ??= [...inTheView(this.seed), ...beyondTheView(this)]);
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
    if (this.shown.length === this.children.length)
      this.rest.splice(0, count).forEach((seed) => this.#add(seed));
    this.isOpen = true;
  }

  fold() {
    this.isOpen = false;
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
  const waiting = new Set(top.rest.map((seed) => seed.node));
  const boxOf = (/** @type {number} */ source) => {
    const index = viewed.get(top.scope)?.get(source);
    if (index !== undefined) return viewItem(root, index);
    return waiting.has(source) ? top.child((seed) => seed.node === source) : undefined;
  };
  const descent = [];
  let item;
  for (const source of sourcesOf(node)) {
    item = boxes.get(source) ?? boxOf(source);
    if (item) break;
    descent.push(source);
  }
  item ??= top;
  for (const source of descent.reverse()) item = item.child((seed) => seed.node === source) ?? item;
  return item;
}

/**
 * The box of one of the view's items, which a large view may not have unfolded yet.
 * @param {Item} root
 * @param {number} index
 */
function viewItem(root, index) {
  const descent = [];
  for (let at = index; at !== 0; at = places[at].parent) descent.push(data.items[at]);
  return descent.reduceRight((item, step) => item.child((seed) => seed === step) ?? item, root);
}

/**
 * The opening view's cross-links, with those of their ends that are among `items`.
 * @param {Item[]} items
 */
export function viewLinks(items) {
  const bySeed = new Map(items.map((item) => [item.seed, item]));
  const end = (/** @type {number} */ index) => bySeed.get(data.items[index]);
  return data.links.map((link) => ({ ...link, from: end(link.from), to: end(link.to) }));
}

/**
 * Likewise, the edges of the node of `chosen` that the tree does not show.
 * @param {Item} chosen
 * @param {Item[]} items
 */
export function linksOf(chosen, items) {
  // Later entries win: a box in the same segment, and above all the chosen one.
  const ranked = [...items, ...items.filter((item) => item.scope === chosen.scope), chosen];
  const byNode = new Map(ranked.map((item) => [item.seed.node, item]));
  return about[chosen.seed.node ?? 0].edges
    .map((edge) => ({ ...edge, from: byNode.get(edge.from), to: byNode.get(edge.to) }))
    .filter(({ from, to }) => to?.parent !== from);
}

/**
 * What the opening view has under `seed`. Boxes that can share a row come last, and so together.
 * @param {Seed} seed
 */
function inTheView(seed) {
  const isLoose = (/** @type {Seed} */ child) => Number(!hasTies(child) && !child.children.length);
  return seed.children.map((index) => data.items[index]).sort((a, b) => isLoose(a) - isLoose(b));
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
