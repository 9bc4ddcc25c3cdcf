// Uses each part of the program, whether the pack foretells it or not. usage: node tests/parts.js SITE

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch, newPage } from "./chromium.js";
import { pixel, serve, until } from "./site.js";

const FORMATS = { gif: "gif", "gpu-textures": "dds", jpeg: "jpg", webp: "webp" };
const THAI = "ภาษาไทยไม่มีช่องว่าง";
/** 锚点 in GBK. */
const GBK = Buffer.from([0xc3, 0xaa, 0xb5, 0xe3]);
let site, browser;

before(async () => {
  site = await serve({ "/": process.argv[2] });
  browser = await launch();
});
after(() => browser?.close());

const redImage = (format) => execFileSync("convert", ["-size", "16x16", "xc:red", `${format}:-`]);
const layout = (body) => `<Layout version="1"><Panel background="blue"/>${body}</Layout>`;
const inRow = (paths) => paths.map((path, at) => `<Image src="${path}" pos="${at * 20} 0" size="20 20"/>`).join("");

function zip(files) {
  const folder = mkdtempSync(join(tmpdir(), "maodian-"));
  try {
    for (const [name, body] of Object.entries(files)) writeFileSync(join(folder, name), body);
    execFileSync("zip", ["-q", "ui.zip", ...Object.keys(files)], { cwd: folder });
    return readFileSync(join(folder, "ui.zip"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function show(files) {
  const pack = zip({ "maodian.toml": 'format = 1\nentry = "main.xml"', ...files });
  site.answer = (path) => (path === "/ui.pack" ? pack : undefined);
  site.served.length = 0;
  const page = await newPage(browser, [200, 100]);
  await page.goto(site.address);
  await page.until(() => !document.querySelector("#status")?.textContent.startsWith("Loading"));
  assert.equal(await page.evaluate(() => document.querySelector("#status")?.textContent), undefined);
  return page;
}

const partsServed = () =>
  site.served.flatMap(({ path }) => /^\/bindings_(?!bg)(.*)\.wasm$/.exec(path)?.[1] ?? []).sort();

/** Waits until the first squares of the row are red. */
async function assertRed(page, count) {
  const isRed = ([red, green, blue]) => red > 240 && green < 16 && blue < 16;
  const allAreRed = (picture) => [...Array(count).keys()].every((at) => isRed(pixel(picture, at * 20 + 10, 10)));
  await until(
    async () => allAreRed(await page.picture()),
    () => page.faults.join("\n"),
  );
}

test("a plain project downloads no part", async () => {
  const page = await show({ "main.xml": layout(inRow(["a.png"])), "a.png": redImage("png") });
  await assertRed(page, 1);
  assert.deepEqual([partsServed(), page.faults], [[], []]);
  await page.close();
});

test("the parts that a pack uses are there when it opens", async () => {
  const images = Object.fromEntries([...Object.values(FORMATS), "tga"].map((it) => [`a.${it}`, redImage(it)]));
  images["a.svg"] = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="9" fill="red"/></svg>';
  // The upright of this icon covers the middle of the square after the images.
  const icon = '<Icon name="plus" pos="90 -30" size="80 80" color="red"/>';
  const page = await show({
    ...images,
    "main.xml": layout(`${icon}${inRow(Object.keys(images))}<Label pos="0 60" text="${THAI}"/>`),
    "old.xml": Buffer.concat(
      ['<?xml version="1.0" encoding="GBK"?><Layout version="1"><Label text="', GBK, '"/></Layout>'].map((piece) =>
        Buffer.from(piece),
      ),
    ),
  });
  await assertRed(page, 7);
  assert.equal(await page.evaluate(() => view.runLua("ui.open('old.xml').text")), "锚点");
  const all = [...Object.keys(FORMATS), "dictionaries", "encodings", "icons", "svg", "tga"].sort();
  assert.deepEqual([partsServed(), page.faults.filter((fault) => !/no font/.test(fault))], [all, []]);
  await page.close();
});

test("any other part comes when it is first used", async () => {
  const images = Object.fromEntries(Object.values(FORMATS).map((format) => [`${format}.png`, redImage(format)]));
  const page = await show({ ...images, "main.xml": layout(`${inRow(Object.keys(images))}<Label text="{chat}"/>`) });
  await assertRed(page, 4);
  assert.deepEqual(partsServed(), Object.keys(FORMATS));
  assert.equal(page.faults.splice(0).filter((fault) => fault.startsWith("The page waits")).length, 4);

  await page.evaluate((text) => view.setData("chat", text), THAI);
  await until(() => partsServed().includes("dictionaries"));
  assert(!page.faults.some((fault) => fault.startsWith("The page waits")), "players' text must not stop the page");
  await page.close();
});
