// A UI on a canvas of its own.

/** @import { WebUi } from "./bindings.js" */
/** @import { Gl } from "./gl-state.js" */
/** @import { Options } from "./options.js" */

import { MaodianError } from "./error.js";
import { start } from "./program.js";
import { Session } from "./session.js";
import { unsupported } from "./support.js";
import { Ui } from "./ui.js";

/**
 * Opens a project on a canvas, which CSS must give a size.
 * @param {HTMLCanvasElement} canvas
 * @param {Options} options
 * @returns {Promise<View>}
 */
export function open(canvas, options) {
  return start(options, (ui, defaults) => new View(canvas, ui, { ...defaults, ...options }));
}

/** A UI that sizes its canvas, and draws only when something has changed. */
export class View extends Ui {
  #session;
  #frame = 0;

  /**
   * For a game in Rust, which makes its own `WebUi`.
   * @param {HTMLCanvasElement} canvas
   * @param {WebUi} ui
   * @param {Pick<Options, "onMessage" | "onSound" | "onFault" | "textures" | "store" | "gamepads">} options
   */
  constructor(canvas, ui, options = {}) {
    const attributes = { antialias: false, depth: false };
    const gl = /** @type {Gl | null} */ (
      canvas.getContext("webgl2", attributes) ?? canvas.getContext("webgl", attributes)
    );
    if (!gl) throw new MaodianError("browser", unsupported("webgl").message);
    const session = new Session(ui, gl, false, options);
    super(session);
    this.#session = session;
    session.wake = () => this.#wake();

    const { signal } = session;
    // Without `preventDefault`, the browser never restores it.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), { signal });
    visualViewport?.addEventListener("resize", session.wake, { signal });
    const observer = new ResizeObserver(() => this.#draw());
    observer.observe(canvas);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      cancelAnimationFrame(this.#frame);
      gl.clear(gl.COLOR_BUFFER_BIT);
    });
    this.#watchPixelRatio();
    this.#fit();
  }

  #wake() {
    if (this.#frame || this.#session.signal.aborted) return;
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
    const { signal } = this.#session;
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true, signal });
  }

  #fit() {
    const { stage } = this.#session;
    const box = stage.box();
    const [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    if (stage.canvas.width !== width || stage.canvas.height !== height) Object.assign(stage.canvas, { width, height });
    this.#session.fit(() => devicePixelRatio);
  }

  #draw() {
    this.#fit();
    this.#session.frame();
  }
}
