// Whether the browser can run Maodian. The syntax here is that of the first browsers with modules, and nothing is
// imported, so that they all get as far as the message.

/** A module whose one function is an empty `try_table`, an instruction that Lua's errors are compiled to. */
const USES_EXCEPTIONS = [
  ...[0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0], // The header
  ...[1, 4, 1, 0x60, 0, 0], // A type with no parameters or results
  ...[3, 2, 1, 0], // A function of that type
  ...[10, 8, 1, 6, 0, 0x1f, 0x40, 0, 0x0b, 0x0b], // Its body
];

/** In English and in Chinese. */
const MESSAGES = {
  old: [
    "This browser is too old for this page. It needs Chrome or Edge 137, Firefox 131 or Safari 18.4, or newer.",
    "浏览器版本过旧，无法打开此页面。请使用 Chrome 或 Edge 137、Firefox 131、Safari 18.4 或更新的版本。",
  ],
  webassembly: [
    "This page needs WebAssembly, which this browser lacks or has turned off.",
    "此页面需要 WebAssembly，但浏览器不支持或已将其关闭。",
  ],
  webgl: [
    "This page needs WebGL, which this browser lacks or has turned off.",
    "此页面需要 WebGL，但浏览器不支持或已将其关闭。",
  ],
};

/** An error whose message is for the player, in the browser's language if it can be. @param {keyof MESSAGES} reason */
export function unsupported(reason) {
  const message = MESSAGES[reason][/^zh/i.test(navigator.language) ? 1 : 0];
  return Object.assign(new Error(message), { kind: "browser" });
}

/** Throws an error that a player can act on, if the browser is too old. */
export function checkBrowser() {
  if (typeof WebAssembly !== "object") throw unsupported("webassembly");
  if (!WebAssembly.validate(new Uint8Array(USES_EXCEPTIONS)) || !("JSTag" in WebAssembly)) throw unsupported("old");
}
