// Files, from addresses or from memory.

/** @import { Source } from "./options.js" */

import { MaodianError } from "./error.js";

/** @param {Source} source @returns {source is string | URL} */
export const isAddress = (source) => typeof source === "string" || source instanceof URL;

/** What messages call a file. @param {Source} source */
export const nameOf = (source) => (isAddress(source) ? String(source) : "the given bytes");

/**
 * Many servers compress neither fonts nor packs, so a file may be stored with gzip.
 * @param {Source} source
 * @param {RequestInit} [request]
 */
export async function download(source, request) {
  try {
    const bytes = new Uint8Array(isAddress(source) ? await fetchBytes(source, request) : source);
    const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
    if (!isGzip) return bytes;
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(unpacked).arrayBuffer());
  } catch (error) {
    throw new MaodianError("file", `can't load ${nameOf(source)}: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {string | URL} address @param {RequestInit} [request] */
async function fetchBytes(address, request) {
  const response = await fetch(address, request);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`.trim());
  // A development server answers every unknown address with the page.
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  if (isPage) throw new Error("the server sent a web page, so the address is probably wrong");
  return response.arrayBuffer();
}
