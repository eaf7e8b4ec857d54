// What a program that hosts `holdpoint -p` relies on: across the restart, beside other Holdpoints, and at its end.

import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bash, Client, HostedSession, SAMPLED_ON_NEW, say, until } from "../support/index.js";
import { holdpoint } from "../support/paths.js";
import { messageId, StreamHost } from "../support/stream-host.js";
import { checked, HELD, held, STREAM, worldWith } from "./runs.js";

const AUTO = ["--permission-mode=auto"];
const JSON_OUT = ["--output-format", "json"];
const [FIRST, SECOND, THIRD] = [1, 2, 3].map(messageId);
const states = (host, id) => host.messages.filter((it) => it.command_uuid === id).map(({ state }) => state);
const asked = async (world) =>
  JSON.stringify((await world.api.requests({ kind: "model" })).at(-1).body.messages);
const command = (text) => [{ hooks: [{ type: "command", command: text }] }];

describe.each(SAMPLED_ON_NEW)("with Claude Code %s", (claude) => {
  test("messages that wait at the restart run once, or can still be cancelled", async () => {
    const world = await worldWith({ claude, fault: "drops_field" }, [
      { ...HELD, pause: "reply" },
      say("Counted."),
    ]);
    await world.api.script("quince", [say("Noted.")]);
    const host = new StreamHost(world, holdpoint(), AUTO);
    host.say("count", FIRST);
    await world.api.waitFor({ marker: "count" });
    host.say("quince", SECOND);
    host.say("medlar", THIRD);
    await host.queued(THIRD);
    await world.api.release("reply");
    await held(world);
    const { response } = await host.request({ subtype: "cancel_async_message", message_uuid: THIRD });
    expect(response.cancelled).toBe(true);
    world.write("go", "");

    expect(await host.result()).toMatchObject({ result: "Counted.", user_message_uuid: FIRST });
    expect(await host.result()).toMatchObject({ result: "Noted.", user_message_uuid: SECOND });
    expect(await host.end()).toMatchObject({ code: 0, stderr: "" });
    const ran = ["queued", "started", "completed"];
    expect([FIRST, SECOND, THIRD].map((id) => states(host, id))).toEqual([ran, ran, ["queued", "cancelled"]]);
    expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 1]);
    expect(await asked(world)).not.toContain("medlar");
  });

  test("an interrupt during the restart stops the turn, and the next one runs", async () => {
    const world = await worldWith({ claude, fault: "drops_field" }, [HELD, say("Counted.")]);
    await world.api.script("quince", [say("Noted.")]);
    const host = new StreamHost(world, holdpoint(), AUTO);
    host.say("count", FIRST);
    await host.next(({ level }) => level === "warning");
    await host.request({ subtype: "interrupt" });
    expect(await host.result()).toMatchObject({ subtype: "error_during_execution" });
    host.say("quince", SECOND);
    expect(await host.result()).toMatchObject({ result: "Noted." });
    await host.end();
    expect([states(host, FIRST).at(-1), world.runs()]).toEqual(["cancelled", 0]);
  });

  test("a message that waits does not run after Holdpoint has stopped the run", async () => {
    const world = await worldWith({ claude, fault: "drops_field" }, [{ ...checked(), pause: "reply" }]);
    const host = new StreamHost(world, holdpoint(), [...AUTO, "--on-fallback=fail"]);
    host.say("count", FIRST);
    await world.api.waitFor({ marker: "count" });
    host.say("quince", SECOND);
    await host.queued(SECOND);
    await world.api.release("reply");
    expect(await host.program.result).toMatchObject({ code: 3 });
    expect(await world.api.requests({ kind: "model" })).toHaveLength(1);
  });

  test("hooks see only the user's prompts, and every call", async () => {
    const world = await worldWith({ claude, fault: "drops_field" }, [checked(), checked(), say("Counted.")]);
    const blocksOthers = 'grep -q \'"prompt":"count"\' || exit 2; echo ran >> prompts.txt';
    const hooks = { UserPromptSubmit: command(blocksOthers), PostToolUse: command("echo ran >> after.txt") };
    world.write("../.claude/settings.json", JSON.stringify({ hooks }));
    world.write("../plugin/.claude-plugin/plugin.json", JSON.stringify({ name: "tally" }));
    const ofPlugin = {
      UserPromptSubmit: hooks.UserPromptSubmit,
      PreToolUse: command("echo ran >> plugin.txt"),
    };
    world.write("../plugin/hooks/hooks.json", JSON.stringify({ hooks: ofPlugin }));
    const host = new StreamHost(world, holdpoint(), [...AUTO, "--plugin-dir=../plugin"]);
    await host.request({
      subtype: "initialize",
      hooks: { UserPromptSubmit: [{ hookCallbackIds: ["own"] }] },
    });
    for (const id of [FIRST, SECOND]) {
      host.say("count", id);
      expect(await host.result()).toMatchObject({ result: "Counted." });
    }
    await host.end();
    expect(host.messages.flatMap(({ request }) => request?.input.prompt ?? [])).toEqual(["count", "count"]);
    // The deferred call meets the hooks before it in both processes.
    expect(["prompts.txt", "after.txt", "plugin.txt"].map((file) => world.runs(file))).toEqual([4, 4, 5]);
  });

  test("a call that the host's own hook defers ends the turn", async () => {
    const world = await worldWith({ claude });
    const answer = () => ({
      hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "defer" },
    });
    const host = new StreamHost(world, holdpoint(), AUTO, { answer });
    await host.request({ subtype: "initialize", hooks: { PreToolUse: [{ hookCallbackIds: ["own"] }] } });
    host.say("count");
    expect(await host.result()).toMatchObject({ stop_reason: "tool_deferred" });
    expect([(await host.end()).code, world.runs()]).toEqual([0, 0]);
  });

  test("a message that an earlier run has taken is passed over, and a renamed folder resumes", async () => {
    const world = await worldWith({ claude });
    const first = new StreamHost(world, holdpoint(), AUTO);
    first.say("count", FIRST);
    const { session_id } = await first.result();
    await first.end();
    const again = new StreamHost(world, holdpoint(), [...AUTO, "--resume", session_id]);
    again.say("count", FIRST);
    expect([(await again.end()).code, world.runs()]).toEqual([0, 1]);

    const cwd = join(world.home, "store");
    renameSync(world.folder, cwd);
    const resumed = await world.cli(["-p", "count", "--trust", "--resume", session_id, ...JSON_OUT], { cwd });
    expect(JSON.parse(resumed.stdout), resumed.stderr).toMatchObject({ session_id, result: "Counted." });
    expect(world.runs(join(cwd, "runs.txt"))).toBe(2);
    expect((await asked(world)).split("Counted.")).toHaveLength(2);
  });
});

