import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

const EFFECT = "CallExpression[callee.name=/^use(Layout|Insertion)?Effect$/] > ArrowFunctionExpression";
const SCROLL = "CallExpression[callee.property.name=/^scroll(IntoView|To|By)?$/]";

// React calls whatever an effect returns. What returns nothing in one web view may return a promise in another.
const IMPLICIT_RETURNS = [
  {
    selector: `${EFFECT}[expression=true][body.operator!="void"][body.type!="ArrowFunctionExpression"]`,
    message: "Give this effect a block, and return only its clean-up.",
  },
  {
    selector: `:matches(ArrowFunctionExpression, ReturnStatement) > :matches(${SCROLL}, ChainExpression:has(> ${SCROLL}))`,
    message: "Chromium's scrolling methods return a promise. Do not pass it on.",
  },
];

export default defineConfig(
  globalIgnores(["target", "gen", ".cache", "ui/dist", "ui/src/backend/protocol.ts"]),
  js.configs.recommended,
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.strict],
    plugins: { "react-hooks": reactHooks },
    rules: {
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      "no-restricted-syntax": ["error", ...IMPLICIT_RETURNS],
    },
  },
  {
    // Tests and benchmarks run in Node and send functions into the page.
    files: ["**/*.{js,mjs}"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: ["src-tauri/**/*.js"], languageOptions: { sourceType: "script" } },
);
