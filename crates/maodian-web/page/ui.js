// What a game can do with a UI, whoever owns the canvas.

/** @import { Source } from "./options.js" */
/** @import { Session } from "./session.js" */
/** @import { HostTexture } from "./textures.js" */
/** @import { Widget } from "./widget.js" */

import { download, nameOf } from "./download.js";
import { loadParts } from "./parts.js";
import { HANDLE } from "./widget.js";

/**
 * What an add-on may do. The manual's page on add-ons has the defaults.
 * @typedef {object} Sandbox
 * @property {string} [data]
 * @property {string[]} [host]
 * @property {string[]} [send]
 * @property {string[]} [hear]
 * @property {string[]} [files]
 * @property {string} [layer]
 * @property {number} [widgets]
 * @property {number} [memory]
 * @property {number} [time]
 */

/**
 * @typedef {object} OpenOptions
 * @property {boolean} [single] If the layout is open already, that one is raised and returned.
 * @property {boolean} [stack] It goes on the navigation stack.
 * @property {boolean} [back] With `false`, going back doesn't close it.
 * @property {Sandbox} [sandbox] It is an add-on.
 */

/** @type {WeakMap<Ui, Session>} */
const sessions = new WeakMap();

/** @param {Ui} ui */
export const sessionOf = (ui) => /** @type {Session} */ (sessions.get(ui));

export class Ui {
  #session;

  /** @protected @param {Session} session */
  constructor(session) {
    this.#session = session;
    sessions.set(this, session);
  }

  /**
   * A copy of the data at a path, or `null`.
   * @template [T=unknown]
   * @param {string} path
   * @returns {T}
   */
  getData(path) {
    return this.#session.use((ui) => ui.data(path));
  }

  /** Writes the data that layouts bind to. @param {string} path @param {unknown} value */
  setData(path, value) {
    this.#session.change((ui) => ui.set_data(path, value));
  }

  /** Inserts into a list, whose first index is 0. @param {string} list @param {number} index @param {unknown} item */
  insertData(list, index, item) {
    this.#session.change((ui) => ui.insert_data(list, index, item));
  }

  /** Removes from a list, and returns the item. @param {string} list @param {number} index @returns {unknown} */
  removeData(list, index) {
    return this.#session.change((ui) => ui.remove_data(list, index));
  }

  /** Gives a message to the scripts' `ui.on` listeners, and counts them. @param {string} name @param {unknown} [value] */
  post(name, value) {
    return this.#session.change((ui) => ui.post(name, value));
  }

