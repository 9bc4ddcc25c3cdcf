#!/usr/bin/env node
// Cuts a font into pieces that a page downloads as it needs them.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { planPieces, spellRanges } from "./font-plan.js";
import { openFont } from "./subsetter.js";

const USAGE = `usage: maodian-cut-font FONT -o FOLDER [--text PATH]... [--size N] [--face N]

  FONT          A .ttf, .otf or .ttc file
  -o FOLDER     Gets the pieces, and font.json, whose address goes in the option \`fonts\`
  --text PATH   A UTF-8 file, or a project's folder. Its characters go in the first pieces.
  --size N      About how many characters a piece has (200)
  --face N      Which font of a .ttc, from 0`;

const TEXT_FILE = /\.(csv|ftl|json|lua|toml|txt|xml)$/i;
const PIECE_FILE = /^\d+-[\da-f]{8}\.ttf\.gz$/;

/**
 * Every piece has these. Maodian measures the hanzi to align small text's strokes (see `Guides` in maodian-text), and
 * takes the marks from the font that draws the hanzi beside them.
 */
const IN_EVERY_PIECE = [..."同面雷里要星民主理生置當上“”‘’…‥⋯—―⸺·"].map((character) => character.codePointAt(0));

function readText(path) {
  if (!statSync(path).isDirectory()) return readFileSync(path, "utf8");
  const isRead = (entry) => !entry.name.startsWith(".") && (entry.isDirectory() || TEXT_FILE.test(entry.name));
  const names = readdirSync(path, { withFileTypes: true }).filter(isRead);
  return names
    .map(({ name }) => join(path, name))
    .sort()
    .map(readText)
    .join("");
}

function wholeNumber(name, text, least) {
  if (!/^\d+$/.test(text) || Number(text) < least) throw new Error(`--${name} must be a whole number from ${least}`);
  return Number(text);
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      output: { type: "string", short: "o" },
      text: { type: "string", multiple: true, default: [] },
      size: { type: "string", default: "200" },
      face: { type: "string", default: "0" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(USAGE);
  if (positionals.length !== 1 || !values.output) throw new Error(`it needs one font and -o\n${USAGE}`);
  const size = wholeNumber("size", values.size, 10);
  const font = await openFont(positionals[0], wholeNumber("face", values.face, 0));
  const plan = planPieces(font.characters, values.text.map(readText).join(""), size);

  const ranges = spellRanges(plan);
  const files = plan.map((characters, at) => {
    const bytes = gzipSync(font.subset([...characters, ...IN_EVERY_PIECE]));
    // A name that follows the content lets a server have the file cached for ever.
    return { name: `${at}-${createHash("sha256").update(bytes).digest("hex").slice(0, 8)}.ttf.gz`, bytes };
  });

  mkdirSync(values.output, { recursive: true });
  for (const name of readdirSync(values.output)) if (PIECE_FILE.test(name)) rmSync(join(values.output, name));
  for (const { name, bytes } of files) writeFileSync(join(values.output, name), bytes);
  const lines = files.map(({ name }, at) => JSON.stringify({ file: name, range: ranges[at] }));
  const list = join(values.output, "font.json");
  writeFileSync(list, `{"pieces":[\n${lines.join(",\n")}\n]}\n`);
  const kilobytes = Math.round(files.reduce((sum, { bytes }) => sum + bytes.length, 0) / 1000);
  console.log(`${list}: ${font.characters.length} characters in ${files.length} pieces, ${kilobytes} kB in all`);
}

main().catch((error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
});
