// The types of the options.

/** @import { TextureProvider } from "./textures.js" */

/** A file's address, or its bytes. @typedef {string | URL | ArrayBuffer | Uint8Array} Source */

/**
 * A warning or an error that no call could throw, such as a missing image or an error in a handler.
 * @typedef {object} Fault
 * @property {boolean} isError
 * @property {string} message One sentence.
 * @property {string} text All of it, with its place and the line of source, as the `maodian` command prints it.
 * @property {string} [file]
 * @property {number} [line]
 */

/**
 * @typedef {object} Options
 * @property {Source} pack A pack or a zip. Its entry layout is opened.
 * @property {Source[]} [fonts] Fonts for what the project's own lack: whole ones, and the addresses of `font.json`s.
 * @property {string[]} [parts] Parts of the program to download at the start, besides those that the pack uses.
 * @property {Record<string, unknown>} [data] Values by their paths, set before the entry layout opens.
 * @property {Record<string, (...args: any[]) => unknown>} [functions] What scripts call as `host.NAME`.
 * @property {TextureProvider} [textures] Is asked for the `host:` images that `setTexture` has not named.
 * @property {(name: string, value: any) => void} [onMessage] Hears every `ui.send`.
 * @property {(name: string) => void} [onSound] Plays a sound.
 * @property {(fault: Fault) => void} [onFault] By default, faults go to the console.
 * @property {string | false} [store] The key of the UI's store in `localStorage`; by default from the pack's address.
 * @property {boolean} [gamepads] Whether the UI reads the gamepads, as it does by default.
 */

/**
 * @typedef {object} SharingOptions
 * @property {boolean} [hidesInput] Whether other listeners are kept from the events that the UI takes, as by default.
 * @property {number} [scale] Pixels of the drawing buffer to a logical unit. By default a unit is a CSS pixel.
 * @property {(holdsKeys: boolean) => void} [onKeysHeld] Hears each change of `holdsKeys`.
 * @property {() => void} [onChange] For a game that draws only on demand: the UI has to be drawn again.
 */

/** @typedef {Options & SharingOptions} OverlayOptions */

export {};
