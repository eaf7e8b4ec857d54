// Where a session's title comes from and what it costs, and what else the list is told about a session.

import { expect, test } from "vitest";
import { bash, call, Client, HostedSession, makeWorld, SAMPLED_ON_NEW, say } from "../support/index.js";
import { sh, shop } from "../support/repository.js";
import { CHECKED } from "../support/targets.js";

const titleOf = async (session) => (await session.record()).title;
const titleRequests = (world) => world.api.requests({ kind: "title" });
const modelCost = async (session) => (await session.call("session_usage")).modelCost.usd;

async function turn(world, session, prompt) {
  await world.api.script(prompt, [say(`Done: ${prompt}`)]);
  await session.send(prompt);
  await session.finished(`Done: ${prompt}`);
}

test.each(SAMPLED_ON_NEW)(
  "one request gives the title, delays no turn and counts once (%s)",
  async (claude) => {
    const world = await makeWorld({ claude, titles: true });
    await world.api.setTitle(say("Login bug", { pause: "title" }));
    const session = await HostedSession.open(world);
    await turn(world, session, "Please fix the login");
    expect(await titleOf(session)).toBe("Please fix the login");
    const ofFirstTurn = await modelCost(session);

    await world.api.release("title");
    await expect.poll(() => titleOf(session)).toBe("Login bug");
    await expect.poll(() => modelCost(session)).toBeGreaterThan(ofFirstTurn);
    await turn(world, session, "And the logout");

    // All requests go to one model, whose output costs five times as much as its input.
    const weight = ({ usage }) => usage.inputTokens + 5 * usage.outputTokens;
    const [turns, titles] = [await world.api.requests({ kind: "model" }), await titleRequests(world)];
    const total = [...turns, ...titles].reduce((sum, request) => sum + weight(request), 0);
    expect(titles).toHaveLength(1);
    expect(await modelCost(session)).toBeCloseTo((ofFirstTurn * total) / weight(turns[0]), 6);
    expect(await session.call("session_usage")).toMatchObject({ fallbackChecks: 0 });
  },
);

test("a title that the user gives stays, also while Claude's is on its way", async () => {
  const world = await makeWorld({ titles: true });
  await world.api.setTitle(say("Claude's", { pause: "title" }));
  const session = await HostedSession.open(world);
  await turn(world, session, "Count the stock");
  const before = await modelCost(session);
  await session.call("rename_session", { title: "Count the stock" });
  await world.api.release("title");
  await expect.poll(() => modelCost(session)).toBeGreaterThan(before);
  expect(await titleOf(session)).toBe("Count the stock");

  const named = await HostedSession.open(world, session.client);
  await named.call("rename_session", { title: "Mine" });
  await turn(world, named, "Count again");
  expect([await titleOf(named), (await titleRequests(world)).length]).toEqual(["Mine", 1]);
});

test("a slash command waits for the task, and a title that never comes does not hold up Continue", async () => {
  const world = await makeWorld({ titles: true, fault: "drops_results" });
  await world.api.setTitle(say("Never", { pause: "for ever" }));
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const session = await HostedSession.open(world);
  await session.send("/context");
  await session.send("Please count");
  await session.answer("notice", { kind: "continue" });
  await session.finished("Counted.");
  await turn(world, session, "Once more");
  expect((await titleRequests(world)).map(({ body }) => JSON.stringify(body.messages))).toEqual([
    expect.stringContaining("Please count"),
  ]);
});

test("a title that fails leaves the first message, and no error", async () => {
  const world = await makeWorld({ titles: true });
  await world.api.setTitle({ fail: { status: 400, times: 1 } });
  const session = await HostedSession.open(world);
  await turn(world, session, "Count the stock");
  await world.api.waitFor({ kind: "title" });
  await turn(world, session, "Once more");
  const { entries } = await session.call("entries", { anchor: { kind: "latest" }, limit: 99 });
  expect(entries.map(({ body }) => body.kind)).toEqual(["user", "assistant", "user", "assistant"]);
  expect(await titleOf(session)).toBe("Count the stock");
});

