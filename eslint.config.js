import js from "@eslint/js";
import globals from "globals";

/** @param {string} names */
const readOnly = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));

export default [
  { ignores: [".venv/", "build/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "max-len": ["error", { code: 110, ignoreUrls: true, ignoreRegExpLiterals: true }],
    },
  },
  {
    // OBS 30 ships Chromium 103, which reads ES2022.
    files: ["server/holotable/web/**"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
  },
  {
    // The kit also runs in Roll20's sandbox, which has no DOM.
    files: ["server/holotable/web/kit/**"],
    languageOptions: { ecmaVersion: 2020 },
    rules: { "no-restricted-globals": ["error", ...Object.keys(globals.browser)] },
  },
  {
    files: ["foundry-bridge/**"],
    languageOptions: {
      globals: { ...globals.browser, ...readOnly("game canvas ui foundry Hooks CONFIG ChatMessage") },
    },
  },
  {
    files: ["roll20-bridge/extension/**"],
    languageOptions: { globals: { ...globals.browser, ...globals.webextensions } },
  },
  {
    files: ["tests/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
