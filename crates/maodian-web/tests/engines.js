// Clicks through the built examples. usage: node tests/engines.js DIST PICTURES

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { launch, newPage } from "./chromium.js";
import { pixel, serve } from "./site.js";

const [dist, pictures] = process.argv.slice(2);
const CAP = [0xdd, 0x33, 0x44];
const FACE = [0xff, 0xcc, 0x44];
/** Beside the UI. */
const MEADOW = [480, 170];
let site, browser;

before(async () => {
  site = await serve({ "/": dist });
  browser = await launch();
});
after(() => browser?.close());

const isNear = (color, other) => color.every((channel, at) => Math.abs(channel - other[at]) <= 3);

for (const engine of ["pixi", "three", "phaser"]) {
  describe(engine, () => {
    let page;
    const data = (path) => page.evaluate((path) => ui.getData(path), path);
    const seen = () => page.nextFrames().then(() => data("seen"));
    const point = (id, across = 0.5, down = 0.5) =>
      page
        .evaluate((id) => ui.get(id).getBoundingClientRect().toJSON(), id)
        .then(({ x, y, width, height }) => [x + width * across, y + height * down]);

    async function assertPictures(name) {
      const picture = await page.picture(`${engine}${name}`);
      const shows = (place, color, what) =>
        assert(isNear(pixel(picture, ...place), color), `${what} is ${pixel(picture, ...place)}`);
      shows(await point("portrait", 0.5, 0.2), CAP, "the portrait's top");
      shows(await point("portrait", 0.5, 0.8), FACE, "the portrait's bottom");
      shows([MEADOW[0], MEADOW[1] + 20], FACE, "the game's hero");
      const [red, green] = pixel(picture, ...(await point("hero", 0.98, 0.3)));
      assert(green > red + 8 && green < 0x50, `the grass behind the panel is ${[red, green]}`);
    }

    before(async () => {
      page = await newPage(browser, [600, 340], pictures);
      await page.goto(`${site.address}${engine}.html`);
      await page.until(() => "ui" in window);
      await page.nextFrames();
    });
    after(() => page.close());

    test("the game gets no click, tap or wheel on the UI", async () => {
      await page.mouse.click(...(await point("drink")));
      await page.mouse.wheel({ deltaY: 100 });
      await page.touchscreen.tap(...(await point("drink")));
      assert.deepEqual(await seen(), { presses: 0, keys: 0, turns: 0 });
      assert.equal(await data("player.health"), 90);
    });

    test("it gets those beside the UI, and keys", async () => {
      await page.touchscreen.tap(100, 180);
      await page.mouse.click(...MEADOW);
      await page.mouse.wheel({ deltaY: 100 });
      await page.keyboard.press("w");
      assert.deepEqual(await seen(), { presses: 2, keys: 1, turns: 1 });
      assert.equal(await data("player.health"), 90);
    });

    test("it gets nothing that is typed or composed in a field", async () => {
      const devtools = await page.createCDPSession();
      await page.mouse.click(...(await point("chat")));
      await page.keyboard.type("wa ");
      await devtools.send("Input.imeSetComposition", { text: "ni hao", selectionStart: 6, selectionEnd: 6 });
      assert.equal(await page.evaluate(() => ui.get("chat").get("preedit")), "ni hao");
      await devtools.send("Input.insertText", { text: "你好" });
      await page.keyboard.press("Enter");
      assert.deepEqual([await data("said"), await seen()], ["wa 你好", { presses: 2, keys: 1, turns: 1 }]);
    });

    test("both pictures are right", () => assertPictures(""));

    test("both come back after a lost context", async () => {
      await page.loseAndRestoreContext();
      await assertPictures("-restored");
    });

    test("nothing was reported", () => assert.deepEqual(page.faults, []));
  });
}
