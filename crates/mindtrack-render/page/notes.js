// What the details say of each kind of thing. Every name and quotation in them leads on.

import { go, place } from "./address.js";
import { about, data, originSentence, segmentOf, sourcesOf, threadOf } from "./data.js";
import { threadName, threadTime } from "./data.js";
import { button, el, fill } from "./dom.js";
import { bylineOf, marked, mentionsOf } from "./words.js";

/** @import { Place } from "./address.js" */
/** @import { Link, Point } from "./data.js" */
/** @import { Content } from "./dom.js" */
/** @import { Marker } from "./words.js" */

/** How many of a node's sources are named. The first of them leads on to the rest. */
const MAX_SOURCES = 5;
const MAX_LINES = 50;

/**
 * @param {number} segment
 * @param {number | null} node Its topic, if it is named after one of its threads.
 */
export function segmentNotes(segment, node) {
  const threads = [...data.threads.keys()].filter(
    (thread) => segmentOf[data.threads[thread].sentences[0]] === segment,
  );
  const { about: when, sentences } = data.segments[segment];
  const points = pointsWhere(({ sentence }) => segmentOf[sentence] === segment);
  return [
    when && el("p", "about", when),
    points.length === 0 && wordsAt(sentences[0], () => []),
    ...points,
    ...listOf("Threads", threads, threadLine),
    ...(node ? originNotes(node, -1) : []),
  ];
}

/** @param {number} thread */
export function threadNotes(thread) {
  const { node, sentences } = data.threads[thread];
  const points = pointsWhere(({ sentence }) => threadOf[sentence] === thread);
  const others = about[node].threads.filter((other) => other !== thread);
  return [
    points.length === 0 && wordsAt(sentences[0], mentionsOf(node)),
    ...points,
    ...listOf("Also the topic of", others, threadLine),
    ...(node ? originNotes(node, -1) : []),
  ];
}

/** @param {number} point */
export function pointNotes(point) {
  const { sentence, kept } = data.points[point];
  return [quotation(sentence, () => kept, { point })];
}

/**
 * @param {number} node
 * @param {number} quoted A sentence that stands above these notes already.
 */
export function nodeNotes(node, quoted) {
  const { parent, relation } = data.nodes[node];
  const links = about[node].edges.filter(
    (edge) => edge.to !== node || edge.from !== parent || edge.relation !== relation,
  );
  return [
    ...originNotes(node, quoted),
    ...listOf("Threads", about[node].threads, threadLine),
    ...pointsWhere((point) => point.node === node),
    ...listOf("Links", links, (edge) => linkLine(edge, node, edge.sentence)),
  ];
}

/**
 * How `node` is tied to `other`, from which the reader came to it by way of `sentence`.
 * @param {number} node
 * @param {number} other
 * @param {number} sentence
 */
export function linkNotes(node, other, sentence) {
  const child = [node, other].find((end) => [node, other].includes(data.nodes[end].parent ?? -1));
  const edge = about[node].edges.find(
    (it) => it.sentence === sentence && [it.from, it.to].includes(other),
  );
  const isOrigin = child !== undefined && (!edge || originSentence(child) === sentence);
  return [
    isOrigin ? el("p", "", ...howOf(child, node)) : edge && el("p", "", ...linkLine(edge, node)),
    quotation(sentence, mentionsOf(node, other), { node, from: other, at: sentence }),
  ];
}

/**
 * The current sentence, for where the transcript is out of sight.
 * @param {number} sentence
 * @param {Marker} marker
 */
export function wordsAt(sentence, marker) {
  const words = quotation(sentence, marker, null);
  return words && el("div", "current", words);
}

/**
 * The path from the root to `node`, the kind of its last step, and the sentence that shows that.
 * @param {number} node
 * @param {number} quoted
 */
