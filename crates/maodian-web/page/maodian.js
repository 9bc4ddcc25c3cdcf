// The package's entry. `attach` draws a UI in a game's WebGL context, and `open` on a canvas of its own.

export { MaodianError } from "./error.js";
export { attach, Overlay } from "./overlay.js";
export { load } from "./program.js";
export { checkBrowser } from "./support.js";
export { Ui } from "./ui.js";
export { open, View } from "./view.js";
export { Widget } from "./widget.js";

/** @typedef {import("./options.js").Fault} Fault */
/** @typedef {import("./options.js").Options} Options */
/** @typedef {import("./options.js").OverlayOptions} OverlayOptions */
/** @typedef {import("./options.js").Source} Source */
/** @typedef {import("./textures.js").HostTexture} HostTexture */
/** @typedef {import("./textures.js").TextureProvider} TextureProvider */
/** @typedef {import("./ui.js").OpenOptions} OpenOptions */
/** @typedef {import("./ui.js").Sandbox} Sandbox */
/** @typedef {import("./widget.js").WidgetEvent} WidgetEvent */
