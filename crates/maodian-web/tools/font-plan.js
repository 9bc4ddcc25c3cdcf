// Decides which characters of a font go together. They are code points throughout.

/** No such character is shaped together with its neighbours, so they can go in any piece. */
const STANDS_ALONE = /[\p{Unified_Ideograph}\uac00-\ud7a3\uf900-\ufaff\u3000-\u3029\uff01-\uff60]/u;
/** Others are cut only between blocks of this many, so that a script's letters keep their joins and marks. */
const BLOCK = 256;

/** The national standards put their commonest characters in one stretch: the encoding, and its first and last code. */
const COMMON = [
  ["gbk", 0xa1a1, 0xa1ff], // Punctuation
  ["gbk", 0xa3a1, 0xa3ff], // Full-width forms
  ["gbk", 0xb0a1, 0xd7f9], // GB 2312, level 1
  ["big5", 0xa440, 0xc67e],
  ["euc-jp", 0xb0a1, 0xcfd3], // JIS X 0208, level 1
  ["euc-kr", 0xb0a1, 0xc8fe], // The syllables of KS X 1001
];

function commonText() {
  let text = "";
  for (const [encoding, first, last] of COMMON) {
    const decoder = new TextDecoder(encoding);
    // In all but Big5, a second byte under 0xA1 is a later extension with rare characters.
    const lowest = encoding === "big5" ? 0x40 : 0xa1;
    for (let code = first; code <= last; code++) {
      if ((code & 0xff) >= lowest) text += decoder.decode(Uint8Array.of(code >> 8, code & 0xff));
    }
  }
  return text;
}

function evenChunks(characters, size) {
  const count = Math.ceil(characters.length / size);
  const end = (at) => Math.round((characters.length * at) / count);
  return Array.from({ length: count }, (_, at) => characters.slice(end(at), end(at + 1)));
}

function wholeBlocks(characters, size) {
  const pieces = [];
  for (const [at, character] of characters.entries()) {
    const isNewBlock = at === 0 || Math.floor(character / BLOCK) !== Math.floor(characters[at - 1] / BLOCK);
    if (at === 0 || (isNewBlock && pieces.at(-1).length >= size / 2)) pieces.push([]);
    pieces.at(-1).push(character);
  }
  return pieces;
}

/** Lists the pieces: first the game's own text, then common characters, then the rest. `characters` are sorted. */
export function planPieces(characters, text, size) {
  const standsAlone = (character) => STANDS_ALONE.test(String.fromCodePoint(character));
  const left = new Set(characters.filter(standsAlone));
  const take = (text) => Array.from(text, (character) => character.codePointAt(0)).filter((code) => left.delete(code));
  const groups = [take(text), take(commonText()), [...left]];
  const others = characters.filter((character) => !standsAlone(character));
  return [...groups.flatMap((group) => evenChunks(group, size)), ...wholeBlocks(others, size)];
}

/** Each piece's `unicode-range`. The first piece that claims a character has it, so a range may span earlier ones'. */
export function spellRanges(pieces) {
  const earlier = new Set();
  const hex = (character) => character.toString(16).toUpperCase();
  return pieces.map((piece) => {
    const ranges = [];
    for (const character of piece.toSorted((one, other) => one - other)) {
      const last = ranges.at(-1);
      let next = last && last[1] + 1;
      while (earlier.has(next)) next++;
      if (next === character) last[1] = character;
      else ranges.push([character, character]);
    }
    for (const character of piece) earlier.add(character);
    return ranges.map(([first, last]) => `U+${hex(first)}${first === last ? "" : `-${hex(last)}`}`).join(",");
  });
}
