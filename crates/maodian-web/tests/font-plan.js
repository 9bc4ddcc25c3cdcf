// How a font is cut. usage: node tests/font-plan.js

import assert from "node:assert/strict";
import { test } from "node:test";
import { readFontList } from "../page/font-pieces.js";
import { planPieces, spellRanges } from "../tools/font-plan.js";

globalThis.document = { baseURI: "http://localhost/" };
const span = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const read = (pieces) =>
  readFontList(new TextEncoder().encode(`\ufeff${JSON.stringify({ pieces })}`), "font/font.json");

const characters = [...span(0x20, 0x7e), ...span(0x600, 0x6ff), ...span(0x4e00, 0x9fa5).filter((code) => code % 97)];
const plan = planPieces(characters, "A 龘 龘 剑 😀", 200);
const pieceOf = (character) => plan.findIndex((piece) => piece.includes(character.codePointAt(0)));

test("the game's text comes first, then common characters, and a joined script stays whole", () => {
  assert.equal(String.fromCodePoint(...plan[0]), "龘剑");
  assert([..."我们的游戏"].every((character) => pieceOf(character) < 21) && pieceOf("齉") > 21);
  assert.equal(pieceOf("\u0601"), pieceOf("\u06fe"));
});

test("the ranges lead each character to its piece, and one that the font lacks to none", () => {
  const pieces = read(spellRanges(plan).map((range) => ({ file: "a", range })));
  const found = new Map();
  for (const [at, { ranges }] of [...pieces.entries()].reverse()) {
    for (const code of ranges.flatMap(([first, last]) => span(first, last))) found.set(code, at);
  }
  assert.equal(found.size, characters.length);
  assert(plan.every((piece, at) => piece.every((code) => found.get(code) === at)));
});

test("a list has CSS's ranges, and its faults are named", () => {
  const [{ address, ranges }] = read([{ file: "a.ttf", range: "U+26, u+4??,U+4E00-9fff" }]);
  assert.deepEqual([address.pathname, ...ranges.flat()], ["/font/a.ttf", 0x26, 0x26, 0x400, 0x4ff, 0x4e00, 0x9fff]);
  assert.throws(() => read([{ file: "a.ttf", range: "4E00" }]), /`4E00` is not a range/);
  assert.throws(() => read([{ range: "U+26" }]), /piece 1 needs/);
});
