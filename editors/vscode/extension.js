// Starts `maodian lsp` for layouts, and `maodian dap` for debugging.
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const TEXTS = "**/{*.xml,*.lua,*.json,*.ftl,maodian.toml}";
const FILES = "**/*.{xml,lua,json,ftl,toml,png,apng,gif,jpg,jpeg,webp,tga,svg,atlas,plist,txt,ttf,otf,ttc,fnt}";

/** @type {LanguageClient | undefined} */
let client;

function program() {
  return vscode.workspace.getConfiguration("maodian").get("path", "") || "maodian";
}

/** @param {vscode.FileSystemWatcher} fileEvents */
async function start(fileEvents) {
  if (client) return;
  const options = { documentSelector: [{ scheme: "file", pattern: TEXTS }], synchronize: { fileEvents } };
  client = new LanguageClient("maodian", "Maodian", { command: program(), args: ["lsp"] }, options);
  try {
    await client.start();
  } catch {
    const message = `Maodian can't run \`${program()}\`. Install it, or set maodian.path.`;
    if (await vscode.window.showErrorMessage(message, "Open Settings")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "maodian.path");
    }
  }
}

async function stop() {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.stop();
}

/** @param {vscode.TextDocument} document */
function isLayout(document) {
  return document.languageId === "xml" && document.getText().includes("<Layout");
}

/** With no launch.json, F5 runs the project that the open file is in, or else that file. */
async function defaultProgram(/** @type {vscode.WorkspaceFolder | undefined} */ folder) {
  const document = vscode.window.activeTextEditor?.document;
  const projects = await vscode.workspace.findFiles("**/maodian.toml", "**/node_modules/**");
  const roots = projects.map((uri) => path.dirname(uri.fsPath)).sort((a, b) => b.length - a.length);
  const own = roots.find((root) => document?.uri.fsPath.startsWith(root + path.sep));
  return own ?? (document && isLayout(document) ? document.uri.fsPath : (roots.at(-1) ?? folder?.uri.fsPath));
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const watcher = vscode.workspace.createFileSystemWatcher(FILES);
  const restart = () => stop().then(() => start(watcher));
  context.subscriptions.push(
    watcher,
    vscode.commands.registerCommand("maodian.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("maodian.path") && restart()),
    vscode.workspace.onDidOpenTextDocument((document) => isLayout(document) && start(watcher)),
    vscode.debug.registerDebugAdapterDescriptorFactory("maodian", {
      createDebugAdapterDescriptor: (session) =>
        new vscode.DebugAdapterExecutable(program(), ["dap"], { cwd: session.workspaceFolder?.uri.fsPath }),
    }),
    vscode.debug.registerDebugConfigurationProvider("maodian", {
      resolveDebugConfiguration: async (folder, given) =>
        given.request ? given : { ...given, type: "maodian", request: "launch", name: "Run the UI", program: await defaultProgram(folder) },
    }),
  );
  const hasProject = (await vscode.workspace.findFiles("**/maodian.toml", null, 1)).length > 0;
  if (hasProject || vscode.workspace.textDocuments.some(isLayout)) void start(watcher);
}

module.exports = { activate, deactivate: stop };
