import { describe, expect, test } from "vitest";
import { bash, call, SAMPLED_ON_NEW, say, until } from "../support/index.js";
import { checked, comparable, kinds, lines, STREAM, worldWith } from "./runs.js";

const warnings = (stdout) => lines(stdout).filter(({ level }) => level === "warning");

describe.each(SAMPLED_ON_NEW)("with Claude Code %s", (claude) => {
  const both = async (world, args) => [
    await world.cli(["-p", "count", ...args]),
    await world.exec(world.claude, ["-p", "count", "--permission-mode", "auto", ...args]),
  ];

  test("on a healthy gateway it prints what plain claude -p prints", async () => {
    const world = await worldWith({ claude });
    const [text, plainText] = await both(world, []);
    expect(text).toEqual(plainText);
    expect(text).toMatchObject({ code: 0, stdout: "Counted.\n" });

    for (const args of [["--output-format", "json"], ["--output-format", "json", "--verbose"], STREAM]) {
      const [ours, plain] = await both(world, args);
      expect(comparable(ours.stdout)).toEqual(comparable(plain.stdout));
      expect([ours.code, ours.stderr]).toEqual([plain.code, plain.stderr]);
    }
    expect([world.runs(), await world.api.billedChecks()]).toEqual([8, 0]);
  });

  test("a failed turn prints and exits as plain claude -p does", async () => {
    const world = await worldWith({ claude, fault: "unauthorized", env: { CLAUDE_CODE_MAX_RETRIES: "0" } });
    const [ours, plain] = await both(world, []);
    expect(ours).toEqual(plain);
    expect(ours.code).toBe(1);
  });

  test("it waits for a subagent in the background", async () => {
    const helper = call("Agent", { description: "Help", prompt: "helper", run_in_background: true });
    const world = await worldWith({ claude }, [helper, say("Started.")]);
    await world.api.script("helper", [bash("sleep 1"), checked()]);
    const [ours, plain] = await both(world, []);
    expect(ours).toEqual(plain);
    expect(ours.stdout).toBe("Started.\n\nDone.\n");
    expect(world.runs()).toBe(2);
  });

  test("a fallback is reported once, and the restart does not show", async () => {
    const replies = [{ calls: [...checked().calls, ...checked("b").calls] }, checked("b"), say("Counted.")];
    const world = await worldWith({ claude, fault: "drops_field" }, replies);
    const { code, stdout, stderr } = await world.cli(["-p", "count", ...STREAM]);
    const messages = lines(stdout);

    expect([code, stderr]).toEqual([0, ""]);
    expect(kinds(messages).filter((kind) => /init|result/.test(kind))).toEqual([
      "system/init",
      "result/success",
    ]);
    expect(new Set(messages.map(({ session_id }) => session_id)).size).toBe(1);
    expect(warnings(stdout)).toMatchObject([
      { type: "system", content: expect.stringContaining(world.api.gateway) },
    ]);
    const requests = await world.api.requests({ kind: "model" });
    const input_tokens = requests.reduce((sum, { usage }) => sum + usage.inputTokens, 0);
    expect(messages.at(-1)).toMatchObject({
      result: "Counted.",
      permission_denials: [],
      usage: { input_tokens },
    });
    expect([world.runs(), world.runs("b"), await world.api.billedChecks()]).toEqual([1, 1, 2]);
    expect(world.config().acknowledgements).toBeUndefined();

    const again = await world.cli(["-p", "count", "--resume", messages[0].session_id]);
    expect(again.stdout).toBe("Counted.\n");
    expect(again.stderr.split(world.api.gateway)).toHaveLength(2);

    world.writeConfig({ acknowledgements: { [world.api.gateway]: new Date().toISOString() } });
    expect(await world.cli(["-p", "count"])).toMatchObject({ code: 0, stdout: "Counted.\n", stderr: "" });
  });

  test("what needs a person is denied and reported", async () => {
    const world = await worldWith({ claude });
    const text = await world.cli(["-p", "count", "--permission-mode", "default"]);
    expect(text).toMatchObject({ code: 0, stderr: expect.stringMatching(/^Denied: a call of Bash/) });
    const json = await world.cli(["-p", "count", "--permission-mode", "default", "--output-format", "json"]);
    expect(JSON.parse(json.stdout).permission_denials).toMatchObject([{ tool_name: "Bash" }]);
    expect(world.runs()).toBe(0);
  });

  test.each(["SIGINT", "SIGKILL"])("%s ends Claude Code and its commands", async (signal) => {
    const world = await worldWith({ claude }, [bash("sh -c 'echo ran >> runs.txt; sleep 600'"), checked()]);
    const program = world.startCli(["-p", "count"]);
    program.child.stdin.end();
    await program.until(() => world.runs() === 1, "the command");
    expect(await program.kill(signal)).toEqual(
      signal === "SIGINT" ? { code: 130, signal: null } : { code: null, signal },
    );
    await until(() => world.processes().length === 0, "every process to end");
    expect(world.runs()).toBe(1);
  });
});

test("an untrusted folder starts nothing until --trust", async () => {
  const world = await worldWith({ trusted: false });
  expect(await world.cli(["-p", "count"])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("--trust"),
  });
  expect([await world.api.requests(), JSON.parse((await world.cli(["sessions", "--json"])).stdout)]).toEqual([
    [],
    [],
  ]);
  expect(await world.cli(["-p", "count", "--trust"])).toMatchObject({ code: 0, stdout: "Counted.\n" });
  expect(world.config().trustedFolders).toEqual([world.folder]);
});

test("the prompt comes from the argument, stdin or both", async () => {
  const world = await worldWith({}, [say("Counted.")]);
  expect(await world.cli(["-p", "--model", "sonnet"], { stdin: "count" })).toMatchObject({
    stdout: "Counted.\n",
  });
  await world.cli(["-p", "count"], { stdin: "these lines" });
  const [first, second] = await world.api.requests({ kind: "model" });
  expect(first.body.model).toContain("sonnet");
  expect(JSON.stringify(second.body.messages)).toContain("count\\nthese lines");

  expect(await world.cli(["-p"], { stdin: " \n" })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("prompt"),
  });
  const endless = await world.cli(["-p"], { stdin: "x".repeat(11 << 20) });
  expect(endless).toMatchObject({ code: 1, stderr: expect.stringContaining("10 MiB") });
});

test("--resume takes up a session of plain Claude Code, and names one that does not exist", async () => {
  const world = await worldWith({}, [say("The word is quince.")]);
  const { session_id } = JSON.parse(
    (await world.exec(world.claude, ["-p", "count", "--output-format", "json"])).stdout,
  );
  const resumed = await world.cli(["-p", "go on", "--resume", session_id, "--output-format", "json"]);
  expect(JSON.parse(resumed.stdout)).toMatchObject({ session_id, is_error: false });
  expect(JSON.stringify((await world.api.requests({ kind: "model" })).at(-1).body)).toContain("quince");
  const missing = await world.cli(["-p", "go on", "--resume", "nothing"]);
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining("No conversation found") });
});

test("ten actions with no verdict end the turn with an error", async () => {
  const world = await worldWith({ fault: "rewrites_ids" }, Array(12).fill(checked()));
  const { code, stdout, stderr } = await world.cli(["-p", "count", "--output-format", "json"]);
  expect([code, JSON.parse(stdout).is_error]).toEqual([1, true]);
  expect(stderr).toContain("no verdict");
  expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);
});
