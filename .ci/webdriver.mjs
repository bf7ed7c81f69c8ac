// @ts-check
// Drives the page and SITE/posted.html in a browser that Playwright cannot: node webdriver.mjs firefox|webkit SITE SCRATCH
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

const [browser, site, scratch] = process.argv.slice(2);
const DRIVERS = {
  firefox: { program: "geckodriver", wishes: { "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true, "network.dns.disabled": true } } } },
  webkit: { program: "WebKitWebDriver", wishes: {} },
};
const { program, wishes } = DRIVERS[/** @type {keyof DRIVERS} */ (browser)];
/** WebDriver's codes for keys. */
const RIGHT = "\uE014";
const END = "\uE010";

/** @param {import("node:http").Server} server */
async function listen(server) {
  await new Promise((ready) => server.listen(0, "127.0.0.1", () => ready(null)));
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}

/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const files = new Map(readdirSync(site).map((name) => [name, readFileSync(join(site, name))]));
files.set("phone.html", Buffer.from('<iframe src="posted.html#stop-8" width="360" height="640"></iframe>'));
const server = createServer((request, response) => {
  const name = basename(request.url ?? "") || "index.html";
  response.writeHead(files.has(name) ? 200 : 404, { "content-type": types[extname(name)] ?? "text/plain" });
  response.end(files.get(name));
});
const origin = `http://127.0.0.1:${await listen(server)}`;

const placeholder = createServer();
const driverPort = await listen(placeholder);
await new Promise((closed) => placeholder.close(closed));
const driver = spawn(program, [`--port=${driverPort}`], { stdio: "ignore" });
process.on("exit", () => driver.kill());

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function ask(method, path, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`http://127.0.0.1:${driverPort}${path}`, { method, headers, body: JSON.stringify(body) });
  const { value } = await response.json();
  assert(response.ok, `${path}: ${value?.message}`);
  return value;
}

/**
 * @param {string} what
 * @param {() => Promise<unknown>} test
 */
async function until(what, test) {
  for (let tries = 0; tries < 60; tries++) {
    if (await test().catch(() => false)) return;
    await pause(500);
  }
  assert.fail(`${browser}: this never came: ${what}`);
}

await until("the driver", () => ask("GET", "/status"));
const session = `/session/${(await ask("POST", "/session", { capabilities: { alwaysMatch: wishes } })).sessionId}`;

const evaluate = (/** @type {string} */ code) => ask("POST", `${session}/execute/sync`, { script: `return ${code}`, args: [] });
const holds = (/** @type {string} */ code) => until(code, () => evaluate(code));
const started = () => holds("document.querySelector('canvas') && !document.getElementById('status')");
const file = (/** @type {string} */ name) => join(scratch, `${browser}-${name}.png`);

/** @param {string} path */
async function open(path) {
  await ask("POST", `${session}/url`, { url: "about:blank" });
  await ask("POST", `${session}/url`, { url: `${origin}/${path}` });
}

/** @param {string} value */
function press(value) {
  const actions = [{ type: "keyDown", value }, { type: "keyUp", value }];
  return ask("POST", `${session}/actions`, { actions: [{ type: "key", id: "keyboard", actions }] });
}

/** @param {string} name */
async function picture(name) {
  await pause(700);
  writeFileSync(file(name), await ask("GET", `${session}/screenshot`), "base64");
}

/**
 * A glyph's edge varies a little with its place in the font atlas, hence the fuzz.
 * @param {string} name
 * @param {string} other
 */
async function looksLike(name, other) {
  await picture(name);
  return spawnSync("compare", ["-metric", "AE", "-fuzz", "5%", file(name), file(other), "null:"]).status === 0;
}

try {
  await ask("POST", `${session}/window/rect`, { width: 1280, height: 860 });
  await open("#open=@lecture-4x4&strategy=fc+naive&step=47");
  await started();
  await picture("before");
  await press(RIGHT);
  await holds("location.hash.includes('step=48')");
  assert(!(await looksLike("stepped", "before")));

  // When the graphics are lost the page says so, and when they are back it returns to its step.
  await evaluate("void (window.graphics = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context')).loseContext()");
  await holds("document.querySelector('#status button') !== null");
  await picture("lost");
  await evaluate("void setTimeout(() => graphics.restoreContext(), 100)");
  await started();
  await until("the step, drawn again", () => looksLike("restored", "stepped"));

  await open("#open=@constraint-search&stop=5");
  await started();
  await picture("lesson");

  await open("#open=@lecture-4x4&view=edit");
  await started();
  await picture("editor");
  await press("1");
  await holds("Object.keys(localStorage).some((item) => item.startsWith('futoshiki-unsaved-'))");
  await picture("draft");
  await evaluate("void addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), { capture: true })");

  await open("posted.html");
  await press(RIGHT);
  await holds("document.getElementById('place').textContent.startsWith('2/')");
  await press(END);
  await holds("document.getElementById('next').getAttribute('aria-disabled') === 'true'");
  await open("posted.html#stop-8");
  await picture("posted");

  // No desktop window is as narrow as a phone, but a frame can be.
  await open("phone.html");
  await holds("frames[0].document.querySelector('.current') !== null");
  await picture("posted-phone");
  const tooWide = await evaluate(`[...frames[0].document.querySelectorAll('.frame')].filter((frame) => {
    const page = frame.ownerDocument;
    page.querySelector('.current').classList.remove('current');
    frame.classList.add('current');
    return page.documentElement.scrollWidth > page.documentElement.clientWidth;
  }).map((frame) => frame.id)`);
  assert.deepEqual(tooWide, []);
} finally {
  await ask("DELETE", session);
}
console.log(`In ${browser} the page steps, outlives lost graphics and keeps a draft, and the posted lecture steps and fits a phone.`);
process.exit();
