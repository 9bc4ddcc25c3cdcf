// Hears events before the game does, and keeps from it those that the UI takes.

/** @type {Set<(event: PointerEvent) => void>} */
const releaseListeners = new Set();
// PixiJS hears of releases as early as anything can: on the window, while the event is captured. Listeners there run in
// the order in which they were added, and a game imports this module before it starts its engine.
globalThis.addEventListener?.("pointerup", (event) => releaseListeners.forEach((listener) => listener(event)), true);

/** The element that an event was sent to, even inside a shadow tree. @param {Event} event */
export const targetOf = (event) => event.composedPath()[0];

export class Sharing {
  #hides;
  #signal;
  /** @type {WeakSet<Event>} */
  #taken = new WeakSet();
  isEnabled = true;

  /** @param {boolean} hides @param {AbortSignal} signal */
  constructor(hides, signal) {
    this.#hides = hides;
    this.#signal = signal;
  }

  /**
   * @template {keyof WindowEventMap} Type
   * @param {Type} type
   * @param {(event: WindowEventMap[Type]) => void} listener
   * @param {HTMLElement} [element] The only target of interest. A listener that can stop the wheel slows the scrolling
   *   of all below it, so it is put there unless it has to come first.
   */
  listen(type, listener, element) {
    const heard = (/** @type {any} */ event) => this.isEnabled && listener(event);
    if (type === "pointerup") {
      releaseListeners.add(heard);
      this.#signal.addEventListener("abort", () => releaseListeners.delete(heard));
    } else {
      const target = element && !this.#hides ? element : window;
      target.addEventListener(type, heard, { capture: true, passive: type.startsWith("touch"), signal: this.#signal });
    }
  }

  /** Keeps an event from the game, but not from the browser. @param {Event} event */
  take(event) {
    this.#taken.add(event);
    if (this.#hides) event.stopImmediatePropagation();
  }

  /** Keeps an event from the game and from the browser. @param {Event} event */
  consume(event) {
    this.take(event);
    event.preventDefault();
  }

  /** @param {Event} event */
  took(event) {
    return this.#taken.has(event);
  }
}
