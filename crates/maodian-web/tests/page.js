// Replays other browsers' events on the page's scripts, with stand-ins for the DOM and the UI. usage: node tests/page.js

import assert from "node:assert/strict";
import { test } from "node:test";
import { listenToKeys } from "../page/keys.js";
import { Sharing } from "../page/sharing.js";
import { checkBrowser } from "../page/support.js";
import { TextField } from "../page/text-field.js";

class Element extends EventTarget {
  style = {};
  value = "";
  selectionStart = 0;
  selectionEnd = 0;

  /** Returns whether the event's default was prevented. */
  fire(type, fields = {}) {
    const event = Object.assign(new Event(type, { cancelable: true }), fields, { composedPath: () => [this] });
    return ![window, this].every((target) => target.dispatchEvent(event));
  }

  edit(inputType, value) {
    Object.assign(this, { value, selectionStart: value.length, selectionEnd: value.length });
    this.fire("input", { inputType });
  }
}

/** A page whose UI is editing text, and so consumes every key, but has a use only for `usedKeys`. */
function open(platform, usedKeys = []) {
  globalThis.window = new EventTarget();
  globalThis.document = Object.assign(new EventTarget(), { createElement: () => new Element() });
  Object.defineProperty(globalThis, "navigator", { value: { platform }, configurable: true });
  const ui = {
    states: [],
    keys: [],
    set_modifiers() {},
    holds_keys: () => true,
    set_mac_keyboard: (isMac) => (ui.isMac = isMac),
    replace_text: (text, _from, _to, start, end) =>
      ui.states.push([text.slice(0, start) + text.slice(end), text.slice(start, end)]),
    key: (name, isDown) => ui.keys.push(`${isDown ? "+" : "-"}${name}`) > 0,
    offer_key: (name) => ui.key(name, true) && usedKeys.includes(name),
  };
  const { signal } = new AbortController();
  const use = (action) => action(ui);
  const session = { use, input: use, signal, stage: { isKeyTarget: () => false }, sharing: new Sharing(false, signal) };
  session.field = new TextField(session);
  listenToKeys(session);
  return { ui, area: session.field.elements[0] };
}

function compose(area, before, text) {
  area.edit("insertText", before);
  area.fire("compositionupdate", { data: text });
  area.edit("insertCompositionText", before + text);
}

test("Safari's commit keeps the text around it", () => {
  for (const [before, composed, committed] of [
    ["abcdef", "ni", "你"],
    ["ni hao ", "ni", "你"],
    ["abc", "ni", "ni"],
    ["abc", "ni", ""],
  ]) {
    const { ui, area } = open("MacIntel");
    compose(area, before, composed);
    assert.deepEqual(ui.states.splice(0).at(-1), [before, composed]);
    area.edit("deleteCompositionText", before);
    if (committed) area.edit("insertFromComposition", before + committed);
    area.fire("compositionend");
    assert(ui.states.length > 0);
    for (const state of ui.states) assert.deepEqual(state, [before + committed, ""]);
  }
});

test("a composition that the field no longer holds marks no other text", () => {
  const { ui, area } = open("Linux aarch64");
  compose(area, "abcdef", "ni");
  area.edit("insertText", "abcdef你");
  assert.deepEqual(ui.states.at(-1), ["abcdef你", ""]);
});

test("the UI is told of a Mac's keyboard", () => {
  assert.deepEqual(
    ["MacIntel", "iPad", "Win32", "Linux x86_64"].map((platform) => open(platform).ui.isMac),
    [true, true, false, false],
  );
});

test("a shortcut is left to the browser unless the UI uses it", () => {
  for (const [platform, held] of [
    ["MacIntel", { metaKey: true }],
    ["Win32", { ctrlKey: true }],
  ]) {
    const { area } = open(platform, ["a"]);
    const isTaken = (key) => area.fire("keydown", { key, code: `Key${key.toUpperCase()}`, ...held });
    assert.deepEqual([..."arlv"].map(isTaken), [true, false, false, false]);
  }
});

test("keys that were pressed with Command come up with it", () => {
  const { ui, area } = open("MacIntel");
  area.fire("keydown", { key: "ArrowLeft", code: "ArrowLeft", metaKey: true });
  area.fire("keyup", { key: "Meta", code: "MetaLeft" });
  assert.deepEqual(ui.keys, ["+ArrowLeft", "-ArrowLeft", "-Meta"]);
});

test("an old browser is told that it is too old, in its language", (context) => {
  context.mock.method(WebAssembly, "validate", () => false);
  for (const [language, message] of Object.entries({ "en-GB": /too old/, "zh-CN": /版本过旧/ })) {
    Object.defineProperty(globalThis, "navigator", { value: { language }, configurable: true });
    assert.throws(checkBrowser, message);
  }
});
