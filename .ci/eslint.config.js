// Run from the top of the repository: .ci/node_modules/.bin/eslint --config .ci/eslint.config.js

import { globSync, readFileSync } from "node:fs";

import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

// The report joins its scripts into one, so each of them sees what the others declare at their top level.
const REPORT_SCRIPTS = globSync("costspace/page/scripts/*.js");

function declaredIn(source) {
  return [...source.matchAll(/^(?:const|let|function|class) (\w+)/gm)].map(([, name]) => name);
}

function reportScript(path) {
  const others = REPORT_SCRIPTS.filter((other) => other !== path)
    .map((other) => readFileSync(other, "utf8"))
    .join("\n");
  const isUsedByOthers = (name) => new RegExp(`\\b${name}\\b`).test(others);
  const shared = declaredIn(readFileSync(path, "utf8")).filter(isUsedByOthers);
  return {
    files: [path],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, ...Object.fromEntries(declaredIn(others).map((name) => [name, "readonly"])) },
    },
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: `^(${shared.join("|")})$` }] },
  };
}

export default defineConfig(
  globalIgnores([".venv/"]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["ps4/web/static/*.js"],
    languageOptions: { globals: { ...globals.browser, $: "readonly", Shiny: "readonly" } },
  },
  REPORT_SCRIPTS.map(reportScript),
);
