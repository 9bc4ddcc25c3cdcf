// Opens Firefox or WebKit through WebDriver.

import { spawn } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { until } from "./site.js";

function miniBrowser() {
  const places = readdirSync("/usr/lib").map((folder) => `/usr/lib/${folder}/webkit2gtk-4.1/MiniBrowser`);
  return places.find(existsSync);
}

const BROWSERS = {
  firefox: () => ({
    driver: "geckodriver",
    "moz:firefoxOptions": {
      binary: "/usr/bin/firefox-esr",
      prefs: {
        "webgl.force-enabled": true,
        // With software WebGL, more frames would only keep the test waiting.
        "layout.frame_rate": 5,
        // The focus has to be the real one, or no input method is started.
        "focusmanager.testmode": false,
        // The tests need no host but their own server.
        "network.dns.disabled": true,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
      },
    },
  }),
  webkit: () => ({
    driver: "WebKitWebDriver",
    "webkitgtk:browserOptions": { binary: miniBrowser(), args: ["--automation"] },
  }),
};

async function freePort() {
  const server = createServer();
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

export async function openBrowser(name) {
  const { driver, ...options } = BROWSERS[name]();
  const port = await freePort();
  const child = spawn(driver, [`--port=${port}`], { stdio: process.env.MAODIAN_VERBOSE ? "inherit" : "ignore" });
  process.on("exit", () => child.kill());
  child.unref();

  async function send(method, path, body) {
    const request = { method, headers: { "content-type": "application/json" }, body: body && JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  await until(() => send("GET", "/status").catch(() => false));
  const alwaysMatch = { ...options, timeouts: { script: 180_000 } };
  const { sessionId, capabilities } = await send("POST", "/session", { capabilities: { alwaysMatch } });
  const session = `/session/${sessionId}`;
  return {
    version: `${capabilities.browserName} ${capabilities.browserVersion}`,
    goto: (url) => send("POST", `${session}/url`, { url }),
    run: (code, ...args) => send("POST", `${session}/execute/sync`, { script: `return (${code})(...arguments)`, args }),
    close: () => send("DELETE", session),
  };
}
