// Sessions with no window: the service, and the commands that drive it.

import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bash, call, Client, makeWorld, SAMPLED_ON_OLD, say, until } from "../support/index.js";
import { holdpoint } from "../support/paths.js";
import { reaches, sessions, show } from "../support/sessions.js";
import { CHECKED } from "../support/targets.js";

const runs = (world, command) => world.processes().some((process) => process.command === command);

describe.for(SAMPLED_ON_OLD)("with Claude Code %s", (claude) => {
  test("a shell starts, follows and stops a session, and the service ends by itself", async () => {
    const world = await makeWorld({ claude });
    await world.api.script("count", [bash(CHECKED), say("Counted.\n\u001b[2JTwice.")]);
    await world.api.script("wait", [
      call("Bash", { command: "sleep 601", run_in_background: true }),
      bash("sleep 600"),
    ]);

    const id = await sessions(world, "start", "Please count");
    await reaches(world, id, { state: "idle", lastReply: "Counted.\n\u001b[2JTwice.", waitsFor: null });
    expect(await sessions(world, "show", id)).toMatch(
      /^Title +Please count\n.*\nState +idle\n\nCounted.\n\ufffd\[2JTwice.$/,
    );
    await expect.poll(() => world.processes()).toEqual([]);

    await sessions(world, "send", id, "Please wait");
    await until(() => runs(world, "sleep 600") && runs(world, "sleep 601"));
    expect(await show(world, id)).toMatchObject({ state: "working", backgroundTasks: 1, lastReply: null });
    await sessions(world, "stop", id);
    expect(await show(world, id)).toMatchObject({ state: "idle", backgroundTasks: 0 });
    await expect.poll(() => world.processes()).toEqual([]);
    expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 0]);
  });

  test("with no client, a background task is taken up when it ends", async () => {
    const world = await makeWorld({ claude });
    const command = "until [ -e go ]; do sleep 0.1; done";
    await world.api.script("watch", [call("Bash", { command, run_in_background: true }), say("Watching.")]);
    const id = await sessions(world, "start", "Please watch");
    await reaches(world, id, { state: "idle", lastReply: "Watching.", backgroundTasks: 1 });

    world.write("go", "");

    await expect.poll(() => world.processes()).toEqual([]);
    // This is the scripted API's reply to what no script expects.
    expect(await show(world, id)).toMatchObject({ state: "idle", lastReply: "Done." });
  });
});

test("a held action waits with no client, unrun and unbilled, and all clients see one answer count", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const id = await sessions(world, "start", "Please count");
  await reaches(world, id, { state: "waiting", waitsFor: { kind: "notice" } });
  expect(await sessions(world, "show", id)).toContain(
    `billed checks, holding Bash: ${CHECKED}\nAnswer in  holdpoint --show ${id}`,
  );
  expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);

  const seen = [[], []];
  const clients = seen.map((events) => new Client(world, { onEvent: (event) => events.push(event) }));
  const [{ live }] = await Promise.all(clients.map((client) => client.call("snapshot")));
  const intent = { kind: "answer", ask: live[0].asks[0].id, answer: { kind: "continue" } };
  const answers = await Promise.all(clients.map((client) => client.try("tell", { session: id, intent })));

  expect(answers.map(({ problem }) => problem?.code).sort()).toEqual(["ask_gone", undefined]);
  await reaches(world, id, { state: "idle", lastReply: "Counted." });
  expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 1]);
  await world.cli(["serve", "--stop"]);
  await Promise.all(clients.map(({ program }) => program.result));
  expect(seen[0]).toEqual(seen[1]);
  expect(seen[0].at(-1)).toEqual({ kind: "service_stopped" });
});

