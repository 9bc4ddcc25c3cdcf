// A UI that is drawn over a game, in the game's own WebGL context.

/** @import { WebUi } from "./bindings.js" */
/** @import { OverlayOptions } from "./options.js" */

import { callGame, MaodianError } from "./error.js";
import { hasVertexArrays } from "./gl-state.js";
import { start } from "./program.js";
import { Session } from "./session.js";
import { Ui } from "./ui.js";

/**
 * Opens a project in a game's context. The game calls `draw` after its own drawing.
 * @param {WebGLRenderingContext | WebGL2RenderingContext} gl
 * @param {OverlayOptions} options
 * @returns {Promise<Overlay>}
 */
export function attach(gl, options) {
  return start(options, (ui, defaults) => new Overlay(gl, ui, { ...defaults, ...options }));
}

/** @param {WebGLRenderingContext | WebGL2RenderingContext} gl */
function checkContext(gl) {
  if (!(gl instanceof WebGLRenderingContext || gl instanceof WebGL2RenderingContext)) {
    throw new MaodianError("value", "this is not a WebGL context; the engine may be drawing with WebGPU or in 2D");
  }
  if (!(gl.canvas instanceof HTMLCanvasElement)) {
    throw new MaodianError("value", "the context belongs to an `OffscreenCanvas`, which gets no input");
  }
  if (!gl.isContextLost() && !hasVertexArrays(gl)) {
    throw new MaodianError("browser", "This page needs a newer WebGL than this device has.");
  }
}

/** A UI that shares a canvas with a game, which keeps the loop and the canvas's size. */
export class Overlay extends Ui {
  #session;
  #scale;

  /**
   * For a game in Rust, which makes its own `WebUi`.
   * @param {WebGLRenderingContext | WebGL2RenderingContext} gl
   * @param {WebUi} ui
   * @param {Omit<OverlayOptions, "pack" | "fonts" | "data" | "functions">} options
   */
  constructor(gl, ui, options = {}) {
    checkContext(gl);
    const session = new Session(ui, gl, true, options);
    super(session);
    this.#session = session;
    this.#scale = options.scale;
    const { onChange } = options;
    if (onChange) this.#tellOfChanges(onChange);
    this.#fit();
  }

  /**
   * Lets time pass, and draws over what the canvas holds. The context's state is left as it was. While the context is
   * lost, only the drawing is left out; after `dispose`, nothing is done.
   */
  draw() {
    if (this.#session.signal.aborted) return;
    this.#fit();
    this.#session.frame();
  }

  /** Whether the UI gets input. Turn it off while the game doesn't draw the UI. */
  get inputEnabled() {
    return this.#session.sharing.isEnabled;
  }

  set inputEnabled(isEnabled) {
    const session = this.#session;
    session.sharing.isEnabled = isEnabled;
    if (isEnabled) return;
    session.pointers.release();
    session.input((ui) => {
      ui.blur();
      ui.clear_focus();
    });
    session.stage.showCursor(undefined);
  }

  /** The game may draw at once, so it is told between tasks, and once a frame at most. @param {() => void} onChange */
  #tellOfChanges(onChange) {
    let isDue = false;
    const tell = () => {
      isDue = false;
      if (!this.#session.signal.aborted) callGame(onChange);
    };
    this.#session.wake = () => {
      if (!isDue) requestAnimationFrame(tell);
      isDue = true;
    };
  }

  #fit() {
    this.#session.fit(({ width, across }) => {
      // The buffer's size is rounded, and a scale that is nearly right would blur all art.
      const isNear = (/** @type {number} */ scale) => Math.abs(scale - across) * width <= Math.max(1, scale);
      return this.#scale ?? [devicePixelRatio, Math.round(across) || 1].find(isNear) ?? across;
    });
  }
}