function originNotes(node, quoted) {
  const sources = sourcesOf(node);
  const trail = sources
    .slice(0, MAX_SOURCES + 1)
    .flatMap((source, index) => [
      index > 0 && arrow(data.nodes[sources[index - 1]].relation),
      index > 0 ? chip(source, { node: source, from: sources[index - 1] }) : nameOf(node),
    ]);
  const parent = data.nodes[node].parent ?? 0;
  const sentence = originSentence(node) ?? -1;
  const words = quotation(sentence, mentionsOf(node, parent), { node, at: sentence });
  return [
    el("h3", "", "Came from"),
    parent > 0 && el("p", "trail", sources.length > MAX_SOURCES + 1 && "… ", ...trail.reverse()),
    el("p", "how", ...howOf(node, null)),
    words && el("div", sentence === quoted ? "repeated" : "", words),
  ];
}

/**
 * Says in a sentence how `node` came by its parent.
 * @param {number} node
 * @param {number | null} chosen Given if both are to be named, of which the other leads on.
 * @returns {Content[]}
 */
function howOf(node, chosen) {
  const { how, parent } = data.nodes[node];
  if (!parent) return [how === "theme" ? "It is a main branch." : "It has no earlier source."];
  const name = (/** @type {number} */ end) =>
    chosen === null || end === chosen ? nameOf(end) : chip(end, { node: end, from: chosen });
  const subject = chosen === null ? null : name(node);
  if (how === "theme") return [subject ?? "It", " belongs by theme to ", name(parent), "."];
  if (how === "thread") return [subject ?? "It", " came up in the thread on ", name(parent), "."];
  return ["A sentence relates ", subject ?? "it", " to ", name(parent), "."];
}

/**
 * A sentence with its marks. It leads to the transcript.
 * @param {number} sentence
 * @param {Marker} marker
 * @param {Place | null} there What is chosen there, unless that stays as it is.
 */
function quotation(sentence, marker, there) {
  const text = data.sentences[sentence]?.text;
  if (!text) return null;
  const words = el("span", "");
  fill(words, marked(text, marker(sentence)));
  const read = () => go({ ...(there ?? place), pane: "text" });
  return button("quote", read, bylineOf(sentence), words);
}

/** @param {(point: Point) => boolean} isWanted */
function pointsWhere(isWanted) {
  const points = [...data.points.keys()].filter((point) => isWanted(data.points[point]));
  return listOf("Points", points, (point) => {
    const { kind, text, sentence } = data.points[point];
    return [button(`point ${kind}`, () => go({ point }), text, " ", bylineOf(sentence))];
  });
}

/** @param {number} thread */
function threadLine(thread) {
  const name = button("chip", () => go({ thread }), threadName(thread));
  return [name, " ", el("span", "about", threadTime(thread) ?? `thread ${thread + 1}`)];
}

/**
 * @param {Link} link
 * @param {number} chosen
 * @param {number} [at]
 */
function linkLine({ from, to, relation }, chosen, at) {
  const name = (/** @type {number} */ end) =>
    end === chosen ? nameOf(end) : chip(end, { node: end, from: chosen, at });
  return [name(from), arrow(relation), name(to)];
}

/**
 * @template T
 * @param {string} heading
 * @param {T[]} entries
 * @param {(entry: T) => Content[]} line
 * @returns {Content[]}
 */
function listOf(heading, entries, line) {
  if (entries.length === 0) return [];
  const lines = entries.slice(0, MAX_LINES).map((entry) => el("li", "", ...line(entry)));
  const more = entries.length - MAX_LINES;
  return [
    el("h3", "", heading),
    el("ul", "", ...lines),
    more > 0 && el("p", "about", `and ${more} more`),
  ];
}

/** @param {number} node */
function nameOf(node) {
  return el("b", "", data.nodes[node].label);
}

/**
 * @param {number} node
 * @param {Place} there
 */
function chip(node, there) {
  return button("chip", () => go(there), data.nodes[node].label);
}

/** @param {string | null} relation */
function arrow(relation) {
  return el("span", "about", relation ? ` ${relation} → ` : " → ");
}
