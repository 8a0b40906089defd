// What boxes are made from: the opening view, and a place in it for every segment, thread and point.

import { data, returnedTo, segmentOf, threadOf } from "./data.js";

/** @import { Entry } from "./data.js" */
/**
 * @typedef {object} Seed
 * @property {Entry["kind"] | "point"} kind
 * @property {number} id Its number among its kind.
 * @property {string} label
 * @property {string | null} relation
 * @property {string | null} origin
 * @property {number | null} node The node that it names.
 * @property {boolean} isReturn
 * @property {Seed | null} parent
 * @property {Seed[]} children What the opening view has under it.
 * @property {Seed[]} spare The segments, threads and points under it that the view leaves out.
 * @property {number[]} sentences Those of a thread; of a segment, those that no thread under it has.
 */

/**
 * @param {Seed["kind"]} kind
 * @param {number} id
 * @param {string} label
 * @param {Partial<Seed>} more
 * @returns {Seed}
 */
export function seedOf(kind, id, label, more = {}) {
  const node = kind === "node" || kind === "root" ? id : null;
  const nothing = { relation: null, origin: null, isReturn: false, parent: null };
  return { kind, id, label, node, ...nothing, children: [], spare: [], sentences: [], ...more };
}

/**
 * @param {Seed} parent
 * @param {"children" | "spare"} among
 * @param {Seed} seed
 */
function hang(parent, among, seed) {
  seed.parent = parent;
  parent[among].push(seed);
  return seed;
}

/**
 * What a box takes from the thread that it stands for.
 * @param {number | undefined} thread
 */
function topicOf(thread) {
  if (thread === undefined) return {};
  return { node: data.threads[thread].node, isReturn: returnedTo(thread) !== undefined };
}

/** The opening view's items. */
export const viewSeeds = data.items.map(({ kind, id, label, relation, origin, threads }) =>
  seedOf(kind, id, label, { relation, origin, ...(kind === "root" ? {} : topicOf(threads[0])) }),
);
export const rootSeed = viewSeeds[0];

/** @type {Seed[]} */
export const segmentSeeds = [];
/** @type {Seed[]} */
export const threadSeeds = [];
/** @type {Seed[]} */
export const pointSeeds = [];

data.items.forEach(({ kind, id, threads, points, children }, index) => {
  const seed = viewSeeds[index];
  if (kind === "segment") segmentSeeds[id] = seed;
  for (const thread of threads) threadSeeds[thread] = seed;
  for (const point of points) {
    pointSeeds[point] = hang(seed, "children", seedOf("point", point, data.points[point].text));
  }
  for (const child of children) hang(seed, "children", viewSeeds[child]);
});

/** Whether the map opens on segments. */
export const isSegmented = segmentSeeds.length > 0;
/** Whether it opens on stretches of the text at all. Otherwise it opens on the tree of nodes. */
export const isChronological = isSegmented || threadSeeds.length > 0;
const nodeSeeds = new Map(viewSeeds.map((seed) => [seed.node, seed]));

data.segments.forEach(({ label, sentences }, id) => {
  // The view may let the root or a heading stand for a segment.
  segmentSeeds[id] ??=
    threadSeeds[threadOf[sentences[0]]] ??
    (isSegmented ? hang(rootSeed, "spare", seedOf("segment", id, label)) : rootSeed);
});
data.threads.forEach(({ label, node, sentences }, id) => {
  const segment = segmentSeeds[segmentOf[sentences[0]]] ?? rootSeed;
  threadSeeds[id] ??= isChronological
    ? hang(segment, "spare", seedOf("thread", id, label, topicOf(id)))
    : (nodeSeeds.get(node) ?? rootSeed);
});
data.points.forEach(({ text, sentence, node }, id) => {
  const topic = isChronological ? stretchOf(sentence) : (nodeSeeds.get(node) ?? rootSeed);
  pointSeeds[id] ??= hang(topic, "spare", seedOf("point", id, text));
});
if (isChronological) data.sentences.forEach((_, at) => stretchOf(at).sentences.push(at));

/**
 * The thread or segment under which the nodes of a sentence stand; or else the root.
 * @param {number} sentence
 */
export function stretchOf(sentence) {
  if (!isChronological) return rootSeed;
  return threadSeeds[threadOf[sentence]] ?? segmentSeeds[segmentOf[sentence]] ?? rootSeed;
}

/** @type {Map<Seed, Map<number | null, Seed>>} The view's nodes, by the stretch that they are under. */
const viewed = new Map();
for (const stack = [{ seed: rootSeed, stretch: rootSeed }]; stack.length > 0;) {
  const [{ seed, stretch }] = stack.splice(-1);
  const own = seed.kind === "node" && seed.sentences.length === 0 ? stretch : seed;
  viewed.set(own, (viewed.get(own) ?? new Map()).set(seed.node, seed));
  for (const child of seed.children) stack.push({ seed: child, stretch: own });
}

/**
 * The view's own box for `node` under `stretch`.
 * @param {Seed} stretch
 * @param {number} node
 */
export function viewedIn(stretch, node) {
  return stretch.node === node ? stretch : viewed.get(stretch)?.get(node);
}

const linked = new Set(data.links.flatMap(({ from, to }) => [viewSeeds[from], viewSeeds[to]]));

/**
 * Whether it is a bare concept, which needs no row to itself for a note, a relation or a cross-link.
 * @param {Seed} seed
 */
export function isBare(seed) {
  return seed.kind === "node" && !seed.relation && !seed.origin && !linked.has(seed);
}