test("a message in mid-turn is stored where the model got it, and a cancelled one nowhere", async () => {
  const world = await worldWith({}, [HELD, say("Counted.")]);
  const host = new StreamHost(world, holdpoint(), AUTO);
  host.say("count", FIRST);
  await held(world);
  host.say("medlar", THIRD);
  host.say("quince", SECOND);
  await host.queued(SECOND);
  await host.request({ subtype: "cancel_async_message", message_uuid: THIRD });
  world.write("go", "");
  const { session_id: id } = await host.result();
  await host.end();
  const session = Object.assign(await HostedSession.open(world), { id });
  const { entries } = await session.call("entries", { anchor: { kind: "latest" }, limit: 99 });
  expect(entries.map(({ body }) => body.text ?? body.kind)).toEqual(["count", "tool", "quince", "Counted."]);
});

test("the window, a host and a script take an idle session from each other, and the model knows every turn", async () => {
  const world = await worldWith({});
  const words = ["quince", "medlar", "damson", "sloe", "rowan"];
  for (const word of words) await world.api.script(word, [say(`Noted ${word}.`)]);
  const session = await HostedSession.open(world);
  const inWindow = (word) => session.send(word).then(() => session.finished(`Noted ${word}.`));
  await inWindow("quince");

  const host = new StreamHost(world, holdpoint(), ["--resume", session.id]);
  host.say("medlar");
  await host.idle();
  await inWindow("damson");
  host.say("sloe");
  await host.idle();
  expect(await world.cli(["-p", "rowan", "--resume", session.id])).toMatchObject({
    stdout: "Noted rowan.\n",
  });

  expect((await asked(world)).match(/Noted \w+/g)).toEqual(words.slice(0, -1).map((word) => `Noted ${word}`));
  expect(await host.end()).toMatchObject({ code: 0, stderr: "" });
});

test("a client that keeps looking does not get in the way of the restart for billed checks", async () => {
  const world = await worldWith({ fault: "drops_field" });
  const client = new Client(world);
  let isRunning = true;
  const runs = Promise.all([1, 2, 3].map(() => world.cli(["-p", "count"]))).finally(
    () => (isRunning = false),
  );
  while (isRunning) {
    const { sessions } = await client.call("snapshot");
    for (const { id } of sessions) await client.call("summary", { session: id });
    await client.call("change_setting", { change: { kind: "revoke_sandbox", gateway: world.api.gateway } });
  }
  expect(await runs).toMatchObject(Array(3).fill({ code: 0, stdout: "Counted.\n" }));
  expect([world.runs(), await world.api.billedChecks()]).toEqual([3, 3]);
});

test("a host that names no mode is asked, also in a session that was in auto mode", async () => {
  const world = await worldWith({});
  const { session_id } = JSON.parse((await world.cli(["-p", "count", ...JSON_OUT])).stdout);
  for (const args of [[], ["--resume", session_id]]) {
    const answer = () => ({ behavior: "deny", message: "No." });
    const host = new StreamHost(world, holdpoint(), ["--permission-prompt-tool=stdio", ...args], { answer });
    host.say("count");
    await host.result();
    await host.end();
    expect(host.messages.flatMap(({ request }) => request?.subtype ?? [])).toEqual(["can_use_tool"]);
  }
  expect(world.runs()).toBe(1);
});

