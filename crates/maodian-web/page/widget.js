// Handles to widgets.

/** @import { Session } from "./session.js" */

import { callGame } from "./error.js";

/**
 * An event has the fields that Lua's handlers see, such as `link` or `item`.
 * @typedef {{
 *   name: string, target: Widget, button: string, x: number, y: number,
 *   shift: boolean, ctrl: boolean, alt: boolean, meta: boolean,
 *   stop(): void, [field: string]: unknown,
 * }} WidgetEvent
 */

/** The key of a widget's number, by which Rust also knows one among values. */
export const HANDLE = Symbol.for("maodian.widget");

/** A handle. Once its widget is removed, calls throw an error of the kind `removed`, and never reach another widget. */
export class Widget {
  #session;
  #handle;

  /** @protected @param {Session} session @param {bigint} handle */
  constructor(session, handle) {
    this.#session = session;
    this.#handle = handle;
    Object.defineProperty(this, HANDLE, { value: handle });
  }

  /** Whether it has not been removed. */
  get alive() {
    return !this.#session.signal.aborted && this.#session.use((ui) => ui.is_alive(this.#handle));
  }

  /** Its type's name, such as `Button`. */
  get type() {
    return this.#session.use((ui) => ui.type_name(this.#handle));
  }

  /** @returns {Widget | undefined} */
  get parent() {
    return this.#session.widgets.maybe(this.#session.use((ui) => ui.parent(this.#handle)));
  }

  /** @returns {Widget[]} */
  get children() {
    const handles = this.#session.use((ui) => ui.children(this.#handle));
    return Array.from(handles, (handle) => this.#session.widgets.get(handle));
  }

  /**
   * The widget with an id as this one's scripts find it: in its row or component, and then in its layout.
   * @param {string} id
   * @returns {Widget | undefined}
   */
  find(id) {
    return this.#session.widgets.maybe(this.#session.use((ui) => ui.find(id, this.#handle)));
  }

  /**
   * A property, by its name in layouts.
   * @template [T=unknown]
   * @param {string} name
   * @returns {T}
   */
  get(name) {
    return this.#session.use((ui) => ui.value(this.#handle, name));
  }

  /** Sets a property to a value, or to text that is spelt as in layouts. @param {string} name @param {unknown} value */
  set(name, value) {
    this.#session.change((ui) => ui.set_value(this.#handle, name, value));
  }

  /**
   * Calls a method of its type.
   * @template [T=unknown]
   * @param {string} method
   * @param {unknown[]} args
   * @returns {T}
   */
  call(method, ...args) {
    return this.#session.change((ui) => ui.call_method(this.#handle, method, args));
  }

  /** @param {string} state */
  hasState(state) {
    return this.#session.use((ui) => ui.has_state(this.#handle, state));
  }

  /** Turns on or off a state that styles test. @param {string} state @param {boolean} isOn */
  setState(state, isOn) {
    this.#session.change((ui) => ui.set_state(this.#handle, state, isOn));
  }

  /** Plays one of its timelines. @param {string} timeline */
  play(timeline) {
    this.#session.change((ui) => ui.play(this.#handle, timeline));
  }

  /**
   * Handles an event of this widget, or one that bubbles up to it. Returns a function that ends this.
   * @param {string} event
   * @param {(event: WidgetEvent) => void} handler
   * @returns {() => void}
   */
  on(event, handler) {
    const handle = (/** @type {WidgetEvent} */ fields) => {
      let isStopped = false;
      callGame(() => handler({ ...fields, stop: () => void (isStopped = true) }));
      return isStopped;
    };
    const session = this.#session;
    const listener = session.change((ui) => ui.on(this.#handle, event, session.lending(handle)));
    return () => this.alive && session.use((ui) => ui.off(this.#handle, listener));
  }

  /** Gives it the focus, and the page's too. Returns whether it took it. */
  focus() {
    const { stage, field } = this.#session;
    const hasFocus = this.#session.change((ui) => ui.focus(this.#handle));
    if (hasFocus && !field.hasFocus()) stage.focus();
    field.follow();
    return hasFocus;
  }

  /** Where it is drawn in the window, in CSS pixels, as an element's `getBoundingClientRect` would say. */
  getBoundingClientRect() {
    const { left, top, across, down } = this.#session.stage.box();
    const edges = this.#session.use((ui) => ui.edges(this.#handle).map((edge) => edge * ui.scale()));
    const [x, y, right, bottom] = edges;
    return new DOMRect(left + x / across, top + y / down, (right - x) / across, (bottom - y) / down);
  }

  /**
   * Makes a widget or a component's instance, as the last child of this one.
   * @param {string} type
   * @param {Record<string, unknown>} [properties]
   * @returns {Widget}
   */
  add(type, properties = {}) {
    return this.#session.widgets.get(this.#session.change((ui) => ui.add(this.#handle, type, properties)));
  }

  remove() {
    this.#session.change((ui) => ui.remove(this.#handle));
  }

  /** Closes the layout that it belongs to, unless that is closed. */
  close() {
    this.#session.change((ui) => ui.close_layout(this.#handle));
  }
}

/** Gives each widget one object, so that `===` compares widgets. */
export class Widgets {
  #session;
  /** @type {Map<bigint, WeakRef<Widget>>} */
  #known = new Map();
  /** @type {FinalizationRegistry<bigint>} */
  #collected = new FinalizationRegistry((handle) => this.#known.get(handle)?.deref() ?? this.#known.delete(handle));

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.use((ui) => ui.set_widget_maker((/** @type {bigint} */ handle) => this.get(handle)));
  }

  /** @param {bigint} handle @returns {Widget} */
  get(handle) {
    const known = this.#known.get(handle)?.deref();
    if (known) return known;
    const widget = Reflect.construct(Widget, [this.#session, handle]);
    this.#known.set(handle, new WeakRef(widget));
    this.#collected.register(widget, handle);
    return widget;
  }

  /** @param {bigint | undefined} handle */
  maybe(handle) {
    return handle === undefined ? undefined : this.get(handle);
  }
}
