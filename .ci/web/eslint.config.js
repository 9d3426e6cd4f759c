import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    // Each page leaves some of the viewer's functions unused.
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^(connectControls|moveName)$" }] },
  },
];
