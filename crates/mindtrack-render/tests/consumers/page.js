import assert from "node:assert/strict";
import { test } from "node:test";

import { boxesOf, open, overlaps } from "./chromium.js";
import { readJson } from "./files.js";

const texts = (page, selector) => page.locator(selector).allTextContents();
const labels = (page, state = "") => texts(page, `.box${state} > .label`);
const chosen = (page) => labels(page, "[aria-selected=true]");
const box = (page, label) => page.locator(`.box:has(> .label:text-is("${label}"))`).first();
const rootBox = (page) => page.locator(".box.root").boundingBox();
const opening = [
  "Product launch",
  "battery supply",
  "launch",
  "battery",
  "supplier",
  "firmware work",
  "firmware",
  "battery",
];

async function search(page, query) {
  await page.keyboard.press("/");
  await page.fill("#search", query);
  await page.keyboard.press("Enter");
}

/** Presses every button that unfolds, until there is none. */
function unfoldAll(page) {
  return page.evaluate(() => {
    for (let more; (more = document.querySelector(".more:not([hidden])"));) more.click();
  });
}

test("it opens on the view, beside the transcript and above the timeline", async (t) => {
  const page = await open(t, "meeting.html");
  assert.deepEqual(await labels(page), opening);
  assert.deepEqual(await texts(page, ".caption"), ["delays", "depends on", "drains"]);
  assert.match(
    await box(page, "battery supply").textContent(),
    /0:00–0:40 · Ana, Raj“Well, launch/,
  );
  assert.equal(await page.locator(".sentence").count(), 31);
  assert.deepEqual(await texts(page, ".segments button"), [
    "battery supply",
    "firmware work",
    "costs",
  ]);
  assert.deepEqual(await texts(page, ".names bdi"), ["Raj", "Ana", "Mei"]);
  assert.match(await page.textContent("#facts"), /holds the whole transcript/);
});

test("choosing a node marks its mentions, and steps through them", async (t) => {
  const page = await open(t, "meeting.html");
  await box(page, "battery").click();
  assert.deepEqual(await texts(page, "#transcript mark"), ["battery", "battery", "battery"]);
  assert.equal(await page.locator(".marks i").count(), 3);
  await page.keyboard.press("p");
  assert.deepEqual(await texts(page, "[aria-current]"), ["Well, firmware drains battery."]);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator("#transcript mark, .lit").count(), 0);
});

test("choosing a sentence lights its topic and where that came from", async (t) => {
  const page = await open(t, "meeting.html");
  await page.getByText("Well, supplier is in Malmö.").click();
  assert.deepEqual(await chosen(page), ["Malmö"]);
  assert.deepEqual(await texts(page, "#transcript mark"), ["Malmö"]);
  const lit = new Set(await labels(page, ".lit"));
  assert.deepEqual(lit, new Set([...opening.slice(0, 5), "Malmö"]));
  const trail = "launch depends on → battery comes from → supplier is in → Malmö";
  assert.equal(await page.textContent(".trail"), trail);

  // The next sentence's topic has a box under its own segment, and the last one's box goes again.
  await page.keyboard.press("ArrowDown");
  assert.deepEqual(await labels(page), opening);
  assert.equal(await page.locator(".box").last().getAttribute("aria-selected"), "true");
});

test("a heading that labels its segment is written once, and still takes marks", async (t) => {
  const page = await open(t, "article.html");
  assert.equal(await page.locator("#transcript").getByText("launch depends on").count(), 1);
  await box(page, "launch").click();
  assert.deepEqual(await texts(page, "#transcript h2 mark"), ["launch"]);
});

test("it unfolds to every node, with no box over another", async (t) => {
  const wanted = readJson("meeting.json").nodes.map((node) => node.label);
  for (const name of ["meeting.html", "private.html", "whole.html"]) {
    const page = await open(t, name);
    await unfoldAll(page);
    const shown = new Set(await labels(page));
    assert.deepEqual(
      wanted.filter((label) => !shown.has(label)),
      [],
      name,
    );
    assert.deepEqual(overlaps(await boxesOf(page, ".box, .caption")), [], name);
  }
});

test("search finds nodes that are folded away, and sentences", async (t) => {
  const page = await open(t, "meeting.html");
  await search(page, "PART 2");
  assert.deepEqual(await chosen(page), ["part 2"]);
  await search(page, "aside");
  assert.deepEqual(await chosen(page), ["aside"]);
  await search(page, "firmware needs");
  assert.deepEqual(await texts(page, "[aria-current]"), ["Well, firmware needs testing."]);
  await search(page, "(.*");
  assert.equal(await page.textContent("#results"), "No match");
  await page.keyboard.press("Escape");
  await page.click("#reset");
  assert.deepEqual(await labels(page), opening);
});

