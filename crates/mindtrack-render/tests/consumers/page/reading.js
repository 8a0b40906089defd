import assert from "node:assert/strict";
import { test } from "node:test";

import { boxesOf, open, textsOf } from "../browser.js";
import {
  assertInSight,
  back,
  choose,
  chosen,
  click,
  current,
  labels,
  marks,
  opening,
  press,
  textOf,
} from "./user.js";

test("a point leads to its sentence, with the kept words marked, and N to the next", async (t) => {
  const page = await open(t, "shed.html");
  await choose(page, "metal sheets 😀 cost twice the price");
  assert.deepEqual(await marks(page), ["metal sheets 😀 cost twice the price"]);
  assert.match(await textOf(page, "#details"), /decision/i);
  await press(page, "n");
  assert.deepEqual(await chosen(page), ["Raj is going to measure the slope"]);
  await assertInSight(page, "[aria-current]", "#transcript");
});

test("the timeline shows a return, and a thread leads to its words", async (t) => {
  const page = await open(t, "shed.html");
  const names = ["felt", "metal sheets", "permission", "↩\ufe0e felt"];
  assert.deepEqual(await textsOf(page, ".threads button"), names);
  await click(page, ".threads button", "↩");
  assert.deepEqual(await textsOf(page, ".threads .lit"), [names[0], names[3]]);
  const [[whole], ends] = [await boxesOf(page, ".returns"), await boxesOf(page, ".threads .lit")];
  const arc = await page.$eval(".returns .lit", (path) =>
    [0, path.getTotalLength()].map((length) => path.getPointAtLength(length).x),
  );
  ends.forEach(({ left, right }, end) => {
    assert(Math.abs(whole.left + arc[end] * whole.width - (left + right) / 2) < 2);
  });
  assert.deepEqual(await labels(page, ".return[aria-selected=true]"), ["felt"]);
  assert.deepEqual(await current(page), ["Well, felt keeps us under the limit."]);
  await assertInSight(page, "[aria-current]", "#transcript");
  await click(page, ".segments button", "roof");
  assert.deepEqual(await chosen(page), ["roof"]);
  assert.match(await textOf(page, "#notes"), /felt comes from supplier/);
});

test("a concept marks its mentions, and steps through them", async (t) => {
  const page = await open(t, "shed.html");
  await choose(page, "supplier");
  assert.deepEqual(await textsOf(page, "#transcript mark"), Array(3).fill("supplier"));
  assert.equal((await page.$$(".marks i")).length, 3);
  await press(page, "p");
  assert.deepEqual(await current(page), ["Well, supplier also sells metal sheets."]);
  await press(page, "Escape");
  assert.equal(await page.$("#transcript mark, .lit"), null);
});

test("a concept says how it came by its source, and quotes where", async (t) => {
  const page = await open(t, "shed.html");
  const origins = {
    supplier: /A sentence relates it to felt\..*Well, felt comes from supplier\./s,
    noise: /It came up in the thread on metal sheets\..*Well, noise is made by rain\./s,
    "metal sheets": /It belongs by theme to felt\..*Well, metal sheets 😀 cost/s,
    felt: /It is a main branch\..*Well, felt only lasts/s,
  };
  for (const [label, origin] of Object.entries(origins)) {
    await choose(page, label);
    assert.match(await textOf(page, "#notes"), origin);
    await press(page, "Escape");
  }
});

test("choosing a concept's source quotes the sentence that links them", async (t) => {
  const page = await open(t, "shed.html");
  await choose(page, "supplier");
  await click(page, ".trail .chip", "felt");
  assert.equal(await textOf(page, "#name"), "felt");
  assert.deepEqual(await current(page), ["Well, felt comes from supplier."]);
  assert.deepEqual(await marks(page), ["felt", "supplier"]);
  assert.match((await textsOf(page, "#notes .quote"))[0], /felt comes from supplier/);

  await click(page, ".sentence", "by hail");
  await choose(page, "hail");
  await choose(page, "noise");
  assert.deepEqual(await marks(page), ["noise", "hail"]);
  await choose(page, "metal sheets");
  assert.match(await textOf(page, "#notes"), /^noise came up in the thread on metal sheets\./);
  assert.deepEqual(await current(page), ["Well, noise is made by rain."]);
});