test("no title is asked for under -p, or once the user has turned titles off", async () => {
  const world = await makeWorld({ titles: true });
  await world.api.script("hello", [say("Hello.")]);
  expect((await world.cli(["-p", "Say hello"])).stdout).toBe("Hello.\n");

  world.writeConfig({ titles: "first-message" });
  await turn(world, await HostedSession.open(world), "By the config");
  world.writeConfig({ titles: "generated" });
  world.write(`${world.home}/.claude/settings.json`, '{"env": {"CLAUDE_CODE_DISABLE_TERMINAL_TITLE": "1"}}');
  await turn(world, await HostedSession.open(world), "By Claude Code's variable");
  expect(await titleRequests(world)).toEqual([]);
});

test("the list learns the running call and the changed lines, and a notification names the repository", async () => {
  const world = await shop({ folder: "shop" });
  const events = [];
  const client = new Client(world, { onEvent: (event) => events.push(event), hello: { window: "local" } });
  const wait = "sh -c 'until [ -e go ]; do sleep 0.1; done; rm go'";
  const change = "sh -c 'printf \"a\\nb\\n\" > new.txt; git rm -q cart.js'";
  await world.api.script("tidy", [bash(wait), bash(change), call("Glob", { pattern: "*" }), say("Tidied.")]);
  const created = await client.call("new_session", { folder: world.folder, worktree: true });
  const inWorktree = Object.assign(new HostedSession(), { client, id: created.id });
  const removed = Number(await sh(world, "wc -l < cart.js"));

  for (const session of [inWorktree, await HostedSession.open(world, client)]) {
    expect(await session.call("changed_lines")).toEqual({ added: 0, removed: 0 });
    await session.send("Please tidy");
    await expect
      .poll(() => session.live())
      .toMatchObject({
        runningCall: { name: "Bash", input: { command: wait } },
        workingSince: expect.any(String),
      });
    world.write(`${(await session.record()).folder}/go`, "");
    await session.finished("Tidied.");
    expect(await session.live()).toMatchObject({ runningCall: null, workingSince: null });
    expect(await session.call("changed_lines")).toEqual({ added: 2, removed });
  }
  const notifications = () => events.filter(({ kind }) => kind === "attention").map(({ body }) => body.en);
  await expect.poll(notifications).toEqual(["shop: Please tidy", "shop: Please tidy"]);
});

test("sessions of one folder with different profiles keep their own models", async () => {
  const world = await makeWorld();
  const profile = (name) => ({
    baseUrl: world.api.url,
    apiKey: "made-up",
    env: { ANTHROPIC_CUSTOM_MODEL_OPTION: name },
  });
  world.writeConfig({ profiles: { one: profile("model-one"), two: profile("model-two") } });
  const client = new Client(world);
  const open = async (profile) => (await client.call("open_folder", { folder: world.folder, profile })).id;
  const ownModels = async (session) =>
    (await client.call("abilities", { session })).models
      .map(({ value }) => value)
      .filter((name) => /^model-/.test(name));

  const first = await open("one");
  await expect.poll(() => ownModels(first)).toEqual(["model-one"]);
  const second = await open("two");
  expect(await ownModels(second)).not.toContain("model-one");
  await expect.poll(() => ownModels(second)).toEqual(["model-two"]);
  expect(await ownModels(first)).toEqual(["model-one"]);
});

test("the end of Claude Code's classifier is explained in one transcript, and in no later one", async () => {
  const world = await makeWorld({ env: { CLAUDE_CODE_AUTO_MODE_SERVER: "0" } });
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const mentions = [];
  for (let round = 0; round < 2; round++) {
    const session = await HostedSession.open(world);
    await session.send("Please count");
    await session.finished("Counted.");
    const { entries } = await session.call("entries", { anchor: { kind: "latest" }, limit: 99 });
    mentions.push(
      entries.filter(({ body }) => body.kind === "note" && /2027-02-16/.test(body.text.en)).length,
    );
  }
  expect(mentions).toEqual([1, 0]);
});
