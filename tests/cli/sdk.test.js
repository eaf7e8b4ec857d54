// `--input-format stream-json`, by hand and through the real Agent SDK.

import { readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { bash, call, SAMPLED_ON_NEW, say } from "../support/index.js";
import { holdpoint, pinnedSdk, ROOT } from "../support/paths.js";
import { checked, comparable, kinds, lines, observed, STREAM, worldWith } from "./runs.js";

const { createSdkMcpServer, query, tool } = await import(
  pathToFileURL(join(pinnedSdk(), "@anthropic-ai/claude-agent-sdk/sdk.mjs"))
);
const STREAMED = ["-p", "--input-format", "stream-json", ...STREAM];
const user = (content) => ({ type: "user", message: { role: "user", content }, parent_tool_use_id: null });
const line = (message) => `${JSON.stringify(message)}\n`;
const before = (hook) => ({ PreToolUse: [{ hooks: [hook] }] });

function start(world, program, prompt, options) {
  const env = { ...world.env, ...options.env };
  const where = { cwd: world.folder, pathToClaudeCodeExecutable: program, mcpServersDelivery: "argv" };
  return query({ prompt, options: { ...where, permissionMode: "auto", ...options, env } });
}

async function all(messages) {
  const seen = [];
  for await (const message of messages) seen.push(message);
  return seen;
}

/** A caller that sends each message once the one before has its result. */
async function converse(world, options, steps) {
  let next;
  async function* prompts() {
    for (const step of steps) {
      const answered = new Promise((resolve) => (next = resolve));
      yield user(await step(session));
      await answered;
    }
  }
  const seen = [];
  const session = start(
    world,
    holdpoint(),
    (async function* () {
      await null;
      yield* prompts();
    })(),
    options,
  );
  for await (const message of session) {
    seen.push(message);
    if (message.type === "result") next();
  }
  return seen.filter(({ type }) => type === "result");
}

describe.each(SAMPLED_ON_NEW)("with Claude Code %s", (claude) => {
  test("a query with canUseTool, a hook and an MCP server reads the same behind any gateway", async () => {
    const replies = [checked(), call("mcp__till__total", {}), bash("mkdir asked"), say("Counted.")];
    const world = await worldWith({ claude }, replies);
    const run = async (program) => {
      const log = [];
      const total = tool("total", "Sums up", {}, async () => {
        log.push("total");
        return { content: [{ type: "text", text: "42" }] };
      });
      const options = {
        mcpServers: { till: createSdkMcpServer({ name: "till", tools: [total] }) },
        settings: JSON.stringify({ permissions: { ask: ["Bash(mkdir *)"] } }),
        settingsDelivery: "argv",
        hooks: before(async ({ tool_name }) => (log.push(`hook ${tool_name}`), {})),
        canUseTool: async (_, { command }) => (
          log.push(`may ${command}`),
          { behavior: "deny", message: "No." }
        ),
      };
      const { messages, requests } = await observed(world, async () => ({
        messages: await all(start(world, program, "count", options)),
      }));
      return { log, requests, messages: comparable(messages.map(line).join("")) };
    };
    const expected = await run(world.claude);
    expect(expected.log).toEqual([
      "hook Bash",
      "hook mcp__till__total",
      "total",
      "hook Bash",
      "may mkdir asked",
    ]);
    expect(await run(holdpoint())).toEqual(expected);
    expect(await world.api.billedChecks()).toBe(0);

    await world.api.set("drops_field");
    const { log, messages, requests } = await run(holdpoint());
    const told = (all) => kinds(all.filter(({ subtype }) => subtype !== "informational"));
    expect([log, told(messages), requests.length]).toEqual([expected.log, told(expected.messages), 4]);
    expect(messages.filter(({ level }) => level === "warning")).toHaveLength(1);
    expect(messages.at(-1)).toMatchObject({
      result: "Counted.",
      num_turns: expected.messages.at(-1).num_turns,
    });
    expect([world.runs(), world.exists("asked"), await world.api.billedChecks()]).toEqual([3, false, 2]);
  });

  test("the gate's ruling comes before the caller's hook", async () => {
    const world = await worldWith({ claude, fault: "drops_field" });
    let calls = 0;
    const allow = { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } };
    const options = { hooks: before(async () => (calls++, allow)), env: { HOLDPOINT_ON_FALLBACK: "fail" } };
    await expect(all(start(world, holdpoint(), "count", options))).rejects.toThrow(world.api.gateway);
    expect([calls, world.runs(), await world.api.billedChecks()]).toEqual([0, 0, 0]);
  });

  test.each([
    ["healthy", checked()],
    ["drops_field", bash("ls")],
  ])(
    "what the caller's hook changes is checked anew or refused, behind a %s gateway",
    async (fault, step) => {
      const world = await worldWith({ claude, fault }, [step, say("Counted.")]);
      const updatedInput = checked("changed.txt").calls[0][1];
      const hooks = before(async () => ({
        hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput },
      }));
      const run = (env) => all(start(world, holdpoint(), "count", { hooks, env }));
      // A later Claude Code refuses such a call, with or without Holdpoint.
      const bills = claude === "2.1.303";
      await expect(run({ HOLDPOINT_ON_FALLBACK: "fail" })).rejects.toThrow(
        bills ? "A hook changed" : "could not check",
      );
      expect([world.runs("changed.txt"), await world.api.billedChecks()]).toEqual([0, 0]);

      const messages = await run(bills ? {} : { CLAUDE_CODE_AUTO_MODE_SERVER: "0" });
      expect(messages.filter(({ level }) => level === "warning")).toHaveLength(bills ? 1 : 0);
      const { total } = JSON.parse((await world.cli(["usage", "--json"])).stdout);
      expect([
        world.runs(),
        world.runs("changed.txt"),
        await world.api.billedChecks(),
        total.fallbackChecks,
      ]).toEqual([0, 1, 1, 1]);
    },
  );

  test("what the caller sets between turns outlasts the restart, and each turn has its whole limit", async () => {
    const world = await worldWith({ claude, fault: "drops_field" }, [checked(), checked(), say("Counted.")]);
    await world.api.script("hello", [say("Hello.")]);
    const results = await converse(world, { permissionMode: "default", maxTurns: 3 }, [
      () => "hello",
      async (session) => {
        await session.setPermissionMode("auto");
        await session.setModel("sonnet");
        await session.applyFlagSettings({ effortLevel: "low" });
        return "count";
      },
      () => "count",
    ]);
    expect(results.map(({ result }) => result)).toEqual(["Hello.", "Counted.", "Counted."]);
    expect(new Set(results.map(({ session_id }) => session_id)).size).toBe(1);
    const later = (await world.api.requests({ kind: "model" })).slice(1);
    expect(later.map(({ body }) => [body.model.includes("sonnet"), body.output_config.effort])).toEqual(
      Array(6).fill([true, "low"]),
    );
    expect([world.runs(), await world.api.billedChecks()]).toEqual([4, 4]);
  });

  test("an interrupt ends the turn, and the next one runs", async () => {
    const slow = bash("sh -c 'echo ran >> slow.txt; sleep 600'");
    const world = await worldWith({ claude, fault: "drops_field" });
    await world.api.script("slow", [slow]);
    const results = await converse(world, {}, [
      (session) => {
        void expect
          .poll(() => world.runs("slow.txt"))
          .toBe(1)
          .then(() => session.interrupt());
        return "slow";
      },
      () => "count",
    ]);
    expect(results.map(({ subtype }) => subtype)).toEqual(["error_during_execution", "success"]);
  });

  test("piped messages are answered as plain answers them", async () => {
    const world = await worldWith({ claude });
    const args = [...STREAMED, "--replay-user-messages", "--permission-mode", "auto"];
    const stdin = line({ ...user("count"), uuid: "0b5c1c9e-6d0e-4f6a-9a53-3c1f5d7e2b11" });
    const [got, expected] = [
      await world.cli(args, { stdin }),
      await world.exec(world.claude, args, { stdin }),
    ];
    expect([got.code, comparable(got.stdout)]).toEqual([expected.code, comparable(expected.stdout)]);
    expect(await world.cli(STREAMED)).toEqual(await world.exec(world.claude, STREAMED));

    const three = await world.cli(STREAMED, {
      stdin: `\ufeff${line(user("count a quince")).replace("\n", "\r\n\n").repeat(3)}`,
    });
    expect([three.code, lines(three.stdout).at(-1).subtype]).toEqual([0, "success"]);
    // Claude Code decides which of them share a turn.
    const { body } = (await world.api.requests({ kind: "model" })).at(-1);
    expect(JSON.stringify(body.messages).split("quince")).toHaveLength(4);
    expect(await world.cli(STREAMED, { stdin: "count\n" })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Line 1"),
    });
  });
});

