import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["build/", ".cache/"] },
    js.configs.recommended,
    {
        rules: {
            "eqeqeq": "error",
            "max-len": ["error", { code: 120 }],
            "max-lines-per-function": ["error", { max: 80 }],
            "no-eval": "error",
            "no-restricted-properties": ["error", { property: "innerHTML", message: "A scene's words stay text." }],
            "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    { files: ["**/*.mjs", "bench/**/*.js"], languageOptions: { globals: globals.node } },
    { files: ["**/*.js"], ignores: ["bench/**"], languageOptions: { globals: globals.browser } },
    // Tests hold functions that they send to the browser.
    { files: ["tests/**/*.mjs"], languageOptions: { globals: globals.browser } },
];
