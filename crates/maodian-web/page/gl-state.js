// Saves and restores the objects that a game has bound. The renderer does that for all other state, but from Rust it
// can't ask WebGL for an object that it did not make.

/** @typedef {WebGLRenderingContext | WebGL2RenderingContext} Gl */

/** @param {Gl} gl @returns {gl is WebGL2RenderingContext} */
const isVersion2 = (gl) => gl instanceof WebGL2RenderingContext;

/** Whether `withOwnBindings` can keep a game's vertex attributes. @param {Gl} gl */
export const hasVertexArrays = (gl) => isVersion2(gl) || gl.getExtension("OES_vertex_array_object") !== null;

/**
 * Runs `use` with the canvas's framebuffer bound and texture unit 0 active, and then binds the game's objects again.
 * @param {Gl} gl
 * @param {() => void} use
 */
export function withOwnBindings(gl, use) {
  const unit = gl.getParameter(gl.ACTIVE_TEXTURE);
  gl.activeTexture(gl.TEXTURE0);
  const texture = gl.getParameter(gl.TEXTURE_BINDING_2D);
  const buffer = gl.getParameter(gl.ARRAY_BUFFER_BINDING);
  const framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  const inUse = gl.getParameter(gl.CURRENT_PROGRAM);
  // A program that the game has deleted lasts only until another is used.
  const program = inUse && !gl.getProgramParameter(inUse, gl.DELETE_STATUS) ? inUse : null;
  const restoreRest = isVersion2(gl) ? saveVersion2(gl) : saveVersion1(gl);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  try {
    use();
  } finally {
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    restoreRest();
    gl.useProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.activeTexture(unit);
  }
}

/** @param {WebGLRenderingContext} gl */
function saveVersion1(gl) {
  const arrays = gl.getExtension("OES_vertex_array_object");
  const array = arrays && gl.getParameter(arrays.VERTEX_ARRAY_BINDING_OES);
  return () => arrays?.bindVertexArrayOES(array);
}

/** @param {WebGL2RenderingContext} gl */
function saveVersion2(gl) {
  const array = gl.getParameter(gl.VERTEX_ARRAY_BINDING);
  const sampler = gl.getParameter(gl.SAMPLER_BINDING);
  const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
  const unpacked = gl.getParameter(gl.PIXEL_UNPACK_BUFFER_BINDING);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  return () => {
    gl.bindVertexArray(array);
    gl.bindSampler(0, sampler);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, unpacked);
  };
}

/**
 * Fills a texture with an image, premultiplied and top row first. It must run inside `withOwnBindings`.
 * @param {Gl} gl
 * @param {WebGLTexture} texture
 * @param {TexImageSource} image
 */
export function upload(gl, texture, image) {
  const rows = isVersion2(gl) ? [gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_PIXELS] : [];
  const names = [gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, gl.UNPACK_FLIP_Y_WEBGL, ...rows];
  const saved = names.map((name) => gl.getParameter(name));
  for (const name of names) gl.pixelStorei(name, name === gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL ? 1 : 0);
  try {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  } finally {
    names.forEach((name, at) => gl.pixelStorei(name, saved[at]));
  }
}
