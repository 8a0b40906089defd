// The system's Chromium or Firefox, offline, and watched for errors and requests.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { launch } from "puppeteer-core";

import { folder } from "./files.js";

/** The path in the environment's `variable`, or else of the first of `names` that is installed. */
function program(variable, ...names) {
  const directories = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => directories.map((directory) => join(directory, name)));
  const path = process.env[variable] ?? paths.find((candidate) => existsSync(candidate));
  assert(path, `install the browser (\`apt install ${names[0]}\`), or set ${variable} to its path`);
  return path;
}

// Both prefer dark colours and no motion. The driver turns off their updates and other services.
const settings = {
  chromium: () => ({
    executablePath: program("CHROMIUM", "chromium"),
    pipe: true,
    args: [
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND",
      "--force-prefers-reduced-motion",
      "--blink-settings=preferredColorScheme=0",
    ],
  }),
  firefox: () => ({
    browser: "firefox",
    executablePath: program("FIREFOX", "firefox-esr", "firefox"),
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "ui.prefersReducedMotion": 1,
      "layout.css.prefers-color-scheme.content-override": 0,
    },
  }),
};

const browser = await launch({ ...settings[process.argv[3]](), timeout: 120_000 });
after(() => browser.close());

/**
 * Opens the file `name`, which may end in a fragment, or a blank page. Test `t` fails if the page
 * logs anything or loads anything.
 */
export async function open(t, name, viewport = { width: 1280, height: 800 }) {
  const page = await browser.newPage();
  const url = name ? new URL(name, pathToFileURL(`${folder}/`)).href : "about:blank";
  const isOwn = (address) =>
    address.startsWith("data:") || address.split("#")[0] === url.split("#")[0];
  const troubles = [];
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.stack));
  page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => isOwn(request.url()) || troubles.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.setViewport(viewport);
  await page.goto(url);
  return page;
}

/** The text of each element that matches `selector`. */
export function textsOf(page, selector) {
  return page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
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
