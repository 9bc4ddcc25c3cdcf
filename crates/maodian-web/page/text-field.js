// A hidden field that mirrors the UI's focused one, since only a real field gets an input method and a soft keyboard.

/** @import { WebUi } from "./bindings.js" */
/** @import { Session } from "./session.js" */

import { isActive } from "./stage.js";

/** A font under 16 pixels would make iOS zoom in. */
const HIDDEN = "position: fixed; width: 1px; padding: 0; border: 0; opacity: 0; pointer-events: none; font-size: 16px";

export class TextField {
  #session;
  #text = document.createElement("textarea");
  #password = Object.assign(document.createElement("input"), { type: "password" });
  /** What is being composed, and where it began. @type {{ start: number, text: string } | undefined} */
  #composition;
  /** Whether the UI has been told of that. */
  #isReported = false;
  #isFollowing = false;
  elements = [this.#text, this.#password];

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#text.wrap = "off";
    for (const element of this.elements) {
      Object.assign(element, {
        style: HIDDEN,
        tabIndex: -1,
        spellcheck: false,
        autocomplete: "off",
        autocapitalize: "off",
      });
      const events = /** @type {HTMLElement} */ (element);
      const report = () => this.#isFollowing || session.input((ui) => this.#report(ui, element));
      events.addEventListener("input", (event) => {
        // Safari deletes the composition before it inserts the result, with no `compositionupdate` between.
        const isEnding = /** @type {InputEvent} */ (event).inputType === "deleteCompositionText";
        if (isEnding && this.#composition) this.#composition.text = "";
        else report();
      });
      events.addEventListener("compositionupdate", ({ data }) => {
        this.#composition = { start: this.#composition?.start ?? element.selectionStart ?? 0, text: data };
      });
      events.addEventListener("compositionend", () => {
        this.#composition = undefined;
        report();
      });
      session.signal.addEventListener("abort", () => element.remove());
    }
  }

  /** @param {EventTarget | null} target */
  has(target) {
    return this.elements.some((element) => element === target);
  }

  hasFocus() {
    return this.elements.some(isActive);
  }

  /** Takes on the state of the UI's field, unless the page's focus is elsewhere. */
  follow() {
    const { stage } = this.#session;
    if (this.#isFollowing || !(this.hasFocus() || stage.hasFocus())) return;
    // Moving the focus sends events, which must not come back here.
    this.#isFollowing = true;
    const request = this.#session.use((ui) => ui.text_request());
    // Only losing the focus makes an input method drop a composition that the UI has ended.
    const isEnded = !request || (this.#composition?.text && !request.is_composing && this.#isReported);
    if (isEnded && this.hasFocus()) stage.focus();
    if (request) this.#show(request);
    else this.#password.value = "";
    this.#isFollowing = false;
  }

  /** @param {NonNullable<ReturnType<WebUi["text_request"]>>} request */
  #show({ text, selection: [from, to], purpose, caret }) {
    const element = purpose === "password" ? this.#password : this.#text;
    const { stage } = this.#session;
    // An engine may move its canvas, as into a wrapper for full screen, outside which nothing can have the focus.
    if (element.parentNode !== stage.canvas.parentNode) stage.canvas.after(element);
    const box = stage.box();
    const [left, top, , bottom] = caret.map((edge, at) => edge / (at % 2 ? box.down : box.across));
    Object.assign(element.style, {
      left: `${box.left + left}px`,
      top: `${box.top + top}px`,
      height: `${bottom - top}px`,
    });
    element.inputMode = purpose === "number" ? "decimal" : "text";
    element.focus({ preventScroll: true });
    if (this.#composition) return;
    if (element.value !== text) element.value = text;
    if (element.selectionStart !== from || element.selectionEnd !== to) element.setSelectionRange(from, to);
  }

  /** @param {WebUi} ui @param {HTMLTextAreaElement | HTMLInputElement} element */
  #report(ui, { value, selectionStart, selectionEnd }) {
    const end = selectionEnd ?? value.length;
    const { start = 0, text = "" } = this.#composition ?? {};
    // A phone's keyboard may take up the word before the caret.
    const from = value.startsWith(text, start) ? start : value.lastIndexOf(text, end);
    this.#isReported = text !== "" && from >= 0;
    const [composingFrom, composingTo] = this.#isReported ? [from, from + text.length] : [0, 0];
    ui.replace_text(value, selectionStart ?? end, end, composingFrom, composingTo);
  }
}
