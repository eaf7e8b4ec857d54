// Each flag under `holdpoint -p` and under plain `claude -p`.

import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bash, call, SAMPLED_ON_NEW, say } from "../support/index.js";
import { holdpoint } from "../support/paths.js";
import { checked, comparable, lines, observed, STREAM, worldWith } from "./runs.js";

const ID = "0b5c1c9e-6d0e-4f6a-9a53-3c1f5d7e2b11";
const JSON_OUT = ["--output-format", "json"];
const AGENTS = JSON.stringify({ tally: { description: "Keeps count", prompt: "You keep count." } });
const SCHEMA = JSON.stringify({ type: "object", properties: { runs: { type: "number" } } });
const hooks = (event, command) => ({ hooks: { [event]: [{ hooks: [{ type: "command", command }] }] } });

/** Flags that do not get in each other's way share a run. */
const CASES = {
  prompts: [
    "--system-prompt",
    "Be brief.",
    "--append-system-prompt",
    "-v",
    "--system-prompt-snapshot",
    "off",
  ],
  "prompt files": ["--system-prompt-file", "prompt.txt", "--append-system-prompt-file=prompt.txt"],
  tools: ["--tools", "Bash,Read,Edit", "--disallowedTools", "Edit", "--allowed-tools", "Read", "Bash(ls *)"],
  model: [
    "--model",
    "sonnet",
    "--effort",
    "low",
    "--fallback-model",
    "opus",
    "--betas",
    "made-up-2026-01-01",
  ],
  agents: ["--agents", AGENTS, "--agent", "tally", "--brief", "--autocompact", "200000", "-n", "Nightly"],
  folders: ["--add-dir", "../lib", "--plugin-dir", "../lib", "--exclude-dynamic-system-prompt-sections"],
  settings: ["--settings", "ci.json", "--setting-sources", "user", "--disable-slash-commands", ...STREAM],
  mcp: [
    "--mcp-config",
    '{"mcpServers":{}}',
    "--strict-mcp-config",
    "--no-chrome",
    "--ide",
    "--ax-screen-reader",
  ],
  events: ["--include-partial-messages", "--include-hook-events", "--forward-subagent-text", ...STREAM],
  limits: [
    "--max-turns",
    "9",
    "--max-budget-usd",
    "50",
    "--prompt-suggestions",
    "false",
    "--debug-file",
    "../log",
  ],
  safe: ["--safe-mode", "--permission-prompts", "none", "--allow-dangerously-skip-permissions", "--debug"],
  restricted: ["--restricted", "--tools", "Bash", "--remote-control-session-name-prefix", "ci", "--chrome"],
  unkept: ["--no-session-persistence", "--init", ...JSON_OUT],
};
const REFUSED = [
  "--bare",
  "--bg",
  "--cloud",
  "--desktop",
  "--environment=e",
  "--remote-control",
  "--teleport",
  "--tmux",
];
/** They have tests of their own, here or beside this file. */
const APART =
  `--print --permission-mode --continue --resume --fork-session --session-id --worktree --json-schema
  --dangerously-skip-permissions --input-format --replay-user-messages --help --version`.split(/\s+/);
/** They are passed on, and need an account or a download to do anything. */
const UNTESTED = ["--allow-account-switch", "--file", "--from-pr", "--plugin-url"];

async function project(options, replies) {
  const world = await worldWith({ ...options, env: { IS_SANDBOX: "1" } }, replies);
  world.write("prompt.txt", "Count in French.");
  world.write("ci.json", JSON.stringify({ outputStyle: "Explanatory", disableAllHooks: true }));
  world.write(".claude/settings.json", JSON.stringify({ language: "Danish" }));
  world.write("../lib/.claude-plugin/plugin.json", JSON.stringify({ name: "lib" }));
  return world;
}

const ours = (world, args, prompt = "count") => observed(world, () => world.cli(["-p", prompt, ...args]));
const plain = (world, args, prompt = "count") =>
  observed(world, () => world.exec(world.claude, ["-p", prompt, "--permission-mode", "auto", ...args]));
const shown = ({ code, stdout, requests }) => ({ code, stdout: comparable(stdout), requests });
/** All of a request that the restart must not change. */
const setUp = ({ model, system, tools, thinking, output_config }) => ({
  model,
  system,
  tools,
  thinking,
  output_config,
});

