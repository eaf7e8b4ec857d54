// The user's answers reach Claude Code, and the service keeps what the window needs.

import { join } from "node:path";
import { expect, test } from "vitest";
import { call, Client, HostedSession, makeWorld, SAMPLED_ON_OLD, ROOT, say } from "../support/index.js";

const MCP_SERVER = join(ROOT, "tests/support/mcp-server.js");
const lastMessages = async (world) => (await world.api.requests({ kind: "model" })).at(-1).body.messages;

test("an own answer, a plan's feedback and a denial's reason reach the model in order", async () => {
  const world = await makeWorld();
  const options = ["Grid", "List"].map((label) => ({ label, description: "", preview: `A ${label}` }));
  const plan = call("ExitPlanMode", {});
  await world.api.script("design", [
    call("AskUserQuestion", {
      questions: [{ question: "Which?", header: "Layout", multiSelect: false, options }],
    }),
    plan,
    plan,
    say("Building."),
  ]);
  await world.api.script("write", [
    call("Write", { file_path: `${world.folder}/a.txt`, content: "a" }),
    say("Left alone."),
  ]);
  const session = await HostedSession.open(world);
  await session.tell("set_mode", { mode: "plan" });
  await session.send("Please design it");
  // Claude Code shows the plan from a file whose name it makes up.
  const request = JSON.stringify(await world.api.waitFor({ marker: "design" }));
  world.write(/\/[\w/-]+\/\.claude\/plans\/[\w-]+\.md/.exec(request)[0], "1. Add the table");

  expect((await session.ask("questions")).about.questions[0].options[0].preview).toBe("A Grid");
  await session.answer("questions", { kind: "choose", answers: { "Which?": "Shelf" } });
  expect((await session.ask("plan")).about.plan).toContain("Add the table");
  await session.answer("plan", { kind: "deny", reason: "Think of the keys" });
  await session.answer("plan", { kind: "accept_plan_with", mode: "default", feedback: "Add an index too" });
  await session.finished("Building.");
  // The first request after the plan has the feedback, so it shapes the work and does not follow it.
  const building = (await world.api.requests({ marker: "design" }))[3];
  expect(JSON.stringify(building.body.messages)).toMatch(
    /Shelf.*Think of the keys.*Add the table.*Add an index too/,
  );

  await session.send("Please write");
  expect((await session.ask("approval")).about.rule).toContain("acceptEdits");
  await session.answer("approval", { kind: "deny", reason: "Not in this folder" });
  await session.finished("Left alone.");
  expect(JSON.stringify(await lastMessages(world))).toContain("Not in this folder");
  expect((await session.cards()).slice(-3)).toMatchObject([
    { state: { is: "denied" } },
    { state: { is: "done" } },
    { state: { is: "denied" }, decidedBy: "user" },
  ]);
  expect(world.exists("a.txt")).toBe(false);
});

test.each(SAMPLED_ON_OLD)(
  "MCP servers are mended, signed in to and answered, with Claude Code %s",
  async (claude) => {
    const world = await makeWorld({ claude });
    const url = await world.daemon(process.execPath, [MCP_SERVER, "--http"]).firstLine();
    const late = {
      command: "/bin/sh",
      args: ["-c", `test -e mended && exec "$0" "$1"`, process.execPath, MCP_SERVER],
    };
    world.write(
      `${world.home}/.claude.json`,
      JSON.stringify({ mcpServers: { ship: late, wiki: { type: "http", url } } }),
    );
    const deploy = call("mcp__ship__deploy", {});
    await world.api.script("deploy", [deploy, deploy, say("Shipped.")]);
    const session = await HostedSession.open(world);
    const server = (name) =>
      expect.poll(async () => (await session.call("mcp_servers")).find((server) => server.name === name));
    const order = (server, order) => session.call("order_mcp", { server, order });

    await server("ship").toMatchObject({ status: "failed", error: expect.stringMatching(/\w+ closed/) });
    await server("wiki").toMatchObject({ status: "needs-auth" });
    const signIn = await order("wiki", { kind: "sign_in" });
    expect(signIn).toContain("/authorization");
    const granted = await fetch(signIn, { redirect: "manual" });
    await order("wiki", { kind: "finish_sign_in", url: granted.headers.get("location") });
    await server("wiki").toMatchObject({ status: "connected" });
    await order("wiki", { kind: "switch", on: false });
    await server("wiki").toMatchObject({ status: "disabled" });
    world.write("mended", "");
    await order("ship", { kind: "reconnect" });
    await server("ship").toMatchObject({ status: "connected" });

    await session.send("Please deploy");
    const { about } = await session.ask("elicitation");
    expect(about).toMatchObject({
      message: "Where should <b>this</b> go?",
      fields: [{ title: "Place" }, { default: 2 }, { title: "Note" }],
    });
    await session.answer("elicitation", { kind: "fill", values: { place: "staging", copies: 2 } });
    await session.answer("elicitation", { kind: "deny", reason: "" });
    await session.finished("Shipped.");
    const results = (await lastMessages(world))
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === "tool_result");
    expect(results.map(({ content }) => JSON.parse(content[0].text))).toEqual([
      { action: "accept", content: { place: "staging", copies: 2 } },
      { action: "decline" },
    ]);
  },
);

test("a turn that ends out of view is unread until it is seen, and a rewind asks for trust first", async () => {
  const world = await makeWorld();
  await world.exec("git", ["init", "-q", "-b", "fix-totals"]);
  await world.api.script("greet", [say("Hello.")]);
  await world.api.script("report", [say("Never.", { fail: { status: 400, times: 99 } })]);
  const session = await HostedSession.open(world, new Client(world, { hello: { window: "local" } }));
  for (const [text, unfinished] of [
    ["Please greet", null],
    ["Write the report", "failed"],
  ]) {
    await session.client.call("set_in_view", { session: null });
    await session.send(text);
    await expect
      .poll(() => session.record())
      .toMatchObject({ unread: true, unfinished, branch: "fix-totals" });
    await session.call("set_in_view");
    await expect.poll(() => session.record()).toMatchObject({ unread: false, unfinished });
  }

  const [{ id: message }] = await session.call("sent_messages");
  await session.client.end();
  await world.cli(["serve", "--stop"]);
  world.writeConfig({ trustedFolders: [] });
  // Only a rewind with no checkpoint needs Claude Code, and so trust.
  await world.exec("rm", ["-r", `${world.holdpointHome}/checkpoints`]);
  session.client = new Client(world);
  const preview = session.call("plan_rewind", { message });
  await session.answer("trust", { kind: "allow", always: true });
  expect(await preview).toMatchObject({ files: [] });
});

test("unsent input outlasts the service, and goes with its session", async () => {
  const world = await makeWorld();
  const session = await HostedSession.open(world);
  expect(await session.call("unsent_input")).toEqual({});
  await session.call("set_unsent_input", { fields: { comment: '"Round this"' } });
  await session.client.end();
  await world.cli(["serve", "--stop"]);

  session.client = new Client(world);
  expect(await session.call("unsent_input")).toEqual({ comment: '"Round this"' });
  await session.call("delete_session");
  expect(await session.call("unsent_input")).toEqual({});
});

test("a login shell that fails is named", async () => {
  const world = await makeWorld({ env: { SHELL: "/bin/false" } });
  const events = [];
  const client = new Client(world, { hello: { window: "local" }, onEvent: (event) => events.push(event) });
  await expect
    .poll(async () => JSON.stringify([await client.call("snapshot"), events]))
    .toContain("Sessions lack the variables of your login shell");
});
