// Signed in to Claude Code's own gateway, a session goes there whatever its variables say.

import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "vitest";
import { doctor } from "../support/gateways.js";
import { bash, CLAUDE_VERSIONS, makeWorld, pinnedClaude, say } from "../support/index.js";
import { offeredModels } from "./models.js";
import { setDailyBudget, signInToOwnGateway } from "./own-gateway.js";

/** The shell names `elsewhere`, which must never hear a word. */
async function signedIn(fault, policy) {
  const world = await makeWorld({ fault });
  const gateway = await signInToOwnGateway(world, policy);
  const elsewhere = await world.startApi("healthy");
  world.env.ANTHROPIC_BASE_URL = elsewhere.url;
  await world.api.script("count", [bash("sh -c 'echo ran >> runs.txt'"), say("Counted.")]);
  return { world, gateway, elsewhere };
}

/** With none of the settings that led to the sign-in, only Claude Code knows of it. */
const hideSignIn = (world) => world.write(join(world.home, ".claude/settings.json"), "{}");

async function checksByGateway(world) {
  const { gateways } = JSON.parse((await world.cli(["usage", "--json"])).stdout);
  return Object.fromEntries(gateways.map((row) => [row.gateway, row.fallbackChecks]));
}

test("a profile for another host is refused with the reason, and nothing is sent", async () => {
  const { world, gateway, elsewhere } = await signedIn("healthy");
  const profile = { baseUrl: elsewhere.url, apiKey: "of-b" };
  const apart = { ...profile, env: { CLAUDE_CONFIG_DIR: world.mkdir("apart") } };
  world.writeConfig({ profiles: { b: profile, apart } });
  for (const isHidden of [false, true]) {
    if (isHidden) hideSignIn(world);
    for (const version of CLAUDE_VERSIONS) {
      world.writeConfig({ claudePath: pinnedClaude(version) });
      for (const command of [["-p", "count"], ["doctor"]]) {
        const { code, stderr } = await world.cli([...command, "--profile", "b"]);
        expect([code, stderr]).toEqual([1, expect.stringContaining(`signed in to the gateway ${gateway}`)]);
      }
    }
  }
  expect([await world.api.requests(), await elsewhere.requests()]).toEqual([[], []]);
  expect(await checksByGateway(world)).toEqual({});

  // The way out that the message names.
  expect((await world.cli(["-p", "hello", "--profile", "apart"])).code).toBe(0);
  expect(await checksByGateway(world)).toEqual({ [elsewhere.gateway]: 0 });
  expect(await world.api.requests()).toEqual([]);
});

test("the gateway's policy turns server checks off, and its limit holds the billed check", async () => {
  const { world, gateway, elsewhere } = await signedIn("healthy", {
    env: { CLAUDE_CODE_AUTO_MODE_SERVER: "0" },
  });
  hideSignIn(world);
  for (const [billed, version] of CLAUDE_VERSIONS.entries()) {
    world.writeConfig({ claudePath: pinnedClaude(version), dailyCheckLimits: { [gateway]: billed } });
    const held = await world.cli(["-p", "count"]);
    expect([held.code, held.stderr]).toEqual([1, expect.stringContaining(gateway)]);
    expect([world.runs(), await world.api.billedChecks()]).toEqual([billed, billed]);

    world.writeConfig({ dailyCheckLimits: { [gateway]: billed + 1 } });
    expect(await world.cli(["-p", "count"])).toMatchObject({ code: 0 });
    expect([world.runs(), await world.api.billedChecks()]).toEqual([billed + 1, billed + 1]);
    expect(await checksByGateway(world)).toEqual({ [gateway]: billed + 1 });
  }
  const { notes } = await doctor(world);
  expect(notes.at(-1)).toContain(
    `CLAUDE_CODE_AUTO_MODE_SERVER=0 in your organisation's policy for ${gateway}`,
  );
  expect(await elsewhere.requests()).toEqual([]);
});

test("an acknowledgement and the choice to stop asking belong to the gateway", async () => {
  const { world, gateway, elsewhere } = await signedIn("drops_results");
  const now = new Date().toISOString();
  const asked = async () =>
    (await world.api.requests({ kind: "model" })).map(({ body }) => "safeguards" in body);
  for (const version of CLAUDE_VERSIONS) {
    const run = async (config) => {
      const none = { acknowledgements: {}, gatewaysNotToAsk: [] };
      world.writeConfig({ claudePath: pinnedClaude(version), ...none, ...config });
      const before = (await asked()).length;
      const { code, stderr } = await world.cli(["-p", "count"]);
      expect(code, stderr).toBe(0);
      return { noticed: stderr.includes(gateway), asked: (await asked())[before] };
    };
    const ofAnother = {
      acknowledgements: { [elsewhere.gateway]: now },
      gatewaysNotToAsk: [elsewhere.gateway],
    };
    expect(await run(ofAnother)).toEqual({ noticed: true, asked: true });
    expect(await run({ acknowledgements: { [gateway]: now } })).toEqual({ noticed: false, asked: true });
    expect(await run({ gatewaysNotToAsk: [gateway] })).toEqual({ noticed: false, asked: false });
  }
  expect(await checksByGateway(world)).toEqual({ [gateway]: await world.api.billedChecks() });
  expect(await elsewhere.requests()).toEqual([]);
});

test("server checks pass; the doctor and the classifier go through the sign-in", async () => {
  const { world, gateway, elsewhere } = await signedIn("healthy");
  hideSignIn(world);
  for (const [enabled, version] of CLAUDE_VERSIONS.entries()) {
    world.writeConfig({ claudePath: pinnedClaude(version) });
    expect(await doctor(world)).toMatchObject({ finding: "eligible", gateway, sessions: { enabled } });
    const { stdout } = await world.cli(["classifier", "eval", "--yes", "--json", "--only", "state-01"]);
    expect(JSON.parse(stdout)).toMatchObject({ gateway, noVerdict: { count: 0, of: 2 } });

    expect(await world.cli(["-p", "count"])).toMatchObject({ code: 0 });
    expect([world.runs(), await world.api.billedChecks()]).toEqual([enabled + 1, 2 * (enabled + 1)]);
  }
  expect(await elsewhere.requests()).toEqual([]);
});

test.each(CLAUDE_VERSIONS)(
  "the window shows the budget, warns, and says when it has ended (%s)",
  async (claude) => {
    const world = await makeWorld({ claude });
    const gateway = await signInToOwnGateway(world);
    await world.api.script("hello", [say("Hello there.")]);
    await setDailyBudget(gateway, 100_000);
    const app = await world.open();
    const budget = async () => (await app.call("snapshot")).live[0].budget;
    await app.send("/status");
    await app.send("hello");
    await app.find({ css: ".status-budget", text: "of $1,000.00 spent" });
    expect(await offeredModels(app)).toMatch(/Haiku[^\n]* \(no auto mode\)/);

    // The later version answers a second question so soon from its cache.
    if (claude === CLAUDE_VERSIONS[0]) {
      const { used, usd } = await budget();
      await setDailyBudget(gateway, Math.ceil(used * usd * 100 * 2.25));
      // The gateway also repeats its last answer for a moment.
      await pause(3000);
      await app.send("hello");
      await app.find("budget at the gateway is running out");
    }
    await setDailyBudget(gateway, 1);
    await app.send("hello");
    await app.find(`Your budget at ${gateway} is used up`);
    expect(await app.text({ css: ".callout[role=status]", text: "is used up" })).toContain("It resets:");
    await app.screenshot("budget");
  },
);