describe.each(SAMPLED_ON_NEW)("with Claude Code %s", (claude) => {
  test.each(Object.entries(CASES))(
    "%s: the same as plain, and the same after the restart",
    async (_, args) => {
      const world = await project({ claude });
      const expected = await plain(world, args);
      expect(expected.code, expected.stderr).toBe(0);
      expect(shown(await ours(world, args))).toEqual(shown(expected));

      await world.api.set("drops_field");
      const restarted = await ours(world, args);
      expect(restarted.code, restarted.stderr).toBe(0);
      expect(restarted.requests.map(setUp)).toEqual(expected.requests.map(setUp));
      expect([world.runs(), await world.api.billedChecks()]).toEqual([3, 1]);
    },
  );

  test("every flag in its help is tested, refused or named as untested", async () => {
    const world = await worldWith({ claude });
    const { stdout } = await world.exec(world.claude, ["--help"]);
    const known = [...Object.values(CASES).flat(), ...REFUSED, ...APART, ...UNTESTED].map(
      (word) => word.split("=")[0],
    );
    const flags = [...stdout.matchAll(/^ {2}(-[\w-]+(?:, -[\w-]+)*)/gm)].map(([, names]) =>
      names.split(", "),
    );
    expect(flags.length).toBeGreaterThan(50);
    expect(flags.filter((names) => !names.some((name) => known.includes(name)))).toEqual([]);
  });

  test.each([1, 2, 3])("--max-turns %i counts both halves", async (limit) => {
    const world = await worldWith({ claude }, Array(5).fill(checked()));
    const args = ["--max-turns", `${limit}`];
    const summary = ({ code, stdout, requests }) => {
      const { subtype, is_error, num_turns, errors, terminal_reason } = JSON.parse(stdout);
      return { code, subtype, is_error, num_turns, errors, terminal_reason, requests: requests.length };
    };
    const expected = summary(await plain(world, [...args, ...JSON_OUT]));
    await world.api.set("drops_field");
    expect(summary(await ours(world, [...args, ...JSON_OUT]))).toEqual(expected);
    expect([world.runs(), await world.api.billedChecks()]).toEqual([2 * limit, limit]);
    expect((await ours(world, args)).stdout).toBe(`Error: Reached max turns (${limit})\n`);
  });

  test("--max-budget-usd counts both halves", async () => {
    const world = await worldWith({ claude }, [say("Counted.")]);
    const cost = JSON.parse((await plain(world, JSON_OUT)).stdout).total_cost_usd;
    // One checked call only: Claude Code may or may not check the call of the reply that passes the limit.
    await world.api.script("spend", [...Array(3).fill(bash("ls")), checked(), ...Array(8).fill(bash("ls"))]);
    await world.api.set("drops_field");
    const limit = (cost * 6.9).toFixed(4);
    const { code, stdout, requests } = await ours(world, ["--max-budget-usd", limit, ...JSON_OUT], "spend");
    expect(JSON.parse(stdout)).toMatchObject({
      subtype: "error_max_budget_usd",
      errors: [`Reached maximum budget ($${Number(limit)})`],
    });
    expect([code, await world.api.billedChecks()]).toEqual([1, 1]);
    expect(requests.length).toBeLessThanOrEqual(7);
  });

  test("--json-schema gives its object with no check", async () => {
    const world = await worldWith({ claude, fault: "drops_field" }, [call("StructuredOutput", { runs: 2 })]);
    for (const args of [[], JSON_OUT]) {
      const expected = await plain(world, ["--json-schema", SCHEMA, ...args]);
      const got = await ours(world, ["--json-schema", SCHEMA, "--on-fallback", "fail", ...args]);
      expect([got.code, comparable(got.stdout)]).toEqual([0, comparable(expected.stdout)]);
    }
    expect(await world.api.billedChecks()).toBe(0);
  });

  test("--add-dir counts in the gate", async () => {
    const world = await project({ claude, fault: "drops_field" });
    const file = world.write("../lib/notes.txt", "quince");
    const made = join(world.home, "lib/made.txt");
    const steps = [
      call("Read", { file_path: file }),
      bash(`cat ${file}`),
      call("Write", { file_path: made, content: "x" }),
    ];
    await world.api.script("count", steps);
    expect(await ours(world, ["--on-fallback=fail"])).toMatchObject({ code: 3 });
    expect(await ours(world, ["--on-fallback=fail", "--add-dir", "../lib"])).toMatchObject({
      code: 0,
      stderr: "",
    });
    expect([world.read(made), await world.api.billedChecks()]).toEqual(["x", 0]);
  });

  test("--worktree is made once, and the gate and the restart work in it", async () => {
    const edit = ".claude/worktrees/night/made.txt";
    const world = await worldWith({ claude, fault: "drops_field" }, [bash("ls"), checked(), checked()]);
    const git = "git init -q && git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a";
    await world.exec("sh", ["-c", git]);
    await world.api.script("edit", [call("Write", { file_path: join(world.folder, edit), content: "x" })]);
    expect(await ours(world, ["-w", "night", "--on-fallback", "fail"], "edit")).toMatchObject({ code: 0 });
    expect([world.read(edit), await world.api.billedChecks()]).toEqual(["x", 0]);

    const { code, stdout } = await ours(world, ["--worktree", ...STREAM]);
    expect([code, world.runs(), world.runs(join(lines(stdout)[0].cwd, "runs.txt"))]).toEqual([0, 0, 2]);
    expect(readdirSync(join(world.folder, ".claude/worktrees"))).toHaveLength(2);
  });

  test("--continue, --resume, --fork-session and --session-id choose the conversation as plain does", async () => {
    const world = await worldWith({ claude }, [say("Counted.")]);
    const steps = [
      ["-c", "--session-id", ID, "--fork-session", "-n", "Night shift"],
      ["--session-id", ID],
      ["--continue"],
      ["--resume", ID, "--no-session-persistence"],
      ["--resume", "Night shift"],
      ["--resume", ID, "--fork-session"],
      ["-c"],
    ];
    const outcomes = [];
    for (const run of [plain, ours]) {
      rmSync(join(world.home, ".claude/projects"), { recursive: true, force: true });
      const seen = [];
      for (const args of steps) {
        const { code, stdout, requests } = await run(world, [...args, ...JSON_OUT]);
        const isKept = !args.includes("--no-session-persistence");
        const turns = requests[0]?.messages.filter(({ role }) => role === "assistant").length;
        seen.push({ args, code, turns, isSame: isKept && stdout.includes(ID) });
      }
      outcomes.push(seen);
    }
    expect(outcomes[1]).toEqual(outcomes[0]);
    expect(outcomes[1].map(({ turns }) => turns)).toEqual([0, undefined, 1, 2, 2, 3, 4]);
  });

  test("--settings counts in the route, and --setting-sources leaves files out of it", async () => {
    const world = await worldWith({ claude });
    const other = await world.startApi("drops_field");
    await other.script("count", [checked(), say("Counted there.")]);
    const settings = JSON.stringify({ env: { ANTHROPIC_BASE_URL: other.url } });
    const there = await ours(world, ["--settings", settings]);
    expect(there).toMatchObject({
      stdout: "Counted there.\n",
      stderr: expect.stringContaining(other.gateway),
    });
    expect([there.requests, await other.billedChecks()]).toEqual([[], 1]);

    world.write(".claude/settings.json", JSON.stringify({ env: { CLAUDE_CODE_AUTO_MODE_SERVER: "0" } }));
    const off = await ours(world, ["--on-fallback", "fail", "--trust"]);
    expect(off).toMatchObject({ code: 3, stderr: expect.stringContaining(".claude/settings.json") });
    expect(await ours(world, ["--on-fallback", "fail", "--setting-sources", "user"])).toMatchObject({
      code: 0,
    });
    expect(await world.api.billedChecks()).toBe(0);
  });

  test("the rules of --settings and of the folder both hold", async () => {
    const world = await worldWith({ claude }, [checked(), bash("mkdir made"), bash("touch denied")]);
    world.write(
      ".claude/settings.json",
      JSON.stringify({ permissions: { allow: ["Bash(mkdir *)", "Bash(touch *)"] } }),
    );
    const settings = JSON.stringify({ permissions: { allow: ["Bash(sh *)"], deny: ["Bash(touch *)"] } });
    await ours(world, ["--permission-mode", "dontAsk", "--settings", settings]);
    expect([world.runs(), world.exists("made"), world.exists("denied")]).toEqual([1, true, false]);

    const dropped = await ours(world, ["--settings", JSON.stringify({ model: 5 })]);
    expect(dropped).toMatchObject({ code: 1, requests: [], stderr: expect.stringContaining("--settings") });
  });

  test("--dangerously-skip-permissions and --init-only do what they do under plain", async () => {
    const world = await worldWith({ claude, fault: "drops_field", env: { IS_SANDBOX: "1" } });
    const args = ["--dangerously-skip-permissions"];
    expect(shown(await ours(world, args))).toEqual(shown(await plain(world, args)));
    expect([world.runs(), await world.api.billedChecks()]).toEqual([2, 0]);

    world.write(".claude/settings.json", JSON.stringify(hooks("Setup", "echo ran >> setup.txt")));
    expect(await world.cli(["-p", "--init-only", "--trust"])).toEqual(
      await world.exec(world.claude, ["-p", "--init-only"]),
    );
    expect(world.runs("setup.txt")).toBe(2);
  });

  test("--on-fallback fail bills nothing, whatever consent there is", async () => {
    const world = await worldWith({ claude });
    expect(await ours(world, ["--on-fallback", "fail"])).toMatchObject({ code: 0, stdout: "Counted.\n" });
    await world.api.set("drops_field");
    const stderr = expect.stringContaining(world.api.gateway);
    expect(await ours(world, ["--on-fallback", "fail"])).toMatchObject({ code: 3, stdout: "", stderr });

    world.writeConfig({
      acknowledgements: { [world.api.gateway]: new Date().toISOString() },
      fallbackClassifier: "built-in",
    });
    const byVariable = await world.cli(["-p", "count", ...JSON_OUT], {
      env: { HOLDPOINT_ON_FALLBACK: "fail" },
    });
    expect(byVariable).toMatchObject({ code: 3, stderr });
    expect(JSON.parse(byVariable.stdout)).toMatchObject({ is_error: true, errors: [stderr] });
    expect([
      world.runs(),
      await world.api.billedChecks(),
      await world.api.requests({ kind: "built_in" }),
    ]).toEqual([1, 0, []]);
  });
});

