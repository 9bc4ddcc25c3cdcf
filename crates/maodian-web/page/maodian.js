// Shows a Maodian UI on a canvas.

import instantiate, { WebUi } from "./bindings.js";
import { listenToGamepads } from "./gamepad.js";
import { listen } from "./input.js";
import { checkBrowser } from "./support.js";
import { TextField } from "./text-field.js";
import { attach } from "./wasi.js";

/**
 * @typedef {object} Options
 * @property {string} pack The address of a pack or a zip.
 * @property {string[]} [fonts] The addresses of fallback fonts. A page can't use the system's.
 * @property {Record<string, Function>} [functions] What scripts call as `host.NAME`. They must not use the UI.
 * @property {(name: string, value: unknown) => void} [onMessage] Hears `ui.send`.
 * @property {(name: string) => void} [onSound] Plays a sound.
 * @property {string} [store] The key of the UI's store in `localStorage`. `open` makes one from the pack's address.
 */

/** Where CSS spells a shape differently. @type {Record<string, string>} */
const CURSORS = {
  hand: "pointer",
  "resize-ew": "ew-resize",
  "resize-ns": "ns-resize",
  "resize-nwse": "nwse-resize",
  "resize-nesw": "nesw-resize",
};

/** @type {Promise<void> | undefined} */
let loading;

/** Loads the WebAssembly module, once. It fails with a message for the player if the browser is too old. */
export async function load() {
  checkBrowser();
  loading ??= instantiate().then((module) => {
    attach(module.memory);
    module.__wasm_call_ctors();
  });
  return loading;
}

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`can't load ${address}: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Opens a project on a canvas, which CSS must give a size.
 * @param {HTMLCanvasElement} canvas
 * @param {Options} options
 */
export async function open(canvas, options) {
  const [, pack, ...fonts] = await Promise.all([
    load(),
    download(options.pack),
    ...(options.fonts ?? []).map(download),
  ]);
  const ui = WebUi.create();
  fonts.forEach((font) => ui.add_font(font));
  Object.entries(options.functions ?? {}).forEach(([name, body]) => ui.register(name, body));
  const store = `maodian:${new URL(options.pack, location.href).pathname}`;
  const view = new View(canvas, ui, { store, ...options });
  ui.open(options.pack, pack);
  return view;
}

/**
 * A browser may forbid `localStorage`, or have no room in it. The UI then works on without its store.
 * @param {() => void} use
 */
function withStorage(use) {
  try {
    use();
  } catch (error) {
    console.warn(error);
  }
}

/** A UI on a canvas. It draws only when something has changed. */
export class View {
  #ui;
  #canvas;
  #gl;
  #field;
  #options;
  #updated = performance.now();
  #frame = 0;
  #timer = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebUi} ui
   * @param {Pick<Options, "onMessage" | "onSound" | "store">} options
   */
  constructor(canvas, ui, options = {}) {
    const attributes = { antialias: false, depth: false };
    const gl = /** @type {WebGLRenderingContext | null} */ (
      canvas.getContext("webgl2", attributes) ?? canvas.getContext("webgl", attributes)
    );
    if (!gl) throw new Error("this browser has no WebGL");
    this.#canvas = canvas;
    this.#ui = ui;
    this.#gl = gl;
    this.#options = options;
    ui.set_context(gl);
    const { store } = options;
    if (store) withStorage(() => ui.load_store(localStorage.getItem(store) ?? ""));

    const act = this.#act.bind(this);
    this.#field = new TextField(canvas, ui, act);
    listen(canvas, this.#field, ui, act);
    listenToGamepads(ui, act);

    // Without `preventDefault`, the browser never restores it.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => act(() => ui.set_context(gl)));
    new ResizeObserver(() => this.#draw()).observe(canvas);
    visualViewport?.addEventListener("resize", () => this.#wake());
    this.#watchPixelRatio();
    this.#fit();
  }

  /** Gives a message to the scripts' `ui.on` listeners. @param {string} name @param {unknown} [value] */
  post(name, value) {
    return this.#act(() => this.#ui.post(name, value));
  }

  /** Writes the data that layouts bind to. @param {string} path @param {unknown} value */
  setData(path, value) {
    this.#ui.set_data(path, value);
    this.#wake();
  }

  /** Runs Lua with the entry layout's globals, and returns its result. @param {string} code */
  runLua(code) {
    return this.#act(() => this.#ui.run_lua(code));
  }

  /**
   * The clock catches up first, or a press would seem to have lasted the whole sleep. The text field follows at once,
   * since a phone shows its keyboard only during the player's gesture.
   * @template T
   * @param {() => T} action
   */
  #act(action) {
    this.#update();
    const result = action();
    this.#update();
    this.#field.follow();
    this.#wake();
    return result;
  }

  #update() {
    const before = this.#updated;
    this.#updated = performance.now();
    this.#ui.update((this.#updated - before) / 1000);
  }

  #wake() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #watchPixelRatio() {
    const changed = () => {
      this.#watchPixelRatio();
      this.#wake();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }

  #fit() {
    const canvas = this.#canvas;
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const visibleBottom = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
    const keyboard = this.#field.hasFocus() ? Math.max(0, Math.min(box.bottom, innerHeight) - visibleBottom) : 0;
    this.#ui.resize(width, height, keyboard * devicePixelRatio, devicePixelRatio);
  }

  #draw() {
    const ui = this.#ui;
    this.#fit();
    this.#update();
    this.#field.follow();
    const cursor = ui.cursor() ?? "";
    this.#canvas.style.cursor = CURSORS[cursor] ?? cursor;
    const copied = ui.take_copied();
    if (copied !== undefined) navigator.clipboard?.writeText(copied).catch(console.warn);

    clearTimeout(this.#timer);
    const sleep = ui.sleep_time();
    if (sleep === 0) this.#wake();
    else if (sleep !== undefined) this.#timer = setTimeout(() => this.#wake(), Math.min(sleep, 3600) * 1000);

    if (!this.#gl.isContextLost()) {
      this.#gl.clear(this.#gl.COLOR_BUFFER_BIT);
      ui.draw();
    }
    const { store } = this.#options;
    const unsaved = store && ui.take_store();
    if (store && unsaved) withStorage(() => localStorage.setItem(store, unsaved));
    for (const name of ui.take_sounds()) this.#options.onSound?.(name);
    for (const [name, value] of ui.take_messages()) this.#options.onMessage?.(name, value);
  }
}
