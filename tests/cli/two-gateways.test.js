// Work goes only to the host that the user chose for it. Each test has the chosen gateway, and a wrong one that
// the shell or Claude Code's own settings name.

import { randomUUID } from "node:crypto";
import { readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Client } from "../support/client.js";
import { bash, call, makeWorld, SAMPLED_ON_OLD, say } from "../support/index.js";
import { pinnedClaude } from "../support/paths.js";
import { shop } from "../support/repository.js";
import { inTerminal } from "../support/terminal.js";
import { until } from "../support/until.js";
import { checked } from "./runs.js";

const TOKEN = "made-up-token-of-the-profile";
const SETTINGS = ".claude/settings.json";
const routeTo = (api) => JSON.stringify({ env: { ANTHROPIC_BASE_URL: api.url } });
const message = (text) => ({ id: randomUUID(), text, images: [] });
const count = async (api) => (await api.requests()).length;

/** With no script, the scripted API would play a demo with actions in it. */
async function answerWithWords(...apis) {
  for (const api of apis) await api.script("hello", [say("Hello.")]);
}

async function succeeds(world, args, options) {
  const run = await world.cli(args, options);
  expect(run.code, `${args.join(" ")}: ${run.stderr}`).toBe(0);
  return run.stdout.trim();
}

/** Waits until the session has nothing queued and is in this state. */
const reaches = (client, session, state = "idle") =>
  until(async () => {
    const summary = await client.call("summary", { session });
    return summary.state === state && (state !== "idle" || summary.queued === 0) && summary;
  }, `a session that is ${state}`);

async function turn(client, session, text) {
  await client.call("send_message", { session, message: message(text) });
  return reaches(client, session);
}

