// The text beside the map. Without a transcript, this pane lists the segments.

import { about, data, isSegmented, segmentOf, speakerOf, textOf, tinted } from "./data.js";
import { button, byId, el, fill } from "./dom.js";

export class Transcript {
  #pane = byId("transcript");
  /** @type {HTMLElement[]} */
  #sentences = [];
  /** @type {HTMLElement[]} */
  #headers = [];
  /** @type {number[]} The sentences that have marks. */
  #marked = [];
  /** @type {number | null} */
  #current = null;

  /**
   * @param {(sentence: number) => void} chooseSentence
   * @param {(segment: number) => void} chooseSegment
   */
  constructor(chooseSentence, chooseSegment) {
    this.#build(chooseSegment);
    this.#pane.addEventListener("click", ({ target }) => {
      const element = /** @type {Element} */ (target).closest(".sentence");
      // Selecting words to copy them chooses nothing.
      if (element && getSelection()?.isCollapsed !== false) {
        chooseSentence(this.#sentences.indexOf(/** @type {HTMLElement} */ (element)));
        // The details may have opened over it.
        element.scrollIntoView({ block: "nearest" });
      }
    });
    this.#pane.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step || !data.transcript) return;
      event.preventDefault();
      const next = this.#current === null ? 0 : this.#current + step;
      if (!this.#sentences[next]) return;
      chooseSentence(next);
      this.#sentences[next].scrollIntoView({ block: "nearest" });
    });
  }

  /**
   * Marks the mentions of `node`, and no others.
   * @param {number | null} node
   */
  mark(node) {
    if (!data.transcript) return;
    for (const sentence of this.#marked) this.#sentences[sentence].textContent = textOf(sentence);
    this.#marked = node === null ? [] : about[node].sentences;
    for (const sentence of this.#marked) {
      const { parts } = data.sentences[sentence];
      const pieces = parts.map(([text, named]) => (named === node ? el("mark", "", text) : text));
      fill(this.#sentences[sentence], pieces);
    }
  }

  /** @param {number | null} sentence */
  setCurrent(sentence) {
    this.#sentences[this.#current ?? -1]?.removeAttribute("aria-current");
    this.#sentences[sentence ?? -1]?.setAttribute("aria-current", "true");
    this.#current = sentence;
  }

  scrollToCurrent() {
    if (this.#current === null) return;
    const element = this.#sentences[this.#current] ?? this.#headers[segmentOf[this.#current] ?? -1];
    element?.scrollIntoView({ block: "center" });
  }

  /** @param {number} segment */
  scrollToSegment(segment) {
    this.#headers[segment]?.scrollIntoView({ block: "start" });
  }

  /** @param {(segment: number) => void} chooseSegment */
  #build(chooseSegment) {
    const keySentences = new Set(data.segments.flatMap((segment) => segment.quotes));
    const hasHeaders = isSegmented || data.segments.length > 1;
    let section = this.#pane.appendChild(el("section", ""));
    /** @type {HTMLElement | null} */
    let paragraph = null;
    data.sentences.forEach((sentence, index) => {
      const segment = segmentOf[index];
      if (hasHeaders && segment !== null && segment !== segmentOf[index - 1]) {
        const { label, about: when } = data.segments[segment];
        const title = el("span", "label", label);
        const words = [title, when && el("span", "about", when)];
        this.#headers[segment] = el(
          "h2",
          "",
          button("", () => chooseSegment(segment), ...words),
        );
        section = this.#pane.appendChild(
          tinted(el("section", "", this.#headers[segment]), segment),
        );
        paragraph = null;
        if (data.transcript && sentence.heading && textOf(index) === label) {
          // The heading is the label, and is not written twice.
          this.#sentences[index] = title;
          return;
        }
      }
      if (!data.transcript) return;
      if (!paragraph || sentence.turn !== data.sentences[index - 1].turn) {
        const byline = bylineOf(index);
        paragraph = section.appendChild(el("p", sentence.heading ? "heading" : "", byline));
      }
      const isKey = hasHeaders && keySentences.has(index);
      this.#sentences[index] = el("span", isKey ? "sentence key" : "sentence", textOf(index));
      paragraph.append(this.#sentences[index], " ");
    });
  }
}

/**
 * Who said a sentence, and when.
 * @param {number} sentence
 */
export function bylineOf(sentence) {
  const [speaker, { time }] = [speakerOf(sentence), data.sentences[sentence]];
  if (!speaker && !time) return null;
  return el("span", "byline", speaker && el("bdi", "", speaker), time && el("time", "", time));
}
