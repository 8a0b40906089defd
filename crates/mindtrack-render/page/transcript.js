// The text beside the map. Without a transcript, this pane lists the segments and threads.

import { go, place, stepTo } from "./address.js";
import { data, segmentOf, threadName, threadOf, threadTime, tinted } from "./data.js";
import { button, byId, el, fill } from "./dom.js";
import { isSegmented } from "./seeds.js";
import { bylineOf, marked } from "./words.js";

/** @import { Place } from "./address.js" */
/** @import { Choice } from "./choices.js" */

/** A sentence within this of the pane's edge is scrolled in. One further off is centred. */
const NEAR = 80;

export class Transcript {
  #pane = byId("transcript");
  /** @type {HTMLElement[]} */
  #sentences = [];
  /** @type {HTMLElement[]} For each sentence, the first header of the stretch that it is in. */
  #headers = [];
  /** @type {number[]} The sentences that have marks. */
  #marked = [];
  /** The sentence that was last current. It outlasts the choice, so that reading can go on. */
  #last = -1;

  constructor() {
    this.#build();
    this.#pane.addEventListener("click", ({ target }) => {
      const element = /** @type {HTMLElement} */ (target).closest("span.sentence");
      // Selecting words to copy them chooses nothing.
      if (element instanceof HTMLElement && getSelection()?.isCollapsed !== false) {
        go({ at: this.#sentences.indexOf(element), pane: "text" });
      }
    });
    this.#pane.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step || !data.transcript || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const at = this.reading + (this.reading === this.#last ? step : 0);
      if (!this.#sentences[at]) return;
      this.focus();
      (place.at === undefined ? go : stepTo)({ at, pane: "text" });
    });
    this.#keepPlace();
  }

  /** The sentence that the reader is at: the last current one if it is in sight, or else the top one. */
  get reading() {
    const { top, bottom } = this.#pane.getBoundingClientRect();
    const last = this.#elementOf(this.#last)?.getBoundingClientRect();
    if (last && last.bottom > top && last.top < bottom) return this.#last;
    let [low, high] = [0, data.sentences.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#elementOf(middle)?.getBoundingClientRect().bottom ?? top) >= top) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  focus() {
    this.#pane.focus({ preventScroll: true });
  }

  /** @param {Choice | null} choice */
  show(choice) {
    for (const at of this.#marked) this.#sentences[at].textContent = data.sentences[at].text;
    this.#sentences[this.#last]?.removeAttribute("aria-current");
    const marker = data.transcript && choice?.marker;
    this.#marked = marker ? choice.marked : [];
    for (const at of this.#marked) {
      if (marker) fill(this.#sentences[at], marked(data.sentences[at].text, marker(at)));
    }
    if (!choice || choice.sentence < 0) return;
    this.#last = choice.sentence;
    this.#sentences[this.#last]?.setAttribute("aria-current", "true");
    const header = choice.isStretch && this.#headers[this.#last];
    if (header) header.scrollIntoView({ block: "start" });
    else this.#bringIn(this.#last);
  }

  /** @param {number} sentence */
  #bringIn(sentence) {
    const element = this.#elementOf(sentence);
    if (!element) return;
    const [pane, own] = [this.#pane, element].map((it) => it.getBoundingClientRect());
    const isNear = own.bottom > pane.top - NEAR && own.top < pane.bottom + NEAR;
    // Of a sentence that is too long for the pane, its marked words matter most.
    const part = (own.height > pane.height && element.querySelector("mark")) || element;
    part.scrollIntoView({ block: isNear ? "nearest" : "center" });
  }

  /**
   * @param {number} sentence
   * @returns {HTMLElement | undefined}
   */
  #elementOf(sentence) {
    return this.#sentences[sentence] ?? this.#headers[sentence];
  }

  /** A new width breaks the lines anew, and would leave other words in sight. */
  #keepPlace() {
    let [width, sentence] = [0, -1];
    this.#pane.addEventListener("scroll", () => {
      if (this.#pane.clientWidth === width) sentence = this.reading;
    });
    new ResizeObserver(() => {
      if (this.#pane.clientWidth === width || matchMedia("print").matches) return;
      width = this.#pane.clientWidth;
      if (sentence < 0 || sentence === this.#last) this.#bringIn(this.#last);
      else this.#elementOf(sentence)?.scrollIntoView({ block: "start" });
      sentence = this.reading;
    }).observe(this.#pane);
  }

  #build() {
    const points = new Set(data.points.map(({ sentence }) => sentence));
    let section = this.#pane.appendChild(el("section", ""));
    /** @type {HTMLElement | null} */
    let paragraph = null;
    data.sentences.forEach(({ text, turn, heading }, at) => {
      const headers = headersAt(at);
      if (headers[0]?.matches("h2")) {
        section = this.#pane.appendChild(tinted(el("section", ""), segmentOf[at]));
      }
      section.append(...headers);
      this.#headers[at] = headers[0] ?? this.#headers[at - 1];
      if (headers.length > 0) paragraph = null;
      if (!data.transcript) return;
      // A heading that is the label is not written twice.
      const labels = headers.map((header) => header.querySelector("span"));
      const title = heading && labels.find((label) => label?.textContent === text);
      this.#sentences[at] = title || el("span", points.has(at) ? "sentence key" : "sentence", text);
      if (title) return;
      if (!paragraph || turn !== data.sentences[at - 1].turn) {
        paragraph = section.appendChild(el("p", heading ? "heading" : "", bylineOf(at)));
      }
      paragraph.append(this.#sentences[at], " ");
    });
  }
}

/**
 * The headers of the segment and the thread that start at a sentence.
 * @param {number} at
 */
function headersAt(at) {
  const [segment, thread] = [segmentOf[at], threadOf[at]];
  const headers = [];
  if (segment !== segmentOf[at - 1] && segment >= 0 && (isSegmented || data.segments.length > 1)) {
    const { label, about: when } = data.segments[segment];
    headers.push(headerOf("h2", label, when, { segment }));
  }
  const isNamed =
    headers.length > 0 && data.segments[segment].label === data.threads[thread]?.label;
  if (thread !== threadOf[at - 1] && thread >= 0 && data.threads.length > 1 && !isNamed) {
    const when = data.transcript ? null : threadTime(thread);
    headers.push(headerOf("h3", threadName(thread), when, { thread }));
  }
  return headers;
}

/**
 * @param {string} tag
 * @param {string} label
 * @param {string | null} when
 * @param {Place} there
 */
function headerOf(tag, label, when, there) {
  const words = [el("span", "label", label), " ", when && el("span", "about", when)];
  return el(
    tag,
    "",
    button("", () => go({ ...there, pane: "text" }), ...words),
  );
}