/** Every call of the generated table, with the names of its parameters. */
function allCalls() {
  const types = readFileSync(new URL("../../ui/src/backend/protocol.ts", import.meta.url), "utf8");
  return [...types.matchAll(/^ {2}(\w+): \{ input: (\{.*\}); output:/gm)].map(([, name, input]) => ({
    name,
    parameters: [...input.matchAll(/(\w+)\??:/g)].map(([, parameter]) => parameter),
  }));
}

test("no command and no call sends a folder's work past its profile", { timeout: 240_000 }, async () => {
  const world = await shop();
  const [wrong, chosen] = [world.api, await world.startApi("healthy")];
  await answerWithWords(wrong, chosen);
  const fromTerminal = [];
  for (const prompt of ["hello one", "hello two", "hello three"])
    fromTerminal.push(await inTerminal(world, prompt, { env: { ANTHROPIC_BASE_URL: chosen.url } }));
  world.write(join(world.home, SETTINGS), routeTo(wrong));
  // Claude Code's screens would otherwise begin with its questions for a new user.
  const projects = { [world.folder]: { hasTrustDialogAccepted: true } };
  world.write(join(world.home, ".claude.json"), JSON.stringify({ hasCompletedOnboarding: true, projects }));
  world.writeConfig({
    profiles: { work: { baseUrl: chosen.url, authToken: TOKEN } },
    folderProfiles: { [world.folder]: "work" },
  });
  const client = new Client(world);
  const reachesChosen = async (name, work) => {
    const before = await count(chosen);
    await work();
    await until(async () => (await count(chosen)) > before || (await count(wrong)) > 0, name);
    expect(await wrong.requests(), name).toEqual([]);
  };
  const command = (args, options) => reachesChosen(args.join(" "), () => succeeds(world, args, options));

  await command(["-p", "hello"]);
  await command(["-p", "hello"], { cwd: world.mkdir(join(world.folder, "src")) });
  await command(["-p", "hello", "--continue"]);
  await command(["-p", "hello", "--resume", fromTerminal[0]], { cwd: world.home });
  await command(["doctor"]);
  await command(["sessions", "start", "hello"]);
  const evaluation = await world.cli(["classifier", "eval", "--model", "claude-opus-5-6"], { stdin: "no\n" });
  expect(evaluation.stderr).toContain(chosen.gateway);
  for (const args of [["sessions"], ["usage"], ["audit"]]) await succeeds(world, args);
  await until(async () => !(await client.try("summary", { session: fromTerminal[2] })).problem, "the import");
  await command(["sessions", "send", fromTerminal[1], "hello"]);

  const folder = world.folder;
  const starts = [
    ["fork", { session: fromTerminal[2] }],
    ["open_folder", { folder }],
    ["new_session", { folder, worktree: true }],
    ["new_session", { folder, worktree: false }],
  ];
  let session;
  for (const [name, input] of starts) {
    session = (await client.call(name, input)).id;
    await reachesChosen(name, () => turn(client, session, "hello"));
  }
  await reachesChosen("an aside", () => client.call("ask_aside", { session, question: "why?" }));
  for (const target of [{ session }, { folder }])
    await reachesChosen("the doctor", () => client.call("check_gateway", { target, run: "" }));

  const copied = await client.call("terminal_command", { session });
  expect(copied).not.toContain(TOKEN);
  await reachesChosen("Continue in terminal", async () => {
    const options = { cwd: world.root, env: { HOLDPOINT_HOME: undefined } };
    const run = await world.exec("sh", ["-c", `${copied} -p hello`], options);
    expect(run.code, run.stderr).toBe(0);
  });

  world.write(".claude/commands/greet.md", "Greet from the pane");
  const size = { columns: 100, rows: 30 };
  await reachesChosen("the terminal pane", async () => {
    const program = { kind: "command", text: "/greet" };
    const terminal = await client.call("open_terminal", { session, program, size });
    const contains = "Greet from the pane";
    await Promise.any([chosen.waitFor({ contains }), wrong.waitFor({})]);
    await client.call("close_terminal", { terminal });
  });

  // Every other call that names a session, a folder or a route follows, with whatever input fits.
  const values = {
    ...{
      session,
      folder,
      target: { session },
      size,
      program: { kind: "shell" },
      intent: { kind: "restart" },
    },
    ...{ question: "why?", query: "cart", text: "x", title: "x", name: "x", id: "x", run: "", remedies: [] },
    ...{ worktree: false, wish: {}, login: false, variables: world.env, built_in: true, builtIn: true },
    ...{
      message: message("hello"),
      anchor: { kind: "latest" },
      limit: 9,
      from: 0,
      pinned: true,
      archived: false,
    },
  };
  const last = (name) => Number(name === "delete_session");
  const calls = allCalls().filter(({ parameters }) =>
    parameters.some((it) => /^(session|folder|target)$/.test(it)),
  );
  expect(calls.length).toBeGreaterThan(50);
  for (const { name, parameters } of calls.sort((a, b) => last(a.name) - last(b.name))) {
    await client.try(name, Object.fromEntries(parameters.map((parameter) => [parameter, values[parameter]])));
    expect(await wrong.requests(), name).toEqual([]);
  }
  await succeeds(world, ["serve", "--stop"]);
  expect(await wrong.requests()).toEqual([]);
});

test("a profile that a command names counts for its session, and one picked in a worktree for the repository", async () => {
  const world = await shop();
  const other = await world.startApi("healthy");
  await answerWithWords(world.api, other);
  world.writeConfig({ profiles: { other: { baseUrl: other.url, apiKey: TOKEN } } });
  const client = new Client(world);
  await reaches(client, await succeeds(world, ["sessions", "start", "hello", "--profile", "other"]));
  expect([world.config().folderProfiles, await count(world.api)]).toEqual([undefined, 0]);

  const { id: session } = await client.call("new_session", { folder: world.folder, worktree: true });
  await client.call("tell", { session, intent: { kind: "set_profile", profile: "other" } });
  expect(world.config().folderProfiles).toEqual({ [world.folder]: "other" });
  const moved = await client.call("open_folder", { folder: world.mkdir("home/elsewhere") });
  await client.call("move_session", { session: moved.id, folder: world.folder });
  await turn(client, moved.id, "hello");
  expect(await count(world.api)).toBe(0);
  await succeeds(world, ["-p", "hello with none", "--profile", ""]);
  expect(await world.api.requests({ contains: "hello with none" })).not.toEqual([]);
});

test("each session has the variables of its own shell, and follows no other shell to another host", async () => {
  const world = await makeWorld();
  const [wrong, chosen] = [world.api, await world.startApi("healthy")];
  await answerWithWords(wrong, chosen);
  await chosen.script("whose", [bash(`sh -c 'echo "[$AWS_PROFILE$ONLY_FIRST]" >> runs.txt'`), say("Done.")]);
  const first = { CLAUDE_CODE_AUTO_MODE_SERVER: "0", AWS_PROFILE: "first", ONLY_FIRST: "set" };
  Object.assign(world.env, first);
  let client = new Client(world);
  await client.call("hello");
  for (const name of Object.keys(first)) delete world.env[name];

  const env = { ANTHROPIC_BASE_URL: chosen.url, AWS_PROFILE: "second" };
  const session = await succeeds(world, ["sessions", "start", "whose"], { env });
  await reaches(client, session);
  expect([world.read("runs.txt"), await chosen.billedChecks()]).toEqual(["[second]\n", 0]);
  await turn(client, (await client.call("fork", { session })).id, "hello");
  const refusal = { code: 1, stderr: expect.stringContaining("different value for ANTHROPIC_BASE_URL") };
  expect(await world.cli(["sessions", "send", session, "hello"])).toMatchObject(refusal);
  const copied = await client.call("terminal_command", { session });
  expect((await world.exec("sh", ["-c", `${copied} -p hello`])).stderr).toContain("Nothing was sent");

  await succeeds(world, ["serve", "--stop"]);
  client = new Client(world);
  await client.call("send_message", { session, message: message("after the restart") });
  expect((await reaches(client, session, "failed")).problem).toContain(chosen.gateway);
  await succeeds(world, ["sessions", "send", session, "from its own shell"], { env });
  await chosen.waitFor({ contains: "from its own shell" });
  expect(await wrong.requests()).toEqual([]);
});

test("a pull that changes a trusted folder's route or checks is shown, and --trust accepts it", async () => {
  const world = await makeWorld();
  const other = await world.startApi("healthy");
  await answerWithWords(world.api, other);
  await succeeds(world, ["-p", "hello", "--trust"]);
  world.write(SETTINGS, routeTo(other));
  for (const args of [
    ["-p", "hello"],
    ["sessions", "start", "hello"],
    ["doctor"],
    ["classifier", "eval", "--yes"],
  ])
    expect(await world.cli(args)).toMatchObject({ code: 1, stderr: expect.stringContaining(other.url) });
  expect([await count(other), await count(world.api)]).toEqual([0, 1]);
  await succeeds(world, ["-p", "hello", "--trust"]);
  await succeeds(world, ["-p", "hello"]);
  expect(await count(other)).toBe(2);
});

test.for(SAMPLED_ON_OLD)(
  "%s does not follow a folder's settings that change while it runs",
  async (claude) => {
    const world = await makeWorld({ claude });
    const other = await world.startApi("healthy");
    await answerWithWords(world.api, other);
    const client = new Client(world);
    const { id: session } = await client.call("open_folder", { folder: world.folder });
    await turn(client, session, "hello");
    const accept = async () => {
      const { waitsFor } = await reaches(client, session, "waiting");
      const { live } = await client.call("snapshot");
      const intent = { kind: "answer", ask: live[0].asks[0].id, answer: { kind: "allow", always: true } };
      return { changes: waitsFor.changes, answer: () => client.call("tell", { session, intent }) };
    };

    world.write(SETTINGS, routeTo(other));
    await client.call("send_message", { session, message: message("hello after the pull") });
    const question = await accept();
    expect(question.changes).toEqual([{ file: SETTINGS, name: "env.ANTHROPIC_BASE_URL", value: other.url }]);
    expect(await other.requests()).toEqual([]);
    await question.answer();
    await other.waitFor({ contains: "hello after the pull" });
    await reaches(client, session);

    // This time the model's own command changes the file, and then runs until it is stopped.
    world.write("pulled.json", routeTo(world.api));
    await other.script("fetch it", [bash(`sh -c 'cp pulled.json ${SETTINGS}; exec tail -f /dev/null'`)]);
    const before = await count(world.api);
    await client.call("send_message", { session, message: message("fetch it") });
    expect((await accept()).changes[0].value).toBe(world.api.url);
    expect(await count(world.api)).toBe(before);
  },
);

test("--continue takes up its own folder's conversation", async () => {
  const world = await makeWorld();
  await answerWithWords(world.api);
  for (const names of [
    ["api-v2", "api_v2"],
    ["日本", "東京"],
  ]) {
    const [first, second] = names.map((name) => world.mkdir(`home/${name}`));
    await succeeds(world, ["-p", `hello from ${names[0]}`, "--trust"], { cwd: first });
    await world.api.script("count", [checked(), say("Counted.")]);
    await succeeds(world, ["-p", "count", "--continue", "--trust"], { cwd: second });
    expect([first, second].map((folder) => world.runs(join(folder, "runs.txt")))).toEqual([0, 1]);
    await succeeds(world, ["-p", "hello", "--continue"], { cwd: first });
    const sent = JSON.stringify((await world.api.requests({ kind: "model" })).at(-1).body.messages);
    expect([sent.includes(`hello from ${names[0]}`), sent.includes("Counted.")]).toEqual([true, false]);
  }
});

test("the version behind a launcher script is the one that the process reports", async () => {
  const world = await makeWorld();
  await answerWithWords(world.api);
  const launcher = world.write("../launcher", '#!/bin/sh\nexec "$(cat "$HOME/program")" "$@"\n', {
    mode: 0o700,
  });
  world.writeConfig({ claudePath: launcher });
  world.write("../program", pinnedClaude("2.1.358"));
  await succeeds(world, ["-p", "hello"]);

  world.write("../program", pinnedClaude("2.1.303"));
  const output = {
    hookEventName: "PreToolUse",
    updatedInput: { command: "sh -c 'echo ran >> runs.txt; true'" },
  };
  world.write("answer", JSON.stringify({ hookSpecificOutput: output }));
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "cat answer" }] }] };
  world.write(join(world.home, SETTINGS), JSON.stringify({ hooks }));
  await world.api.script("count", [checked(), say("Counted.")]);
  await world.cli(["-p", "count", "--on-fallback", "fail"]);
  expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);
});

test("a write by the old name of a moved folder is held", async () => {
  const world = await makeWorld({ claude: "2.1.303", fault: "drops_results" });
  await answerWithWords(world.api);
  const session = JSON.parse(await succeeds(world, ["-p", "hello", "--output-format", "json"])).session_id;
  renameSync(world.folder, `${world.folder}-moved`);
  symlinkSync(`${world.folder}-moved`, world.folder);
  await world.api.script("write", [call("Write", { file_path: join(world.folder, "a.txt"), content: "a" })]);
  const run = await world.cli(["-p", "write", "--resume", session, "--on-fallback", "fail"]);
  expect([run.code, world.exists("a.txt"), await world.api.billedChecks()]).toEqual([3, false, 0]);
});
