import assert from "node:assert/strict";
import { test } from "node:test";

import { Transformer } from "markmap-lib";

import { read, readJson } from "./files.js";

const transformer = new Transformer();
const treeOf = (name) => transformer.transform(read(name)).root;

/** A node's text. Any markup but emphasis stays in it, and fails the comparison. */
function textOf({ content }) {
  assert.doesNotMatch(content, /<(?!\/?(em|strong)>)/);
  const named = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
  return content
    .replace(/<\/?(em|strong)>/g, "")
    .replace(
      /&(?:#x(\w+)|(\w+));/g,
      (_, hex, name) => named[name] ?? String.fromCodePoint(parseInt(hex, 16)),
    )
    .trim();
}

const outlineOf = (node) => [textOf(node), ...node.children.map(outlineOf)];

test("segments, concepts and relations nest as in the view", () => {
  assert.deepEqual(outlineOf(treeOf("meeting.md")), [
    "Product launch (0:00–5:10 · Ana, Raj, Mei)",
    [
      "battery supply (0:00–0:40)",
      ["Well, launch depends on battery. — Ana 0:00"],
      ["launch", ["depends on → battery"]],
      ["supplier (↪ delays → launch)"],
    ],
    [
      "firmware work (0:40–1:00)",
      ["Well, firmware drains battery. — Mei 0:40"],
      ["firmware", ["drains → battery"]],
    ],
  ]);
});

test("every line of the minutes is a node", () => {
  const lines = read("minutes.md").split("\n").filter(Boolean);
  assert.deepEqual(
    outlineOf(treeOf("minutes.md")).flat(Infinity),
    lines.map((line) => line.replace(/^[-# ]+|\*/g, "")),
  );
});

test("awkward text stays text", () => {
  const nodes = treeOf("awkward.md").children.map((segment) => textOf(segment.children[1]));
  assert.deepEqual(
    nodes,
    readJson("awkward.json").map((text) => `${text} → ${text}`),
  );
});

test("no node of a long chain is lost", () => {
  const texts = outlineOf(treeOf("chain.md")).flat(Infinity);
  assert.equal(texts.filter((text) => text.startsWith("has → n")).length, 99);
});
