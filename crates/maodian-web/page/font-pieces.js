// Downloads the pieces of a cut font as the UI comes to need their characters.

/** @import { Session } from "./session.js" */

import { download } from "./download.js";

/**
 * @typedef {object} Piece
 * @property {URL} address
 * @property {[number, number][]} ranges Of code points, with both ends.
 * @property {"unneeded" | "loading" | "failing" | "loaded"} state
 * @property {string} waiting The characters that the UI has asked for, and has had no answer about.
 */

/** Seconds before each further try. The last is repeated for as long as it takes. */
const RETRY_DELAYS = [1, 2, 5, 15, 60];
/** After this many failures, the characters are boxes until the piece does come. */
const PATIENCE = 3;
const TIMEOUT_SECONDS = 60;

/** Whether a file is JSON rather than a font. @param {Uint8Array} bytes */
export const isFontList = (bytes) => /^\s*\{/.test(new TextDecoder().decode(bytes.subarray(0, 64)));

/** Reads a `font.json`. @param {Uint8Array} bytes @param {string | URL} address @returns {Piece[]} */
export function readFontList(bytes, address) {
  const { pieces } = JSON.parse(new TextDecoder().decode(bytes));
  if (!Array.isArray(pieces)) throw new Error("it has no list of `pieces`");
  const base = new URL(address, document.baseURI);
  return pieces.map((piece, at) => {
    if (typeof piece?.file !== "string" || typeof piece.range !== "string") {
      throw new Error(`piece ${at + 1} needs a \`file\` and a \`range\``);
    }
    const ranges = piece.range.split(",").map(readRange);
    return { address: new URL(piece.file, base), ranges, state: "unneeded", waiting: "" };
  });
}

/** One part of CSS's `unicode-range`. @param {string} text @returns {[number, number]} */
function readRange(text) {
  const [, first, last] = /^\s*U\+([\da-f?]{1,6})(?:-([\da-f]{1,6}))?\s*$/i.exec(text) ?? [];
  if (!first) throw new Error(`\`${text.trim()}\` is not a range such as U+4E00-9FFF`);
  return [parseInt(first.replaceAll("?", "0"), 16), parseInt(last ?? first.replaceAll("?", "f"), 16)];
}

export class FontPieces {
  #session;
  /** @type {Piece[]} */
  #pieces = [];

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {Piece[]} pieces */
  add(pieces) {
    this.#pieces.push(...pieces);
    this.#session.change((ui) => ui.await_font_pieces());
  }

  /** Starts the downloads that the UI's text has come to need. */
  tend() {
    if (this.#pieces.length === 0) return;
    let hopeless = "";
    for (const character of this.#session.use((ui) => ui.take_wanted_characters())) {
      const code = /** @type {number} */ (character.codePointAt(0));
      const piece = this.#pieces.find(({ ranges }) => ranges.some(([first, last]) => first <= code && code <= last));
      if (piece?.state === "unneeded") this.#load(piece);
      if (piece?.state === "loading") piece.waiting += character;
      else hopeless += character;
    }
    this.#giveUp(hopeless);
  }

  /** @param {Piece} piece */
  async #load(piece) {
    const session = this.#session;
    piece.state = "loading";
    for (let failures = 0; !session.signal.aborted;) {
      try {
        const signal = AbortSignal.any([session.signal, AbortSignal.timeout(TIMEOUT_SECONDS * 1000)]);
        // The cache may hold the bad answer.
        const bytes = await download(piece.address, { signal, cache: failures ? "reload" : "default" });
        session.change((ui) => ui.add_font_piece(bytes));
        // Its range may promise more than it has.
        return this.#stopWaiting(piece, "loaded");
      } catch (error) {
        if (session.signal.aborted) return;
        const delay = RETRY_DELAYS[Math.min(failures, RETRY_DELAYS.length - 1)];
        const { message } = /** @type {Error} */ (error);
        const cause = message.includes(piece.address.href) ? message : `can't use ${piece.address}: ${message}`;
        if (failures === 0) session.report(`${cause}; this piece of a font will be tried again`);
        if (++failures === PATIENCE) this.#stopWaiting(piece, "failing");
        await new Promise((done) => setTimeout(done, delay * 1000));
      }
    }
  }

  /** @param {Piece} piece @param {Piece["state"]} state */
  #stopWaiting(piece, state) {
    this.#giveUp(piece.waiting);
    piece.waiting = "";
    piece.state = state;
  }

  /** @param {string} characters */
  #giveUp(characters) {
    if (characters) this.#session.change((ui) => ui.give_up_on_characters(characters));
  }
}
