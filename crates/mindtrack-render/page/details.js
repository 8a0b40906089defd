// Says in words what is chosen: a node with its sources and links, or a segment.

import { about, data, sourcesOf, textOf } from "./data.js";
import { button, byId, counted, el, fill } from "./dom.js";
import { bylineOf } from "./transcript.js";

/** @import { Content } from "./dom.js" */
/**
 * @typedef {object} Actions
 * @property {(node: number) => void} node
 * @property {(sentence: number) => void} sentence
 * @property {(step: number) => void} step Goes to the next or the previous mention.
 * @property {() => void} clear
 */

/** How many of a node's sources are named. The first of them leads on to the rest. */
const MAX_SOURCES = 5;
const MAX_LINKS = 50;

export class Details {
  #pane = byId("details");
  #position = el("span", "about");
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
  }

  hide() {
    this.#pane.hidden = true;
  }

  /**
   * @param {string} kind
   * @param {number} node
   */
  showNode(kind, node) {
    const sources = sourcesOf(node);
    const trail = sources
      .slice(0, MAX_SOURCES + 1)
      .reverse()
      .flatMap((source, index) => [
        index > 0 && relationOf(data.nodes[source].relation),
        this.#chip(source, node),
      ]);
    const { parent, relation } = data.nodes[node];
    const links = about[node].edges.filter(
      (edge) => edge.to !== node || edge.from !== parent || edge.relation !== relation,
    );
    const lines = links
      .slice(0, MAX_LINKS)
      .map((edge) =>
        el(
          "li",
          "",
          this.#chip(edge.from, node),
          relationOf(edge.relation),
          this.#chip(edge.to, node),
        ),
      );
    const canStep = data.transcript && about[node].sentences.length > 1;
    this.#show(
      kind,
      data.nodes[node].label,
      [
        this.#position,
        canStep && iconButton("‹", "Previous mention (P)", () => this.#actions.step(-1)),
        canStep && iconButton("›", "Next mention (N)", () => this.#actions.step(1)),
      ],
      [
        sources.length > 1 && el("h3", "", "Came from"),
        sources.length > 1 && el("p", "trail", sources.length > MAX_SOURCES + 1 && "… ", ...trail),
        links.length > 0 && el("h3", "", "Links"),
        links.length > 0 && el("ul", "", ...lines),
        links.length > MAX_LINKS && el("p", "about", `and ${links.length - MAX_LINKS} more`),
      ],
    );
  }

  /**
   * Says which of a node's sentences is the current one.
   * @param {number[]} sentences
   * @param {number | null} current
   */
  setPosition(sentences, current) {
    const place =
      data.transcript && sentences.length > 1 ? sentences.indexOf(current ?? -1) + 1 : 0;
    const all = counted(sentences.length, "sentence");
    this.#position.textContent = place ? `${place} of ${sentences.length}` : `in ${all}`;
  }

  /** @param {number} segment */
  showSegment(segment) {
    const { label, about: when, quotes } = data.segments[segment];
    const lines = quotes.map((sentence) =>
      button("quote", () => this.#actions.sentence(sentence), bylineOf(sentence), textOf(sentence)),
    );
    const kind = `Segment ${segment + 1} of ${data.segments.length}`;
    this.#show(kind, label, [], [when && el("p", "about", when), ...lines]);
  }

  showNoTopic() {
    this.#show("Topic of this sentence", "None of its own", [], []);
  }

  /**
   * @param {string} kind
   * @param {string} title
   * @param {Content[]} tools
   * @param {Content[]} body
   */
  #show(kind, title, tools, body) {
    const heading = el("div", "", el("h3", "", kind), el("h2", "", title));
    const close = iconButton("×", "Close (Esc)", this.#actions.clear);
    if (this.#pane.contains(document.activeElement)) this.#pane.focus();
    fill(this.#pane, [el("div", "bar", heading, ...tools, close), el("div", "body", ...body)]);
    this.#pane.hidden = false;
  }

  /**
   * @param {number} node
   * @param {number} chosen
   */
  #chip(node, chosen) {
    const { label } = data.nodes[node];
    if (node === chosen) return el("b", "", label);
    return button("chip", () => this.#actions.node(node), label);
  }
}

/** @param {string | null} relation */
function relationOf(relation) {
  return el("span", "about", relation ? ` ${relation} → ` : " → ");
}

/**
 * @param {string} sign
 * @param {string} name
 * @param {() => void} action
 */
function iconButton(sign, name, action) {
  return Object.assign(button("icon", action, sign), { title: name, ariaLabel: name });
}