test("settings and servers that come in `initialize` count", async () => {
  const world = await worldWith({});
  const other = await world.startApi("drops_field");
  await other.script("count", [checked(), say("Counted there.")]);
  const options = {
    settings: { env: { ANTHROPIC_BASE_URL: other.url } },
    settingsDelivery: "initialize",
    mcpServersDelivery: "initialize",
    mcpServers: { broken: { command: "false" } },
  };
  const messages = await all(start(world, holdpoint(), "count", options));
  expect(messages.find(({ subtype }) => subtype === "init").mcp_servers).toMatchObject([{ name: "broken" }]);
  expect(messages.find(({ level }) => level === "warning").content).toContain(other.gateway);
  expect(messages.at(-1).result).toBe("Counted there.");
});

describe("the recipes in the docs", () => {
  const manual = readFileSync(join(ROOT, "docs/command-line.md"), "utf8");
  const recipe = (heading) => new RegExp(`### ${heading}\\n[^]*?\`\`\`\\w+\\n([^]*?)\`\`\``).exec(manual)[1];

  test.each([
    ["In CI", "sh", "job.sh"],
    ["With the Agent SDK", process.execPath, "agent.mjs"],
  ])("%s", async (heading, interpreter, name) => {
    const world = await worldWith({ trusted: false });
    await world.api.script("Run the tests", [checked(), say("All pass.")]);
    symlinkSync(pinnedSdk(), join(world.folder, "node_modules"));
    const env = { PATH: `${dirname(holdpoint())}:${world.env.PATH}` };
    const run = () => world.exec(interpreter, [world.write(name, recipe(heading))], { env });
    expect(await run()).toMatchObject({ code: 0, stdout: "All pass.\n" });

    await world.api.set("drops_field");
    const stopped = await run();
    expect([stopped.code === 0, stopped.stderr]).toEqual([false, expect.stringContaining(world.api.gateway)]);
    expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 0]);
  });
});
