// HarfBuzz's subsetter, whose package gives only its C functions.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as harfbuzz from "harfbuzzjs";

const WRITABLE = 2;

/** Gives a font's characters, in order, and a function that makes a font of some of them. */
export async function openFont(path, index) {
  const file = readFileSync(path);
  if (file.toString("latin1", 0, 3) === "wOF") throw new Error(`${path} is a WOFF font; cut its .ttf or .otf instead`);
  const count = file.toString("latin1", 0, 4) === "ttcf" ? file.readUInt32BE(8) : 1;
  if (index >= count) throw new Error(`${path} has no font ${index}; the last is ${count - 1}`);
  const characters = [...new harfbuzz.Face(new harfbuzz.Blob(file), index).collectUnicodes()];
  if (characters.length === 0) throw new Error(`${path} is not a TrueType or OpenType font, or has no characters`);

  const program = readFileSync(createRequire(import.meta.url).resolve("harfbuzzjs/dist/harfbuzz-subset.wasm"));
  const hb = (await WebAssembly.instantiate(program)).instance.exports;
  hb._initialize();
  const start = hb.malloc(file.length);
  if (!start) throw new Error(`${path} is too large to cut`);
  new Uint8Array(hb.memory.buffer).set(file, start);
  const face = hb.hb_subset_preprocess(hb.hb_face_create(hb.hb_blob_create(start, file.length, WRITABLE, 0, 0), index));

  function subset(kept) {
    const input = hb.hb_subset_input_create_or_fail();
    for (const character of kept) hb.hb_set_add(hb.hb_subset_input_unicode_set(input), character);
    const cut = hb.hb_subset_or_fail(face, input);
    if (!cut) throw new Error(`HarfBuzz can't cut ${path}`);
    const blob = hb.hb_face_reference_blob(cut);
    const bytes = new Uint8Array(hb.memory.buffer, hb.hb_blob_get_data(blob, 0), hb.hb_blob_get_length(blob)).slice();
    hb.hb_blob_destroy(blob);
    hb.hb_face_destroy(cut);
    hb.hb_subset_input_destroy(input);
    return bytes;
  }
  return { characters, subset };
}
