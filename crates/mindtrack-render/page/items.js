// The tree of boxes. It starts as the opening view, and grows on demand to any node of the map.

import { about, data, nodesIn, segmentOf, sourcesOf } from "./data.js";
import { isBare, isChronological, isSegmented, rootSeed, seedOf, stretchOf } from "./seeds.js";
import { viewSeeds, viewedIn } from "./seeds.js";

/** @import { Seed } from "./seeds.js" */

/** How many boxes the page opens with, at most. */
const OPENING_BOXES = 120;
/** How many boxes one unfolding adds. */
const BATCH = 10;

/** One box. A node may have several: one under each thread that discusses it, for a start. */
export class Item {
  /** @type {Item[]} */
  children = [];
  isOpen = true;
  /** Whether the page opened with it. */
  isOriginal = false;
  /** @type {Seed[] | null} */
  #seeds = null;

  /**
   * @param {Seed} seed
   * @param {Item | null} parent
   */
  constructor(seed, parent) {
    this.seed = seed;
    this.parent = parent;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
    /** @type {Seed} The thread or segment that it is or stands under; or else the root. */
    this.stretch = parent && seed.kind === "node" && !seed.sentences.length ? parent.stretch : seed;
    /** @type {number} The number of its colour. */
    this.hue = hueOf(seed, parent);
  }

