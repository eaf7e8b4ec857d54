import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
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

// The folders of ui/src, from the bottom up. Each may import only those before it, so they form no circle.
const FOLDERS =
  `backend i18n kit state topbar run changes classifier connection doctor search terminal tools settings usage
  status sandbox dialogs composer transcript asks pulls review session sidebar start app`.split(/\s+/);

const folderOrder = FOLDERS.map((folder, index) => ({
  files: [`ui/src/${folder}/*.{ts,tsx}`],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          {
            regex: `^\\.\\./(?!(${FOLDERS.slice(0, index).join("|")})(/|$))`,
            message: "A folder may import only those before it in FOLDERS of eslint.config.js.",
          },
        ],
      },
    ],
  },
}));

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
    files: ["ui/src/**/*.{ts,tsx}"],
    // The review moves the focus only among its own lines and files.
    ignores: ["ui/src/kit/focus.ts", "ui/src/review/**"],
    rules: { "no-restricted-properties": ["error", { property: "focus", message: "Use kit/focus.ts." }] },
  },
  {
    files: ["ui/src/**/*.{ts,tsx}"],
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/resolver-next": [createNodeResolver({ extensions: [".ts", ".tsx"] })],
    },
    rules: { "import-x/no-cycle": ["error", { ignoreExternal: true }] },
  },
  folderOrder,
  {
    // Tests and benchmarks run in Node and send functions into the page.
    files: ["**/*.{js,mjs}"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: ["src-tauri/**/*.js"], languageOptions: { sourceType: "script" } },
);
