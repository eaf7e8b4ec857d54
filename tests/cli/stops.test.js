// Whatever stops, what it started ends, and nothing that is somebody else's does.

import { renameSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { smallDisk } from "../support/disk.js";
import { bash, call, inTerminal, makeWorld, SAMPLED_ON_NEW, say, until } from "../support/index.js";
import { holdpoint } from "../support/paths.js";
import { lastRequest, openSession, reaches, send, sessions, show } from "../support/sessions.js";
import { CHECKED } from "../support/targets.js";

const sleeps = (world) =>
  world
    .processes()
    .flatMap(({ command }) => /^sleep (6\d\d)$/.exec(command)?.[1] ?? [])
    .map(Number)
    .sort();

test.for(["sessions stop", "delete", "serve --stop", "SIGKILL"])(
  "%s ends all that a session has started",
  async (how) => {
    const world = await makeWorld();
    const statusLine = { type: "command", command: "[ -e shown ] || { touch shown; sleep 601 & }" };
    world.write(`${world.home}/.claude/settings.json`, JSON.stringify({ statusLine }));
    world.write("daemon.sh", "setsid sleep 602 >/dev/null 2>&1 &");
    await world.api.script("wait", [bash("sh daemon.sh"), bash("sh -c 'sleep 603; :'")]);
    const { client, session } = await openSession(world);
    const run = (command) => client.call("tell", { session, intent: { kind: "run_command", command } });
    await send(client, session, "Please wait");
    await run("nohup sleep 604 >/dev/null 2>&1 &");
    await until(async () => !(await client.call("snapshot")).live[0].ownCommand);
    await run("trap '' TERM HUP; setsid sleep 605 & env -i sleep 606; :");
    const size = { columns: 80, rows: 24 };
    const terminal = await client.call("open_terminal", { session, program: { kind: "shell" }, size });
    const data = btoa("nohup sleep 611 & setsid sleep 612; trap '' HUP; sleep 613\n");
    await client.call("write_terminal", { terminal, data });
    await expect.poll(() => sleeps(world)).toEqual([601, 602, 603, 604, 605, 606, 611, 612, 613]);

    if (how === "sessions stop") await sessions(world, "stop", session);
    else if (how === "delete") await client.call("delete_session", { session });
    else if (how === "SIGKILL") process.kill(world.service().pid, how);
    else await world.cli(["serve", "--stop"]);

    // The terminal pane is the user's own, and is no part of the session's work.
    await expect.poll(() => sleeps(world)).toEqual(how === "sessions stop" ? [611, 612, 613] : []);
  },
);

test("a killed doctor's token command ends, and a finished -p leaves its daemon as plain Claude Code does", async () => {
  const world = await makeWorld();
  world.write("daemon.sh", "setsid sleep 601 >/dev/null 2>&1 &");
  await world.api.script("serve", [bash("sh daemon.sh"), say("Serving.")]);
  expect(await world.cli(["-p", "serve"])).toMatchObject({ code: 0 });

  world.write(`${world.home}/.claude/settings.json`, JSON.stringify({ apiKeyHelper: "sleep 602; echo key" }));
  const doctor = world.startCli(["doctor"], { env: { ANTHROPIC_API_KEY: undefined } });
  await doctor.until(() => sleeps(world).includes(602), "its token command");
  await doctor.kill("SIGKILL");

  await expect.poll(() => world.processes().map(({ command }) => command)).toEqual(["sleep 601"]);
});

test("a window that crashes stops its own sessions, and none that a shell has started", async () => {
  const world = await makeWorld();
  await world.api.script("of the shell", [bash("sleep 601")]);
  await world.api.script("of the window", [bash("sleep 602")]);
  const ofShell = await sessions(world, "start", "Work of the shell");
  const { client: window, session } = await openSession(world, { hello: { window: "local" } });
  await send(window, session, "Work of the window");
  await expect.poll(() => sleeps(world)).toEqual([601, 602]);
  await send(window, ofShell, "A remark");
  expect((await window.call("work_in_progress")).working).toBe(1);

  await window.end("SIGKILL");

  await reaches(world, session, { state: "interrupted" });
  await expect.poll(() => sleeps(world)).toEqual([601]);
  expect(await show(world, ofShell)).toMatchObject({ state: "working" });
});

test("while a script drives a session, the service refuses to send, stop or delete", async () => {
  const world = await makeWorld();
  await world.api.script("Hello", [say("Done.")]);
  await world.api.script("count", [bash(CHECKED, { pause: "end" }), say("Counted.")]);
  const { client, session } = await openSession(world);
  await send(client, session, "Hello");
  await reaches(world, session, { state: "idle", lastReply: "Done." });
  await sessions(world, "stop", session);
  const script = world.cli(["-p", "count", "--resume", session]);
  await world.api.waitFor({ marker: "count" });
  await reaches(world, session, { state: "working" });

  for (const args of [
    ["stop", session],
    ["send", session, "More"],
  ]) {
    const { code, stderr } = await world.cli(["sessions", ...args]);
    expect([code, stderr]).toEqual([1, expect.stringContaining("holdpoint -p")]);
  }
  for (const [name, input] of [
    ["delete_session", {}],
    ["mcp_servers", {}],
    ["tell", { intent: { kind: "stop" } }],
    ["tell", { intent: { kind: "set_mode", mode: "plan" } }],
  ])
    expect((await client.try(name, { session, ...input })).problem?.code, name).toBe("session_in_use");
  expect(await show(world, session)).toMatchObject({ state: "working", queued: 0 });

  await world.api.release("end");
  expect(await script).toMatchObject({ code: 0, stdout: "Counted.\n" });
  expect(await show(world, session)).toMatchObject({ state: "idle", problem: null });
});

describe.for(SAMPLED_ON_NEW)("with Claude Code %s", (claude) => {
  test.for([
    ["a notice", "drops_results", [bash(CHECKED)], { state: "waiting" }],
    [
      "a background task",
      "healthy",
      [call("Bash", { command: "sleep 601", run_in_background: true }), say("Watching.")],
      { state: "idle", backgroundTasks: 1 },
    ],
  ])("the model gets a terminal's turn although %s kept the process", async ([, fault, replies, state]) => {
    const world = await makeWorld({ claude, fault });
    await world.api.script("begin", replies);
    await world.api.script("terminal", [say("The word is quince.")]);
    await world.api.script("go on", [say("Went on.")]);
    const { client, session } = await openSession(world);
    await send(client, session, "Please begin");
    await reaches(world, session, state);

    await inTerminal(world, "From the terminal", { resume: session });
    await reaches(world, session, { state: "idle", backgroundTasks: 0 });
    await send(client, session, "Please go on");

    await reaches(world, session, { lastReply: "Went on." });
    expect(await lastRequest(world)).toMatch(/Please begin.*From the terminal.*quince.*Please go on/);
    expect(await client.call("export_markdown", { session })).toContain("went on in a terminal");
    expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);
  });
});