  /** All that can be unfolded under it, best first. */
  get seeds() {
    const { children, spare } = this.seed;
    return (this.#seeds ??= [...rowsLast(children), ...spare, ...beyondTheView(this)]);
  }

  /** Its children, unless it is folded. */
  get shown() {
    return this.isOpen ? this.children : [];
  }

  get hiddenCount() {
    return this.seeds.length - this.shown.length;
  }

  /** Whether it shows more than the page opened with. */
  get isUnfolded() {
    return this.shown.some((child) => !child.isOriginal);
  }

  /** Shows the children that were folded away, or else some more. */
  unfold(count = BATCH) {
    if (this.shown.length === this.children.length) {
      const known = new Set(this.children.map((child) => child.seed));
      const rest = this.seeds.filter((seed) => !known.has(seed));
      for (const seed of rest.slice(0, count)) this.#add(seed);
    }
    this.isOpen = true;
  }

  /** Takes back what was unfolded, or else hides the children that it opened with. */
  fold() {
    if (this.isUnfolded) this.children = this.children.filter((child) => child.isOriginal);
    else this.isOpen = false;
  }

  /**
   * The child that `matches`, unfolded ahead of its turn if need be.
   * @param {(seed: Seed) => boolean} matches
   */
  child(matches) {
    const seed = this.seeds.find(matches);
    return seed && (this.children.find((child) => child.seed === seed) ?? this.#add(seed));
  }

  /** Puts it back among what its parent can unfold. */
  withdraw() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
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
    this.children.sort((a, b) => rankOf(a.seed) - rankOf(b.seed));
    return child;
  }
}

/**
 * Among siblings the points come first, then the concepts, and then the stretches in their order.
 * @param {Seed} seed
 */
function rankOf({ kind, id }) {
  if (kind === "point") return id - data.points.length;
  if (kind === "segment") return 1 + data.segments[id].sentences[0];
  return kind === "thread" ? 1 + data.threads[id].sentences[0] : 0;
}

/**
 * Segments have the colours that the timeline gives them. Other branches take one in turn.
 * @param {Seed} seed
 * @param {Item | null} parent
 */
function hueOf({ kind, id }, parent) {
  if (kind === "segment") return id;
  if (kind === "thread" && isSegmented) return segmentOf[data.threads[id].sentences[0]];
  return parent && !parent.parent && kind !== "point"
    ? parent.children.length
    : (parent?.hue ?? -1);
}

/** The root of the opening view, unfolded level by level for as long as that stays legible. */
export function openingTree() {
  const root = new Item(rootSeed, null);
  const queue = [root];
  for (const item of queue) {
    const room = OPENING_BOXES - queue.length;
    item.isOriginal = true;
    item.unfold(Math.min(item.seed.children.length, room, OPENING_BOXES / 2));
    queue.push(...item.children);
  }
  return root;
}

/**
 * The box of a segment, a thread, a point or an item of the view, made if there is none.
 * @param {Item} root
 * @param {Seed} wanted
 */
export function seedItem(root, wanted) {
  const descent = [];
  for (let at = wanted; at.parent; at = at.parent) descent.push(at);
  return descent.reduceRight((item, step) => item.child((seed) => seed === step) ?? item, root);
}

/**
 * A box for `node`, made if there is none: near `sentence` if it is mentioned there.
 * @param {Item} root
 * @param {number} node
 * @param {number} sentence
 */
export function nodeItem(root, node, sentence) {
  const sources = sourcesOf(node);
  const mentioned = sources.find((source) => about[source].sentences.length > 0);
  const stretch = stretchOf(mentionIn(mentioned ?? node, stretchOf(sentence)) ?? -1);
  const top = seedItem(root, stretch);
  const own = top.walk("children").filter((item) => item.stretch === stretch);
  const boxes = new Map(own.reverse().map((item) => [item.seed.node, item]));
  const waiting = new Set(top.seeds.filter(({ kind }) => kind === "node").map(({ id }) => id));
  const isConcept = (/** @type {number} */ source) => (/** @type {Seed} */ seed) =>
    seed.kind === "node" && seed.id === source;
  const boxOf = (/** @type {number} */ source) => {
    const seed = viewedIn(stretch, source);
    if (seed) return seedItem(root, seed);
    return waiting.has(source) ? top.child(isConcept(source)) : undefined;
  };
  const descent = [];
  let item;
  for (const source of sources) {
    item = boxes.get(source) ?? boxOf(source);
    if (item) break;
    descent.push(source);
  }
  return descent.reduceRight((above, step) => above.child(isConcept(step)) ?? above, item ?? top);
}

/**
 * The first sentence that mentions `node`, in `stretch` if there is one there.
 * @param {number} node
 * @param {Seed} stretch
 */
export function mentionIn(node, stretch) {
  const { sentences } = about[node];
  return sentences.find((sentence) => stretchOf(sentence) === stretch) ?? sentences.at(0);
}

/**
 * The opening view's cross-links, with those of their ends that are among `items`.
 * @param {Item[]} items
 */
export function viewLinks(items) {
  const bySeed = new Map(items.map((item) => [item.seed, item]));
  const end = (/** @type {number} */ index) => bySeed.get(viewSeeds[index]);
  return data.links.map((link) => ({ ...link, from: end(link.from), to: end(link.to) }));
}

/**
 * Likewise, the edges of the node of `chosen` that the tree does not show.
 * @param {Item} chosen
 * @param {Item[]} items
 */
export function linksOf(chosen, items) {
  // Later entries win: a box in the same stretch, and above all the chosen one.
  const ranked = [...items, ...items.filter((item) => item.stretch === chosen.stretch), chosen];
  const byNode = new Map(ranked.map((item) => [item.seed.node, item]));
  return about[chosen.seed.id].edges
    .map((edge) => ({ ...edge, from: byNode.get(edge.from), to: byNode.get(edge.to) }))
    .filter(({ from, to }) => to?.parent !== from && from?.parent !== to);
}

/**
 * Boxes that can share a row come last, and so together.
 * @param {Seed[]} seeds
 */
function rowsLast(seeds) {
  const isLoose = (/** @type {Seed} */ seed) => Number(isBare(seed) && !seed.children.length);
  return seeds.toSorted((a, b) => isLoose(a) - isLoose(b));
}

/**
 * The nodes that the map has for `item` and the opening view leaves out.
 * @param {Item} item
 */
function beyondTheView(item) {
  const { seed, stretch } = item;
  return (seed === stretch && isChronological ? mentionedIn(seed) : relatedTo(item))
    .filter(([node]) => !viewedIn(stretch, node))
    .map(([node, relation]) => seedOf("node", node, data.nodes[node].label, { relation }));
}

/**
 * A node's children, with their relations. Under a stretch, its other edges count too.
 * @param {Item} item
 */
function relatedTo(item) {
  const { node } = item.seed;
  if (node === null) return [];
  const relations = new Map(about[node].children.map((to) => [to, data.nodes[to].relation]));
  if (item.stretch !== rootSeed) {
    for (const { from, to, relation } of about[node].edges) {
      if (from === node && !relations.get(to)) relations.set(to, relation);
    }
    for (const above of item.path()) relations.delete(above.seed.node ?? 0);
  }
  return [...relations].sort(([a], [b]) => data.nodes[b].score - data.nodes[a].score);
}

/**
 * The nodes of a stretch, by how much it has to say of them.
 * @param {Seed} stretch
 * @returns {[number, null][]}
 */
function mentionedIn({ node: topic, sentences }) {
  // No stretch would lead to a child of its topic that nothing mentions.
  const children = topic === null ? [] : about[topic].children;
  const unmentioned = children.filter((child) => about[child].sentences.length === 0);
  const weights = new Map(unmentioned.map((node) => [node, 0]));
  for (const node of sentences.flatMap(nodesIn)) {
    weights.set(node, (weights.get(node) ?? 0) + data.nodes[node].score);
  }
  return [...weights].sort((a, b) => b[1] - a[1]).map(([node]) => [node, null]);
}
