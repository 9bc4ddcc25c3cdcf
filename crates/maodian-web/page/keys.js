// Gives a UI the keyboard and the clipboard.

/** @import { WebUi } from "./bindings.js" */
/** @import { Session } from "./session.js" */

import { targetOf } from "./sharing.js";

/** The `keyCode` of a key that an input method has taken. */
const PROCESS_KEY = 229;
const SHORTCUTS = /** @type {const} */ ([
  ["copy", "c"],
  ["cut", "x"],
  ["paste", "v"],
]);

/** @param {WebUi} ui @param {MouseEvent | KeyboardEvent} event */
export function setModifiers(ui, event) {
  ui.set_modifiers(event.shiftKey, event.ctrlKey, event.altKey, event.metaKey);
}

/** @param {Session} session */
export function listenToKeys(session) {
  const { stage, field, sharing } = session;
  const isMac = /^(Mac|iP)/.test(navigator.platform);
  session.use((ui) => ui.set_mac_keyboard(isMac));
  const isOurs = (/** @type {EventTarget | null} */ target) => stage.isKeyTarget(target) || field.has(target);
  /** A Mac sends no `keyup` for these. @type {Set<string>} */
  const pressedWithCommand = new Set();
  /** The codes of the held keys that the game has not heard go down. Any other must reach it as it comes up. */
  const hidden = new Set();

  sharing.listen("keydown", (event) => {
    if (!isOurs(targetOf(event))) return;
    const isInField = field.has(targetOf(event));
    if (isInField) sharing.take(event);
    if (!event.isComposing && event.keyCode !== PROCESS_KEY && !isClipboardKey(event, isMac)) {
      const name = keyName(event);
      if (isMac && event.metaKey && name !== "Meta") pressedWithCommand.add(name);
      const isFunctionKey = /^F\d/.test(event.key);
      // A field or a modal window consumes every key, but must not take the browser's shortcuts, such as reloading.
      const isShortcut = event.ctrlKey || event.metaKey || isFunctionKey;
      // The browser types characters into the field.
      const isLeftToBrowser = isInField && (isTyping(event, isMac) || isFunctionKey);
      session.input((ui) => {
        if (isShortcut && ui.holds_keys()) sharing.take(event);
        setModifiers(ui, event);
        const isUsed = isShortcut ? ui.offer_key(name, event.code) : ui.key(name, true, event.code);
        if (isUsed && !isLeftToBrowser) sharing.consume(event);
      });
    }
    if (!sharing.took(event)) hidden.delete(event.code);
    else if (!event.repeat) hidden.add(event.code);
  });

  sharing.listen("keyup", (event) => {
    const wasHidden = hidden.delete(event.code);
    if (!isOurs(targetOf(event))) return;
    if (wasHidden) sharing.take(event);
    session.input((ui) => {
      if (event.key === "Meta") {
        for (const name of pressedWithCommand) ui.key(name, false);
        pressedWithCommand.clear();
      }
      setModifiers(ui, event);
      if (ui.key(keyName(event), false, event.code) && wasHidden) sharing.consume(event);
    });
  });

  sharing.listen("blur", (event) => {
    const target = targetOf(event);
    if ((target === window || isOurs(target)) && !isOurs(event.relatedTarget)) session.input((ui) => ui.blur());
  });

  for (const [name, letter] of SHORTCUTS) {
    sharing.listen(name, (event) => {
      if (!stage.hasFocus() && !field.hasFocus()) return;
      const pasted = name === "paste" ? event.clipboardData?.getData("text/plain") : undefined;
      session.input((ui) => {
        if (ui.edit(letter, pasted)) sharing.consume(event);
        const copied = ui.take_copied();
        if (copied !== undefined) event.clipboardData?.setData("text/plain", copied);
      });
    });
  }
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
