// The system's Chromium, offline, and watched for errors and requests.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { folder } from "./files.js";

const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
assert(executablePath, "install Chromium (`apt install chromium`), or set CHROMIUM to its path");

const browser = await chromium.launch({
  executablePath,
  chromiumSandbox: process.getuid?.() !== 0,
  args: [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
after(() => browser.close());

/** Opens the file `name`, or a blank page. Test `t` fails if it logs anything or loads anything. */
export async function open(t, name, options = {}) {
  const viewport = { width: 1400, height: 900 };
  const page = await browser.newPage({
    offline: true,
    reducedMotion: "reduce",
    viewport,
    ...options,
  });
  const url = name ? pathToFileURL(join(folder, name)).href : "about:blank";
  const troubles = [];
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.stack));
  page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url() !== url && troubles.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(url);
  return page;
}

/** The pairs of `boxes` ({ text, left, top, right, bottom }) that overlap by more than a pixel. */
export function overlaps(boxes) {
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return boxes.flatMap((a, index) =>
    boxes.slice(0, index).flatMap((b) => (meet(a, b) ? [[a.text, b.text]] : [])),
  );
}

/** Where the elements that match `selector` are on the screen. */
export function boxesOf(page, selector) {
  return page.$$eval(selector, (elements) =>
    elements.map((it) => ({ text: it.textContent, ...it.getBoundingClientRect().toJSON() })),
  );
}
