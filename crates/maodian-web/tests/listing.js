// Compares the package's types with api/npm.txt, or with MAODIAN_UPDATE=1 writes that. usage: node tests/listing.js

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const ENTRY = path("../types/maodian.d.ts");
const LISTING = path("../../../api/npm.txt");

// These are a game's modest settings, so the types must not need newer ones.
const lib = ["lib.es2021.d.ts", "lib.dom.d.ts"];
const options = { strict: true, lib, types: [], module: ts.ModuleKind.NodeNext, skipDefaultLibCheck: true };
const program = ts.createProgram([ENTRY], options);
const checker = program.getTypeChecker();

const oneLine = (text) => text.replace(/import\("[^"]+"\)\.|\/\*\*[^]*?\*\//g, "").replace(/\s+/g, " ");
const spell = (node) => oneLine(node.getText().replace(/^export |;$/g, ""));
const isPublic = (member) =>
  member.name?.kind !== ts.SyntaxKind.PrivateIdentifier &&
  !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier);

function linesOf(exported) {
  const { name } = exported;
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  const [declaration] = symbol.declarations;
  if (ts.isClassDeclaration(declaration)) {
    const members = declaration.members.filter(isPublic).map(spell);
    return [["class", ...(declaration.heritageClauses ?? []).map(spell)].join(" "), ...members].map(
      (line) => `${name}: ${line}`,
    );
  }
  if (!ts.isTypeAliasDeclaration(declaration)) return symbol.declarations.map(spell);
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  if (type.isUnion()) return [`${name}: type ${checker.typeToString(type, undefined, ts.TypeFormatFlags.InTypeAlias)}`];
  return type.getProperties().map((field) => `${name}: ${spell(field.declarations[0])}`);
}

test("the types are whole", () => {
  const faults = ts.getPreEmitDiagnostics(program);
  assert.deepEqual(
    faults.map((fault) => `${fault.file?.fileName}: ${ts.flattenDiagnosticMessageText(fault.messageText, " ")}`),
    [],
  );
});

test("the API is as listed; MAODIAN_UPDATE=1 rewrites the listing", () => {
  const exports = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(ENTRY)));
  const listing = `${exports.flatMap(linesOf).sort().join("\n")}\n`;
  if (process.env.MAODIAN_UPDATE) writeFileSync(LISTING, listing);
  assert.equal(readFileSync(LISTING, "utf8").replaceAll("\r\n", "\n"), listing);
});

test("the package has the crates' version", () => {
  const [, version] = /^version = "(.*)"/m.exec(readFileSync(path("../../../Cargo.toml"), "utf8"));
  assert.equal(JSON.parse(readFileSync(path("../package.json"))).version, version);
});
