// The map as the page was given it, and indexes into it.

import { byId } from "./dom.js";

/**
 * @typedef {[number, number]} Span A start, and the place after the end.
 *
 * @typedef {object} Sentence
 * @property {string} text Empty without a transcript.
 * @property {[node: number, ...Span][]} mentions
 * @property {number} turn
 * @property {number | null} speaker
 * @property {string | null} time When its turn began.
 * @property {number} start Where it lies on the timeline, from 0 to 1.
 * @property {number | null} topic
 * @property {boolean} heading
 *
 * @typedef {object} MapNode
 * @property {string} label
 * @property {number | null} parent
 * @property {"theme" | "relation" | "thread" | null} how How it came by its parent, if that is known.
 * @property {string | null} relation
 * @property {number} score
 *
 * @typedef {object} Segment
 * @property {string} label
 * @property {Span} sentences
 * @property {string | null} time
 * @property {string | null} about Its times and speakers.
 *
 * @typedef {{ label: string, sentences: Span, node: number }} Thread
 *
 * @typedef {object} Point
 * @property {string} text
 * @property {number} sentence
 * @property {Span[]} kept Its pieces of that sentence.
 * @property {number} node
 * @property {"statement" | "decision" | "action"} kind
 *
 * @typedef {object} Entry An item of the opening view.
 * @property {"root" | "segment" | "thread" | "node"} kind
 * @property {number} id Its number among its kind.
 * @property {string} label
 * @property {string | null} relation
 * @property {string | null} origin Where it came from, if its place does not tell.
 * @property {number[]} threads Those that it stands for.
 * @property {number[]} points
 * @property {number[]} children As indexes of `items`.
 *
 * @typedef {{ from: number, to: number, relation: string | null }} Link
 * @typedef {Link & { sentence: number }} Edge
 *
 * @typedef {object} Data
 * @property {boolean} transcript Whether the sentences have their text.
 * @property {boolean} excerpt Whether they are only those on one thing.
 * @property {number} hues How many colours there are.
 * @property {[number, string][]} ticks Times along the timeline.
 * @property {string | null} duration
 * @property {string[]} speakers From most words to fewest.
 * @property {Sentence[]} sentences
 * @property {MapNode[]} nodes Node 0 is the root.
 * @property {Edge[]} edges Between nodes, each with the first sentence that makes it.
 * @property {Segment[]} segments
 * @property {Thread[]} threads
 * @property {Point[]} points In text order.
 * @property {Entry[]} items The opening view, parents first. Item 0 is its root.
 * @property {Link[]} links The opening view's cross-links, between items.
 */

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent ?? "");

/** What is known of each node beyond its own entry. */
export const about = data.nodes.map(() => ({
  children: /** @type {number[]} */ ([]),
  sentences: /** @type {number[]} */ ([]),
  edges: /** @type {Edge[]} */ ([]),
  threads: /** @type {number[]} */ ([]),
}));
data.nodes.forEach(({ parent }, node) => parent !== null && about[parent].children.push(node));
for (const edge of data.edges) {
  about[edge.from].edges.push(edge);
  about[edge.to].edges.push(edge);
}
data.sentences.forEach((_, sentence) => {
  for (const node of new Set(nodesIn(sentence))) about[node].sentences.push(sentence);
});
// Threads that name nothing are on the root, and are no returns to each other.
data.threads.forEach(({ node }, thread) => node !== 0 && about[node].threads.push(thread));

export const segmentOf = numbersBySentence(data.segments);
export const threadOf = numbersBySentence(data.threads);

/** @param {{ sentences: Span }[]} stretches */
function numbersBySentence(stretches) {
  /** @type {number[]} -1 where there is none. */
  const numbers = data.sentences.map(() => -1);
  stretches.forEach(({ sentences }, number) => numbers.fill(number, ...sentences));
  return numbers;
}

/** @param {number} sentence */
export function nodesIn(sentence) {
  return data.sentences[sentence].mentions.map(([node]) => node);
}

/**
 * The last thread on the same topic before a change of topic, if `thread` is a return.
 * @param {number} thread
 */
export function returnedTo(thread) {
  const earlier = about[data.threads[thread].node].threads.findLast((other) => other < thread);
  return earlier === thread - 1 ? undefined : earlier;
}

/** @param {number} thread */
export function threadName(thread) {
  return (returnedTo(thread) === undefined ? "" : "↩\ufe0e ") + data.threads[thread].label;
}

/** @param {number} thread */
export function threadTime(thread) {
  return data.sentences[data.threads[thread].sentences[0]].time;
}

/**
 * `node`, its parent, and so on, without the root.
 * @param {number} node
 */
export function sourcesOf(node) {
  const path = [];
  for (let at = node; at !== 0 && path.length < data.nodes.length;) {
    path.push(at);
    at = data.nodes[at].parent ?? 0;
  }
  return path;
}

/**
 * The sentence that best shows how `node` came from its parent.
 * @param {number} node
 */
export function originSentence(node) {
  const { parent, how, relation } = data.nodes[node];
  const { sentences, edges } = about[node];
  const ties = edges.filter((edge) => edge.from === parent && edge.to === node);
  const joining = (ties.find((edge) => edge.relation === relation) ?? ties.at(0))?.sentence;
  const together = sentences.find((sentence) => nodesIn(sentence).includes(parent ?? 0));
  const during = sentences.find((sentence) => data.threads[threadOf[sentence]]?.node === parent);
  return (how === "thread" ? during : (joining ?? together)) ?? sentences.at(0);
}

/**
 * The sentence that links two nodes, if one is the other's parent or an edge joins them.
 * @param {number} a
 * @param {number} b
 */
export function linkingSentence(a, b) {
  if (data.nodes[a].parent === b) return originSentence(a);
  if (data.nodes[b].parent === a) return originSentence(b);
  return about[a].edges.find((edge) => (edge.from === a ? edge.to : edge.from) === b)?.sentence;
}

/**
 * Gives `element` the colour of the segment or branch with this number.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {number} number Negative for none.
 */
export function tinted(element, number) {
  if (number >= 0) element.dataset.hue = String(number % data.hues);
  return element;
}
