// Joins the panes: what is chosen in one shows in all.

import { amend, followAddress, go, place, stepTo } from "./address.js";
import { choiceAt } from "./choices.js";
import { data } from "./data.js";
import { showDetails } from "./details.js";
import { byId, counted, el, fill } from "./dom.js";
import { MapPane } from "./map.js";
import { startSearch } from "./search.js";
import { Timeline } from "./timeline.js";
import { Transcript } from "./transcript.js";

/** @import { Place } from "./address.js" */
/** @import { Choice } from "./choices.js" */

const ZOOM_STEP = 1.3;

/** @type {Choice | null} */
let choice = null;

// The map comes last, as it measures the room that the others leave.
const transcript = new Transcript();
const timeline = new Timeline(() => transcript.reading);
writeHeading();
const mapPane = new MapPane();

/** @param {Place} next */
function show(next) {
  const focused = document.activeElement;
  choice = choiceAt(next);
  // These two come first, as they change the room in which the others show the choice.
  showPane(next.pane);
  showDetails(choice);
  timeline.show(choice);
  transcript.show(choice);
  mapPane.show(choice);
  const isLost = !document.activeElement?.checkVisibility({ visibilityProperty: true });
  if (focused !== document.body && (isLost || document.activeElement === document.body)) refocus();
}

/** Gives the keyboard back to the pane that is being worked in. */
function refocus() {
  if (document.body.dataset.pane === "text") transcript.focus();
  else mapPane.focus();
}

/** @param {1 | -1} direction */
function step(direction) {
  if (!choice?.stops.length) return;
  const { stops, sentence, placeAt } = choice;
  const next = Math.max(
    0,
    stops.findIndex((stop) => stop > sentence),
  );
  const previous = stops.findLastIndex((stop) => stop < sentence);
  stepTo(placeAt(direction > 0 ? next : (previous + stops.length) % stops.length));
}

/** @param {string | undefined} pane */
function showPane(pane) {
  const isText = pane === "text" && !document.body.classList.contains("map-only");
  document.body.dataset.pane = isText ? "text" : "map";
  byId("show-map").ariaPressed = String(!isText);
  byId("show-text").ariaPressed = String(isText);
}

/** @param {string} pane */
function switchPane(pane) {
  showPane(pane);
  amend({ ...place, pane });
  if (pane === "map") mapPane.show(choice);
  else transcript.show(choice);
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
    data.threads.length > 1
      ? counted(data.threads.length, "thread")
      : counted(data.nodes.length - 1, "topic"),
  ];
  const held = data.excerpt ? "holds part of the" : "holds the whole";
  const notice = `This page ${data.transcript ? held : "leaves out the"} ${text}`;
  byId("title").textContent = data.items[0].label;
  fill(byId("facts"), [
    el("span", "", facts.filter(Boolean).join(" · ")),
    el("span", "notice", notice),
  ]);
  const paneName = data.transcript ? text[0].toUpperCase() + text.slice(1) : "Contents";
  byId("show-text").textContent = byId("transcript").ariaLabel = paneName;
  document.body.classList.toggle("map-only", !byId("transcript").textContent);
}

/** @type {Record<string, () => void>} */
const clicks = {
  viewport: () => go({ pane: "map" }),
  close: () => go({}),
  next: () => step(1),
  previous: () => step(-1),
  "zoom-in": () => mapPane.zoom(ZOOM_STEP),
  "zoom-out": () => mapPane.zoom(1 / ZOOM_STEP),
  fit: () => mapPane.fit(),
  reset: () => {
    go({ pane: "map" });
    mapPane.reset();
  },
  theme: switchTheme,
  "show-map": () => switchPane("map"),
  "show-text": () => switchPane("text"),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  "/": () => byId("search").focus(),
  "+": clicks["zoom-in"],
  "=": clicks["zoom-in"],
  "-": clicks["zoom-out"],
  0: clicks.fit,
  n: clicks.next,
  p: clicks.previous,
  escape: clicks.close,
};
addEventListener("keydown", (event) => {
  const action = keys[event.key.toLowerCase()];
  const isOurs = !(event.ctrlKey || event.metaKey || event.altKey);
  const isTyping = event.target instanceof HTMLSelectElement && event.key !== "Escape";
  if (!action || !isOurs || isTyping || byId("help").matches(":popover-open")) return;
  event.preventDefault();
  action();
});

startSearch(() => transcript.reading, refocus);
followAddress(show);
