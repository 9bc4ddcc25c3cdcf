// One UI on one canvas: every call into it, its clock, and what it has to tell the game.

/** @import { WebUi } from "./bindings.js" */
/** @import { Gl } from "./gl-state.js" */
/** @import { Fault, OverlayOptions } from "./options.js" */

import { Drawing } from "./drawing.js";
import { callGame, MaodianError, withTypedErrors } from "./error.js";
import { FontPieces } from "./font-pieces.js";
import { listenToGamepads } from "./gamepad.js";
import { listenToKeys } from "./keys.js";
import { Pointers } from "./pointers.js";
import { Sharing } from "./sharing.js";
import { Stage } from "./stage.js";
import { TextField } from "./text-field.js";
import { Widgets } from "./widget.js";

/** A UI that has had no update for this many milliseconds has been asleep. */
const LONGEST_FRAME = 50;
const LONGEST_SLEEP_SECONDS = 3600;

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

/** @param {Fault} fault */
const logFault = (fault) => (fault.isError ? console.error : console.warn)(fault.text);

export class Session {
  /** While a callback of the game's runs, this is the one that it was lent. @type {WebUi | undefined} */
  #ui;
  #options;
  #ending = new AbortController();
  /** How many calls into the UI have not returned. */
  #depth = 0;
  #isDelivering = false;
  /** `undefined` before the first update. @type {number | undefined} */
  #updated;
  #timer = 0;
  #heldKeys = false;
  /** @type {Map<string, Set<(value: any) => void>>} */
  listeners = new Map();
  signal = this.#ending.signal;
  /** Asks for a frame. */
  wake = () => {};

  /** @param {WebUi} ui @param {Gl} gl @param {boolean} isShared @param {Partial<OverlayOptions>} options */
  constructor(ui, gl, isShared, options) {
    this.#ui = ui;
    this.#options = options;
    this.stage = new Stage(gl, isShared, this.signal);
    this.sharing = new Sharing(isShared && options.hidesInput !== false, this.signal);
    this.widgets = new Widgets(this);
    this.drawing = new Drawing(this, gl, isShared, options.textures);
    this.fonts = new FontPieces(this);
    this.field = new TextField(this);
    this.pointers = new Pointers(this);
    listenToKeys(this);
    if (options.gamepads !== false) listenToGamepads(this);
    const { store } = options;
    if (store) withStorage(() => ui.load_store(localStorage.getItem(store) ?? ""));
  }

  /**
   * Calls the UI.
   * @template T
   * @param {(ui: WebUi) => T} action
   * @returns {T}
   */
  use(action) {
    const ui = this.#ui;
    if (!ui) throw new MaodianError("disposed", "this UI has been disposed");
    this.#depth++;
    try {
      return withTypedErrors(() => action(ui));
    } finally {
      this.#depth--;
    }
  }

