// What a place means to each pane.

import { about, data, linkingSentence, segmentOf, sourcesOf, threadOf } from "./data.js";
import { linkNotes, nodeNotes, pointNotes, segmentNotes, threadNotes, wordsAt } from "./notes.js";
import { pointSeeds, rootSeed, segmentSeeds, stretchOf, threadSeeds } from "./seeds.js";
import { finderOf, mentionsOf, sentencesWith } from "./words.js";

/** @import { Place } from "./address.js" */
/** @import { Content } from "./dom.js" */
/** @import { Seed } from "./seeds.js" */
/** @import { Marker } from "./words.js" */
/**
 * @typedef {object} Choice
 * @property {string} kind What the details call it.
 * @property {string} title
 * @property {Content[]} notes What else they say.
 * @property {number} sentence The current one, or -1.
 * @property {string} unit What N and P step through.
 * @property {number[]} stops The sentences at which they stop.
 * @property {(stop: number) => Place} placeAt The place of the stop with this index.
 * @property {number[]} marked The sentences that the transcript and the timeline mark.
 * @property {Marker} [marker]
 * @property {boolean} [isStretch] Whether it is to be read from its heading on.
 * @property {Seed} [seed] Its box, unless that is the first of `nodes`.
 * @property {number[]} nodes Those that light up.
 * @property {number} [speaker]
 */

/**
 * Null where `place` names nothing that this map has.
 * @param {Place} place
 * @returns {Choice | null}
 */
export function choiceAt(place) {
  const { segment = -1, thread = -1, point = -1, node = -1, from = -1, speaker = -1 } = place;
  const at = data.sentences[place.at ?? -1] ? place.at : undefined;
  if (data.segments[segment]) return segmentChoice(segment);
  if (data.threads[thread]) return threadChoice(thread);
  if (data.points[point]) return pointChoice(point);
  if (node && data.nodes[node]) return nodeChoice(node, at, from);
  if (speaker in data.speakers) return speakerChoice(speaker, at);
  if (place.find) return wordsChoice(place.find, at);
  return at === undefined ? null : sentenceChoice(at);
}

/**
 * The sentence of a wanted speaker that is nearest to a place on the timeline.
 * @param {(speaker: number) => boolean} isWanted
 * @param {number} share From 0 to 1.
 * @returns {Place}
 */
export function nearestTurn(isWanted, share) {
  let nearest = {};
  let least = Infinity;
  data.sentences.forEach(({ speaker, start }, at) => {
    const distance = Math.max(start - share, share - (data.sentences[at + 1]?.start ?? 1), 0);
    if (speaker === null || !isWanted(speaker) || distance > least) return;
    [nearest, least] = [{ speaker, at, pane: "text" }, distance];
  });
  return nearest;
}

/**
 * @param {number} segment
 * @returns {Choice}
 */
function segmentChoice(segment) {
  const stops = data.segments.map(({ sentences }) => sentences[0]);
  return {
    kind: "Segment",
    title: data.segments[segment].label,
    notes: segmentNotes(segment, segmentSeeds[segment].node),
    sentence: stops[segment],
    unit: "segment",
    stops,
    placeAt: (stop) => ({ segment: stop }),
    marked: [],
    isStretch: true,
    seed: segmentSeeds[segment],
    nodes: [],
  };
}

/**
 * @param {number} thread
 * @returns {Choice}
 */
function threadChoice(thread) {
  const { label, node } = data.threads[thread];
  const stops = data.threads.map(({ sentences }) => sentences[0]);
  return {
    kind: "Thread",
    title: label,
    notes: threadNotes(thread),
    sentence: stops[thread],
    unit: "thread",
    stops,
    placeAt: (stop) => ({ thread: stop }),
    marked: about[node].sentences,
    marker: mentionsOf(node),
    isStretch: true,
    seed: threadSeeds[thread],
    nodes: node ? [node] : [],
  };
}

/**
 * @param {number} point
 * @returns {Choice}
 */
function pointChoice(point) {
  const { kind, sentence, kept, node } = data.points[point];
  return {
    kind: kind === "statement" ? "Point" : kind,
    title: (node ? data.nodes[node] : stretchOf(sentence)).label,
    notes: pointNotes(point),
    sentence,
    unit: "point",
    stops: data.points.map((other) => other.sentence),
    placeAt: (stop) => ({ point: stop }),
    marked: [sentence],
    marker: () => kept,
    seed: pointSeeds[point],
    nodes: [],
  };
}

/**
 * @param {number} node
 * @param {number | undefined} at
 * @param {number} from
 * @returns {Choice}
 */
function nodeChoice(node, at, from) {
  const { sentences } = about[node];
  const link = data.nodes[from] && linkingSentence(node, from);
  const sentence = at ?? link ?? sentences.at(0) ?? -1;
  const [own, both] = [mentionsOf(node), mentionsOf(node, from)];
  return {
    kind: "Topic",
    title: data.nodes[node].label,
    notes: [
      ...(link === undefined ? [wordsAt(sentence, own)] : linkNotes(node, from, sentence)),
      ...nodeNotes(node, sentence),
    ],
    sentence,
    unit: "mention",
    stops: sentences,
    placeAt: (stop) => ({ node, at: sentences[stop] }),
    marked: link === undefined ? sentences : [...sentences, sentence],
    marker: (other) => (link !== undefined && other === sentence ? both : own)(other),
    nodes: [node],
  };
}

/**
 * @param {number} speaker
 * @param {number | undefined} at
 * @returns {Choice}
 */
function speakerChoice(speaker, at) {
  const speaks = (/** @type {number} */ sentence) => data.sentences[sentence]?.speaker === speaker;
  const stops = [...data.sentences.keys()].filter((first) => speaks(first) && !speaks(first - 1));
  const sentence = at ?? stops[0];
  return {
    kind: "Speaker",
    title: data.speakers[speaker],
    notes: [wordsAt(sentence, () => [])],
    sentence,
    unit: "turn",
    stops,
    placeAt: (stop) => ({ speaker, at: stops[stop] }),
    marked: stops,
    seed: stretchOf(sentence),
    nodes: [],
    speaker,
  };
}

/**
 * @param {string} query
 * @param {number | undefined} at
 * @returns {Choice | null}
 */
function wordsChoice(query, at) {
  const find = finderOf(query);
  const stops = sentencesWith(find);
  if (stops.length === 0) return null;
  const sentence = at ?? stops[0];
  const marker = (/** @type {number} */ other) => find(data.sentences[other].text);
  return {
    kind: "Search",
    title: query,
    notes: [wordsAt(sentence, marker)],
    sentence,
    unit: "hit",
    stops,
    placeAt: (stop) => ({ find: query, at: stops[stop] }),
    marked: stops,
    marker,
    seed: stretchOf(sentence),
    nodes: [],
  };
}

/**
 * A sentence shows its topic, or else the thread or segment that it is in.
 * @param {number} sentence
 * @returns {Choice}
 */
function sentenceChoice(sentence) {
  const { topic } = data.sentences[sentence];
  if (topic) {
    const kind = "Topic of this sentence";
    return { ...nodeChoice(topic, sentence, -1), kind, nodes: sourcesOf(topic) };
  }
  const [thread, segment] = [threadOf[sentence], segmentOf[sentence]];
  const stretch = thread >= 0 ? threadChoice(thread) : segment >= 0 && segmentChoice(segment);
  const around = stretch || { ...nodeChoice(0, sentence, -1), seed: rootSeed, notes: [] };
  return { ...around, kind: `${around.kind} of this sentence`, sentence, isStretch: false };
}
