// Plays the showcase in headless Chromium. usage: node tests/showcase.js SITE

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { launch, newPage } from "./chromium.js";
import { pixel, serve, until } from "./site.js";

const folder = process.argv[2];
let site, browser, page, devtools;

before(async () => {
  site = await serve({ "/": folder });
  browser = await launch();
  page = await newPage(browser, [960, 540], join(folder, ".."));
  devtools = await page.createCDPSession();
  await page.goto(site.address);
  await page.until(() => !document.querySelector("#status")?.textContent.startsWith("Loading"));
  assert.equal(await page.evaluate(() => document.querySelector("#status")?.textContent), undefined);
});

after(() => browser?.close());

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

/** Asserts that a red square of 40 units in the corner is this many device pixels wide, with a sharp edge. */
async function assertProbe(name, side) {
  const picture = await page.picture(name);
  assert.deepEqual(
    [side - 1, side].map((x) => pixel(picture, x, 5)),
    [
      [255, 0, 0],
      [0, 0, 255],
    ],
  );
}

test("the first screen needs little of the font", async (context) => {
  const ofFont = () => site.served.filter(({ path }) => path.startsWith("/font/"));
  await until(() => ofFont().length > 1);
  await page.nextFrames();
  const bytes = ofFont().reduce((sum, { body }) => sum + gzipSync(body).length, 0);
  context.diagnostic(`${ofFont().map(({ path }) => path)}: ${bytes} bytes with gzip`);
  assert(bytes < 150_000);
});

test("the art is drawn", async () => {
  const { data } = await page.picture("login");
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
  await page.picture("composing");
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
  await page.picture("game");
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
  await page.loseAndRestoreContext();
  await assertProbe("restored", 40);
});

test("an old browser gets a plain message, and downloads no program", async () => {
  const old = await newPage(browser, [480, 270], join(folder, ".."));
  await old.evaluateOnNewDocument(() => delete WebAssembly.JSTag);
  site.served.length = 0;
  await old.goto(site.address);
  await old.until(() => /too old .* Firefox 131/.test(document.querySelector("#status").textContent));
  assert(site.served.every(({ path }) => !path.endsWith(".wasm")));
});

test("nothing was reported", () => assert.deepEqual(page.faults, []));
