import js from "@eslint/js";
import globals from "globals";

export default [
  {ignores: ["build*/", ".cache/", "client/reports/assets/replay.js", "tests/laboratory/"]},
  js.configs.recommended,
  {rules: {"eqeqeq": "error", "max-len": ["error", 100], "prefer-const": "error"}},
  {files: ["web/**", "client/**"], languageOptions: {globals: globals.browser}},
  {files: ["tests/**", "examples/**"], languageOptions: {globals: globals.node}},
  {files: ["tests/web/**"], languageOptions: {globals: globals.browser}},
];
