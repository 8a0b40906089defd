// The whole text from left to right: its segments, who speaks when, and where a node comes up.

import { data, tinted } from "./data.js";
import { button, byId, el, fill, shape } from "./dom.js";

/** With more speakers than this, the quietest share the last lane. */
const MAX_LANES = 5;

export class Timeline {
  #marks = el("div", "marks");
  #cursor = el("div", "cursor");

  /**
   * @param {(sentence: number) => void} chooseSentence
   * @param {(segment: number) => void} chooseSegment
   */
  constructor(chooseSentence, chooseSegment) {
    const segments = data.segments.map(({ label, about: when, sentences }, segment) => {
      const element = button("", () => chooseSegment(segment), el("span", "", label));
      element.title = when ? `${label}\n${when}` : label;
      element.style.left = percent(startOf(sentences[0]));
      element.style.width = percent(startOf(sentences[1]) - startOf(sentences[0]));
      return tinted(element, segment);
    });
    const ticks = data.ticks.map(([at, time]) => placedAt(el("time", "", time), at));
    const lanes = speakerLanes();
    const tracks = el(
      "div",
      "tracks",
      this.#marks,
      el("div", "segments", ...segments),
      ...lanes.map(({ sentences }) => laneOf(sentences)),
      ticks.length > 0 && el("div", "ticks", ...ticks),
      this.#cursor,
    );
    tracks.addEventListener("click", ({ clientX }) => {
      const { left, width } = tracks.getBoundingClientRect();
      const at = Math.max(0, (clientX - left) / width);
      chooseSentence(data.sentences.findLastIndex((sentence) => sentence.start <= at));
    });
    const names = lanes.map(({ name }) => el("bdi", "", name));
    fill(byId("timeline"), [names.length > 0 && el("div", "names", ...names), tracks]);
    byId("timeline").hidden = data.segments.length < 2 && lanes.length < 2;
    this.setCurrent(null);
  }

  /** @param {number[]} sentences */
  mark(sentences) {
    const places = new Set(sentences.map((sentence) => Math.round(startOf(sentence) * 500) / 500));
    fill(
      this.#marks,
      [...places].map((at) => placedAt(el("i", ""), at)),
    );
  }

  /** @param {number | null} sentence */
  setCurrent(sentence) {
    this.#cursor.hidden = sentence === null;
    placedAt(this.#cursor, startOf(sentence ?? 0));
  }
}

function speakerLanes() {
  const others = data.speakers.length - MAX_LANES + 1;
  const lanes = data.speakers.slice(0, MAX_LANES).map((name, lane) => ({
    name: others > 1 && lane === MAX_LANES - 1 ? `${others} others` : name,
    sentences: /** @type {number[]} */ ([]),
  }));
  data.sentences.forEach(({ speaker }, sentence) => {
    if (speaker !== null) lanes[Math.min(speaker, MAX_LANES - 1)].sentences.push(sentence);
  });
  return lanes;
}

/**
 * One path for all of a speaker's sentences, as there may be thousands.
 * @param {number[]} sentences
 */
function laneOf(sentences) {
  const bars = sentences.map((at) => `M${startOf(at)} 0H${startOf(at + 1)}V1H${startOf(at)}z`);
  const lane = shape("svg", { class: "lane", viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  lane.append(shape("path", { d: bars.join("") }));
  return lane;
}

/** @param {number} sentence */
function startOf(sentence) {
  return data.sentences[sentence]?.start ?? 1;
}

/** @param {number} share */
function percent(share) {
  return `${100 * share}%`;
}

/**
 * @param {HTMLElement} element
 * @param {number} share
 */
function placedAt(element, share) {
  element.style.left = percent(share);
  return element;
}