  /**
   * Calls the UI to change it. After a sleep its clock catches up first, or an animation that starts now would be over
   * by the next frame.
   * @template T
   * @param {(ui: WebUi) => T} action
   */
  change(action) {
    if (this.#updated !== undefined && performance.now() - this.#updated > LONGEST_FRAME) this.#update();
    this.#wakeUnlessEnded();
    return this.use(action);
  }

  /**
   * Gives the UI input. The text field follows and the game is told at once, since browsers allow a soft keyboard, sound
   * and full screen only during the player's gesture.
   * @param {(ui: WebUi) => unknown} action
   */
  input(action) {
    if (this.signal.aborted) return;
    this.#update();
    this.use(action);
    this.#update();
    this.#wakeUnlessEnded();
    if (this.#depth > 0 || this.signal.aborted) return;
    this.field.follow();
    this.#deliver();
  }

  /**
   * Wraps a callback of the game's for the UI, which calls it with itself as `this`. See `Page::call` in Rust.
   * @param {(...args: any[]) => unknown} callback
   */
  lending(callback) {
    const run = (/** @type {WebUi} */ lent, /** @type {unknown[]} */ args) => {
      const own = this.#ui;
      this.#ui = lent;
      try {
        return this.signal.aborted ? undefined : callback(...args);
      } finally {
        this.#ui = own;
      }
    };
    return /** @this {WebUi} */ function (/** @type {unknown[]} */ ...args) {
      return run(this, args);
    };
  }

  /** Tells the UI of the canvas's size. @param {(box: ReturnType<Stage["box"]>) => number} scaleFor */
  fit(scaleFor) {
    const box = this.stage.box();
    const [width, height] = this.stage.size();
    const visibleBottom = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
    const covered = Math.min(box.top + box.height, innerHeight) - visibleBottom;
    const keyboard = this.field.hasFocus() ? Math.max(0, covered) * box.down : 0;
    this.use((ui) => ui.resize(width, height, keyboard, scaleFor(box)));
  }

  /** Lets time pass, draws, and tells the game what has happened. */
  frame() {
    if (this.#depth > 0) return;
    this.#update();
    if (this.signal.aborted) return;
    this.field.follow();
    this.stage.showCursor(this.use((ui) => ui.cursor()));
    const copied = this.use((ui) => ui.take_copied());
    if (copied !== undefined) navigator.clipboard?.writeText(copied).catch(console.warn);

    clearTimeout(this.#timer);
    const sleep = this.use((ui) => ui.sleep_time());
    if (sleep === 0) this.wake();
    else if (sleep !== undefined) this.#timer = setTimeout(this.wake, Math.min(sleep, LONGEST_SLEEP_SECONDS) * 1000);
    this.drawing.draw();
    this.#deliver();
  }

  /** Reports an error of the page's half. @param {string} message */
  report(message) {
    this.#reportFault({ isError: true, message, text: `error: ${message}` });
  }

  dispose() {
    if (this.signal.aborted) return;
    this.#ending.abort();
    clearTimeout(this.#timer);
    // A handler may do this, and the calls around it still need the UI.
    if (this.#depth > 0 || this.#isDelivering) queueMicrotask(() => this.#free());
    else this.#free();
  }

  #free() {
    this.#saveStore();
    this.drawing.dispose();
    this.#ui?.free();
    this.#ui = undefined;
  }

  #wakeUnlessEnded() {
    if (!this.signal.aborted) this.wake();
  }

  #update() {
    if (this.#depth > 0 || this.signal.aborted) return;
    const now = performance.now();
    const seconds = (now - (this.#updated ?? now)) / 1000;
    this.#updated = now;
    this.use((ui) => ui.update(seconds));
  }

  #deliver() {
    if (this.#isDelivering || this.signal.aborted) return;
    this.#isDelivering = true;
    try {
      this.#saveStore();
      this.fonts.tend();
      this.drawing.textures.tend();
      this.#tellGame();
    } finally {
      this.#isDelivering = false;
    }
  }

  #tellGame() {
    const { onMessage, onSound, onKeysHeld } = this.#options;
    const tell = (/** @type {() => void} */ callback) => this.signal.aborted || callGame(callback);
    for (const { file, line, ...fault } of this.use((ui) => ui.take_faults())) {
      this.#reportFault({ ...fault, file: file ?? undefined, line: line ?? undefined });
    }
    const holdsKeys = this.use((ui) => ui.holds_keys());
    if (holdsKeys !== this.#heldKeys) tell(() => onKeysHeld?.(holdsKeys));
    this.#heldKeys = holdsKeys;
    for (const name of this.use((ui) => ui.take_sounds())) tell(() => onSound?.(name));
    for (const [name, value] of this.use((ui) => ui.take_messages())) {
      tell(() => onMessage?.(name, value));
      for (const listener of [...(this.listeners.get(name) ?? [])]) tell(() => listener(value));
    }
  }

  /** @param {Fault} fault */
  #reportFault(fault) {
    callGame(() => (this.#options.onFault ?? logFault)(fault));
  }

  #saveStore() {
    const { store } = this.#options;
    const unsaved = store && this.use((ui) => ui.take_store());
    if (store && unsaved) withStorage(() => localStorage.setItem(store, unsaved));
  }
}
