import { createCssVariablesTheme, createHighlighterCoreSync, type LanguageInput } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";

const GRAMMARS: Record<string, LanguageInput> = {
  c: () => import("shiki/langs/c.mjs"),
  csharp: () => import("shiki/langs/csharp.mjs"),
  css: () => import("shiki/langs/css.mjs"),
  diff: () => import("shiki/langs/diff.mjs"),
  docker: () => import("shiki/langs/docker.mjs"),
  go: () => import("shiki/langs/go.mjs"),
  html: () => import("shiki/langs/html.mjs"),
  ini: () => import("shiki/langs/ini.mjs"),
  java: () => import("shiki/langs/java.mjs"),
  json: () => import("shiki/langs/json.mjs"),
  kotlin: () => import("shiki/langs/kotlin.mjs"),
  lua: () => import("shiki/langs/lua.mjs"),
  make: () => import("shiki/langs/make.mjs"),
  markdown: () => import("shiki/langs/markdown.mjs"),
  python: () => import("shiki/langs/python.mjs"),
  rust: () => import("shiki/langs/rust.mjs"),
  shellscript: () => import("shiki/langs/shellscript.mjs"),
  sql: () => import("shiki/langs/sql.mjs"),
  swift: () => import("shiki/langs/swift.mjs"),
  toml: () => import("shiki/langs/toml.mjs"),
  tsx: () => import("shiki/langs/tsx.mjs"),
  xml: () => import("shiki/langs/xml.mjs"),
  yaml: () => import("shiki/langs/yaml.mjs"),
};

const ALIASES: Record<string, string[]> = {
  c: ["h", "cc", "cpp", "hpp", "c++"],
  csharp: ["cs"],
  diff: ["patch"],
  docker: ["dockerfile"],
  json: ["jsonc", "jsonl"],
  kotlin: ["kt", "kts"],
  make: ["makefile", "mk"],
  markdown: ["md"],
  python: ["py"],
  rust: ["rs"],
  shellscript: ["sh", "bash", "zsh", "shell"],
  tsx: ["ts", "typescript", "js", "javascript", "jsx", "mjs", "cjs", "mts"],
  xml: ["svg"],
  yaml: ["yml"],
};

const theme = createCssVariablesTheme({ name: "tokens" });
const engine = createJavaScriptRegexEngine({ forgiving: true });
const shiki = createHighlighterCoreSync({ themes: [theme], langs: [], engine });

export async function tokenize(code: string, name: string) {
  const lang = Object.keys(GRAMMARS).find((lang) => lang === name || ALIASES[lang]?.includes(name));
  const grammar = lang && GRAMMARS[lang];
  if (!grammar) return null;
  await shiki.loadLanguage(grammar);
  // The first line also compiles the grammar, which on a busy machine outlasts the default of 500 ms.
  const limits = { tokenizeMaxLineLength: 1000, tokenizeTimeLimit: 3000 };
  return shiki.codeToTokensBase(code, { lang, theme: "tokens", ...limits });
}
