import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { open, textsOf } from "./browser.js";
import { read, readJson } from "./files.js";

/** The labels that Mermaid draws for the file `name`. */
async function labelsOf(t, name) {
  const page = await open(t);
  await page.addScriptTag({
    path: fileURLToPath(import.meta.resolve("mermaid/dist/mermaid.min.js")),
  });
  await page.evaluate(async (source) => {
    document.body.innerHTML = (await window.mermaid.render("map", source)).svg;
  }, read(name));
  const markup = await page.$$eval("foreignObject :not(div, span, p, br)", (all) =>
    all.map((it) => it.outerHTML),
  );
  assert.deepEqual(markup, []);
  const texts = async (selector) =>
    (await textsOf(page, selector)).filter(Boolean).map((text) => text.replaceAll("\u2060", ""));
  return { nodes: await texts("span.nodeLabel"), edges: await texts("span.edgeLabel") };
}

/** When the sentence with this number was said. */
const timeOf = (sentence) => `${Math.floor(sentence / 6)}:${sentence % 6}0`;

test("nodes have their times, and edges their relations", async (t) => {
  const { nodes, edges } = await labelsOf(t, "meeting.mmd");
  assert.deepEqual(nodes.slice(0, 4), [
    "Product launch0:00–5:10",
    "battery supply0:00–0:40",
    "• Well, launch depends on battery. — Ana 0:00",
    "launch",
  ]);
  assert.equal(nodes.length, 10);
  assert.deepEqual(edges, ["depends on", "drains", "delays"]);
});

test("a topic's points share a box", async (t) => {
  const { nodes } = await labelsOf(t, "minutes.mmd");
  assert(nodes.includes("✓ supplier delays launch — Ana 0:20☐ supplier is in Malmö — Raj 0:30"));
  assert.match(nodes.at(-1), /There may be others/);
});

test("awkward text stays text", async (t) => {
  const { nodes, edges } = await labelsOf(t, "awkward.mmd");
  const texts = readJson("awkward.json");
  assert.deepEqual(edges, texts);
  assert.deepEqual(nodes.filter((_, index) => index % 3 === 0).slice(1), texts);
  texts.forEach((text, index) =>
    assert(nodes[3 * index + 2].endsWith(`— ${text} ${timeOf(index)}`)),
  );
});

test("an empty map is one node", async (t) => {
  assert.deepEqual(await labelsOf(t, "empty.mmd"), { nodes: ["No topics"], edges: [] });
});
