// Gives a UI the mouse, fingers and the wheel.

/** @import { Session } from "./session.js" */

import { setModifiers } from "./keys.js";
import { targetOf } from "./sharing.js";

/** The bit of `buttons` for each `button`. */
const BUTTON_BITS = [1, 4, 2, 8, 16];
const LINES_IN_A_NOTCH = 3;
/** What a browser sends after a pointer event. Some engines listen only to these. */
const MOUSE_EVENTS = /** @type {const} */ ([
  "mousedown",
  "mousemove",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
]);
const TOUCH_EVENTS = /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"]);

/** @param {PointerEvent} event */
const fingerOf = (event) => (event.pointerType === "touch" ? event.pointerId : undefined);

export class Pointers {
  #session;
  /** The event that began each press on the canvas, by its `pointerId`. @type {Map<number, PointerEvent>} */
  #presses = new Map();
  /** The `identifier` of each touch that the UI took. @type {Set<number>} */
  #touches = new Set();
  /** Whether the UI took the latest pointer event. */
  #tookLast = false;
  isMouseTaken = false;

  /** @param {Session} session */
  constructor(session) {
    const { sharing, stage } = session;
    this.#session = session;
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
      sharing.listen(type, (event) => this.#changed(event));
    }
    sharing.listen("pointercancel", (event) => this.#cancel(event));
    sharing.listen("pointerleave", (event) => {
      if (targetOf(event) === stage.canvas && fingerOf(event) === undefined) this.#leave();
    });
    sharing.listen("wheel", (event) => this.#turned(event), stage.canvas);
    for (const type of MOUSE_EVENTS) sharing.listen(type, (event) => this.#echoedAsMouse(event));
    for (const type of TOUCH_EVENTS) sharing.listen(type, (event) => this.#echoedAsTouch(event));
    const lockChanged = () => document.pointerLockElement && this.release();
    document.addEventListener("pointerlockchange", lockChanged, { signal: session.signal });
  }

  /** Ends every press and the hover, since the UI will hear no more of them. */
  release() {
    for (const press of this.#presses.values()) this.#cancel(press);
    this.#leave();
  }

  /** @param {PointerEvent} event */
  #changed(event) {
    const { stage, field, sharing } = this.#session;
    // A press goes on outside the canvas. PixiJS sends the document made-up moves, which are no part of it.
    const isOurs = targetOf(event) === stage.canvas || (this.#presses.has(event.pointerId) && event.isTrusted);
    this.#tookLast = false;
    // A locked pointer has no position.
    if (!isOurs || document.pointerLockElement) return;
    if (event.type === "pointerdown") {
      this.#presses.set(event.pointerId, event);
      if (!field.hasFocus()) stage.focus();
    } else if (event.type === "pointerup") {
      this.#presses.delete(event.pointerId);
    }

    const [x, y] = stage.toPixels(event);
    const finger = fingerOf(event);
    // A second button of the mouse arrives as a move.
    const isMove = event.type === "pointermove" && (event.button < 0 || !event.isTrusted);
    const isDown = (event.buttons & BUTTON_BITS[event.button]) !== 0;
    this.#session.input((ui) => {
      setModifiers(ui, event);
      this.#tookLast = isMove ? ui.pointer_move(finger, x, y) : ui.pointer_button(finger, x, y, event.button, isDown);
      if (finger === undefined) this.isMouseTaken = this.#tookLast;
      if (!this.#tookLast) return;
      sharing.consume(event);
      if (event.type === "pointerdown" && event.isTrusted) stage.canvas.setPointerCapture(event.pointerId);
    });
  }

  /** @param {PointerEvent} event */
  #cancel(event) {
    if (this.#presses.delete(event.pointerId)) this.#session.input((ui) => ui.pointer_cancel(fingerOf(event)));
  }

  #leave() {
    this.isMouseTaken = false;
    this.#session.input((ui) => ui.pointer_leave());
  }

  /** @param {WheelEvent} event */
  #turned(event) {
    const { stage, sharing } = this.#session;
    if (targetOf(event) !== stage.canvas || document.pointerLockElement) return;
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const factor = isInPixels ? stage.box().down : 1 / LINES_IN_A_NOTCH;
    this.#session.input((ui) => {
      setModifiers(ui, event);
      // The mouse may not have moved since the page was opened.
      if (this.#presses.size === 0) ui.pointer_move(undefined, ...stage.toPixels(event));
      if (ui.wheel(event.deltaX * factor, event.deltaY * factor, isInPixels)) sharing.consume(event);
    });
  }

  /** @param {MouseEvent} event */
  #echoedAsMouse(event) {
    const { stage, field, sharing } = this.#session;
    if (targetOf(event) !== stage.canvas) return;
    if (this.#tookLast) sharing.consume(event);
    // Either would take the focus from the text field.
    const movesFocus = event.type === "mousedown" || event.type === "contextmenu";
    if (movesFocus && (!stage.isShared || field.hasFocus())) event.preventDefault();
  }

  /** @param {TouchEvent} event */
  #echoedAsTouch(event) {
    const { sharing } = this.#session;
    const touches = [...event.changedTouches];
    if (event.type === "touchstart") {
      // Only its place says which pointer a touch is.
      const taken = [...this.#presses.values()].filter((press) => sharing.took(press));
      for (const { identifier, clientX, clientY } of touches) {
        const isTaken = taken.some((press) => Math.hypot(press.clientX - clientX, press.clientY - clientY) < 2);
        if (isTaken) this.#touches.add(identifier);
        else this.#touches.delete(identifier);
      }
    }
    // An event that also has a finger of the game's has to go through.
    if (touches.every((touch) => this.#touches.has(touch.identifier))) sharing.take(event);
    if (event.type === "touchend" || event.type === "touchcancel") {
      for (const touch of touches) this.#touches.delete(touch.identifier);
    }
  }
}
