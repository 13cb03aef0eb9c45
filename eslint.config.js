import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  { files: ["assets/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  {
    files: ["assets/service-worker.js"],
    languageOptions: { globals: { VERSION: "readonly", FILES: "readonly" } },
  },
  {
    files: ["assets/scan.js", "assets/forecaster-host.js"],
    languageOptions: { globals: { wasm_bindgen: "readonly" } },
  },
  {
    files: ["*.js", "scripts/*.js", "tests/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
