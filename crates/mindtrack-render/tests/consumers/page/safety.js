import assert from "node:assert/strict";
import { test } from "node:test";

import { open, textsOf } from "../browser.js";
import { readJson } from "../files.js";
import { choose, chosen, click, labels, press, search, textOf } from "./user.js";

test("without the transcript it says so, and still works", async (t) => {
  const page = await open(t, "private.html");
  assert.match(await textOf(page, "#facts"), /leaves out the transcript/);
  await choose(page, "supplier");
  assert.match(await textOf(page, "#notes"), /A sentence relates it to felt/);
  await click(page, "#transcript h3 button", "metal sheets");
  assert.deepEqual(await chosen(page), ["metal sheets"]);
  assert.equal(await page.$(".quote, .point"), null);
});

test("it says whether it holds all of the transcript or a part", async (t) => {
  assert.match(await textOf(await open(t, "shed.html"), "#facts"), /holds the whole transcript/);
  assert.match(await textOf(await open(t, "excerpt.html"), "#facts"), /holds part of the/);
});

test("awkward text stays text", async (t) => {
  const page = await open(t, "awkward.html");
  const awkward = readJson("awkward.json");
  assert.equal(await page.title(), "</title><b>");
  assert.deepEqual(await labels(page, ".segment"), awkward);
  assert.deepEqual(await labels(page, ".leaf"), awkward);
  assert.deepEqual(await textsOf(page, ".caption"), awkward);
  assert.deepEqual(await textsOf(page, "#transcript bdi"), awkward);
  await search(page, "<img");
  await press(page, "ArrowUp", "Enter");
  assert.equal(await textOf(page, "#name"), "<img");
  assert.equal((await page.$$("script")).length, 2);
  assert.equal(await page.$("img"), null);
});

test("the policy allows its own script and nothing from elsewhere", async (t) => {
  const page = await open(t, "empty.html");
  const policy = await page.$eval("meta[http-equiv=Content-Security-Policy]", (it) => it.content);
  assert.match(policy, /^default-src 'none'; script-src 'sha256-[^' ]+';/);
  assert.doesNotMatch(policy, /unsafe|\*|http/);
});
