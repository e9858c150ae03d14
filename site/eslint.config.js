import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // What a learner's code prints, and all lesson text, must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["scripts/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["scripts/prove.js"], languageOptions: { globals: globals.node } },
];
