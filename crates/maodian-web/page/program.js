// Loads the WebAssembly program, and starts a project in it.

/** @import { WebUi } from "./bindings.js" */
/** @import { Options } from "./options.js" */
/** @import { Session } from "./session.js" */
/** @import { Ui } from "./ui.js" */

import { download, isAddress, nameOf } from "./download.js";
import { MaodianError, withTypedErrors } from "./error.js";
import { isFontList, readFontList } from "./font-pieces.js";
import { attachParts, loadParts } from "./parts.js";
import { checkBrowser } from "./support.js";
import { sessionOf } from "./ui.js";
import { attach } from "./wasi.js";

/** @type {Promise<typeof import("./bindings.js")> | undefined} */
let loading;

async function instantiate() {
  withTypedErrors(checkBrowser);
  // An old browser throws as it evaluates this module, before it could be told why.
  const bindings = await import("./bindings.js");
  const exports = await bindings.default().catch((/** @type {Error} */ error) => {
    throw new MaodianError("file", `can't load Maodian's program: ${error.message}`);
  });
  attach(exports.memory);
  attachParts(exports);
  exports.__wasm_call_ctors();
  return bindings;
}

function loadBindings() {
  loading ??= instantiate().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Loads the WebAssembly program, once. `attach` and `open` call this, and a game may call it earlier. */
export async function load() {
  await loadBindings();
}

/**
 * @template {Ui} T
 * @param {Options} options
 * @param {(ui: WebUi, defaults: Pick<Options, "store">) => T} show
 */
export async function start(options, show) {
  withTypedErrors(checkBrowser);
  if (!options?.pack) throw new MaodianError("value", "the option `pack` is missing");
  const { pack, fonts = [] } = options;
  const [bindings, packBytes, ...fontBytes] = await Promise.all([
    loadBindings(),
    download(pack),
    ...fonts.map((font) => download(font)),
  ]);
  await loadParts([...bindings.parts_for(packBytes), ...(options.parts ?? [])]);
  const store = isAddress(pack) && `maodian:${new URL(pack, document.baseURI).pathname}`;
  const shown = show(bindings.WebUi.create(), { store });
  try {
    const session = sessionOf(shown);
    fonts.forEach((font, at) => addFont(session, font, fontBytes[at]));
    for (const [name, body] of Object.entries(options.functions ?? {})) shown.register(name, body);
    for (const [path, value] of Object.entries(options.data ?? {})) shown.setData(path, value);
    session.change((ui) => ui.open(nameOf(pack), packBytes));
    return shown;
  } catch (error) {
    shown.dispose();
    throw error;
  }
}

/** @param {Session} session @param {import("./options.js").Source} source @param {Uint8Array} bytes */
function addFont(session, source, bytes) {
  try {
    if (isFontList(bytes)) session.fonts.add(readFontList(bytes, isAddress(source) ? source : ""));
    else session.change((ui) => ui.add_font(bytes));
  } catch (error) {
    throw new MaodianError("file", `can't use ${nameOf(source)}: ${/** @type {Error} */ (error).message}`);
  }
}