test("the keyboard walks, folds, unfolds and chooses", async (t) => {
  const page = await open(t, "meeting.html");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Tab", "Tab", "Tab", "ArrowDown", "ArrowLeft");
  assert.deepEqual(await labels(page), opening.toSpliced(2, 3));
  await press("ArrowRight", "ArrowRight", "Enter");
  assert.deepEqual(await chosen(page), ["launch"]);
  await press("ArrowUp", "Space");
  assert.deepEqual(await labels(page), opening.toSpliced(5, 0, "Malmö"));
});

test("the timeline leads to segments and sentences", async (t) => {
  const page = await open(t, "meeting.html");
  await page.click(".segments button:has-text('costs')");
  assert.deepEqual(await chosen(page), ["costs"]);
  assert.match(await page.textContent("#details"), /Segment 3 of 3.*budget covers part 1\./);
  await page
    .locator(".lane")
    .first()
    .click({ position: { x: 2, y: 5 } });
  assert.deepEqual(await texts(page, "[aria-current]"), ["Well, launch depends on battery."]);
});

test("dragging pans without choosing, and it zooms and fits", async (t) => {
  const page = await open(t, "meeting.html");
  const start = await rootBox(page);
  await box(page, "supplier").hover();
  await page.mouse.down();
  await page.mouse.move(300, 200, { steps: 3 });
  await page.mouse.up();
  assert.notEqual((await rootBox(page)).y, start.y);
  assert.deepEqual(await chosen(page), []);
  await page.click("#zoom-in");
  assert((await rootBox(page)).width > 1.2 * start.width);
  await page.keyboard.press("0");
  assert.deepEqual(await rootBox(page), start);
});

test("it follows the system's colours until they are switched", async (t) => {
  const page = await open(t, "meeting.html", { colorScheme: "dark" });
  const paper = () => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
  assert.equal(await paper(), "rgb(25, 29, 37)");
  await page.click("#theme");
  assert.equal(await paper(), "rgb(255, 255, 255)");
});

test("a phone shows one pane at a time, within its width", async (t) => {
  const page = await open(t, "meeting.html", {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
  });
  const boxes = await boxesOf(page, ".box, header > *");
  assert.deepEqual(
    boxes.filter(({ left, right }) => left < 0 || right > 360),
    [],
  );
  assert(!(await page.isVisible("#transcript")));
  await box(page, "launch").tap();
  await page.tap("#show-text");
  assert(await page.locator("#transcript mark").first().isVisible());
  assert(!(await page.isVisible("#map")));
});

test("without the transcript it says so, and still works", async (t) => {
  const page = await open(t, "private.html");
  assert.match(await page.textContent("#facts"), /leaves out the transcript/);
  await box(page, "battery").click();
  assert.match(await page.textContent("#details"), /in 3 sentences/);
  await box(page, "firmware work").click();
  assert.doesNotMatch(await page.content(), /Well,/);
});

test("awkward text stays text", async (t) => {
  const page = await open(t, "awkward.html");
  const awkward = readJson("awkward.json");
  assert.equal(await page.title(), "</title><b>");
  assert.deepEqual(await labels(page, ".segment"), awkward);
  assert.deepEqual(await labels(page, ".leaf"), awkward);
  assert.deepEqual(await texts(page, ".caption"), awkward);
  assert.deepEqual(await texts(page, "#transcript bdi"), awkward);
  await search(page, "<img");
  assert.deepEqual(await chosen(page), [awkward[3]]);
  assert.equal(await page.locator("script").count(), 2);
  assert.equal(await page.locator("img").count(), 0);
});

test("the policy allows its own script and nothing from elsewhere", async (t) => {
  const page = await open(t, "empty.html");
  const policy = await page.getAttribute("meta[http-equiv=Content-Security-Policy]", "content");
  assert.match(policy, /^default-src 'none'; script-src 'sha256-[^' ]+';/);
  assert.doesNotMatch(policy, /unsafe|\*|http/);
});

test("a chain of thousands opens folded, and its end can be reached", async (t) => {
  const page = await open(t, "chain.html");
  assert.equal(await page.locator(".box").count(), 120);
  await search(page, "n2999");
  assert.deepEqual(await chosen(page), ["n2999"]);
  const [end] = await boxesOf(page, ".box[aria-selected=true]");
  assert(end.left > 0 && end.right < 1400, JSON.stringify(end));
});

test("an empty map is one box", async (t) => {
  const page = await open(t, "empty.html");
  await page.click(".box");
  assert.deepEqual(await labels(page), ["No topics"]);
  assert(!(await page.isVisible("#timeline")) && !(await page.isVisible("#transcript")));
});
