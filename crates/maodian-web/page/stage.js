// The canvas as a part of the page: where it is, its focus and its cursor.

/** @import { Gl } from "./gl-state.js" */

/** Where CSS spells a shape differently. @type {Record<string, string>} */
const CURSORS = {
  hand: "pointer",
  "resize-ew": "ew-resize",
  "resize-ns": "ns-resize",
  "resize-nwse": "nwse-resize",
  "resize-nesw": "nesw-resize",
};

/** Whether an element has the page's focus, even while the window has none. @param {Element} element */
export const isActive = (element) => /** @type {Document} */ (element.getRootNode()).activeElement === element;

export class Stage {
  #gl;
  /** The game's cursor and the UI's, while the UI's is shown. @type {{ game: string, ui: string } | undefined} */
  #cursors;

  /** @param {Gl} gl @param {boolean} isShared Whether a game uses the canvas too. @param {AbortSignal} signal */
  constructor(gl, isShared, signal) {
    const canvas = /** @type {HTMLCanvasElement} */ (gl.canvas);
    this.#gl = gl;
    this.canvas = canvas;
    this.isShared = isShared;
    const { touchAction, outline } = canvas.style;
    const hadTabIndex = canvas.hasAttribute("tabindex");
    Object.assign(canvas.style, { touchAction: "none", outline: "none" });
    if (!hadTabIndex) canvas.tabIndex = 0;
    signal.addEventListener("abort", () => {
      this.showCursor(undefined);
      Object.assign(canvas.style, { touchAction, outline });
      if (!hadTabIndex) canvas.removeAttribute("tabindex");
    });
  }

  /** The drawing buffer's size, which a browser may keep smaller than the canvas asks. */
  size() {
    return [this.#gl.drawingBufferWidth || this.canvas.width, this.#gl.drawingBufferHeight || this.canvas.height];
  }

  /** Where the picture is in the window, in CSS pixels, and the buffer's pixels to one of those, across and down. */
  box() {
    const outer = this.canvas.getBoundingClientRect();
    const style = getComputedStyle(this.canvas);
    const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map((side) => {
      const length = (/** @type {string} */ name) => parseFloat(style.getPropertyValue(name)) || 0;
      return length(`border-${side}-width`) + length(`padding-${side}`);
    });
    const width = outer.width - left - right;
    const height = outer.height - top - bottom;
    const [across, down] = this.size().map((side, axis) =>
      width > 0 && height > 0 ? side / [width, height][axis] : 1,
    );
    return { left: outer.left + left, top: outer.top + top, width, height, across, down };
  }

  /** A point of the window in the buffer's pixels. @param {{ clientX: number, clientY: number }} point */
  toPixels({ clientX, clientY }) {
    const { left, top, across, down } = this.box();
    return /** @type {[number, number]} */ ([(clientX - left) * across, (clientY - top) * down]);
  }

  /** Whether keys that are sent to this target are meant for the canvas. @param {EventTarget | null} target */
  isKeyTarget(target) {
    // Games listen to the whole page, and seldom give their canvas the focus.
    const isNowhere = target === document.body || target === document.documentElement;
    return target === this.canvas || (this.isShared && isNowhere);
  }

  hasFocus() {
    return isActive(this.canvas) || this.isKeyTarget(document.activeElement);
  }

  focus() {
    this.canvas.focus({ preventScroll: true });
  }

  /** @param {string | undefined} shape As the `cursor` property spells it. Without one, the game's comes back. */
  showCursor(shape) {
    const { style } = this.canvas;
    const game = style.cursor === this.#cursors?.ui ? this.#cursors.game : style.cursor;
    const ui = shape && (CURSORS[shape] ?? shape);
    this.#cursors = ui ? { game, ui } : undefined;
    if (style.cursor !== (ui ?? game)) style.cursor = ui ?? game;
  }
}
