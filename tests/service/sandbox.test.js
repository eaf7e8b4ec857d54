// The ways into the sandbox and out of it. sandbox-walls.test.js has what holds inside.

import { expect, test } from "vitest";
import { startCollector } from "../support/collector.js";
import {
  bash,
  CLAUDE_VERSIONS,
  Client,
  HostedSession,
  IS_WHOLE_MATRIX,
  makeWorld,
  ROUTES,
  say,
} from "../support/index.js";
import { holdpoint } from "../support/paths.js";
import { begin, openInSandbox, problemOf, turn } from "../support/sandbox.js";
import { StreamHost } from "../support/stream-host.js";

const [OLD, NEW] = CLAUDE_VERSIONS;
const AFTER = "2027-03-01 12:00";
/** It counts as a run only inside the sandbox. */
const INSIDE = `sh -c 'echo ran >> "runs$SANDBOX_RUNTIME.txt"'`;
const SANDBOX = { kind: "sandbox", always: false };
const broken = (options) => makeWorld({ fault: "drops_results", ...options });
const spent = async (world) => ({
  inside: world.runs("runs1.txt"),
  outside: world.runs(),
  billed: await world.api.billedChecks(),
});
const onlyInside = (inside) => ({ inside, outside: 0, billed: 0 });

async function sandboxNotes(session) {
  const { entries } = await session.call("entries", { anchor: { kind: "latest" }, limit: 99 });
  return JSON.stringify(entries).match(/works in a sandbox|left the sandbox/g);
}

const SETUPS = IS_WHOLE_MATRIX
  ? ROUTES.flatMap((route) => [{ route, claude: OLD }, { route }, { route, date: AFTER }])
  : [{ claude: OLD }, { route: "bedrock" }, { date: AFTER }];

test.for(SETUPS)("the held action runs in the sandbox, once and for free: %j", async (setup) => {
  // On Foundry the older version's default model has no auto mode.
  const env = setup.route === "foundry" ? { ANTHROPIC_MODEL: "claude-opus-4-8" } : {};
  const world = await broken({ ...setup, env });
  const session = await HostedSession.open(world);
  const ended = await begin(world, session, [INSIDE, INSIDE]);
  await expect.poll(async () => (await session.live())?.sandbox).toEqual({ kind: "available" });
  await session.answer("notice", SANDBOX);

  expect((await ended()).map(({ decidedBy }) => decidedBy)).toEqual(["sandbox", "sandbox"]);
  expect(await spent(world)).toEqual(onlyInside(2));
  expect(await session.record()).toMatchObject({ mode: "sandbox", server: { next: "sandbox" } });

  await world.api.set("healthy");
  await session.tell("set_mode", { mode: "auto" });
  await expect.poll(async () => (await session.record()).mode).toBe("auto");
  expect(await turn(world, session, [INSIDE])).toMatchObject([{ decidedBy: "server" }]);
  expect(await spent(world)).toEqual({ inside: 2, outside: 1, billed: 0 });
  expect(await sandboxNotes(session)).toEqual(["works in a sandbox", "left the sandbox"]);
});

test("a card with no verdict leads there, and a restart, a fork and a script stay there", async () => {
  const world = await makeWorld({ fault: "rewrites_ids" });
  await world.api.script("no verdict again", [bash(INSIDE), say("Retried.")]);
  const session = await HostedSession.open(world);
  await turn(world, session, [INSIDE]);
  await session.tell("work_in_sandbox");
  await session.finished("Retried.");

  await session.tell("restart");
  await turn(world, session, [INSIDE]);
  const fork = Object.assign(new HostedSession(), {
    client: session.client,
    id: (await session.call("fork")).id,
  });
  await turn(world, fork, [INSIDE]);
  await session.client.call("stop").catch(() => undefined);
  await expect.poll(() => world.service()).toBeUndefined();
  await world.api.script("by script", [bash(INSIDE), say("Done.")]);
  expect(await world.cli(["-p", "--resume", session.id, "by script"])).toMatchObject({ code: 0 });

  expect(await spent(world)).toEqual(onlyInside(4));
  const { sessions } = await new Client(world).call("snapshot");
  expect(sessions.map(({ mode }) => mode)).toEqual(["sandbox", "sandbox"]);
});

test("without user namespaces nothing runs, and the message says what to do", async () => {
  const world = await broken();
  const refusal = `echo "bwrap: No permissions to create new namespace" >&2; exit 1`;
  world.write(
    `${world.root}/bin/bwrap`,
    `#!/bin/sh\n[ -e "${world.home}/allowed" ] && exec /usr/bin/bwrap "$@"\n${refusal}`,
    { mode: 0o700 },
  );
  world.env.PATH = `${world.root}/bin:${world.env.PATH}`;
  const session = await HostedSession.open(world);
  const ended = await begin(world, session, [INSIDE]);
  await expect.poll(async () => (await session.live())?.sandbox?.kind).toBe("unavailable");
  await session.answer("notice", SANDBOX);
  expect(await problemOf(session)).toMatch(/No permissions.*Allow unprivileged user namespaces/);
  expect(await spent(world)).toEqual(onlyInside(0));

  const allowed = world.write(`${world.home}/allowed`, "");
  await session.answer("notice", SANDBOX);
  await ended();
  await world.exec("rm", [allowed]);
  for (const moment of ["in a running process", "at the start of the next"]) {
    const count = async () =>
      (await session.call("entries", { anchor: { kind: "latest" }, limit: 99 })).entries.filter(
        ({ body }) => body.kind === "problem",
      ).length;
    const before = await count();
    await begin(world, session, [INSIDE]);
    await expect.poll(count, { message: moment }).toBe(before + 1);
  }
  expect([await spent(world), (await session.record()).mode]).toEqual([onlyInside(1), "sandbox"]);
});

