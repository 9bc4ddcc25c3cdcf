// Gives a UI the pointer, the keyboard and the clipboard. What the UI consumes has `defaultPrevented`, or was typed
// into the hidden text field.

/** @import { WebUi } from "./bindings.js" */
/** @import { TextField } from "./text-field.js" */
/** @typedef {<T>(action: () => T) => T} Act */

/** The bit of `buttons` for each `button`. */
const BUTTON_BITS = [1, 4, 2, 8, 16];
const LINES_IN_A_NOTCH = 3;
/** The `keyCode` of a key that an input method has taken. */
const PROCESS_KEY = 229;
const SHORTCUTS = /** @type {const} */ ([
  ["copy", "c"],
  ["cut", "x"],
  ["paste", "v"],
]);

/** @type {(canvas: HTMLCanvasElement, field: TextField, ui: WebUi, act: Act) => void} */
export function listen(canvas, field, ui, act) {
  /** @type {(event: MouseEvent | KeyboardEvent, action: () => boolean) => void} */
  const give = (event, action) => {
    ui.set_modifiers(event.shiftKey, event.ctrlKey, event.altKey, event.metaKey);
    if (act(action)) event.preventDefault();
  };
  listenToPointers(canvas, field, ui, act, give);

  const isMac = /^(Mac|iP)/.test(navigator.platform);
  ui.set_mac_keyboard(isMac);
  /** A Mac sends no `keyup` for these. @type {Set<string>} */
  const pressedWithCommand = new Set();

  const targets = [canvas, ...field.elements];
  for (const target of /** @type {HTMLElement[]} */ (targets)) {
    target.addEventListener("keydown", (event) => {
      if (event.isComposing || event.keyCode === PROCESS_KEY || isClipboardKey(event, isMac)) return;
      const name = keyName(event);
      if (isMac && event.metaKey && name !== "Meta") pressedWithCommand.add(name);
      // The browser types characters into the field, and keeps its function keys.
      const isLeftToBrowser = target !== canvas && (isTyping(event, isMac) || /^F\d/.test(event.key));
      // A field or a modal window consumes every key, but must not take the browser's shortcuts, such as reloading.
      const isShortcut = event.ctrlKey || event.metaKey;
      give(
        event,
        () => (isShortcut ? ui.offer_key(name, event.code) : ui.key(name, true, event.code)) && !isLeftToBrowser,
      );
    });
    target.addEventListener("keyup", (event) => {
      if (event.key === "Meta") {
        for (const name of pressedWithCommand) act(() => ui.key(name, false));
        pressedWithCommand.clear();
      }
      give(event, () => ui.key(keyName(event), false, event.code));
    });
    target.addEventListener("blur", (event) => {
      if (!targets.some((other) => other === event.relatedTarget)) act(() => ui.blur());
    });
  }

  for (const [name, letter] of SHORTCUTS) {
    document.addEventListener(name, (event) => {
      if (!targets.some((target) => target === document.activeElement)) return;
      const pasted = name === "paste" ? event.clipboardData?.getData("text/plain") : undefined;
      if (act(() => ui.edit(letter, pasted))) event.preventDefault();
      const copied = ui.take_copied();
      if (copied !== undefined) event.clipboardData?.setData("text/plain", copied);
    });
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {TextField} field
 * @param {WebUi} ui
 * @param {Act} act
 * @param {(event: MouseEvent, action: () => boolean) => void} give
 */
function listenToPointers(canvas, field, ui, act, give) {
  canvas.tabIndex = 0;
  Object.assign(canvas.style, { touchAction: "none", outline: "none" });
  const finger = (/** @type {PointerEvent} */ event) => (event.pointerType === "touch" ? event.pointerId : undefined);

  // A second button of the mouse arrives as a move.
  const changed = (/** @type {PointerEvent} */ event) => {
    const box = canvas.getBoundingClientRect();
    const x = (event.clientX - box.left) * devicePixelRatio;
    const y = (event.clientY - box.top) * devicePixelRatio;
    const isDown = (event.buttons & BUTTON_BITS[event.button]) !== 0;
    give(event, () =>
      event.button < 0
        ? ui.pointer_move(finger(event), x, y)
        : ui.pointer_button(finger(event), x, y, event.button, isDown),
    );
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (!field.hasFocus()) canvas.focus({ preventScroll: true });
    changed(event);
  });
  canvas.addEventListener("pointermove", changed);
  canvas.addEventListener("pointerup", changed);
  canvas.addEventListener("pointercancel", (event) => act(() => ui.pointer_cancel(finger(event))));
  canvas.addEventListener("pointerleave", (event) => finger(event) === undefined && act(() => ui.pointer_leave()));
  // Either would take the focus from the text field.
  canvas.addEventListener("mousedown", (event) => event.preventDefault());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const turned = (/** @type {WheelEvent} */ event) => {
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const factor = isInPixels ? devicePixelRatio : 1 / LINES_IN_A_NOTCH;
    give(event, () => ui.wheel(event.deltaX * factor, event.deltaY * factor, isInPixels));
  };
  canvas.addEventListener("wheel", turned, { passive: false });
}

/** Shortcuts work in any alphabet. @param {KeyboardEvent} event */
function keyName(event) {
  const isForeignShortcut = (event.ctrlKey || event.metaKey) && event.key > "~" && event.code.startsWith("Key");
  return isForeignShortcut ? event.code.slice(3) : event.key;
}

/** @param {KeyboardEvent} event @param {boolean} isMac */
function isTyping(event, isMac) {
  const isAltGr = event.altKey && !isMac;
  const isCharacter = [...event.key].length === 1 || event.key === "Dead";
  return isCharacter && !event.metaKey && (!event.ctrlKey || isAltGr);
}

/**
 * These must reach the browser, which answers with a clipboard event.
 * @param {KeyboardEvent} event
 * @param {boolean} isMac
 */
function isClipboardKey(event, isMac) {
  const isChord = (isMac ? event.metaKey : event.ctrlKey) && !event.altKey && /^[cxv]$/i.test(keyName(event));
  return isChord || (event.key === "Insert" && (event.shiftKey || event.ctrlKey));
}