test("a flag that would escape the gate is refused by name", async () => {
  const world = await worldWith({});
  for (const flag of REFUSED) {
    const stderr = expect.stringContaining(`${flag.split("=")[0]} is refused: `);
    expect(await ours(world, [flag])).toMatchObject({ code: 1, stderr, requests: [] });
  }
  const bare = await world.cli(["-p", "count"], { env: { CLAUDE_CODE_SIMPLE: "1" } });
  expect(bare).toMatchObject({ code: 1, stderr: expect.stringContaining("CLAUDE_CODE_SIMPLE is refused") });
  expect(await ours(world, ["--no-such-flag"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--no-such-flag"),
  });
  expect([await world.api.requests(), (await world.cli(["sessions", "--json"])).stdout]).toEqual([
    [],
    "[]\n",
  ]);
});

test("a later Claude Code's flag is passed on with its value", async () => {
  const world = await worldWith({});
  const later = `#!/bin/bash
[ "$1" = --help ] && { echo "  --zone <name>  Where"; exit; }
for word; do shift; if [[ $word = --zone=* ]]; then echo "$word" >> zones.txt; else set -- "$@" "$word"; fi; done
exec ${world.claude} "$@"`;
  world.writeConfig({ claudePath: world.write("../later", later, { mode: 0o755 }) });
  await world.api.set("drops_field");
  expect(await world.cli(["-p", "--zone", "eu", "count"])).toMatchObject({ code: 0, stdout: "Counted.\n" });
  expect(world.read("zones.txt")).toBe("--zone=eu\n--zone=eu\n");
});

test("a file that can be read only once serves both halves", async () => {
  const world = await worldWith({ fault: "drops_field" });
  const script = '"$0" -p count --system-prompt-snapshot off --system-prompt-file <(echo Count in French.)';
  const { requests } = await observed(world, () => world.exec("bash", ["-c", script, holdpoint()]));
  expect(requests.map(({ system }) => JSON.stringify(system).includes("in French"))).toEqual([true, true]);
});

test("--no-session-persistence keeps only the costs", async () => {
  const world = await worldWith({ fault: "drops_field" });
  expect(await ours(world, ["--no-session-persistence"])).toMatchObject({ code: 0, stdout: "Counted.\n" });
  expect((await world.cli(["sessions", "--json"])).stdout).toBe("[]\n");
  expect((await world.exec("grep", ["-rl", "echo ran", world.home, world.holdpointHome])).stdout).toBe("");
  expect(JSON.parse((await world.cli(["usage", "--json"])).stdout).total.fallbackChecks).toBe(1);
});

test("variables stand for --profile and --trust, and an empty one for nothing", async () => {
  const world = await worldWith({ trusted: false });
  const other = await world.startApi("healthy");
  await other.script("count", [say("Counted there.")]);
  world.writeConfig({ profiles: { work: { baseUrl: other.url, apiKey: "made-up" } } });
  const run = (env) => world.cli(["-p", "count"], { env });
  expect(await run({ HOLDPOINT_TRUST: "0", HOLDPOINT_ON_FALLBACK: "" })).toMatchObject({ code: 1 });
  expect(await run({ HOLDPOINT_TRUST: "1", HOLDPOINT_ON_FALLBACK: "stop" })).toMatchObject({ code: 2 });
  expect(await run({ HOLDPOINT_TRUST: "1", HOLDPOINT_PROFILE: "work" })).toMatchObject({
    stdout: "Counted there.\n",
  });
});
