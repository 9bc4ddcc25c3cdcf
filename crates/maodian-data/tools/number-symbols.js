// Writes how each language spells numbers, from the Unicode CLDR data in Node.js:
//   node tools/number-symbols.js > src/messages/number/table.rs

/** @type {{ versions: { cldr: string } }} */
const { versions } = Reflect.get(globalThis, "process");

const letters = [..."abcdefghijklmnopqrstuvwxyz"];
const pairs = letters.flatMap((first) => letters.map((second) => first + second));
/** @param {string} tag */
const isCurrent = (tag) => Intl.getCanonicalLocales(tag)[0] === tag;
const languages = Intl.NumberFormat.supportedLocalesOf([...pairs, "ast", "ceb", "ckb", "fil", "yue"].filter(isCurrent));
const subtags = [...pairs.map((region) => region.toUpperCase()), "419", "Arab", "Cyrl", "Deva", "Latn"];

/**
 * A Rust string of ASCII characters.
 * @param {string} text
 */
function quote(text) {
  /** @param {string} character */
  const escape = (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return `"${text.replace(/[^ -~]/gu, escape)}"`;
}

/**
 * The arguments of `Symbols::new`.
 * @param {string} tag
 */
function describe(tag) {
  const decimal = new Intl.NumberFormat(tag);
  const parts = decimal.formatToParts(1234567890.5);
  /** @param {string} type */
  const values = (type) => parts.filter((part) => part.type === type).map((part) => part.value);
  const [zero, one] = [decimal.format(0), decimal.format(1)];
  const [minus] = decimal.format(-1).split(one);
  const percent = new Intl.NumberFormat(tag, { style: "percent" }).format(0).split(zero);
  const upperGroup = [...(values("integer").at(-2) ?? "")].length;
  const groupsFrom = decimal.formatToParts(1000).some((part) => part.type === "group") ? 4 : 5;
  const [point, separator] = [values("decimal")[0], values("group")[0]].map(quote);
  const digit = quote(zero).replaceAll('"', "'");
  return `${digit}, ${point}, ${separator}, ${upperGroup}, ${groupsFrom}, ${quote(minus)}, [${percent.map(quote).join(", ")}]`;
}

/** @type {Map<string, string[]>} */
const tagsBySymbols = new Map();
/** @type {(tag: string, symbols: string) => unknown} */
const note = (tag, symbols) => tagsBySymbols.set(symbols, [...(tagsBySymbols.get(symbols) ?? []), tag]);
const english = describe("en");
for (const language of languages) {
  const usual = describe(language);
  if (usual !== english) note(language, usual);
  for (const tag of subtags.map((subtag) => `${language}-${subtag}`).filter(isCurrent)) {
    const own = describe(tag);
    if (own !== usual) note(tag, own);
  }
}

console.log(`//! Written by \`tools/number-symbols.js\` from Unicode CLDR ${versions.cldr}.

use super::symbols::Symbols;

/// Languages that differ from English, and regions and scripts that differ from their language.
#[rustfmt::skip]
pub(super) static TABLE: &[(&str, Symbols)] = &[`);
for (const [symbols, tags] of tagsBySymbols)
  console.log(`    ("${tags.join(" ")}",\n        Symbols::new(${symbols})),`);
console.log("];");
