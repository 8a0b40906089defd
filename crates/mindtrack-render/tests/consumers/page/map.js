import assert from "node:assert/strict";
import { test } from "node:test";

import { boxesOf, open, overlaps, textsOf } from "../browser.js";
import { readJson } from "../files.js";
import {
  assertInSight,
  box,
  choose,
  chosen,
  labels,
  opening,
  press,
  pressButton,
  search,
  textOf,
} from "./user.js";

test("it opens on segments, threads, points and concepts", async (t) => {
  const page = await open(t, "shed.html");
  assert.deepEqual(await labels(page), opening);
  await assertInSight(page, ".box", "#viewport");
  assert.deepEqual(await labels(page, ".return"), ["felt"]);
  assert.deepEqual(await textsOf(page, ".box .origin"), ["← felt"]);
  assert.deepEqual(await textsOf(page, ".box.action .byline"), ["Ana 12:30"]);
  assert.deepEqual(await textsOf(page, ".caption"), ["is made by"]);
  assert.match(await textOf(page, "#facts"), /66 speakers · 3 segments · 4 threads/);
});

test("a map without threads opens on its segments and their key sentences", async (t) => {
  const page = await open(t, "threadless.html");
  const key = "Well, felt only lasts five years.";
  assert.deepEqual(await labels(page), ["garden shed", "roof", key, "felt"]);
  assert.equal(await page.$(".threads"), null);
  await choose(page, key);
  assert.deepEqual(await textsOf(page, "[aria-current] mark"), [key]);
});

test("the middle of a number unfolds that many, on a box that is open already", async (t) => {
  const page = await open(t, "shed.html");
  assert.equal(await (await box(page, "noise")).$eval(".more", (it) => it.textContent), "+5");
  await pressButton(page, "noise", "more");
  assert.equal((await labels(page)).length, opening.length + 5);
});

test("folding takes back an unfolding, and leaves the view as it was", async (t) => {
  const page = await open(t, "shed.html", { width: 1100, height: 520 });
  await page.click("#zoom-in");
  for (const label of ["metal sheets", "felt"]) {
    await choose(page, label);
    const before = await boxesOf(page, ".box .label");
    await pressButton(page, label, "more");
    assert((await labels(page)).length > opening.length);
    await pressButton(page, label, "less");
    const after = await boxesOf(page, ".box .label");
    assert.deepEqual(await labels(page), opening);
    assert(after.every(({ x, y }, at) => Math.hypot(x - before[at].x, y - before[at].y) < 0.5));
  }
});

test("it unfolds to every node and point, with no box over another", async (t) => {
  const wanted = readJson("shed.json").nodes.map((node) => node.label);
  const points = { "shed.html": 4, "whole.html": 4, "private.html": 0, "threadless.html": 1 };
  for (const [name, count] of Object.entries(points)) {
    const page = await open(t, name);
    await page.evaluate(() => {
      // A level at a time, as the links between concepts lead on and on.
      for (let level = 1; level < 6; level++) {
        const next = () => document.querySelector(`[aria-level="${level}"] .more:not([hidden])`);
        while (next()) next().click();
      }
    });
    const shown = new Set(await labels(page));
    assert.deepEqual(
      wanted.filter((label) => !shown.has(label)),
      [],
      name,
    );
    assert.equal((await labels(page, ".point")).length, count, name);
    assert.deepEqual(overlaps(await boxesOf(page, ".box, .caption")), [], name);
  }
});

test("the keyboard walks, folds, unfolds and chooses", async (t) => {
  const page = await open(t, "shed.html");
  await page.focus("#help-button");
  await press(page, "Tab", "ArrowDown", "ArrowLeft");
  assert.deepEqual(await labels(page), opening.toSpliced(2, 7));
  await press(page, "ArrowRight", "ArrowRight", "Enter");
  assert.deepEqual(await chosen(page), ["felt"]);
  await press(page, " ");
  assert((await labels(page)).includes("Malmö"));
  await press(page, "ArrowLeft");
  assert.deepEqual(await labels(page), opening);
});

test("zooming by keys keeps the focused box in sight", async (t) => {
  const page = await open(t, "shed.html");
  await page.focus("#help-button");
  await press(page, "Tab", "ArrowDown", "+", "+", "+", "+");
  await assertInSight(page, ".box:focus", "#viewport");
  assert.deepEqual(await labels(page, ":focus"), ["roof"]);
});

test("dragging pans without choosing, and it zooms and fits", async (t) => {
  const page = await open(t, "shed.html");
  const root = async () => (await boxesOf(page, ".box.root"))[0];
  const start = await root();
  await (await box(page, "supplier")).hover();
  await page.mouse.down();
  await page.mouse.move(300, 400, { steps: 3 });
  await page.mouse.up();
  assert.notEqual((await root()).y, start.y);
  assert.deepEqual(await chosen(page), []);
  await page.click("#zoom-in");
  assert((await root()).width > 1.2 * start.width);
  await press(page, "0");
  assert.deepEqual(await root(), start);
});

test("a chain of thousands opens folded, and its end can be reached", async (t) => {
  const page = await open(t, "chain.html");
  assert.equal((await labels(page)).length, 120);
  await search(page, "n2999");
  await press(page, "Enter");
  assert.deepEqual(await chosen(page), ["n2999"]);
  await assertInSight(page, ".box[aria-selected=true]", "#viewport");
});

test("an empty map is one box", async (t) => {
  const page = await open(t, "empty.html");
  await page.click(".box");
  assert.deepEqual(await labels(page), ["No topics"]);
  const others = await boxesOf(page, "#timeline, #transcript, #details");
  assert.deepEqual(
    others.map(({ width }) => width),
    [0, 0, 0],
  );
});
