// Drives headless Chromium.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";
import { slowFrames, until } from "./site.js";

export function launch() {
  const args = ["--enable-unsafe-swiftshader", "--disable-quic", "--disable-component-update"];
  // The tests need no host but their own server.
  args.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
  // Chromium's sandbox can't start for the root user.
  if (process.getuid() === 0) args.push("--no-sandbox");
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
  return puppeteer.launch({ executablePath, args, timeout: 180_000, protocolTimeout: 300_000 });
}

/** A page with a list of `faults`, and a few more methods. Screenshots go in the folder `pictures`. */
export async function newPage(browser, [width, height], pictures) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const isFault = /^(error|warning):|panicked|INVALID_|The page waits/;
  page.on("console", (line) => isFault.test(line.text()) && faults.push(line.text()));
  page.setDefaultTimeout(180_000);
  await page.evaluateOnNewDocument(slowFrames);
  await page.setViewport({ width, height, hasTouch: true });

  const frames = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return Object.assign(page, {
    faults,
    nextFrames: frames,
    /** Waits until a function gives something true in the page. */
    until: (condition, ...args) =>
      until(
        () => page.evaluate(condition, ...args),
        () => `${condition}\n${faults.join("\n")}`,
      ),

    async picture(name) {
      await frames();
      const bytes = await page.screenshot();
      if (name) await writeFile(join(pictures, `web-${name}.png`), bytes);
      return PNG.sync.read(Buffer.from(bytes));
    },

    loseAndRestoreContext: () =>
      page.evaluate(async () => {
        const canvas = document.querySelector("canvas");
        const control = (canvas.getContext("webgl2") ?? canvas.getContext("webgl")).getExtension("WEBGL_lose_context");
        const next = (name) => new Promise((done) => canvas.addEventListener(name, () => setTimeout(done, 400)));
        await Promise.all([next("webglcontextlost"), control.loseContext()]);
        await Promise.all([next("webglcontextrestored"), control.restoreContext()]);
      }),
  });
}
