import assert from "node:assert/strict";
import { test } from "node:test";

import { extractText, getDocumentProxy } from "unpdf";

import { boxesOf, open } from "../browser.js";
import { assertInSight, box, chosen, current, find, labels, opening, resize } from "./user.js";

const upright = { width: 390, height: 720, hasTouch: true };
const sideways = { width: 720, height: 390, hasTouch: true };

test("on a phone, what is chosen or unfolded is in sight with its words", async (t) => {
  const page = await open(t, "shed.html", upright);
  const wide = (await boxesOf(page, ".box, header > *")).filter(
    (it) => it.left < 0 || it.right > 390,
  );
  assert.deepEqual(wide, []);
  await (await box(page, "noise")).tap();
  await assertInSight(
    page,
    ".box[aria-selected=true], .box[aria-selected=true] button",
    "#viewport",
  );
  await assertInSight(page, "#notes .current mark", "#details");
  await page.tap("[aria-selected=true] .more");
  await assertInSight(page, "[aria-selected=true] ~ [aria-level='5']", "#viewport");
  await page.tap("#notes .current .quote");
  await assertInSight(page, "[aria-current]", "#transcript");
});

test("on a phone, a hit opens the transcript at its words", async (t) => {
  const page = await open(t, "shed.html", upright);
  await page.tap("#search");
  await page.keyboard.type("Friday");
  await (await find(page, "#results li", "form 9.")).tap();
  await assertInSight(page, "[aria-current] mark", "#transcript");
});

test("turning a phone keeps what is chosen, unfolded and in sight", async (t) => {
  const page = await open(t, "shed.html", upright);
  await (await (await box(page, "felt")).$(".more")).tap();
  await (await find(page, ".threads button", "↩")).tap();
  const state = async () => [await labels(page), await chosen(page), await current(page)];
  const before = await state();
  assert(before[0].length > opening.length);
  for (const viewport of [sideways, { ...sideways, width: 1100 }, upright]) {
    await resize(page, viewport);
    assert.deepEqual(await state(), before);
    await assertInSight(page, ".box[aria-selected=true]", "#viewport");
    if (viewport !== upright) await assertInSight(page, "[aria-current]", "#transcript");
  }
});

test("it prints the overview and the whole transcript, and is the same afterwards", async (t) => {
  const page = await open(t, "shed.html#point=3");
  const before = await boxesOf(page, ".box, [aria-current]");
  const pdf = await getDocumentProxy(new Uint8Array(await page.pdf({ format: "A4" })));
  const { text: sheets } = await extractText(pdf);
  assert.match(sheets[0], /roof.*felt only lasts five years.*noise.*measure the slope/s);
  assert.equal(sheets.slice(1).join().match(/Well,/g).length, 76);
  assert.deepEqual(await boxesOf(page, ".box, [aria-current]"), before);
});

test("it follows the system's dark colours until they are switched", async (t) => {
  const page = await open(t, "shed.html");
  const paper = () => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
  assert.equal(await paper(), "rgb(25, 29, 37)");
  await page.click("#theme");
  assert.equal(await paper(), "rgb(255, 255, 255)");
});
