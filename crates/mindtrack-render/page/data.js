// The map as the page was given it, and indexes into it.

import { byId } from "./dom.js";

/**
 * @typedef {object} Sentence
 * @property {[string, number | null][]} parts Pieces of its text, each with the node it mentions.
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
 * @property {string | null} relation
 * @property {number} score
 *
 * @typedef {object} Segment
 * @property {string} label
 * @property {[number, number]} sentences The first, and the one after the last.
 * @property {string | null} about Its times and speakers.
 * @property {number[]} quotes Its key sentences.
 *
 * @typedef {object} Seed What it takes to make a box: a node or a segment.
 * @property {string} label
 * @property {string | null} relation
 * @property {number | null} node
 * @property {number | null} segment
 * @property {number[]} children What the opening view has under it, as indexes of `items`.
 *
 * @typedef {{ from: number, to: number, relation: string | null }} Link
 *
 * @typedef {object} Data
 * @property {boolean} transcript Whether the sentences have their text.
 * @property {number} hues How many colours there are.
 * @property {[number, string][]} ticks Times along the timeline.
 * @property {string | null} duration
 * @property {string[]} speakers From most words to fewest.
 * @property {Sentence[]} sentences
 * @property {MapNode[]} nodes Node 0 is the root.
 * @property {Link[]} edges Between nodes.
 * @property {Segment[]} segments
 * @property {Seed[]} items The opening view. Item 0 is its root.
 * @property {Link[]} links The opening view's cross-links, between items.
 */

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent ?? "");

/** What is known of each node beyond its own entry. */
export const about = data.nodes.map(() => ({
  children: /** @type {number[]} */ ([]),
  sentences: /** @type {number[]} */ ([]),
  edges: /** @type {Link[]} */ ([]),
}));
data.nodes.forEach(({ parent }, node) => parent !== null && about[parent].children.push(node));
for (const edge of data.edges) {
  about[edge.from].edges.push(edge);
  about[edge.to].edges.push(edge);
}
data.sentences.forEach((_, sentence) => {
  for (const node of new Set(nodesIn(sentence))) about[node].sentences.push(sentence);
});

/** @type {(number | null)[]} */
export const segmentOf = data.sentences.map(() => null);
data.segments.forEach(({ sentences }, segment) => segmentOf.fill(segment, ...sentences));

/** Whether the map opens on segments. Otherwise it opens on the tree of nodes. */
export const isSegmented = data.items.some((item) => item.segment !== null);

/** @param {number} sentence */
export function nodesIn(sentence) {
  return data.sentences[sentence].parts.flatMap(([, node]) => (node === null ? [] : [node]));
}

/** @param {number} sentence */
export function textOf(sentence) {
  return data.sentences[sentence].parts.map(([text]) => text).join("");
}

/** @param {number} sentence */
export function speakerOf(sentence) {
  const { speaker } = data.sentences[sentence];
  return speaker === null ? null : data.speakers[speaker];
}

/** @param {number} segment */
export function sentencesIn(segment) {
  const [first, end] = data.segments[segment].sentences;
  return Array.from({ length: end - first }, (_, offset) => first + offset);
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
 * Gives `element` the colour of the segment or branch with this number.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {number | null} number
 */
export function tinted(element, number) {
  if (number !== null) element.dataset.hue = String(number % data.hues);
  return element;
}
