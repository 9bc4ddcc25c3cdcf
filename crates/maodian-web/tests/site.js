// What the tests in every browser share: a server, and waiting.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

/** A page has no CPU clock, so on a busy machine an unoptimised program would reach Lua's time limit. */
const slowLuasClock = (wasi) => String(wasi).replace("performance.now()", "performance.now() / 30");

/**
 * Serves folders and files by the paths that they are at. `site.served` lists what was sent, and `site.answer` may give
 * a status or a body in a file's place.
 */
export async function serve(places) {
  const site = { served: [], answer: () => undefined };
  const server = createServer(async ({ url }, response) => {
    const path = new URL(url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const [prefix, place] = Object.entries(places).find(([prefix]) => path.startsWith(prefix)) ?? [];
    const file = prefix && join(place, path.slice(prefix.length));
    let body = site.answer(path) ?? (await readFile(file).catch(() => 404));
    if (path.endsWith("/wasi.js")) body = slowLuasClock(body);
    if (typeof body === "number") return response.writeHead(body).end();
    site.served.push({ path, body });
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  server.unref();
  return Object.assign(site, { address: `http://127.0.0.1:${server.address().port}/` });
}

/** `explain` adds to the failure's message. */
export async function until(condition, explain = () => "", seconds = 180) {
  for (const deadline = Date.now() + seconds * 1000; !(await condition()); await sleep(200)) {
    assert(Date.now() < deadline, `timed out waiting for ${condition}\n${await explain()}`);
  }
}

export const pixel = ({ data, width }, x, y) => {
  const at = (Math.floor(y) * width + Math.floor(x)) * 4;
  return [...data.subarray(at, at + 3)];
};

/** Has a page draw only a few frames a second. With software WebGL, more would only keep the test waiting. */
export function slowFrames() {
  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => setTimeout(() => request(callback), 150);
  window.cancelAnimationFrame = clearTimeout.bind(window);
}