test("it can be the standing answer for a gateway, until that is revoked", async () => {
  const world = await broken();
  const first = await HostedSession.open(world);
  const ended = await begin(world, first, [INSIDE]);
  await first.answer("notice", { kind: "sandbox", always: true });
  await ended();
  await world.api.script("by script", [bash(INSIDE), say("Done.")]);
  expect((await world.cli(["-p", "by script"])).stderr).toContain("in a sandbox, as you chose");
  expect(await spent(world)).toEqual(onlyInside(2));

  await first.client.call("change_setting", {
    change: { kind: "revoke_sandbox", gateway: world.api.gateway },
  });
  await first.tell("set_mode", { mode: "auto" });
  await begin(world, first, [INSIDE]);
  await first.ask("notice");
  expect(await spent(world)).toEqual(onlyInside(2));
});

test("the admin can make it the default, and sees it in telemetry and the audit", async () => {
  const [world, collector] = [await broken(), await startCollector()];
  world.manage({ sandbox: "default", billedChecks: "never", telemetry: collector.config });
  await world.api.script("count", [bash(INSIDE), say("Done.")]);

  expect(await world.cli(["-p", "count"])).toMatchObject({ code: 0, stdout: "Done.\n" });
  expect(await spent(world)).toEqual(onlyInside(1));
  expect(collector.sum("holdpoint.sandbox.entries", { "holdpoint.sandbox.chosen_by": "admin" })).toBe(1);
  expect(JSON.parse((await world.cli(["audit"])).stdout)).toMatchObject({
    decidedBy: "sandbox",
    billed: false,
  });
});

test("the admin can forbid it, also for a session that is in it", async () => {
  const world = await broken();
  world.manage({});
  const session = await openInSandbox(world);
  await turn(world, session, [INSIDE]);
  world.manage({ sandbox: "never" });

  await expect(session.tell("work_in_sandbox")).rejects.toThrow("setting_locked");
  await begin(world, session, [INSIDE]);
  expect(await problemOf(session)).toContain("does not allow the sandbox");
  await world.api.script("count", [bash(INSIDE), say("Done.")]);
  expect(await world.cli(["-p", "--on-fallback", "sandbox", "count"])).toMatchObject({ code: 1 });
  expect(await spent(world)).toEqual(onlyInside(1));
});

test.for([OLD, NEW])(
  "--on-fallback sandbox bills nothing, and denies what would leave it (%s)",
  async (claude) => {
    const world = await broken({ claude });
    const outside = { calls: [["Bash", { command: INSIDE, dangerouslyDisableSandbox: true }]] };
    await world.api.script("count", [bash(INSIDE), outside, say("Done.")]);

    const result = await world.cli(["-p", "count", "--on-fallback", "sandbox", "--allowedTools", "Bash"]);
    expect(result).toMatchObject({ code: 0, stdout: "Done.\n", stderr: expect.stringContaining("sandbox") });
    expect(await spent(world)).toEqual(onlyInside(1));
  },
);

test("a calling program cannot take the sandbox from under the session", async () => {
  const world = await broken();
  await world.api.script("count", [bash(INSIDE), say("Done.")]);
  const streams = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
  const lines = [
    {
      type: "control_request",
      request_id: "off",
      request: { subtype: "apply_flag_settings", settings: { sandbox: null } },
    },
    {
      type: "control_request",
      request_id: "mode",
      request: { subtype: "set_permission_mode", mode: "acceptEdits" },
    },
    { type: "user", message: { role: "user", content: "count" } },
  ];
  const stdin = lines.map((line) => `${JSON.stringify(line)}\n`).join("");

  const { stdout } = await world.cli(["-p", "--permission-mode", "sandbox", ...streams], { stdin });
  expect(stdout).toContain("cannot check the actions that would follow");
  expect(await spent(world)).toEqual(onlyInside(1));
});

test.for(["a flag", "a request"])(
  "the sandbox rules that a program gives by %s stay in force",
  async (way) => {
    const world = await broken();
    const sandbox = { filesystem: { denyRead: [world.write("private.txt", "quince")] } };
    await world.api.script("count", [bash(`sh -c 'cat private.txt > copy.txt'`), say("Done.")]);
    const flags = way === "a flag" ? ["--settings", JSON.stringify({ sandbox })] : [];
    const host = new StreamHost(world, holdpoint(), [
      "--permission-mode=auto",
      "--on-fallback=sandbox",
      ...flags,
    ]);
    if (way === "a request") await host.request({ subtype: "apply_flag_settings", settings: { sandbox } });
    host.say("count");
    expect([(await host.end()).code, world.read("copy.txt")]).toEqual([0, ""]);
  },
);