test("a host that resumes a session in the sandbox keeps it there", async () => {
  const world = await worldWith({ fault: "drops_field" });
  const first = await world.cli(["-p", "count", "--on-fallback=sandbox", ...JSON_OUT]);
  await world.api.script("outside", [checked("../outside.txt"), checked(), say("Tried.")]);
  for (const args of [[], ["--permission-mode=acceptEdits"]]) {
    const host = new StreamHost(world, holdpoint(), [
      "--resume",
      JSON.parse(first.stdout).session_id,
      ...args,
    ]);
    host.say("outside");
    await host.end();
  }
  expect([world.runs(), world.exists("../outside.txt"), await world.api.billedChecks()]).toEqual([
    3,
    false,
    0,
  ]);
});

test("an action that stays without a verdict fails the run as under plain, unless its retry has one", async () => {
  const world = await worldWith({}, [{ ...checked(), behaviour: "rewrites_ids" }, say("Counted.")]);
  await world.api.script("retry", [{ ...checked(), behaviour: "rewrites_ids" }, checked(), say("Counted.")]);
  const outcomes = async (program) => {
    const text = await world.exec(program, ["-p", "count", ...AUTO]);
    const results = [];
    for (const prompt of ["count", "retry"]) {
      const { code, stdout } = await world.exec(program, ["-p", prompt, ...AUTO, ...JSON_OUT]);
      const { is_error, errors, permission_denials } = JSON.parse(stdout);
      results.push({
        code,
        is_error,
        errors,
        causes: permission_denials.map((it) => it.auto_mode_unchecked),
      });
    }
    return { text, results };
  };
  const plain = await outcomes(world.claude);
  expect(plain.results.map(({ code }) => code)).toEqual([1, 0]);
  expect(await outcomes(holdpoint())).toEqual(plain);
});

test("a first billed check that would pass the budget keeps its action from running", async () => {
  const world = await worldWith({ fault: "drops_field" });
  const args = ["-p", "count", ...AUTO, "--max-budget-usd", "0.08", ...JSON_OUT];
  const summary = ({ code, stdout }) => {
    const { subtype, is_error, errors, terminal_reason } = JSON.parse(stdout);
    return { code, subtype, is_error, errors, terminal_reason };
  };
  const ours = summary(await world.cli(args));
  expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);
  expect(ours).toEqual(
    summary(await world.exec(world.claude, args, { env: { CLAUDE_CODE_AUTO_MODE_SERVER: "0" } })),
  );
});

test("SIGTERM ends a run whose output nobody reads", async () => {
  const long = { ...bash("ls"), text: "word ".repeat(200_000) };
  const world = await worldWith({}, [long, HELD, checked()]);
  const program = world.startCli(["-p", "count", ...STREAM]);
  program.child.stdout.pause();
  program.child.stdin.end();
  await held(world);
  expect(await program.kill("SIGTERM")).toEqual({ code: 143, signal: null });
  await until(() => world.processes().length === 0, "every process to end");
  expect(world.runs()).toBe(0);
});

test.each(["SIGKILL", "SIGHUP"])(
  "what is not to be kept is gone after %s, once Holdpoint has run again",
  async (signal) => {
    const world = await worldWith({}, [HELD]);
    const program = world.startCli(["-p", "count the quinces", "--no-session-persistence"]);
    program.child.stdin.end();
    await held(world);
    expect(JSON.parse((await world.cli(["sessions", "--json"])).stdout)).toHaveLength(1);
    await program.kill(signal);
    // Claude Code writes its transcript once more as it ends.
    await until(() => world.processes().length === 0, "every process to end");
    if (signal === "SIGKILL") await world.cli(["usage"]);
    expect((await world.exec("grep", ["-rl", "quinces", world.home, world.holdpointHome])).stdout).toBe("");
  },
);

test("a command or a flag that is not Holdpoint's gets Claude Code's own answer", async () => {
  const world = await worldWith({});
  const lines = ["-v", "auth status", "plugin list --json", "mcp get none", "auth nonsense", "--nonsense"];
  for (const line of [...lines, "-p count --nonsense", "-p count --effort"]) {
    const args = line.split(" ");
    expect(await world.cli(args), line).toEqual(await world.exec(world.claude, args));
  }
  expect(await world.api.requests({ kind: "model" })).toEqual([]);

  // With no terminal Claude Code would run this one as if it had -p.
  await world.api.set("drops_field");
  const unasked = await world.cli(["--model", "sonnet", "count"], { env: { HOLDPOINT_ON_FALLBACK: "fail" } });
  expect([unasked.code, world.runs(), await world.api.billedChecks()]).toEqual([3, 0, 0]);
});

test("`auth status` speaks of the profile that a session would use", async () => {
  const world = await worldWith({ env: { ANTHROPIC_API_KEY: undefined } });
  world.writeConfig({ profiles: { work: { baseUrl: world.api.url, apiKey: "made-up" } } });
  const isSignedIn = async (env) =>
    JSON.parse((await world.cli(["auth", "status"], { env })).stdout).loggedIn;
  expect([await isSignedIn({}), await isSignedIn({ HOLDPOINT_PROFILE: "work" })]).toEqual([false, true]);
});
