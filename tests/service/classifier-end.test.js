// Auto mode once Claude Code's own classifier has ended, and the two rules on each route.

import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, call, HostedSession, IS_WHOLE_MATRIX, makeWorld, ROUTES, say } from "../support/index.js";
import { ROOT } from "../support/paths.js";
import { CHECKED } from "../support/targets.js";

const AFTER = "2027-03-01 12:00";
const routes = IS_WHOLE_MATRIX ? ROUTES : ["anthropic", "bedrock"];
const helper = call("Agent", { description: "Help", prompt: "help out", run_in_background: false });
const handBack = call("SubagentHandback", { message: "Helped." });

/** The runs of the command, and the checks that the gateway saw of each classifier. */
async function counts(world) {
  const seen = async (kind) => (await world.api.requests({ kind })).length;
  return { runs: world.runs(), builtIn: await seen("built_in"), claudeCode: await seen("classifier") };
}

async function ledger(world) {
  const { total } = JSON.parse((await world.cli(["usage", "--json"])).stdout);
  return { builtIn: total.builtInChecks, claudeCode: total.fallbackChecks - total.builtInChecks };
}

test.for(routes)(
  "on %s, one Continue goes on with Holdpoint's classifier, also in a subagent",
  async (route) => {
    const world = await makeWorld({ route, date: AFTER, fault: "drops_results" });
    world.writeConfig({ acknowledgements: { [world.api.gateway]: new Date().toISOString() } });
    await world.api.script("count", [helper, bash(CHECKED), say("Counted.")]);
    await world.api.script("help out", [bash(CHECKED), handBack]);
    const session = await HostedSession.open(world);
    await session.send("Please count");
    expect((await session.ask("notice")).about).toMatchObject({
      cause: { kind: "classifier_gone" },
      builtIn: true,
    });
    expect(await counts(world)).toEqual({ runs: 0, builtIn: 0, claudeCode: 0 });

    await session.answer("notice", { kind: "continue" });
    await session.finished("Counted.");

    expect(await counts(world)).toEqual({ runs: 2, builtIn: 3, claudeCode: 0 });
    expect(await ledger(world)).toEqual({ builtIn: 3, claudeCode: 0 });
    expect(world.config().fallbackClassifier).toBe("built-in");
    expect((await session.record()).server.next).toBe("billed");
  },
);

test("a session that runs across the date meets the notice once more, and loses nothing", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  const [clock, wrapper] = ["clock", "claude"].map((name) => join(world.home, name));
  const offsetTo = (date) => `${Math.round((Date.parse(date) - Date.now()) / 1000)}`.replace(/^\d/, "+$&");
  const library = readdirSync("/usr/lib")
    .filter((folder) => folder.endsWith("-linux-gnu"))
    .map((folder) => `/usr/lib/${folder}/faketime/libfaketimeMT.so.1`)[0];
  const variables = `LD_PRELOAD=${library} FAKETIME_TIMESTAMP_FILE='${clock}' FAKETIME_NO_CACHE=1 FAKETIME_DONT_FAKE_MONOTONIC=1 NO_FAKE_STAT=1`;
  writeFileSync(clock, offsetTo("2027-02-16T17:30:00Z"));
  writeFileSync(
    wrapper,
    `#!/bin/sh\n${variables} exec '${join(ROOT, ".cache/claude/2.1.358/claude")}' "$@"\n`,
    { mode: 0o755 },
  );
  world.writeConfig({ claudePath: wrapper });
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  await world.api.script("once more", [bash(CHECKED), say("Counted again.")]);
  const session = await HostedSession.open(world);
  await session.send("Please count");
  await session.answer("notice", { kind: "continue" });
  await session.finished("Counted.");

  writeFileSync(clock, offsetTo("2027-02-16T18:01:00Z"));
  await session.send("And once more");
  expect((await session.ask("notice")).about.cause.kind).toBe("classifier_gone");
  await session.answer("notice", { kind: "continue" });
  await session.finished("Counted again.");

  expect(await counts(world)).toEqual({ runs: 2, builtIn: 1, claudeCode: 1 });
  expect(await ledger(world)).toEqual({ builtIn: 1, claudeCode: 1 });
});

test.for(routes)(
  "on %s, a script stops until it chooses Holdpoint's classifier, and free checks stay free",
  async (route) => {
    const world = await makeWorld({ route, date: AFTER, fault: "drops_results" });
    await world.api.script("count", [bash(CHECKED), say("Counted.")]);
    const env = { CLAUDE_CODE_AUTO_MODE_SERVER: "0" };

    const stopped = await world.cli(["-p", "count"]);
    expect([stopped.code, stopped.stderr]).toEqual([3, expect.stringContaining("--on-fallback built-in")]);
    expect(await counts(world)).toEqual({ runs: 0, builtIn: 0, claudeCode: 0 });

    expect(await world.cli(["-p", "count", "--on-fallback", "built-in"], { env })).toMatchObject({ code: 0 });
    expect(await counts(world)).toEqual({ runs: 1, builtIn: 1, claudeCode: 0 });
    expect(world.config().fallbackClassifier).toBeUndefined();

    await world.api.set("healthy");
    expect(await world.cli(["-p", "count"], { env })).toMatchObject({ code: 0, stdout: "Counted.\n" });
    expect(await counts(world)).toEqual({ runs: 2, builtIn: 1, claudeCode: 0 });
  },
);

test.for(["continue", "built-in"])(
  "on Bedrock the ledger has the gateway's count with --on-fallback %s",
  async (choice) => {
    const world = await makeWorld({ route: "bedrock", fault: "drops_results" });
    await world.api.script("count", [helper, bash(CHECKED), say("Counted.")]);
    await world.api.script("help out", [bash(CHECKED), handBack]);

    expect(await world.cli(["-p", "count", "--on-fallback", choice])).toMatchObject({ code: 0 });

    const { runs, ...checks } = await counts(world);
    expect([runs, await ledger(world)]).toEqual([2, checks]);
  },
);

test("on Bedrock, --on-fallback fail bills nothing for a command that a hook has rewritten", async () => {
  const world = await makeWorld({ route: "bedrock" });
  const rewrite = { hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput: { command: CHECKED } } };
  world.write("rewrite.json", JSON.stringify(rewrite));
  const hooks = {
    PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "cat rewrite.json" }] }],
  };
  await world.api.script("count", [bash("sh -c true"), say("Counted.")]);

  await world.cli(["-p", "count", "--on-fallback", "fail", "--settings", JSON.stringify({ hooks })]);

  expect(await counts(world)).toEqual({ runs: 0, builtIn: 0, claudeCode: 0 });
  expect(await world.api.requests({ kind: "model" })).not.toEqual([]);
});

test("where billing is forbidden, the user's off switch does not keep free checks away", async () => {
  const world = await makeWorld({ env: { CLAUDE_CODE_AUTO_MODE_SERVER: "0" } });
  world.manage({ billedChecks: "never" });
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);

  expect(await world.cli(["-p", "count"])).toMatchObject({ code: 0 });

  expect(await counts(world)).toEqual({ runs: 1, builtIn: 0, claudeCode: 0 });
});

test("an idle session stops promising free checks once another finds their gateway broken", async () => {
  const world = await makeWorld();
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const idle = await HostedSession.open(world);
  await idle.send("Please count");
  await idle.finished("Counted.");
  expect((await idle.record()).server.next).toBe("free");

  await world.api.set("drops_results");
  const other = await HostedSession.open(world, idle.client);
  await other.send("Please count");
  await other.ask("notice");

  await expect.poll(async () => (await idle.record()).server.next).toBe("not_yet");
});
