// Plays the showcase in headless Chromium. usage: node tests/showcase.js SITE

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";

const site = process.argv[2];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const server = createServer(async ({ url }, response) => {
  const name = basename(url) || "index.html";
  const body = await readFile(join(site, name)).catch(() => undefined);
  response
    .writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" })
    .end(body);
});
const faults = [];
let browser, page, devtools;

before(async () => {
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const args = ["--enable-unsafe-swiftshader", "--disable-quic", "--disable-component-update"];
  // The test needs no host but its own server.
  args.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
  // Chromium's sandbox can't start for the root user.
  if (process.getuid() === 0) args.push("--no-sandbox");
  browser = await puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args,
    timeout: 120_000,
  });
  page = await browser.newPage();
  devtools = await page.createCDPSession();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /^(error|warning):|panicked/.test(line.text()) && faults.push(line.text()));
  await page.setViewport({ width: 960, height: 540, hasTouch: true });
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await until(() => page.evaluate(() => !document.querySelector("#status")?.textContent.startsWith("Loading")));
  assert.equal(await page.evaluate(() => document.querySelector("#status")?.textContent), undefined);
});

after(async () => {
  await browser?.close();
  server.close();
});

async function until(condition) {
  for (const deadline = Date.now() + 60_000; !(await condition()); await sleep(100)) {
    assert(Date.now() < deadline, `timed out waiting for ${condition}\n${faults.join("\n")}`);
  }
}

const lua = (code) => page.evaluate((code) => view.runLua(code), code);
const property = (id, name) => lua(`ui.find("${id}").${name}`);

/** A point of a widget in CSS pixels, by fractions of its size. */
async function point(id, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await property(id, "rect");
  const scale = (await lua("ui.scale")) / (page.viewport().deviceScaleFactor ?? 1);
  return [(x + width * across) * scale, (y + height * down) * scale];
}

async function chord(letter) {
  await page.keyboard.down("Control");
  await page.keyboard.press(letter);
  await page.keyboard.up("Control");
}

async function screenshot(name) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const bytes = await page.screenshot();
  await writeFile(join(site, `../web-${name}.png`), bytes);
  return PNG.sync.read(Buffer.from(bytes));
}

const pixel = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];

/** Asserts that a red square of 40 units in the corner is this many device pixels wide, with a sharp edge. */
async function assertProbe(name, side) {
  const picture = await screenshot(name);
  assert.deepEqual(
    [side - 1, side].map((x) => pixel(picture, x, 5)),
    [
      [255, 0, 0],
      [0, 0, 255],
    ],
  );
}

test("the art is drawn", async () => {
  const { data } = await screenshot("login");
  assert(new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4)).size > 5000);
});

test("Lua's errors are caught, and values cross both ways", async () => {
  assert.equal(await lua("select(2, pcall(error, 'thrown', 0))"), "thrown");
  await assert.rejects(lua("missing()"), /missing/);
  await page.evaluate(() => view.setData("probe", { id: 2n ** 62n + 1n, list: [1, 0.5, "剑"] }));
  assert.equal(await lua("tostring(ui.data.probe.id)"), "4611686018427387905");
  assert.deepEqual(await lua("ui.data.probe.list"), [1, 0.5, "剑"]);
});

test("Chinese is composed in a field", async () => {
  await page.mouse.click(...(await point("login:name")));
  await chord("a");
  await page.keyboard.type("Lix");
  await page.keyboard.press("Backspace");
  for (const text of ["qing", "qing lian"]) {
    await devtools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    assert.deepEqual([await property("login:name", "text"), await property("login:name", "preedit")], ["Li", text]);
  }
  const [left, top] = await point("login:name", 0, 0);
  const [right, bottom] = await point("login:name", 1, 1);
  const { x, y } = await page.evaluate(() => document.activeElement.getBoundingClientRect().toJSON());
  assert(x > left && x < right && y >= top && y < bottom, "the candidates must open at the caret");
  await screenshot("composing");
  await devtools.send("Input.insertText", { text: "青莲" });
  assert.deepEqual([await property("login:name", "text"), await property("login:name", "preedit")], ["Li青莲", ""]);
});

test("text is cut and pasted through the browser's clipboard", async () => {
  await chord("a");
  await chord("x");
  assert.equal(await property("login:name", "text"), "");
  await page.evaluate(() => document.body.appendChild(document.createElement("input")).focus());
  await chord("v");
  await page.keyboard.type("!");
  await chord("a");
  await chord("c");
  await page.evaluate(() => document.activeElement.remove());
  await page.mouse.click(...(await point("login:name")));
  await chord("v");
  assert.equal(await property("login:name", "text"), "Li青莲!");
});

test("a touch changes the language, and a click enters the game", async () => {
  await page.touchscreen.tap(...(await point("login:chinese")));
  assert.equal(await lua("ui.language"), "zh-CN");
  await page.mouse.click(...(await point("login:enter")));
  await until(() => lua("ui.find('login:enter') == nil"));
  await sleep(1000);
  await screenshot("game");
});

test("the canvas follows the window's size and pixel ratio", async () => {
  await lua(`ui.screen:add(ui.create("Panel", { layer = "tooltip", size = { 80, 40 }, background = "blue",
    ui.create("Panel", { size = { 40, 40 }, background = "red" }) }))`);
  await assertProbe("small", 30);
  await page.setViewport({ width: 640, height: 360, deviceScaleFactor: 2, hasTouch: true });
  await until(async () => (await lua("ui.scale")) === 1);
  await assertProbe("dense", 40);
});

test("a lost context comes back", async () => {
  await page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const next = (name) => new Promise((done) => canvas.addEventListener(name, () => setTimeout(done, 100)));
    await Promise.all([next("webglcontextlost"), control.loseContext()]);
    await Promise.all([next("webglcontextrestored"), control.restoreContext()]);
  });
  await assertProbe("restored", 40);
});

test("nothing was reported", () => assert.deepEqual(faults, []));
