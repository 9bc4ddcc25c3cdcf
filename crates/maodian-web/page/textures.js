// The game's textures and images, which layouts show as `host:NAME`.

/** @import { Gl } from "./gl-state.js" */
/** @import { Session } from "./session.js" */

import { callGame, MaodianError } from "./error.js";
import { upload } from "./gl-state.js";

/**
 * @typedef {object} HostTexture
 * @property {WebGLTexture | (() => WebGLTexture | null | undefined) | TexImageSource} texture A function is asked
 *   before each draw, and so follows an engine that makes its texture anew. An image is uploaded by the UI.
 * @property {number} [width] The whole texture's, in texels. An image gives its own size.
 * @property {number} [height]
 * @property {[number, number, number, number]} [region] Left, top, width and height in an atlas.
 * @property {[number, number, number, number]} [slice] The left, top, right and bottom borders, which don't stretch.
 * @property {number} [density] Texels to a logical unit.
 * @property {boolean} [flipped] It has its bottom row first, as render targets and three.js's and Phaser's textures do.
 * @property {boolean} [straight] Its colours are not premultiplied.
 * @property {boolean} [linear] Sampling it gives linear light, as with an sRGB format.
 */

/**
 * @typedef {object} TextureProvider
 * @property {(name: string) => Answer | Promise<Answer>} request Nothing is drawn in its place meanwhile.
 * @property {(name: string) => void} [release] Comes once for each request, when the UI no longer needs the texture.
 */

/** @typedef {HostTexture | TexImageSource | null | undefined} Answer */

/**
 * One texture, which several names may show regions of.
 * @typedef {object} Slot
 * @property {number} number What the renderer knows it by.
 * @property {Set<string>} names
 * @property {boolean} isFlipped
 * @property {boolean} isChanged The renderer has to be told of it again.
 * @property {WebGLTexture | null} texture
 */

/** @param {HostTexture["texture"]} source @returns {source is TexImageSource} */
const isImage = (source) => typeof source !== "function" && !(source instanceof WebGLTexture);

/** @param {any} image */
function sizeOf(image) {
  const width = image?.naturalWidth ?? image?.videoWidth ?? image?.displayWidth ?? image?.width;
  const height = image?.naturalHeight ?? image?.videoHeight ?? image?.displayHeight ?? image?.height;
  return { width, height };
}

export class Textures {
  #session;
  #gl;
  #provider;
  /** @type {Map<HostTexture["texture"], Slot>} */
  #slots = new Map();
  /** @type {Map<string, HostTexture["texture"]>} */
  #sources = new Map();
  /** For each name that the provider was asked for, what tells that request from a later one. @type {Map<string, object>} */
  #requests = new Map();
  #lastNumber = 0;
  /** @type {Slot[]} */
  #unused = [];
  /** Those that hold images. @type {Set<WebGLTexture>} */
  #own = new Set();

  /** @param {Session} session @param {Gl} gl @param {TextureProvider} [provider] */
  constructor(session, gl, provider) {
    this.#session = session;
    this.#gl = gl;
    this.#provider = provider;
    if (provider) session.use((ui) => ui.request_textures());
  }

  /** @param {string} name @param {HostTexture | TexImageSource} given */
  set(name, given) {
    const { texture: source, flipped = false, ...details } = "texture" in given ? given : { texture: given };
    const description = { ...details, ...(isImage(source) && sizeOf(source)) };
    if (!(description.width >= 1 && description.height >= 1)) {
      const lacks = isImage(source) ? "is not a texture, or an image that has loaded" : "needs a width and a height";
      throw new MaodianError("value", `\`${name}\` ${lacks}`);
    }
    if (this.#sources.get(name) !== source) this.remove(name);
    const unseen = { number: ++this.#lastNumber, names: new Set(), isFlipped: flipped, isChanged: true, texture: null };
    const slot = this.#slots.get(source) ?? /** @type {Slot} */ (unseen);
    this.#session.change((ui) => ui.set_texture(name, slot.number, description));
    if (source instanceof WebGLTexture) slot.texture = source;
    slot.names.add(name);
    slot.isFlipped = flipped;
    slot.isChanged = true;
    this.#slots.set(source, slot);
    this.#sources.set(name, source);
  }

  /** @param {string} name */
  remove(name) {
    const source = this.#sources.get(name);
    const slot = source && this.#slots.get(source);
    if (!slot) return;
    this.#sources.delete(name);
    slot.names.delete(name);
    if (slot.names.size > 0) return;
    this.#slots.delete(source);
    this.#unused.push(slot);
  }

  /** Asks the game's functions. They may use the context, so this comes before its state is saved. */
  look() {
    for (const [source, slot] of this.#slots) {
      if (typeof source !== "function") continue;
      const before = slot.texture;
      slot.texture = null;
      callGame(() => (slot.texture = source() ?? null));
      slot.isChanged ||= slot.texture !== before;
    }
  }

  /** Tells the renderer of each change. It must run inside `withOwnBindings`. */
  bind() {
    for (const { number, texture } of this.#unused.splice(0)) {
      this.#session.use((ui) => ui.bind_texture(number, null, false));
      if (texture && this.#own.delete(texture)) this.#gl.deleteTexture(texture);
    }
    for (const [source, slot] of this.#slots) {
      if (!slot.isChanged) continue;
      slot.isChanged = false;
      if (isImage(source)) this.#upload(source, slot);
      this.#session.use((ui) => ui.bind_texture(slot.number, slot.texture, slot.isFlipped));
    }
  }

  /** @param {TexImageSource} image @param {Slot} slot */
  #upload(image, slot) {
    slot.texture ??= this.#gl.createTexture();
    this.#own.add(slot.texture);
    try {
      upload(this.#gl, slot.texture, image);
    } catch (error) {
      this.#session.report(`can't upload \`${[...slot.names][0]}\`: ${/** @type {Error} */ (error).message}`);
    }
  }

  /** Every texture went with the context. */
  forget() {
    this.#own.clear();
    for (const slot of this.#slots.values()) Object.assign(slot, { texture: null, isChanged: true });
  }

  /** Has the provider asked for everything again. */
  renewRequests() {
    if (this.#provider) this.#session.change((ui) => ui.request_textures());
  }

  /** Passes the UI's requests and releases on to the provider. */
  tend() {
    if (!this.#provider) return;
    for (const [name, isRequest] of this.#session.use((ui) => ui.take_texture_news())) {
      if (isRequest) this.#request(name);
      else this.#release(name);
    }
  }

  /** @param {string} name */
  async #request(name) {
    if (this.#session.signal.aborted) return;
    const request = {};
    this.#requests.set(name, request);
    const isWanted = () => this.#requests.get(name) === request;
    try {
      const answer = await this.#provider?.request(name);
      if (answer && isWanted()) return this.set(name, answer);
    } catch (error) {
      if (isWanted())
        this.#session.report(`can't get the texture \`${name}\`: ${/** @type {Error} */ (error).message}`);
    }
    if (isWanted()) this.#session.change((ui) => ui.refuse_texture(name));
  }

  /** @param {string} name */
  #release(name) {
    if (!this.#requests.delete(name)) return;
    this.remove(name);
    callGame(() => this.#provider?.release?.(name));
  }

  dispose() {
    for (const name of [...this.#requests.keys()]) this.#release(name);
    for (const texture of this.#own) this.#gl.deleteTexture(texture);
  }
}
