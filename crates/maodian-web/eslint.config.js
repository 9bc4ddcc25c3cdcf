import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["page/bindings*"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tools/*"], languageOptions: { globals: globals.node } },
  { files: ["tests/*"], languageOptions: { globals: { ...globals.node, view: "readonly", ui: "readonly" } } },
];