test("a sentence lights its topic, whose box goes again with the next", async (t) => {
  const page = await open(t, "shed.html");
  await click(page, ".sentence", "Malmö");
  assert.deepEqual(await chosen(page), ["Malmö"]);
  assert.equal(
    await textOf(page, ".trail"),
    "felt comes from → supplier didn't have Wi-Fi in → Malmö",
  );
  await press(page, "ArrowUp");
  assert.deepEqual(await labels(page), opening);
  assert.deepEqual(await chosen(page), ["supplier"]);
});

test("a heading that labels its segment is written once, and still takes marks", async (t) => {
  const page = await open(t, "article.html");
  assert.equal((await textOf(page, "#transcript")).split("only lasts").length, 2);
  await choose(page, "felt");
  assert.deepEqual(await textsOf(page, "#transcript h2 mark"), ["felt"]);
});

test("Back, a reload and a copy of the address lead to the same place", async (t) => {
  const page = await open(t, "shed.html");
  const seen = async (tab) => {
    await assertInSight(tab, "[aria-current]", "#transcript");
    return [await chosen(tab), await current(tab), await textOf(tab, "#details")];
  };
  await choose(page, "supplier");
  await press(page, "n");
  const first = await seen(page);
  await click(page, ".sentence", "form 40");
  const second = await seen(page);
  await page.reload();
  assert.deepEqual(await seen(page), second);
  const copy = await page.evaluate(() => location.href);
  await back(page);
  assert.deepEqual(await seen(page), first);
  await back(page);
  assert.deepEqual(await chosen(page), []);
  assert.deepEqual(await seen(await open(t, copy)), second);
});

test("an address that names nothing opens with nothing chosen", async (t) => {
  const page = await open(t, "shed.html#node=1.5&thread=99&speaker=x&point=-1&at=1e9&find=%");
  assert.deepEqual([await labels(page), await chosen(page)], [opening, []]);
});

test("Esc in the details gives the focus back, and the keys go on from there", async (t) => {
  const page = await open(t, "shed.html");
  await choose(page, "supplier");
  await page.click("#next");
  await press(page, "Enter");
  assert.equal(await textOf(page, "#position"), "3 of 3");
  await press(page, "Escape", "ArrowDown");
  assert.deepEqual(await labels(page, ":focus"), ["metal sheets"]);

  await click(page, ".sentence", "form 40");
  await page.click("#close");
  await press(page, "ArrowDown");
  assert.match((await current(page))[0], /form 41\./);
});

test("↓ in the transcript goes on from what is in sight", async (t) => {
  const page = await open(t, "shed.html");
  const scrolled = () => page.$eval("#transcript", (pane) => pane.scrollTop);
  await page.focus("#transcript");
  await page.hover("#transcript");
  await page.mouse.wheel({ deltaY: 500 });
  await page.waitForFunction(() => document.getElementById("transcript").scrollTop >= 499);
  await press(page, "ArrowDown");
  await assertInSight(page, "[aria-current]", "#transcript");
  assert(Math.abs((await scrolled()) - 500) < 80);
});

test("a lane leads to its speaker's nearest turn, and any speaker can have one", async (t) => {
  const page = await open(t, "shed.html");
  const clickLane = async (lane, share) => {
    const { left, width, top } = (await boxesOf(page, ".lane")).at(lane);
    await page.mouse.click(left + share * width, top + 7);
  };
  const mei = (await textsOf(page, "bdi.name")).indexOf("Mei");
  await clickLane(mei, 0.9);
  assert.deepEqual(await current(page), ["Well, metal sheets 😀 cost twice the price."]);
  assert.equal(await textOf(page, "#name"), "Mei");

  await page.focus("select.name");
  await page.keyboard.type("Member 57");
  assert.match((await current(page))[0], /form 57\./);
  await assertInSight(page, "[aria-current]", "#transcript");
  await clickLane(-1, 0.2);
  assert.equal(await textOf(page, "#name"), "Member 57");
});
