// What is chosen lives in the address, so that Back, a reload and a copy all lead to it.

/**
 * @typedef {object} Place At most one thing, by its number, and where it is being read.
 * @property {number} [segment]
 * @property {number} [thread]
 * @property {number} [point]
 * @property {number} [node]
 * @property {number} [from] With `node`: the linked node from which the reader came.
 * @property {number} [speaker]
 * @property {string} [find] Words that were searched for.
 * @property {number} [at] The current sentence. Alone, it is the thing chosen.
 * @property {string} [pane] "map" or "text": the one being worked in, and all that a phone shows.
 */

/** @type {Place} */
export let place = {};
/** @type {(place: Place) => void} */
let showPlace;
let isKeyHeld = false;

/** @param {(place: Place) => void} show Is given this place, and every later one. */
export function followAddress(show) {
  showPlace = show;
  const arrive = () => show((place = placeIn(location.hash)));
  addEventListener("popstate", arrive);
  // Browsers ration changes of address, so a held key makes one, when it is let go.
  addEventListener("keydown", (event) => (isKeyHeld = event.repeat), { capture: true });
  addEventListener("keyup", () => {
    if (!isKeyHeld) return;
    isKeyHeld = false;
    amend(place);
  });
  arrive();
}

/**
 * Chooses something, in a way that Back undoes.
 * @param {Place} next
 */
export function go(next) {
  const isNew = addressOf({ ...next, pane: place.pane }) !== addressOf(place);
  showPlace((place = { ...next, pane: next.pane ?? place.pane }));
  history[isNew ? "pushState" : "replaceState"](null, "", addressOf(place));
}

/**
 * Reads on. Back passes over such steps.
 * @param {Place} next
 */
export function stepTo(next) {
  amend({ ...next, pane: next.pane ?? place.pane });
  showPlace(place);
}

/** @param {Place} next What the page shows already. */
export function amend(next) {
  place = next;
  if (!isKeyHeld) history.replaceState(null, "", addressOf(place));
}

/** @param {Place} somewhere */
function addressOf(somewhere) {
  const fields = new URLSearchParams();
  for (const [name, value] of Object.entries(somewhere)) {
    if (value !== undefined) fields.set(name, String(value));
  }
  fields.delete("pane", "map");
  return Object.assign(new URL(location.href), { hash: fields.toString() }).href;
}

/**
 * The numbers may be anything, as people edit addresses and maps are made anew.
 * @param {string} hash
 * @returns {Place}
 */
function placeIn(hash) {
  const fields = [...new URLSearchParams(hash.slice(1))];
  return Object.fromEntries(
    fields.map(([name, value]) => [name, ["find", "pane"].includes(name) ? value : Number(value)]),
  );
}
