// Drives `maodian dap` with VS Code's own test client. .ci/checks/debugger builds what the variables name.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const path = require("node:path");
const { test } = require("node:test");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const { MAODIAN = "", MAODIAN_HOST = "", MAODIAN_LIBRARY = "" } = process.env;
const project = path.join(__dirname, "project");
const place = { path: path.join(project, "main.xml"), line: 6 };
const limits = { timeout: 120_000 };

async function adapter() {
  const client = new DebugClient(MAODIAN, "dap", "maodian");
  client.defaultTimeout = 60_000;
  await client.start();
  return client;
}

/** Reads the local at the breakpoint, and goes on. @param {DebugClient} client */
async function readPrice(client) {
  const [frame, caller] = (await client.stackTraceRequest({ threadId: 1 })).body.stackFrames;
  assert.deepEqual([frame.name, caller.line], ["buy", 2]);
  const [locals] = (await client.scopesRequest({ frameId: frame.id })).body.scopes;
  const { variables } = (await client.variablesRequest({ variablesReference: locals.variablesReference })).body;
  assert.equal(variables.find((variable) => variable.name === "price")?.value, "42");
  await Promise.all([client.assertOutput("stdout", "paid\t42\n"), client.continueRequest({ threadId: 1 })]);
}

test("a launched project stops in a CDATA script", limits, async () => {
  const client = await adapter();
  await client.hitBreakpoint({ program: project, play: "click.lua", headless: true }, place);
  const [exited] = await Promise.all([client.waitForEvent("exited"), client.waitForEvent("terminated"), readPrice(client)]);
  assert.equal(exited.body.exitCode, 0);
  await client.stop();
});

test("a launched window can be paused, and closes with the session", limits, async () => {
  const client = await adapter();
  await client.hitBreakpoint({ program: project, play: "click.lua" }, place);
  await readPrice(client);
  execFileSync("xdotool", ["search", "--sync", "--onlyvisible", "--name", "Maodian"], limits);
  await Promise.all([client.waitForEvent("stopped"), client.pauseRequest({ threadId: 1 })]);
  assert.equal((await client.evaluateRequest({ expression: "ui.find('buy').text" })).body.result, '"购买"');
  const [exited] = await Promise.all([client.waitForEvent("exited"), client.disconnectRequest()]);
  assert.equal(exited.body.exitCode, 0);
});

test("a C game that loaded the library with dlopen stops there too", limits, async (context) => {
  const game = spawn(MAODIAN_HOST, [MAODIAN_LIBRARY, project, "a token"], { stdio: ["pipe", "pipe", "inherit"] });
  context.after(() => game.kill());
  const port = Number(await once(game.stdout, "data"));
  const client = await adapter();
  await client.initializeRequest();
  await client.send("attach", { port, token: "a token" });
  await client.setBreakpointsRequest({ source: { path: place.path }, breakpoints: [{ line: place.line }] });
  await client.configurationDoneRequest();
  game.stdin.write("\n");
  await client.assertStoppedLocation("breakpoint", place);
  await readPrice(client);
  game.stdin.end();
  const [[status]] = await Promise.all([once(game, "exit"), client.waitForEvent("terminated")]);
  assert.equal(status, 0);
  await client.stop();
});
