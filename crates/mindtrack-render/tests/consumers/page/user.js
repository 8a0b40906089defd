// What a reader does to the page, with a real pointer and keyboard, and what they see of it.

import assert from "node:assert/strict";

import { boxesOf, textsOf } from "../browser.js";

/** The labels with which shed.html opens. */
export const opening = [
  "garden shed",
  "roof",
  "felt",
  "felt only lasts five years",
  "supplier",
  "metal sheets",
  "metal sheets 😀 cost twice the price",
  "noise",
  "rain",
  "permission",
  "next steps",
  "felt",
  "Raj is going to measure the slope",
];

export const labels = (page, state = "") => textsOf(page, `.box${state} .label`);
export const chosen = (page) => labels(page, "[aria-selected=true]");
export const current = (page) => textsOf(page, "[aria-current]");
export const marks = (page) => textsOf(page, "[aria-current] mark");
export const textOf = (page, selector) => page.$eval(selector, (element) => element.innerText);

/** The first element that matches `selector` and holds `text`. */
export async function find(page, selector, text) {
  const index = (await textsOf(page, selector)).findIndex((own) => own.includes(text));
  assert(index >= 0, `no ${selector} holds "${text}"`);
  return (await page.$$(selector))[index];
}

export async function box(page, label) {
  const index = (await labels(page)).indexOf(label);
  assert(index >= 0, `no box is labelled "${label}"`);
  return (await page.$$(".box"))[index];
}

export const click = async (page, selector, text) => (await find(page, selector, text)).click();
export const choose = async (page, label) => (await box(page, label)).click();

/** Clicks the middle of a box's button "more" or "less", whatever lies there. */
export async function pressButton(page, label, name) {
  const element = await box(page, label);
  await element.hover();
  await (await element.$(`.${name}`)).click();
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function search(page, query) {
  await press(page, "/");
  await page.keyboard.type(query);
}

export function back(page) {
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("popstate", () => resolve(), { once: true });
        history.back();
      }),
  );
}

/** Resizes the window, and waits for the page to have answered. */
export async function resize(page, viewport) {
  await page.setViewport(viewport);
  await page.waitForFunction((width) => innerWidth === width, {}, viewport.width);
  await page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
}

/** Fails unless something matches `selector`, and it all lies within `pane` with nothing over it. */
export async function assertInSight(page, selector, pane) {
  const [room] = await boxesOf(page, pane);
  const all = await boxesOf(page, selector);
  assert(all.length > 0, `nothing is ${selector}`);
  for (const { text, left, top, right, bottom } of all) {
    const beyond = [room.left - left, room.top - top, right - room.right, bottom - room.bottom];
    assert(Math.max(...beyond) <= 1, `"${text}" is out of ${pane} by ${beyond}`);
  }
  const covered = await page.$$eval(selector, (elements) =>
    elements
      .filter((element) => {
        const [{ x, y, width, height }] = element.getClientRects();
        return !element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      })
      .map((element) => element.textContent),
  );
  assert.deepEqual(covered, []);
}
