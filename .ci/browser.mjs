// @ts-check
// Drives the built page in Chromium: node browser.mjs SITE SCRATCH
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const [site, scratch] = process.argv.slice(2);
const files = new Map(readdirSync(site).map((name) => [name, readFileSync(join(site, name))]));
const size = [...files.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
console.log(`The site is ${(size / 1e6).toFixed(2)} MB gzipped.`);
assert(size <= 3e6);

/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
/** @type {string[]} */
const requested = [];
files.set("week 3.ron", readFileSync(new URL("../tests/fixtures/v2/lesson.ron", import.meta.url)));
const server = createServer((request, response) => {
  requested.push(request.url ?? "");
  const name = decodeURIComponent(basename(request.url ?? "")) || "index.html";
  const headers = { "content-type": types[extname(name)] ?? "text/plain", "cache-control": "max-age=600" };
  response.writeHead(files.has(name) ? 200 : 404, headers);
  response.end(files.get(name));
});
await new Promise((ready) => server.listen(0, "127.0.0.1", () => ready(null)));
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader"] });
const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
let page = await context.newPage();
page.on("pageerror", (error) => assert.fail(error));

/** @param {string} fragment */
async function open(fragment) {
  await page.goto("about:blank");
  await page.goto(`http://127.0.0.1:${port}/#${fragment}`);
  await page.waitForSelector("#status", { state: "detached", timeout: 120_000 });
}

/** @param {string} name */
const file = (name) => join(scratch, `${name}.png`);

/**
 * A glyph's edge varies a little with its place in the font atlas, hence the fuzz.
 * @param {string} one
 * @param {string} other
 */
function same(one, other) {
  const { status } = spawnSync("compare", ["-metric", "AE", "-fuzz", "5%", file(one), file(other), "null:"]);
  assert(status === 0 || status === 1, "ImageMagick's compare failed");
  return status === 0;
}

/**
 * Saves the picture, once it has come to rest and passes the test.
 * @param {string} name
 * @param {() => boolean} test
 */
async function picture(name, test = () => true) {
  for (let last = Buffer.alloc(0), tries = 0; tries < 40; tries++) {
    await page.waitForTimeout(700);
    const now = await page.screenshot({ path: file(name) });
    if (now.equals(last) && test()) return;
    last = now;
  }
  assert.fail(`the picture "${name}" never came`);
}

const lecture = "puzzle=4:0,2,0,3,0,0L,0,0,0,0,1,0,0U,0,0,0,&strategy=fc+naive";
await open(`${lecture}&step=48`);
await picture("linked");
await open(`${lecture}&step=47`);
await picture("before", () => !same("before", "linked"));
await page.keyboard.press("ArrowRight");
await picture("stepped", () => same("stepped", "linked"));

/**
 * Waits until the address holds this text.
 * @param {string} part
 */
const address = (part) => page.waitForFunction((part) => location.hash.includes(part), part);

async function reload() {
  await page.reload();
  await page.waitForSelector("#status", { state: "detached", timeout: 120_000 });
}

/** What Ctrl+S downloads. */
async function save() {
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  return readFileSync(await download.path(), "utf8");
}

// The address follows the step, so a reload stays there. Back returns from another problem.
await address("step=48&end");
await reload();
await picture("reloaded", () => same("reloaded", "linked"));
await page.evaluate(() => location.assign("#open=@australia&step=3"));
await picture("australia", () => !same("australia", "linked"));
await page.goBack();
await picture("back", () => same("back", "linked"));
await page.keyboard.press("Alt+2");
await address("against=fc+mrv");
await page.goBack();
await picture("back-again", () => same("back-again", "linked"));

const saved = await save();
assert.match(saved, /steps: 79,/);

// What was downloaded comes back by dropping, and shows as itself.
await open("puzzle=2:1,0,0,0,");
await picture("small");
const dataTransfer = await page.evaluateHandle((text) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([text], "run.ron"));
  return transfer;
}, saved);
await page.dispatchEvent("canvas", "drop", { dataTransfer });
await picture("dropped", () => !same("dropped", "small"));
assert.equal(await save(), saved);

// So does a file that is picked.
page.on("filechooser", (chooser) => chooser.setFiles({ name: "run.ron", mimeType: "text/plain", buffer: Buffer.from(saved) }));
await open("puzzle=2:1,0,0,0,");
await picture("small");
await page.keyboard.press("Control+o");
await picture("picked", () => same("picked", "dropped"));

