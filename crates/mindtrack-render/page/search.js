// Finds nodes by their labels, and sentences by their words.

import { about, data, textOf } from "./data.js";
import { byId, counted, el, fill } from "./dom.js";

const MAX_NODES = 8;
const MAX_SENTENCES = 30;
/** How many characters of a sentence show before the match. */
const CONTEXT = 30;

/**
 * @param {(node: number) => void} chooseNode
 * @param {(sentence: number) => void} chooseSentence
 */
export function startSearch(chooseNode, chooseSentence) {
  const input = /** @type {HTMLInputElement} */ (byId("search"));
  const list = byId("results");
  /** @type {HTMLElement[]} */
  let options = [];
  let active = 0;

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    list.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
  }

  /** @param {number} index */
  function activate(index) {
    active = (index + options.length) % options.length;
    options.forEach((option, at) => (option.ariaSelected = String(at === active)));
    input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
    options[active]?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {() => void} choose
   * @param {HTMLElement} option
   */
  function offer(choose, option) {
    Object.assign(option, { id: `result-${options.length}`, role: "option" });
    option.addEventListener("click", () => {
      input.blur();
      choose();
    });
    options.push(option);
  }

  function update() {
    const query = input.value.trim();
    setOpen(query !== "");
    options = [];
    if (!query) return;
    const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu");
    for (const node of matchingNodes(pattern, query.length).slice(0, MAX_NODES)) {
      const count = el("span", "about", counted(about[node].sentences.length, "sentence"));
      const label = withMatch(data.nodes[node].label, pattern, Infinity);
      offer(() => chooseNode(node), el("li", "node", label, count));
    }
    const sentences = [...data.sentences.keys()].filter((at) => pattern.test(textOf(at)));
    for (const sentence of sentences.slice(0, MAX_SENTENCES)) {
      const words = withMatch(textOf(sentence), pattern, CONTEXT);
      offer(() => chooseSentence(sentence), el("li", "", words));
    }
    const more = sentences.length - MAX_SENTENCES;
    const note = options.length ? more > 0 && `and ${counted(more, "more sentence")}` : "No match";
    fill(list, [...options, note && el("li", "about", note)]);
    activate(0);
  }

  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.addEventListener("blur", () => setOpen(false));
  // Keeps the focus in the field, so that the list is still there for the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.isComposing) return;
    if (event.key === "ArrowDown") activate(active + 1);
    else if (event.key === "ArrowUp") activate(active - 1);
    else if (event.key === "Enter") options[active]?.click();
    else if (event.key === "Escape") input.blur();
    else return;
    event.preventDefault();
  });
}

/**
 * The nodes whose label matches: one that is the query itself first, then by importance.
 * @param {RegExp} pattern
 * @param {number} length The query's.
 */
function matchingNodes(pattern, length) {
  const isExact = (/** @type {number} */ node) => Number(data.nodes[node].label.length === length);
  return [...data.nodes.keys()]
    .filter((node) => node > 0 && pattern.test(data.nodes[node].label))
    .sort((a, b) => isExact(b) - isExact(a) || data.nodes[b].score - data.nodes[a].score);
}

/**
 * `text` with its first match marked, starting about `context` characters before that.
 * @param {string} text
 * @param {RegExp} pattern
 * @param {number} context
 */
function withMatch(text, pattern, context) {
  const match = /** @type {RegExpExecArray} */ (pattern.exec(text));
  const start = match.index > context ? text.lastIndexOf(" ", match.index - context) + 1 : 0;
  const before = (start ? "…" : "") + text.slice(start, match.index);
  const after = text.slice(match.index + match[0].length);
  return el("span", "", before, el("mark", "", match[0]), after);
}
