// Loads the parts of the program that only some projects need. They share the main module's memory.

import { download } from "./download.js";
import { MaodianError } from "./error.js";

/** In the order of the list in `bindings/parts.rs`. Each address is spelt out, so that bundlers find the file. */
const ADDRESSES = {
  dictionaries: new URL("./bindings_dictionaries.wasm", import.meta.url),
  encodings: new URL("./bindings_encodings.wasm", import.meta.url),
  gif: new URL("./bindings_gif.wasm", import.meta.url),
  "gpu-textures": new URL("./bindings_gpu-textures.wasm", import.meta.url),
  icons: new URL("./bindings_icons.wasm", import.meta.url),
  jpeg: new URL("./bindings_jpeg.wasm", import.meta.url),
  svg: new URL("./bindings_svg.wasm", import.meta.url),
  tga: new URL("./bindings_tga.wasm", import.meta.url),
  webp: new URL("./bindings_webp.wasm", import.meta.url),
};

/** @typedef {keyof typeof ADDRESSES} PartName */

const NAMES = /** @type {PartName[]} */ (Object.keys(ADDRESSES));

/** @type {WebAssembly.Imports} */
let imports;
/** @type {Set<PartName>} */
const started = new Set();
/** @type {Map<PartName, Promise<void>>} */
const requests = new Map();
/** Whether text has asked for the dictionaries. After a failure, each further word must not ask again. */
let askedForDictionaries = false;

/** @param {object} exports The main module's. */
export function attachParts(exports) {
  imports = { main: /** @type {WebAssembly.ModuleImports} */ (exports) };
}

/** Downloads and starts parts, each only once. @param {string[]} names */
export async function loadParts(names) {
  const unknown = names.find((name) => !Object.hasOwn(ADDRESSES, name));
  if (unknown !== undefined) {
    throw new MaodianError("unknown", `there is no part \`${unknown}\`; there are ${NAMES.join(", ")}`);
  }
  await Promise.all(/** @type {PartName[]} */ (names).filter((name) => !started.has(name)).map(request));
}

/**
 * The program calls this as it enters a part. It can't wait for a promise, so a missing part is fetched while the page
 * waits. Text can do without the dictionaries for a while, and players' text must not stop the page.
 * @param {number} number
 */
export function needPart(number) {
  const name = NAMES[number];
  if (started.has(name)) return true;
  if (name === "dictionaries") {
    if (!askedForDictionaries) request(name).catch(console.warn);
    askedForDictionaries = true;
    return false;
  }
  console.warn(`The page waits for the part \`${name}\` of Maodian. Name it in \`parts\` to load it beforehand.`);
  start(name, new WebAssembly.Module(downloadAtOnce(ADDRESSES[name])));
  return true;
}

/** @param {PartName} name */
function request(name) {
  const pending = requests.get(name) ?? fetchAndStart(name).finally(() => requests.delete(name));
  requests.set(name, pending);
  return pending;
}

/** @param {PartName} name */
async function fetchAndStart(name) {
  start(name, await WebAssembly.compile(/** @type {BufferSource} */ (await download(ADDRESSES[name]))));
}

/** A request that blocks can only give text. This character set keeps each byte in a character's low bits. */
function downloadAtOnce(/** @type {URL} */ address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new MaodianError("file", `can't load ${address}: ${request.status}`);
  return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
}

/** Starting a part again would reset its data. @param {PartName} name @param {WebAssembly.Module} module */
function start(name, module) {
  if (!started.has(name)) new WebAssembly.Instance(module, imports);
  started.add(name);
}