// Two tabs each keep their own draft over a reload, and a tab that is closed leaves its draft to the next.
const first = page;
await open(`${lecture}&view=edit`);
await picture("editor", () => !same("editor", "picked"));
await page.keyboard.press("1");
await picture("draft", () => !same("draft", "editor"));
page = await context.newPage();
await open(`${lecture}&view=edit`);
await picture("second-tab", () => same("second-tab", "editor"));
await page.keyboard.press("4");
await picture("second-draft", () => !same("second-draft", "editor"));
await page.close();
page = first;
await page.bringToFront();
// Leaving a draft that was changed in this visit draws a warning.
await Promise.all([page.waitForEvent("dialog").then((warning) => warning.accept()), reload()]);
await picture("kept");
assert.match(await save(), /^1 2 0 3\n/);
await reload();
await picture("inherited");
assert.match(await save(), /^4 2 0 3\n/);

// With the cursor in a text, Ctrl+S saves and F5 does not reload.
await open("open=@exam-chain&view=edit");
await picture("typing");
await page.mouse.click(1000, 500);
await page.keyboard.type(" # typed", { delay: 100 });
await picture("typed", () => !same("typed", "typing"));
assert.match(await save(), /# typed/);
await page.keyboard.press("F5");
await page.waitForFunction(() => document.fullscreenElement !== null);

// A hosted lesson that is updated is fetched again, whatever the site says of caching. It opens without its notes.
const lesson = (/** @type {string} */ caption) =>
  Buffer.from(`(version: 2, stops: [(bundled: "australia", to: 0, caption: "${caption}", note: "Secret")])`);
for (const caption of ["Old caption", "New caption"]) {
  files.set("updated.ron", lesson(caption));
  await open("open=updated.ron");
  await picture("hosted");
  const text = await save();
  assert(text.includes(caption) && !text.includes("Secret"), text);
}

// Present mode fills the screen, and ends when the browser leaves full screen.
await open(`${lecture}&step=48`);
await picture("windowed");
await page.keyboard.press("F5");
await page.waitForFunction(() => document.fullscreenElement !== null);
await picture("presented", () => !same("presented", "windowed"));
await page.evaluate(() => document.exitFullscreen());
await picture("windowed-again", () => same("windowed-again", "windowed"));

// A phone, by touch alone: a lesson that is hosted beside the page.
const phone = await browser.newContext({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
page = await phone.newPage();
page.on("pageerror", (error) => assert.fail(error));

/** @param {[number, number][]} places */
async function tap(...places) {
  for (const [x, y] of places) {
    await page.touchscreen.tap(x, y);
    await page.waitForTimeout(700);
  }
}

await open("open=week%203.ron&stop=2");
await picture("phone-question");
assert(requested.includes("/week%203.ron"));
await open("open=week%203.ron");
await picture("phone-lesson", () => !same("phone-lesson", "phone-question"));
await tap(...Array(5).fill([280, 606]));
await picture("phone-walked", () => same("phone-walked", "phone-question"));
await tap(...Array(5).fill([50, 606]));
await picture("phone-back", () => same("phone-back", "phone-lesson"));

// A pinch magnifies the slide. It is no swipe, although each finger goes as far as one.
const touchscreen = await phone.newCDPSession(page);
await open("open=week%203.ron&stop=2");
await picture("phone-whole");
for (const [index, spread] of [20, 50, 80, 110].entries()) {
  const touchPoints = [{ id: 0, x: 180 - spread, y: 250 }, { id: 1, x: 180 + spread, y: 250 }];
  await touchscreen.send("Input.dispatchTouchEvent", { type: index === 0 ? "touchStart" : "touchMove", touchPoints });
  await page.waitForTimeout(200);
}
await touchscreen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
await picture("phone-pinched", () => !same("phone-pinched", "phone-whole"));
await tap([300, 73]);
await picture("phone-whole-again", () => same("phone-whole-again", "phone-whole"));

// Nothing is fetched for a name that leads elsewhere.
await open("open=../elsewhere.ron");
await picture("phone-refused");
assert(!requested.some((url) => url.includes("elsewhere")));

// Practice: an answer is given, and the page is where it was after a reload.
await open(lecture);
await picture("phone-replay");
await tap([270, 20], [270, 152]);
await picture("phone-asked", () => !same("phone-asked", "phone-replay"));
await tap([280, 340], [70, 480]);
await picture("phone-answered", () => !same("phone-answered", "phone-asked"));
await tap([70, 480]);
await picture("phone-second", () => !same("phone-second", "phone-answered"));
await reload();
await picture("phone-reloaded", () => same("phone-reloaded", "phone-second"));

await page.setViewportSize({ width: 640, height: 360 });
await open(`${lecture}&step=48`);
await picture("sideways-linked");
await open(`${lecture}&step=47`);
await picture("sideways-before", () => !same("sideways-before", "sideways-linked"));
await tap([604, 300]);
await picture("sideways-stepped", () => same("sideways-stepped", "sideways-linked"));

await browser.close();
server.close();
console.log("The page opens a link, follows it with its address, saves, takes a file, keeps the drafts of two tabs, and works by touch.");
