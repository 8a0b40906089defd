// Joins the panes: what is chosen in one shows in all.

import { about, data, segmentOf, sourcesOf } from "./data.js";
import { Details } from "./details.js";
import { byId, counted, el, fill } from "./dom.js";
import { nodeItem, segmentItem } from "./items.js";
import { MapPane, phone } from "./map.js";
import { startSearch } from "./search.js";
import { Timeline } from "./timeline.js";
import { Transcript } from "./transcript.js";

/** @import { Item } from "./items.js" */

const ZOOM_STEP = 1.3;

/** @type {number[]} The sentences that mention the chosen node. */
let mentions = [];
/** @type {number | null} */
let current = null;
/** @type {Item | null} A box that was unfolded only to show the last choice. */
let guest = null;

const mapPane = new MapPane(chooseItem);
const transcript = new Transcript(chooseSentence, chooseSegment);
const timeline = new Timeline(goToSentence, chooseSegment);
const details = new Details({ node: chooseNode, sentence: goToSentence, step: stepMention, clear });

/** @param {Item} item */
function chooseItem(item) {
  const { node, segment } = item.seed;
  if (item === guest) guest = null;
  if (segment !== null) chooseSegment(segment);
  else if (node) showNode(node, item, firstMention(node, item.scope));
  else clear();
}

/** @param {number} node */
function chooseNode(node) {
  const onShow = mapPane.root.walk("shown").find((item) => item.seed.node === node);
  const sentence = firstMention(node, onShow?.scope ?? segmentOf[current ?? -1]);
  showNode(node, onShow ?? invite(node, segmentOf[sentence ?? -1]), sentence);
}

/**
 * @param {number} node
 * @param {Item} item
 * @param {number | undefined} sentence
 */
function showNode(node, item, sentence) {
  details.showNode("Topic", node);
  markNode(node, sentence ?? null);
  mapPane.light(item, [node]);
  transcript.scrollToCurrent();
}

/** @param {number} sentence */
function chooseSentence(sentence) {
  const { topic } = data.sentences[sentence];
  if (topic) details.showNode("Topic of this sentence", topic);
  else details.showNoTopic();
  markNode(topic, sentence);
  if (topic) mapPane.light(invite(topic, segmentOf[sentence]), sourcesOf(topic));
  else mapPane.light(segmentItem(mapPane.root, segmentOf[sentence]) ?? null, []);
}

/** @param {number} sentence */
function goToSentence(sentence) {
  chooseSentence(sentence);
  transcript.scrollToCurrent();
}

/** @param {number} segment */
function chooseSegment(segment) {
  details.showSegment(segment);
  markNode(null, data.segments[segment].sentences[0]);
  mapPane.light(segmentItem(mapPane.root, segment) ?? null, []);
  transcript.scrollToSegment(segment);
}

function clear() {
  details.hide();
  markNode(null, null);
  mapPane.light(null, []);
}

/** @param {number} step */
function stepMention(step) {
  if (mentions.length === 0) return;
  const isBeyond = (/** @type {number} */ sentence) => (sentence - (current ?? -1)) * step > 0;
  const order = step > 0 ? mentions : mentions.toReversed();
  setCurrent(order.find(isBeyond) ?? order[0]);
  transcript.scrollToCurrent();
}

/**
 * @param {number | null} node
 * @param {number | null} sentence
 */
function markNode(node, sentence) {
  mentions = node === null ? [] : about[node].sentences;
  transcript.mark(node);
  timeline.mark(mentions);
  setCurrent(sentence);
}

/** @param {number | null} sentence */
function setCurrent(sentence) {
  current = sentence;
  transcript.setCurrent(sentence);
  timeline.setCurrent(sentence);
  details.setPosition(mentions, sentence);
}

/**
 * The first sentence that mentions `node`, in `segment` if there is one there.
 * @param {number} node
 * @param {number | null} segment
 */
function firstMention(node, segment) {
  const { sentences } = about[node];
  return sentences.find((sentence) => segmentOf[sentence] === segment) ?? sentences.at(0);
}

/**
 * A box for `node`. One that is made for the purpose goes again with the next such choice, so
 * that reading on does not clutter the map.
 * @param {number} node
 * @param {number | null} segment Where it should stand, if it is mentioned there.
 */
function invite(node, segment) {
  const mentioned = sourcesOf(node).find((source) => about[source].sentences.length > 0);
  const sentence = firstMention(mentioned ?? node, segment);
  if (guest?.children.length === 0) guest.withdraw();
  const known = new Set(mapPane.root.walk("children"));
  const item = nodeItem(mapPane.root, node, sentence);
  guest = known.has(item) ? null : item;
  return item;
}

function reset() {
  guest = null;
  details.hide();
  markNode(null, null);
  mapPane.reset();
}

/** @param {"map" | "text"} pane The one that a phone shows. */
function showPane(pane) {
  document.body.dataset.pane = pane;
  byId("show-map").ariaPressed = String(pane === "map");
  byId("show-text").ariaPressed = String(pane === "text");
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? preferred) === "dark" ? "light" : "dark";
}

function writeHeading() {
  const text = data.speakers.length > 0 || data.duration ? "transcript" : "text";
  const facts = [
    data.duration,
    data.speakers.length > 0 && counted(data.speakers.length, "speaker"),
    data.segments.length > 1 && counted(data.segments.length, "segment"),
    counted(data.nodes.length - 1, "topic"),
  ];
  const notice = `This page ${data.transcript ? "holds the whole" : "leaves out the"} ${text}`;
  byId("title").textContent = data.items[0].label;
  fill(byId("facts"), [
    el("span", "", facts.filter(Boolean).join(" · ")),
    el("span", "notice", notice),
  ]);
  const paneName = data.transcript ? text[0].toUpperCase() + text.slice(1) : "Segments";
  byId("show-text").textContent = byId("transcript").ariaLabel = paneName;
  document.body.classList.toggle("map-only", !byId("transcript").textContent);
}

/** @type {Record<string, () => void>} */
const clicks = {
  viewport: clear,
  "zoom-in": () => mapPane.camera.zoom(ZOOM_STEP),
  "zoom-out": () => mapPane.camera.zoom(1 / ZOOM_STEP),
  fit: () => mapPane.camera.fit(),
  reset,
  theme: switchTheme,
  "show-map": () => showPane("map"),
  "show-text": () => showPane("text"),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  "/": () => byId("search").focus(),
  "+": clicks["zoom-in"],
  "=": clicks["zoom-in"],
  "-": clicks["zoom-out"],
  0: clicks.fit,
  n: () => stepMention(1),
  p: () => stepMention(-1),
  escape: clear,
};
addEventListener("keydown", (event) => {
  const action = keys[event.key.toLowerCase()];
  const isOurs = !(event.ctrlKey || event.metaKey || event.altKey);
  if (!action || !isOurs || byId("help").matches(":popover-open")) return;
  event.preventDefault();
  action();
});

phone.addEventListener("change", reset);
startSearch(chooseNode, goToSentence);
writeHeading();
showPane("map");
reset();
