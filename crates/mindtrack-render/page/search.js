// Finds nodes and speakers by their names, and sentences by their words.

import { go } from "./address.js";
import { nearestTurn } from "./choices.js";
import { about, data } from "./data.js";
import { byId, counted, el, fill } from "./dom.js";
import { finderOf, marked, sentencesWith } from "./words.js";

/** @import { Place } from "./address.js" */
/** @import { Span } from "./data.js" */

/** How many of each kind of hit are listed at first. Asking for more lists four times as many. */
const FIRST = { speakers: 5, topics: 8, sentences: 30 };
/** How many characters of a sentence show before the match. */
const CONTEXT = 24;

/**
 * @param {() => number} reading Gives the sentence that the reader is at.
 * @param {() => void} leave Takes the focus out of the field.
 */
export function startSearch(reading, leave) {
  const input = /** @type {HTMLInputElement} */ (byId("search"));
  const list = byId("results");
  let limits = { ...FIRST };
  let active = 0;

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    list.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
  }

  const options = () => [...list.querySelectorAll("li")].filter(({ role }) => role === "option");

  /** @param {number} index */
  function activate(index) {
    const all = options();
    active = (index + all.length) % all.length;
    all.forEach((option, at) => {
      Object.assign(option, { id: `result-${at}`, ariaSelected: String(at === active) });
    });
    input.setAttribute("aria-activedescendant", all[active]?.id ?? "");
    all[active]?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {HTMLElement} option
   * @param {() => void} action
   */
  function offer(option, action) {
    option.addEventListener("click", action);
    return Object.assign(option, { role: "option" });
  }

  /**
   * The first `hits` of a kind, and an option that lists more.
   * @param {keyof FIRST} kind
   * @param {number[]} hits
   * @param {(hit: number) => [HTMLElement, Place]} describe
   */
  function group(kind, hits, describe) {
    const lines = hits.slice(0, limits[kind]).map((hit) => {
      const [line, there] = describe(hit);
      return offer(line, () => {
        go(there);
        leave();
      });
    });
    if (hits.length === lines.length) return lines;
    const more = el("li", "about", `Show more ${kind} (${hits.length - lines.length})`);
    const extend = () => {
      limits[kind] *= 4;
      update(options().indexOf(/** @type {HTMLLIElement} */ (more)));
    };
    return [...lines, offer(more, extend)];
  }

  /** @param {number} index The option to make active. */
  function update(index) {
    const query = input.value.trim();
    const find = finderOf(query);
    const speakers = [...data.speakers.keys()].filter((at) => find(data.speakers[at]).length > 0);
    const share = data.sentences[reading()]?.start ?? 0;
    /** @type {(name: string, note: string) => HTMLElement} */
    const named = (name, note) =>
      el("li", "named", el("span", "", ...marked(name, find(name))), el("span", "about", note));
    const lines = [
      ...group("speakers", speakers, (speaker) => [
        named(data.speakers[speaker], "speaker"),
        nearestTurn((other) => other === speaker, share),
      ]),
      ...group("topics", matchingNodes(find), (node) => [
        named(
          data.nodes[node].label,
          `topic in ${counted(about[node].sentences.length, "sentence")}`,
        ),
        { node, pane: "map" },
      ]),
      ...group("sentences", sentencesWith(find), (at) => [
        excerpt(data.sentences[at].text, find),
        { find: query, at, pane: "text" },
      ]),
    ];
    fill(list, lines.length > 0 ? lines : [el("li", "about", "No match")]);
    setOpen(query !== "");
    activate(index);
  }

  function restart() {
    limits = { ...FIRST };
    update(0);
  }

  input.addEventListener("input", restart);
  input.addEventListener("focus", () => {
    input.select();
    restart();
  });
  input.addEventListener("blur", () => setOpen(false));
  // Keeps the focus in the field, so that the list is still there for the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.isComposing) return;
    if (event.key === "ArrowDown") activate(active + 1);
    else if (event.key === "ArrowUp") activate(active - 1);
    else if (event.key === "Enter") options()[active]?.click();
    else if (event.key === "Escape") leave();
    else return;
    event.preventDefault();
  });
}

/**
 * The nodes whose label matches: one that is the query itself first, then by importance.
 * @param {(text: string) => Span[]} find
 */
function matchingNodes(find) {
  const hits = data.nodes.flatMap(({ label, score }, node) => {
    const [span] = find(label);
    return node && span ? [{ node, score, isExact: span[1] - span[0] === label.length }] : [];
  });
  hits.sort((a, b) => Number(b.isExact) - Number(a.isExact) || b.score - a.score);
  return hits.map(({ node }) => node);
}

/**
 * `text` from shortly before its first match, which is marked.
 * @param {string} text
 * @param {(text: string) => Span[]} find
 */
function excerpt(text, find) {
  const [[start, end]] = find(text);
  const cut = start > CONTEXT ? text.indexOf(" ", start - CONTEXT) + 1 : 0;
  const from = Math.min(cut || Math.max(0, start - CONTEXT), start);
  return el("li", "", from > 0 && "…", ...marked(text.slice(from), [[start - from, end - from]]));
}