test("a turn that meets a full disk has failed, says why, and is stored so once there is room", async () => {
  const world = await makeWorld();
  await world.api.script("count", [bash(CHECKED, { text: "I will count.", pause: "end" })]);
  const disk = await smallDisk(world);
  const session = (await disk.cli(["sessions", "start", "Please count"])).stdout.trim();
  const failed = { state: "failed", problem: expect.stringContaining("is full") };
  await reaches(disk, session, { lastReply: "I will count." });

  disk.fill();
  await world.api.release("end");
  await reaches(disk, session, failed);
  disk.free();

  await expect.poll(() => world.processes()).toEqual([]);
  expect(await show(disk, session)).toMatchObject(failed);
  expect(world.runs()).toBe(0);
});

test.for(["", "/service"])("a service whose home%s is deleted says so and ends", async (part) => {
  const world = await makeWorld();
  await world.api.script("wait", [bash("sleep 601")]);
  const events = [];
  const { client, session } = await openSession(world, { onEvent: (event) => events.push(event) });
  await send(client, session, "Please wait");
  await expect.poll(() => sleeps(world)).toEqual([601]);

  // It is moved first, because the service would write new lines of its log into a half-deleted folder.
  renameSync(world.holdpointHome + part, `${world.root}/trash`);
  rmSync(`${world.root}/trash`, { recursive: true });

  await expect.poll(() => world.processes()).toEqual([]);
  expect(events.map(({ problem }) => problem?.code)).toContain("data_gone");
});

test("the service raises a low limit on open files", async () => {
  const world = await makeWorld();
  const starter = world.spawn("prlimit", ["--nofile=64:", holdpoint(), "serve", "--stdio"]);
  starter.child.stdin.write('{"id":1,"name":"hello"}\n');
  await starter.firstLine();
  const limit = /open files\s+(\d+)/.exec(world.read(`/proc/${world.service().pid}/limits`))[1];
  expect(Number(limit)).toBeGreaterThanOrEqual(1024);
});

test("a queue's events carry no message, and a script's waiting input has a limit", async () => {
  const world = await makeWorld();
  await world.api.script("wait", [say("Waiting.", { pause: "end" })]);
  let bytes = 0;
  const onEvent = (event) => (bytes += event.kind === "queue" ? JSON.stringify(event).length : 0);
  const { client, session } = await openSession(world, { onEvent });
  await send(client, session, "Please wait");
  await world.api.waitFor({ marker: "wait" });
  const images = [{ mediaType: "image/png", data: "A".repeat(10_000) }];
  for (let count = 0; count < 10; count++) await send(client, session, "ä".repeat(10_000), images);
  expect(bytes).toBeLessThan(2000);
  expect(await client.call("queue_previews", { session })).toEqual(
    Array(10).fill({ id: expect.any(String), start: "ä".repeat(300), images: 1 }),
  );

  const user = (content) => `${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`;
  const streams = ["--input-format=stream-json", "--output-format=stream-json", "--verbose"];
  const run = await world.cli(["-p", ...streams], {
    stdin: user("Please wait") + user("More").repeat(20_000),
  });
  expect([run.code, run.stderr]).toEqual([1, expect.stringContaining("64 MiB")]);
});
