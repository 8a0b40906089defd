import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { boxesOf, open, overlaps } from "./browser.js";
import { folder } from "./files.js";

const holds = (outer, inner) =>
  outer.left <= inner.left &&
  inner.right <= outer.right &&
  outer.top <= inner.top &&
  inner.bottom <= outer.bottom;

for (const name of readdirSync(folder)) {
  test(name, async (t) => {
    const page = await open(t, name);
    // The second is what a viewer without Helvetica or its equals falls back on.
    for (const font of [null, "'DejaVu Sans', Verdana"]) {
      if (font) await page.$eval("svg", (svg, to) => svg.setAttribute("font-family", to), font);
      const [picture] = await boxesOf(page, "svg");
      const texts = await boxesOf(page, "text");
      assert(texts.length > 0);
      assert.deepEqual(overlaps(texts), []);
      assert.deepEqual(
        texts.filter((text) => !holds(picture, text)),
        [],
      );

      const cards = await boxesOf(page, "g:has(> title) > rect");
      const lines = await boxesOf(page, "g:has(> title):has(> rect) > text");
      assert.deepEqual(overlaps(cards), []);
      assert.deepEqual(
        lines.filter((line) => !cards.some((card) => holds(card, line))),
        [],
      );
    }
  });
}
