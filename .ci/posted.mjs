// @ts-check
// Reads exported web pages in Chromium, as a student would: node posted.mjs PROGRAM SCRATCH
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const [program, scratch] = process.argv.slice(2);
const LAPTOP = { viewport: { width: 1024, height: 768 } };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/**
 * @param {string} name
 * @param {string[]} args
 */
function exported(name, ...args) {
  const path = join(scratch, `${name}.html`);
  execFileSync(program, ["export", ...args, "-o", path]);
  return pathToFileURL(path);
}

const lecture = exported("lecture", "@constraint-search");
const run = exported("run", "@lecture-4x4", "-s", "fc+cbj", "--steps", "44..49");
const comparison = exported("comparison", "@mrv-wins-4x4", "-s", "fc+naive", "--against", "fc+mrv", "--nodes", "3..5");
const slides = join(scratch, "slides.ron");
writeFileSync(slides, String.raw`(version: 3, title: "Slides", stops: [
  (view: Text, text: "# Week 3\n\nConstraint search"),
  (view: Text, text: "## Costs of $d^n$\n\n- **Backtracking** tries *every* value\n  1. in order\n  2. with no inference\n- AC-3 takes $O(ed^3)$\n\n> Fail first."),
  (view: Text, caption: "A caption", text: "## Methods\n\n| | Removes | Cost |\n|---|---|---|\n| Forward checking | A neighbour's values | Low |\n\n~~~\nfor value in domain(variable):\n    assign(variable, value)\n~~~"),
  (bundled: "australia", to: 0, text: "### A map\n\n- A **variable** for each region\n- A domain of three colours"),
  (view: Picture(description: "A dot", data: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="), text: "Beside it"),
  (bundled: "lecture-4x4", from: 24, to: 25, strategy: "fc+naive", cards: [Algorithm, Bitset]),
  (bundled: "australia", from: 12, to: 12, strategy: "cutset"),
])`);
const text = exported("text", slides);
const { size } = statSync(lecture);
console.log(`The lecture is ${(size / 1e6).toFixed(2)} MB.`);
assert(size < 3e6);

const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });

/**
 * @param {URL} url
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function open(url, options) {
  const page = await browser.newPage(options);
  page.on("pageerror", (error) => assert.fail(error));
  page.on("request", (request) => assert(request.url().startsWith(url.href) || request.url().startsWith("data:"), request.url()));
  await page.goto(url.href);
  return page;
}

/** @param {Page} page */
const addresses = (page) => page.locator(".frame").evaluateAll((frames) => frames.map(({ id }) => id));

/** @param {Page} page */
const shown = (page) => page.locator(".frame:visible").evaluateAll((frames) => frames.map(({ id }) => id));

/**
 * Every frame fits the width, and has no small type. Axe is slow, so it reads one frame of each structure.
 * @param {Page} page
 */
async function audit(page) {
  await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    const faults = [];
    const audited = new Set();
    for (const frame of document.querySelectorAll(".frame")) {
      const words = [...frame.querySelectorAll(":not(svg, svg *)")];
      if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.push(`${frame.id} is too wide`);
      const isSmall = (/** @type {Element} */ node) => !node.matches("sup, sub") && parseFloat(getComputedStyle(node).fontSize) < 13;
      if (words.some(isSmall)) faults.push(`${frame.id} has small type`);
      const kinds = words.map((node) => `${node.parentElement?.className} ${node.tagName} ${node.className}`);
      if (kinds.some((kind) => !audited.has(kind))) {
        const scope = audited.size === 0 ? { exclude: [".frame:not(.current)", "svg *"] } : { include: [frame], exclude: ["svg *"] };
        // Axe walks the whole document on each run, so the frames that are hidden are taken out meanwhile.
        const frames = [...document.querySelectorAll(".frame")];
        const main = frame.parentElement;
        for (const other of frames) if (other !== frame) other.remove();
        // @ts-expect-error The page has the global that was evaluated above.
        const { violations } = await window.axe.run(scope, { resultTypes: ["violations"], preload: false });
        main?.append(...frames);
        for (const { id, nodes } of violations) faults.push(`${frame.id}: ${id}: ${nodes[0].html.slice(0, 200)}`);
        for (const kind of kinds) audited.add(kind);
      }
      document.getElementById("next")?.click();
    }
    return faults;
  });
  assert.deepEqual(faults, []);
  await page.close();
}

// Keys, buttons and addresses.
let page = await open(lecture, LAPTOP);
const frames = await addresses(page);
assert.equal(new Set(frames).size, frames.length);
for (const [forward, back] of [["ArrowRight", "ArrowLeft"], ["PageDown", "PageUp"], ["ArrowDown", "ArrowUp"], ["Space", "Shift+Space"]]) {
  await page.keyboard.press(forward);
  assert.deepEqual(await shown(page), [frames[1]], forward);
  await page.keyboard.press(back);
  assert.deepEqual(await shown(page), [frames[0]], back);
}
await page.keyboard.press("End");
await page.click("#back");
await page.reload();
assert.deepEqual(await shown(page), [frames.at(-2)]);
await page.selectOption("#contents", "stop-3");
assert(page.url().endsWith("#stop-3"));

// Paper has every frame, and so has a browser that runs no script.
await page.emulateMedia({ media: "print" });
assert.deepEqual(await shown(page), frames);
await page.close();
page = await open(run, { ...PHONE, javaScriptEnabled: false });
assert.equal(await page.locator(".frame:visible").count(), 6);
assert(await page.locator("nav").isHidden());
await page.close();

// A phone steps by a swipe. The times are printed and not asserted, because a shared machine is sometimes slow.
page = await browser.newPage(PHONE);
const device = await page.context().newCDPSession(page);
await device.send("Emulation.setCPUThrottlingRate", { rate: 4 });
const started = Date.now();
await page.goto(lecture.href);
const opening = Date.now() - started;
await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 300, y: 40 }] });
await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 100, y: 45 }] });
await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
await page.waitForURL(`**#${frames[1]}`);
await device.send("Performance.enable", { timeDomain: "threadTicks" });
const busy = async () => 1000 * Number((await device.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value);
const times = [];
for (const _ of frames.slice(2)) {
  const before = await busy();
  await page.evaluate(() => {
    document.getElementById("next")?.click();
    return new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  });
  times.push(Math.round((await busy()) - before));
}
times.sort((a, b) => a - b);
console.log(`At a quarter of the speed it opens in ${opening} ms.`);
console.log(`A step then takes ${times[times.length >> 1]} ms of the main thread, and the slowest ${times.at(-1)} ms.`);
await page.close();

for (const url of [text, lecture, run, comparison]) {
  await audit(await open(url, { ...LAPTOP, colorScheme: "light" }));
  await audit(await open(url, { ...PHONE, colorScheme: "dark" }));
}

await browser.close();
console.log("The exported pages step, print, fit a phone, load nothing else, and pass axe-core in the light and in the dark.");