test.for(["--stop", "SIGKILL"])(
  "work that %s cuts short is marked, and goes on ahead of the queue",
  async (how) => {
    const world = await makeWorld();
    await world.api.script("wait", [bash("sleep 600")]);
    await world.api.script("watch", [
      call("Bash", { command: "sleep 601", run_in_background: true }),
      say("Watching."),
    ]);
    await world.api.script("cut off", [say("Went on.")]);
    await world.api.script("later", [say("Later.")]);
    const [inTurn, inBackground] = [
      await sessions(world, "start", "wait"),
      await sessions(world, "start", "watch"),
    ];
    await reaches(world, inBackground, { state: "idle", backgroundTasks: 1 });
    await until(() => runs(world, "sleep 600"));
    await sessions(world, "send", inTurn, "later");

    if (how === "SIGKILL") process.kill(world.service().pid, how);
    else expect(await world.cli(["serve", "--stop"])).toMatchObject({ code: 0, stderr: "" });

    await expect.poll(() => world.processes()).toEqual([]);
    expect(await show(world, inBackground)).toMatchObject({ state: "interrupted" });
    expect(await show(world, inTurn)).toMatchObject({ state: "interrupted", queued: 1 });
    const client = new Client(world);
    await Promise.all([1, 2].map(() => client.call("tell", { session: inTurn, intent: { kind: "go_on" } })));
    await reaches(world, inTurn, { state: "idle", lastReply: "Later.", queued: 0 });
    const sent = await client.call("sent_messages", { session: inTurn });
    expect(sent.map(({ start }) => start)).toEqual(["later", expect.stringContaining("cut off"), "wait"]);
    expect(await world.api.requests({ marker: "cut off" })).toHaveLength(1);
  },
);

test("a command that a session runs is no client, however it was started", async () => {
  const world = await makeWorld();
  const client = `env -i HOLDPOINT_HOME=${world.holdpointHome} ${holdpoint()} serve --stdio`;
  const ask = `echo '{"id":1,"name":"snapshot"}' | ${client}`;
  world.write("ask.sh", `${ask} >direct\n(setsid sh -c 'sleep 0.3; . ./orphan.sh' &)\nsleep 2\n`);
  world.write("orphan.sh", `${ask} >orphan.new; mv orphan.new orphan\n`);
  await world.api.script("ask", [bash("sh ask.sh"), say("Asked.")]);
  await sessions(world, "start", "Please ask");

  await until(() => world.exists("orphan"));

  for (const file of ["direct", "orphan"])
    expect(JSON.parse(world.read(file))).toMatchObject({ id: null, problem: { code: "client_refused" } });
});

test("clients that start at once share one service, which listens on its owner's socket alone", async () => {
  const world = await makeWorld();
  chmodSync(world.mkdir("holdpoint/service"), 0o755);
  const clients = Array.from({ length: 6 }, () => new Client(world));
  const welcomes = await Promise.all(clients.map((client) => client.call("hello")));

  expect(new Set(welcomes.map(({ run }) => run)).size).toBe(1);
  const mode = (path) => statSync(join(world.holdpointHome, path)).mode & 0o777;
  expect([mode("service"), mode("service/socket")]).toEqual([0o700, 0o600]);
  await expect
    .poll(() => world.processes().filter(({ command }) => command.endsWith("--run")))
    .toHaveLength(1);
  const { code, stdout } = await world.exec("ss", ["--listening", "--tcp", "--udp", "--processes"]);
  expect([code, stdout.includes(`pid=${world.service().pid},`)]).toEqual([0, false]);
});

test("it answers lines of any ending, also after the input has ended", async () => {
  const world = await makeWorld();
  const stdin = '{"id":"a","name":"profile_names"}\r\n{"id":2,"name":"draft","input":{"session":"none"}}';

  const { stdout } = await world.cli(["serve", "--stdio"], { stdin });

  const answers = stdout.split("\n").filter((line) => line.startsWith('{"id"'));
  expect(answers.map((line) => JSON.parse(line))).toMatchObject([
    { id: "a", output: [] },
    { id: 2, problem: { code: "no_session" } },
  ]);
});

test("what cannot start says why, and leaves no session", async () => {
  const world = await makeWorld({ trusted: false });
  const fails = async (args, words, options) =>
    expect(await world.cli(["sessions", ...args], options)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining(words),
    });
  await fails(["start", "hello"], "not trusted");
  await fails(["start", " ", "--trust"], "empty");
  await fails(["start", "hello", "--trust", "--profile", "nobody"], "nobody");
  for (const args of [
    ["show", "none"],
    ["stop", "none"],
    ["send", "none", "hello"],
  ])
    await fails(args, "session");
  const stays = new Client(world);
  await stays.call("hello");
  await fails(["start", "hello"], "a different value for HOLDPOINT_MANAGED_CONFIG", {
    env: { HOLDPOINT_MANAGED_CONFIG: world.write("../managed.json", '{"billedChecks": "never"}') },
  });

  expect((await stays.call("snapshot")).sessions).toEqual([]);
  expect(await world.api.requests()).toEqual([]);
});