  /**
   * Listens to what scripts send with `ui.send`. Returns a function that ends this.
   * @template [T=unknown]
   * @param {string} name
   * @param {(value: T) => void} listener
   * @returns {() => void}
   */
  on(name, listener) {
    const listeners = this.#session.listeners.get(name) ?? new Set();
    this.#session.listeners.set(name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** Gives scripts a function, as `host.NAME(…)`. @param {string} name @param {(...args: any[]) => unknown} body */
  register(name, body) {
    this.#session.use((ui) => ui.register(name, this.#session.lending(body)));
  }

  /**
   * Calls a global function of the first open layout that has it.
   * @template [T=unknown]
   * @param {string} name
   * @param {unknown[]} args
   * @returns {T}
   */
  callScript(name, ...args) {
    return this.#session.change((ui) => ui.call_script(name, args));
  }

  /**
   * Runs Lua with the entry layout's globals, and returns its result.
   * @template [T=unknown]
   * @param {string} code
   * @returns {T}
   */
  runLua(code) {
    return this.#session.change((ui) => ui.run_lua(code));
  }

  /**
   * Opens a layout over the others, and returns its first widget.
   * @param {string} path
   * @param {unknown} [args] What the layout reads as `ui.args`.
   * @param {OpenOptions} [options]
   */
  open(path, args, options = {}) {
    return this.#session.widgets.get(this.#session.change((ui) => ui.open_layout(path, args, options)));
  }

  /** Closes the newest layout or the add-on with this path, and returns whether one was open. @param {string} path */
  close(path) {
    return this.#session.change((ui) => ui.close_path(path));
  }

  /** Closes the top of the navigation stack, and returns whether there was one to close. */
  back() {
    return this.#session.change((ui) => ui.go_back());
  }

  /** The widget with an id, such as `buy`, `slot/icon` or `bag:close`. @param {string} id */
  find(id) {
    return this.#session.widgets.maybe(this.#session.use((ui) => ui.find(id)));
  }

  /** As `find`, but throws an error that suggests another id. @param {string} id */
  get(id) {
    return this.#session.widgets.get(this.#session.use((ui) => ui.require(id)));
  }

  /** The widget that all others are in. */
  get screen() {
    return this.#session.widgets.get(this.#session.use((ui) => ui.root()));
  }

  /** The widget that has the focus. */
  get focused() {
    return this.#session.widgets.maybe(this.#session.use((ui) => ui.focused()));
  }

  clearFocus() {
    this.#session.change((ui) => ui.clear_focus());
  }

  /** The widget that takes the pointer at an event's place. @param {{ clientX: number, clientY: number }} point */
  widgetAt(point) {
    const [x, y] = this.#session.stage.toPixels(point).map((pixels) => pixels / this.scale);
    return this.#session.widgets.maybe(this.#session.use((ui) => ui.widget_at(x, y)));
  }

  /**
   * Moves many widgets, such as name plates, in one call.
   * @param {readonly Widget[]} widgets
   * @param {Float32Array | readonly number[]} positions An x and a y for each, in logical units.
   */
  placeMany(widgets, positions) {
    const handles = BigUint64Array.from(widgets, (widget) => Reflect.get(widget, HANDLE));
    this.#session.change((ui) => ui.place_many(handles, Float32Array.from(positions)));
  }

  /** Pixels of the drawing buffer to a logical unit. */
  get scale() {
    return this.#session.use((ui) => ui.scale());
  }

  /** The language of the messages, such as `zh-CN`. */
  get language() {
    return this.#session.use((ui) => ui.language());
  }

  set language(language) {
    this.#session.change((ui) => ui.set_language(language));
  }

  /** Whether a text field has the focus or a modal widget is shown, so that the game should ignore keys and gamepads. */
  get holdsKeys() {
    return this.#session.use((ui) => ui.holds_keys());
  }

  /** Whether the mouse is over the UI, or is dragging something of it. */
  get holdsPointer() {
    return this.#session.pointers.isMouseTaken;
  }

  /** Whether the UI took a pointer, mouse, touch, wheel, key or clipboard event. @param {Event} event */
  took(event) {
    return this.#session.sharing.took(event);
  }

  /** Keeps widgets with `safe` anchors from a notch, by CSS pixels. @param {[number, number, number, number]} insets */
  setSafeInsets([left, top, right, bottom]) {
    const { across, down } = this.#session.stage.box();
    this.#session.change((ui) => ui.set_safe_insets(left * across, top * down, right * across, bottom * down));
  }

  /**
   * Names a texture or an image, for layouts to show as `host:NAME`. Give a canvas again after drawing on it.
   * @param {string} name
   * @param {HostTexture | TexImageSource} texture
   */
  setTexture(name, texture) {
    this.#session.drawing.textures.set(name, texture);
  }

  /** Forgets a texture, before the game deletes it. Nothing is drawn in its place. @param {string} name */
  removeTexture(name) {
    this.#session.change(() => this.#session.drawing.textures.remove(name));
  }

  /** Gives `material="host:NAME"` its shader, in GLSL ES 1.00. @param {string} name @param {string} body */
  setMaterial(name, body) {
    this.#session.drawing.setMaterial(name, body);
  }

  /** Lays the files of another pack or zip over the project's. @param {Source} pack */
  async mount(pack) {
    const bytes = await download(pack);
    const { parts_for } = await import("./bindings.js");
    await loadParts(parts_for(bytes));
    this.#session.change((ui) => ui.mount(nameOf(pack), bytes));
  }

  /** A file of the project, such as a sound. @param {string} path */
  readFile(path) {
    return /** @type {Uint8Array<ArrayBuffer>} */ (this.#session.use((ui) => ui.read_file(path)));
  }

  /** Frees the UI and its WebGL objects, and takes its listeners and elements from the page. */
  dispose() {
    this.#session.dispose();
  }
}
