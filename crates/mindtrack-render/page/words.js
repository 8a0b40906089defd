// Finds words in sentences, and writes sentences with them marked.

import { data } from "./data.js";
import { el } from "./dom.js";

/** @import { Span } from "./data.js" */
/** @typedef {(sentence: number) => Span[]} Marker What to mark in a sentence, in order. */

/**
 * Where `query` stands in a text, whatever the case, accents, hyphens and apostrophes of either.
 * @param {string} query
 * @returns {(text: string) => Span[]}
 */
export function finderOf(query) {
  const words = unaccented(query.normalize()).match(/[^\s\p{Pd}']+/gu);
  if (!words) return () => [];
  const spelled = words.map((word) =>
    [...word]
      .map((sign) => `${sign.replace(/[\\^$.*+?()[\]{}|]/, "\\$&")}\\p{M}*`)
      .join("[\\p{Pd}'.]?"),
  );
  const pattern = new RegExp(spelled.join("[\\s\\p{Pd}',]*"), "giu");
  return (text) =>
    [...unaccented(text).matchAll(pattern)].map(({ index, 0: hit }) => [index, index + hit.length]);
}

/**
 * `text` with bare letters and straight quotes, each in the place of the character that it was.
 * @param {string} text
 */
function unaccented(text) {
  return text
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[^ -~]/gu, (sign) => {
      const bare = sign.normalize("NFD").replace(/\p{M}/gu, "");
      return bare.length === sign.length ? bare : sign;
    });
}

/**
 * The sentences in which `find` finds something.
 * @param {(text: string) => Span[]} find
 */
export function sentencesWith(find) {
  return [...data.sentences.keys()].filter((at) => find(data.sentences[at].text).length > 0);
}

/**
 * @param {number[]} nodes
 * @returns {Marker}
 */
export function mentionsOf(...nodes) {
  return (sentence) =>
    data.sentences[sentence].mentions
      .filter(([node]) => nodes.includes(node))
      .map(([, ...span]) => span);
}

/**
 * The pieces of `text`, of which `spans` are marked.
 * @param {string} text
 * @param {Span[]} spans
 */
export function marked(text, spans) {
  const pieces = spans.flatMap(([start, end], index) => [
    text.slice(spans[index - 1]?.[1] ?? 0, start),
    el("mark", "", text.slice(start, end)),
  ]);
  return [...pieces, text.slice(spans.at(-1)?.[1] ?? 0)];
}

/**
 * Who said a sentence, and when.
 * @param {number} sentence
 */
export function bylineOf(sentence) {
  const { speaker, time } = data.sentences[sentence];
  const name = speaker !== null && el("bdi", "", data.speakers[speaker]);
  return name || time ? el("span", "byline", name, " ", time && el("time", "", time)) : null;
}
