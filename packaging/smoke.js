// Usage: node packaging/smoke.js PROGRAM [--window]
// An installed `holdpoint` must hold an action behind a gateway that drops the verdicts. It runs on all three systems,
// so it uses none of the tests' Linux scenery.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { bash, ScriptedApi } from "../tests/support/api.js";
import { built, CLAUDE_VERSIONS, pinnedClaude } from "../tests/support/paths.js";
import { CHECKED } from "../tests/support/targets.js";
import { until } from "../tests/support/until.js";

const INHERITED = [
  "PATH",
  "DISPLAY",
  "XAUTHORITY",
  "SystemRoot",
  "ComSpec",
  "PATHEXT",
  "ProgramFiles",
  "TEMP",
];
const { values, positionals } = parseArgs({
  options: { window: { type: "boolean" } },
  allowPositionals: true,
});
const program = resolve(positionals[0]);

// Only the native call spells out a short name such as RUNNER~1 on Windows.
const home = realpathSync.native(mkdtempSync(join(tmpdir(), "smoke-")));
const folder = join(home, "shop");
mkdirSync(folder);
const config = { claudePath: pinnedClaude(CLAUDE_VERSIONS.at(-1)), trustedFolders: [folder] };
writeFileSync(join(home, "config.json"), JSON.stringify(config));

const gateway = spawn(built("scripted-api"), ["drops_results"]);
const api = new ScriptedApi(String(await once(gateway.stdout, "data")).trim());
const env = {
  ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
  HOME: home,
  USERPROFILE: home,
  HOLDPOINT_HOME: home,
  ANTHROPIC_BASE_URL: api.url,
  ANTHROPIC_API_KEY: "sk-ant-made-up-for-tests-0123456789",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
};
const holdpoint = (...args) => execFileSync(program, args, { cwd: folder, env, encoding: "utf8" }).trim();
const json = (...args) => JSON.parse(holdpoint(...args, "--json"));

let window;
async function sessionOfWindow() {
  window = spawn(program, [folder], { cwd: folder, env, stdio: "ignore" });
  const { id } = await until(() => json("sessions")[0], "the window's session");
  holdpoint("sessions", "send", id, "Please count");
  return id;
}

async function closeWindow() {
  if (!window || (window.exitCode ?? window.signalCode) !== null) return;
  // On Windows the window is a child of the program that was started, and would keep its files open.
  if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(window.pid), "/t", "/f"]);
  else window.kill();
  await once(window, "exit");
}

try {
  await api.script("count", [bash(CHECKED)]);
  const id = values.window ? await sessionOfWindow() : holdpoint("sessions", "start", "Please count");
  await until(() => json("sessions", "show", id).waitsFor?.kind === "notice", "the notice");
  assert.deepEqual([existsSync(join(folder, "runs.txt")), await api.billedChecks()], [false, 0]);
  assert.ok(!window || (window.exitCode ?? window.signalCode) === null, "The window has ended.");
  console.log(`${holdpoint("--version")} held the action. Nothing ran, and nothing was billed.`);
} finally {
  holdpoint("serve", "--stop");
  await closeWindow();
  gateway.kill();
  rmSync(home, { recursive: true, force: true, maxRetries: 10 });
}
