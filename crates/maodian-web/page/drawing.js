// Draws a UI in a WebGL context, through its losses.

/** @import { Gl } from "./gl-state.js" */
/** @import { Session } from "./session.js" */
/** @import { TextureProvider } from "./textures.js" */

import { MaodianError } from "./error.js";
import { withOwnBindings } from "./gl-state.js";
import { Textures } from "./textures.js";

export class Drawing {
  #session;
  #gl;
  #isOverGame;
  #hasRenderer = false;
  /** Each material's shader, and whether the renderer has it. @type {Map<string, { body: string, isSet: boolean }>} */
  #materials = new Map();

  /** @param {Session} session @param {Gl} gl @param {boolean} isOverGame @param {TextureProvider} [provider] */
  constructor(session, gl, isOverGame, provider) {
    this.#session = session;
    this.#gl = gl;
    this.#isOverGame = isOverGame;
    this.textures = new Textures(session, gl, provider);
    const lost = () => {
      this.#hasRenderer = false;
      this.textures.forget();
      for (const material of this.#materials.values()) material.isSet = false;
    };
    const restored = () => {
      this.textures.renewRequests();
      session.wake();
    };
    gl.canvas.addEventListener("webglcontextlost", lost, { signal: session.signal });
    gl.canvas.addEventListener("webglcontextrestored", restored, { signal: session.signal });
  }

  /** @param {string} name @param {string} body */
  setMaterial(name, body) {
    if (typeof body !== "string") throw new MaodianError("value", `the material \`${name}\` needs its GLSL as text`);
    this.#materials.set(name, { body, isSet: false });
    this.#session.wake();
  }

  draw() {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    this.textures.look();
    withOwnBindings(gl, () => {
      if (!this.#hasRenderer) this.#makeRenderer();
      for (const [name, material] of this.#materials) {
        if (!material.isSet) this.#attempt((ui) => ui.set_material(name, material.body), `the material \`${name}\`: `);
        material.isSet = true;
      }
      this.textures.bind();
      if (!this.#isOverGame) gl.clear(gl.COLOR_BUFFER_BIT);
      this.#attempt((ui) => ui.draw());
    });
  }

  #makeRenderer() {
    this.#hasRenderer = true;
    this.#attempt((ui) => ui.set_context(this.#gl));
    if (this.#isOverGame) this.#attempt((ui) => ui.copy_scene());
  }

  /** What the device refuses must not end the game's loop. @param {Parameters<Session["use"]>[0]} action */
  #attempt(action, subject = "") {
    try {
      this.#session.use(action);
    } catch (error) {
      if (!this.#gl.isContextLost()) this.#session.report(subject + /** @type {Error} */ (error).message);
    }
  }

  dispose() {
    if (this.#hasRenderer) this.#session.use((ui) => ui.leave_context());
    this.textures.dispose();
  }
}
