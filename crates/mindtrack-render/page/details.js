// The panel that says in words what is chosen.

import { byId, counted, fill } from "./dom.js";

/** @import { Choice } from "./choices.js" */

/**
 * The bar and its buttons stay, so that the focus can rest on them while stepping.
 * @param {Choice | null} choice
 */
export function showDetails(choice) {
  const [pane, notes] = [byId("details"), byId("notes")];
  if (notes.contains(document.activeElement)) pane.focus();
  pane.hidden = !choice;
  if (!choice) return;
  const { stops, sentence, unit } = choice;
  const passed = stops.findLastIndex((stop) => stop <= sentence) + 1;
  const isBetween = unit === "mention" && !stops.includes(sentence);
  byId("kind").textContent = choice.kind;
  byId("name").textContent = choice.title;
  byId("position").textContent =
    stops.length > 1 && !isBetween ? `${passed} of ${stops.length}` : counted(stops.length, unit);
  for (const [id, name] of [
    ["previous", `Previous ${unit} (P)`],
    ["next", `Next ${unit} (N)`],
  ]) {
    const hidden = stops.length < (isBetween ? 1 : 2);
    Object.assign(byId(id), { title: name, ariaLabel: name, hidden });
  }
  fill(notes, choice.notes);
  notes.scrollTop = 0;
  notes.querySelector(".current mark")?.scrollIntoView({ block: "nearest" });
}
