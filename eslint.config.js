import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["platform/**", "apps/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["platform/**", "apps/**"], languageOptions: { globals: globals.node } },
];
