// Plays in a real window, with input from X11 and fcitx5. WebDriver only opens pages and reads their state.
// usage: node tests/other-browsers.js firefox|webkit SITE EXAMPLES

/* global faults */

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { isDeepStrictEqual, promisify } from "node:util";
import { PNG } from "pngjs";
import { pixel, serve, slowFrames, until } from "./site.js";
import { openBrowser } from "./webdriver.js";

const [name, showcase, examples] = process.argv.slice(2);
const command = (program, ...args) =>
  promisify(execFile)(program, args.map(String)).then(({ stdout }) => stdout.trim());
const xdotool = (...args) => command("xdotool", ...args);
let site, browser;
/** Where the page's corner is on the screen. */
let corner;

function noteFaults() {
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  console.error = console.warn = (text) => /^(error|warning):|panicked/.test(text) && faults.push(text);
  addEventListener("pointermove", ({ clientX, clientY }) => (window.mouse = [clientX, clientY]), true);
}

before(async () => {
  site = await serve({ "/examples/": examples, "/": showcase });
  site.answer = (path) => {
    if (!path.endsWith(".html")) return undefined;
    const page = readFileSync(path.startsWith("/examples/") ? join(examples, path.slice(10)) : join(showcase, path));
    return String(page).replace("</title>", `</title><script>(${noteFaults})();(${slowFrames})()</script>`);
  };
  browser = await openBrowser(name);
  console.log(browser.version);
});
after(() => browser?.close());

/** Waits until a function gives this in the page. */
async function expect(expected, code, ...args) {
  const read = () => browser.run(code, ...args);
  const explain = async () => `${code}: ${JSON.stringify([expected, await read(), await browser.run(() => faults)])}`;
  await until(async () => isDeepStrictEqual(await read(), expected), explain, 60);
}

async function visit(path) {
  await browser.goto(site.address + path);
  await expect(true, () => Boolean((window.ui ??= window.view)));
  if (corner) return;
  // There is no window manager to do this.
  const windows = await xdotool("search", "--onlyvisible", "--class", name === "firefox" ? "firefox" : "MiniBrowser");
  const window = windows.split("\n").at(-1);
  await xdotool("windowmove", window, 0, 0, "windowsize", window, 1000, 700, "windowfocus", "--sync", window);
  await expect(true, () => innerWidth > 940 && innerWidth <= 1000);
  await until(async () => {
    await xdotool("mousemove", 301, 301, "sleep", 0.5, "mousemove", 300, 300, "sleep", 1);
    return browser.run(() => globalThis.mouse);
  });
  corner = (await browser.run(() => globalThis.mouse)).map((inPage) => 300 - inPage);
}

async function point(id, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await browser.run((id) => ui.get(id).getBoundingClientRect().toJSON(), id);
  return [corner[0] + x + width * across, corner[1] + y + height * down].map(Math.round);
}

const click = ([x, y], button = 1) => xdotool("mousemove", x, y, "sleep", 0.5, "click", button, "sleep", 0.5);
const keys = (...chords) => xdotool("key", "--delay", 300, ...chords);
const expectField = (id, text, preedit = "") =>
  expect(
    [text, preedit],
    (id) =>
      ["text", "preedit"].map((name) =>
        ui
          .get(id)
          .get(name)
          .replace(/(?<=ni) /, ""),
      ),
    id,
  );

/** A busy WebKit lets keys overtake a click, so this waits for the focus. */
async function enterField(id) {
  // A list of candidates may cover the middle.
  await click(await point(id, 0.03, 0.2));
  await expect(true, (id) => ui.focused === ui.get(id) && "value" in document.activeElement, id);
}

async function useMethod(method) {
  await until(async () => {
    await command("fcitx5-remote", "-s", method);
    return (await command("fcitx5-remote", "-n")) === method;
  });
}

async function picture(title) {
  await browser.run(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await xdotool("sleep", 2);
  const file = join(showcase, `../web-${name}-${title}.png`);
  await command("import", "-window", "root", `PNG24:${file}`);
  return PNG.sync.read(readFileSync(file));
}

test("the showcase is drawn, and takes typing", async () => {
  await visit("");
  await enterField("login:name");
  await useMethod("keyboard-us");
  await keys("ctrl+a", "L", "i", "x", "BackSpace");
  await expectField("login:name", "Li");
  const { data } = await picture("login");
  assert(new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4)).size > 5000);
});

test("pinyin is composed, committed and cancelled", async () => {
  await useMethod("pinyin");
  await keys(..."nihao");
  await expectField("login:name", "Li", "nihao");
  await picture("composing");
  await keys("space", "comma");
  await expectField("login:name", "Li你好，");
  await keys("w");
  await expectField("login:name", "Li你好，", "w");
  await keys("Escape");
  await expectField("login:name", "Li你好，");
  await keys("Left", "Left", "Left", "w", "o", "space");
  await expectField("login:name", "Li我你好，");
});

test("Enter in a composition submits nothing, and a composition stays out of the next field", async () => {
  await keys("ctrl+a", "a", "b", "Return");
  await expectField("login:name", "ab");
  await keys("w");
  await expectField("login:name", "ab", "w");
  await enterField("login:password");
  await useMethod("keyboard-us");
  await keys("p");
  await expectField("login:password", "p");
  await expect(true, () => /^abw?$/.test(ui.get("login:name").get("text")) && !ui.get("login:name").get("preedit"));
});

test("text goes through the clipboard", async () => {
  await enterField("login:name");
  await useMethod("keyboard-us");
  await keys("ctrl+a", "L", "i", "ctrl+a", "ctrl+x");
  await expectField("login:name", "");
  await keys("ctrl+v", "ctrl+v");
  await expectField("login:name", "LiLi");
});

test("the game is entered in Chinese, with Lua's errors caught", async () => {
  await expect("thrown", () => ui.runLua("select(2, pcall(error, 'thrown', 0))"));
  await click(await point("login:chinese"));
  await click(await point("login:enter"));
  await expect(["zh-CN", false], () => [ui.language, Boolean(ui.find("login:enter"))]);
  await picture("arriving");
  const isLoaded = () => browser.run(() => ui.runLua("ui.loading.done == ui.loading.total"));
  await until(isLoaded, () => browser.run(() => JSON.stringify(ui.runLua("ui.loading"))));
  await picture("game");
  await expect([], () => faults);
});

for (const engine of ["pixi", "three", "phaser"]) {
  test(`${engine} shares its context and input`, async () => {
    const WHEEL_DOWN = 5;
    const meadow = [800, 300];
    await visit(`examples/${engine}.html`);
    await click(await point("drink"));
    await click(await point("drink"), WHEEL_DOWN);
    await click(meadow);
    await enterField("chat");
    await useMethod("pinyin");
    await keys(..."nihao", "space", "Return");
    const state = () => ["player.health", "said", "seen"].map((path) => ui.getData(path));
    await expect([65, "你好", { presses: 1, keys: 0, turns: 0 }], state);
    const shown = await picture(engine);
    const isYellow = ([red, green, blue]) => red > 250 && Math.abs(green - 0xcc) < 4 && Math.abs(blue - 0x44) < 4;
    assert(isYellow(pixel(shown, ...(await point("portrait", 0.5, 0.8)))) && isYellow(pixel(shown, 800, 320)));
    await expect([], () => faults);
  });
}
