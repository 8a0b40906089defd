// The whole text from left to right: its segments and threads, who speaks when, and what is chosen.

import { go } from "./address.js";
import { nearestTurn } from "./choices.js";
import { about, data, returnedTo, segmentOf, threadName, threadTime, tinted } from "./data.js";
import { button, byId, el, fill, shape } from "./dom.js";

/** @import { Place } from "./address.js" */
/** @import { Choice } from "./choices.js" */
/** @import { Span } from "./data.js" */

/** With more speakers than this, the quietest share the last lane, until one of them is chosen. */
const MAX_LANES = 5;

export class Timeline {
  #marks = el("div", "marks");
  #cursor = el("div", "cursor");
  #threads = data.threads.map(({ sentences }, thread) =>
    tinted(bar(threadName(thread), threadTime(thread), sentences, { thread }), topicHue(thread)),
  );
  #returns = returnArcs();
  #others;

  /** @param {() => number} reading Gives the sentence that the reader is at. */
  constructor(reading) {
    this.#others = data.speakers.length > MAX_LANES ? new SharedLane(MAX_LANES - 1, reading) : null;
    const segments = data.segments.map(({ label, about: when, sentences }, segment) =>
      tinted(bar(label, when, sentences, { segment }), segment),
    );
    const hasThreads =
      data.threads.length > Math.max(1, data.segments.length) || this.#returns.size > 0;
    const arcs = drawing("returns");
    fill(arcs, [...this.#returns.values()]);
    const lanes = data.speakers
      .slice(0, this.#others ? MAX_LANES - 1 : MAX_LANES)
      .flatMap((name, speaker) => {
        const isTheirs = (/** @type {number} */ other) => other === speaker;
        return [el("bdi", "name", name), speakerLane(drawTurns(isTheirs), isTheirs)];
      });
    const ticks = el(
      "div",
      "ticks",
      ...data.ticks.map(([at, time]) => placedAt(el("time", "", time), at)),
    );
    for (const track of [this.#marks, arcs, ticks]) {
      onPick(track, (share) => ({
        at: data.sentences.findLastIndex(({ start }) => start <= share),
      }));
    }
    fill(byId("timeline"), [
      this.#marks,
      (segments.length > 1 || !hasThreads) && el("div", "segments", ...segments),
      hasThreads && el("div", "threads", ...this.#threads),
      this.#returns.size > 0 && arcs,
      ...lanes,
      ...(this.#others?.parts ?? []),
      data.ticks.length > 0 && ticks,
      el("div", "overlay", this.#cursor),
    ]);
    byId("timeline").hidden = data.segments.length < 2 && !hasThreads && data.speakers.length < 2;
  }

  /** @param {Choice | null} choice */
  show(choice) {
    const places = new Set(choice?.marked.map((at) => Math.round(startOf(at) * 500) / 500));
    fill(
      this.#marks,
      [...places].map((at) => placedAt(el("i", ""), at)),
    );
    const sentence = choice?.sentence ?? -1;
    this.#cursor.hidden = sentence < 0;
    placedAt(this.#cursor, startOf(sentence));
    const lit = new Set(about[choice?.nodes[0] ?? 0].threads);
    this.#threads.forEach((element, thread) => {
      for (const part of [element, this.#returns.get(thread)]) {
        part?.classList.toggle("lit", lit.has(thread));
      }
    });
    this.#others?.show(choice?.speaker);
  }
}

/** The lane of the quieter speakers, whose name is a menu of them. */
class SharedLane {
  #menu = document.createElement("select");
  #turns = shape("g", {});
  #first;
  parts;

  /**
   * @param {number} first The first speaker who has no lane of their own.
   * @param {() => number} reading
   */
  constructor(first, reading) {
    this.#first = first;
    const options = data.speakers.map((name, speaker) => new Option(name, String(speaker)));
    const sorted = options.slice(first).sort((a, b) => a.text.localeCompare(b.text));
    fill(this.#menu, [new Option(`${sorted.length} others`, ""), ...sorted]);
    Object.assign(this.#menu, { className: "name", ariaLabel: "Other speakers" });
    this.#menu.addEventListener("change", () => {
      go(this.#menu.value ? nearestTurn(this.#isShown, startOf(reading())) : {});
    });
    this.parts = [this.#menu, speakerLane(this.#turns, this.#isShown)];
  }

  /** @param {number} speaker */
  #isShown = (speaker) =>
    this.#menu.value ? speaker === Number(this.#menu.value) : speaker >= this.#first;

  /** @param {number | undefined} speaker */
  show(speaker = -1) {
    this.#menu.value = speaker >= this.#first ? String(speaker) : "";
    fill(this.#turns, [drawTurns(this.#isShown)]);
  }
}

/**
 * A thread has the colour of the segment in which its topic first was one, so a return stands out.
 * @param {number} thread
 */
function topicHue(thread) {
  const first = about[data.threads[thread].node].threads.at(0) ?? thread;
  return segmentOf[data.threads[first].sentences[0]];
}

/** For each return, a line that hangs from it and from the thread that it takes up. */
function returnArcs() {
  const middle = (/** @type {number} */ thread) =>
    data.threads[thread].sentences.reduce((sum, end) => sum + startOf(end) / 2, 0);
  /** @type {Map<number, SVGElement>} */
  const arcs = new Map();
  for (const thread of data.threads.keys()) {
    const earlier = returnedTo(thread);
    if (earlier === undefined) continue;
    const [from, to] = [middle(earlier), middle(thread)];
    // Longer ones hang lower, so that they can be told apart.
    const depth = 0.5 + 0.75 * Math.sqrt(to - from);
    const arc = shape("path", { d: `M${from} 0C${from} ${depth} ${to} ${depth} ${to} 0` });
    arcs.set(thread, tinted(arc, topicHue(thread)));
  }
  return arcs;
}

/**
 * @param {string} label
 * @param {string | null} when
 * @param {Span} sentences
 * @param {Place} there
 */
function bar(label, when, [first, end], there) {
  const element = button("", () => go(there), el("span", "", label));
  element.title = when ? `${label}\n${when}` : label;
  element.style.width = percent(startOf(end) - startOf(first));
  return placedAt(element, startOf(first));
}

/**
 * @param {SVGElement} turns
 * @param {(speaker: number) => boolean} isShown
 */
function speakerLane(turns, isShown) {
  const lane = drawing("lane");
  lane.append(turns);
  onPick(lane, (share) => nearestTurn(isShown, share));
  return lane;
}

/**
 * One path for all the sentences, as there may be thousands.
 * @param {(speaker: number) => boolean} isShown
 */
function drawTurns(isShown) {
  const bars = data.sentences.map(({ speaker, start }, at) =>
    speaker !== null && isShown(speaker) ? `M${start} 0H${startOf(at + 1)}V1H${start}z` : "",
  );
  return shape("path", { d: bars.join("") });
}

/**
 * @param {Element} track
 * @param {(share: number) => Place} placeAt Is given where the click was, from 0 to 1.
 */
function onPick(track, placeAt) {
  track.addEventListener("click", (event) => {
    const { left, width } = track.getBoundingClientRect();
    const { clientX } = /** @type {MouseEvent} */ (event);
    const share = Math.max(0, (clientX - left) / width);
    go({ ...placeAt(share), pane: "text" });
  });
}

/** @param {string} className */
function drawing(className) {
  return shape("svg", { class: className, viewBox: "0 0 1 1", preserveAspectRatio: "none" });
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
