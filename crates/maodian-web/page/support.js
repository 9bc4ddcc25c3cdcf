// Whether the browser can run Maodian. This module imports nothing, so that a browser that can't still loads it.

/** A module whose one function is an empty `try_table`, an instruction that Lua's errors are compiled to. */
const USES_EXCEPTIONS = [
  ...[0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0], // The header
  ...[1, 4, 1, 0x60, 0, 0], // A type with no parameters or results
  ...[3, 2, 1, 0], // A function of that type
  ...[10, 8, 1, 6, 0, 0x1f, 0x40, 0, 0x0b, 0x0b], // Its body
];

/** Throws an error that a player can act on, if the browser is too old. */
export function checkBrowser() {
  if (typeof WebAssembly !== "object")
    throw new Error("This page needs WebAssembly, which this browser has turned off.");
  if (!WebAssembly.validate(new Uint8Array(USES_EXCEPTIONS))) {
    throw new Error(
      "This browser is too old for this page. It needs Chrome 137, Firefox 131 or Safari 18.4, or newer.",
    );
  }
}
