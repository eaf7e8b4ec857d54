import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
const EXE = process.platform === "win32" ? ".exe" : "";
export const CLAUDE_VERSIONS = ["2.1.303", "2.1.358"];

/** A program that cargo built. HOLDPOINT_TEST_BUILD=release chooses that build. */
export function built(name) {
  const path = join(ROOT, "target", process.env.HOLDPOINT_TEST_BUILD ?? "debug", name + EXE);
  return existing(path, "cargo build --workspace --bins --examples");
}

/** HOLDPOINT_TEST_PROGRAM names an installed copy to test instead. */
export function holdpoint() {
  return process.env.HOLDPOINT_TEST_PROGRAM ?? built("holdpoint");
}

/** With its clock at `date`, by default a day on which it has its own classifier. Only Linux can set the clock. */
export function pinnedClaude(version, date) {
  if (process.platform === "linux") {
    const args = date ? [version, date] : [version];
    return execFileSync(join(ROOT, "scripts/claude-with-clock"), args, { encoding: "utf8" }).trimEnd();
  }
  return existing(join(ROOT, ".cache/claude", version, `claude${EXE}`), "make test-tools");
}

/** The `node_modules` that holds the Agent SDK. */
export function pinnedSdk() {
  return existing(join(ROOT, ".cache/agent-sdk/node_modules"), "make test-tools");
}

/** The folder that holds the other makers' hosts. */
export function pinnedHosts() {
  return existing(join(ROOT, ".cache/hosts"), "scripts/pinned-hosts");
}

function existing(path, command) {
  if (!existsSync(path)) throw new Error(`${path} is missing. Run: ${command}`);
  return path;
}
