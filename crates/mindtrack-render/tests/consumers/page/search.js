import assert from "node:assert/strict";
import { test } from "node:test";

import { open, textsOf } from "../browser.js";
import {
  assertInSight,
  chosen,
  click,
  current,
  labels,
  marks,
  opening,
  press,
  search,
  textOf,
} from "./user.js";

test("a hit marks the word, and N goes to the next", async (t) => {
  const page = await open(t, "shed.html");
  await search(page, "friday");
  await click(page, "#results li", "form 2.");
  assert.deepEqual(new Set(await textsOf(page, "#transcript mark")), new Set(["Friday"]));
  await press(page, "n");
  assert.match((await current(page))[0], /form 3\./);
  assert.equal(await textOf(page, "#position"), "3 of 63");
});

test("every hit can be opened from the list", async (t) => {
  const page = await open(t, "shed.html");
  await search(page, "Friday");
  await press(page, "ArrowUp", "Enter", "ArrowDown", "Enter");
  assert.match((await current(page))[0], /form 32\./);
  await assertInSight(page, "[aria-current]", "#transcript");
});

test("case, accents, hyphens and apostrophes do not matter", async (t) => {
  const page = await open(t, "shed.html");
  const spellings = {
    "didn’t": "didn't",
    didnt: "didn't",
    wifi: "Wi-Fi",
    "WI FI": "Wi-Fi",
    "in malmo": "in Malmö",
  };
  for (const [query, written] of Object.entries(spellings)) {
    await search(page, query);
    await press(page, "Enter");
    assert.deepEqual(await marks(page), [written]);
  }
  for (const query of ["(.*", "-", "tonly"]) {
    await search(page, query);
    assert.equal(await textOf(page, "#results"), "No match");
    await press(page, "Escape");
  }
});

test("it finds speakers, and nodes that are folded away", async (t) => {
  const page = await open(t, "shed.html");
  await search(page, "member 48");
  await press(page, "Enter");
  assert.match((await current(page))[0], /form 48\./);
  await search(page, "ACORNS");
  await press(page, "Enter");
  assert.deepEqual([await chosen(page), await labels(page, ":focus")], [["acorns"], ["acorns"]]);
  await page.click("#reset");
  assert.deepEqual(await labels(page), opening);
});
