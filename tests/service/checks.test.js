// What billed checks cost, and what limits and ends them.

import { expect, test } from "vitest";
import { bash, call, HostedSession, makeWorld, say } from "../support/index.js";
import { CHECKED } from "../support/targets.js";

const spent = async (world) => [world.runs(), await world.api.billedChecks()];
const watch = call("Bash", { command: "sleep 600", run_in_background: true }, { behaviour: "healthy" });
const isWatching = (world) => world.processes().some(({ command }) => command === "sleep 600");

test("a check's price is estimated at first, and measured once one was billed, also after a restart", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [bash(CHECKED), say("Counted.", { pause: "end" })]);
  const first = await HostedSession.open(world);
  await first.send("Please count");
  await first.ask("notice");
  const estimate = await first.call("check_cost", { built_in: false });
  await first.answer("notice", { kind: "continue" });
  await expect
    .poll(() => first.call("session_usage"))
    .toMatchObject({ modelCost: { basis: "estimated" }, fallbackChecks: 1, fallbackCost: { usd: null } });

  await world.api.release("end");
  // The classifier's list prices are $2 and $10 for a million tokens.
  const { usage } = await world.api.waitFor({ kind: "classifier" });
  const usd = usage.inputTokens * 2e-6 + usage.outputTokens * 1e-5;
  expect(estimate.kind).toBe("estimated");
  expect(estimate.usd / usd).toBeCloseTo(1, 0.5);
  const fallbackCost = { usd: expect.closeTo(usd, 5), basis: "measured" };
  await expect.poll(() => first.call("session_usage")).toMatchObject({ fallbackCost });

  await first.client.end();
  await world.cli(["serve", "--stop"]);
  world.writeConfig({ acknowledgements: {} });
  const second = await HostedSession.open(world);
  await second.send("Please count again");
  await second.ask("notice");
  expect(await second.call("check_cost", { built_in: false })).toEqual({
    kind: "measured",
    usd: expect.closeTo(usd, 5),
  });
  const { gateways } = await second.client.call("usage", { days: 30 });
  expect(gateways).toMatchObject([{ serverChecks: 0, fallbackChecks: 1, fallbackCost }]);
});

test("at a daily limit each further check waits in spite of an acknowledgement, and an unknown price is given in tokens", async () => {
  const world = await makeWorld({ fault: "drops_results", env: { ANTHROPIC_MODEL: "claude-opus-9" } });
  const { gateway } = world.api;
  world.writeConfig({
    acknowledgements: { [gateway]: new Date().toISOString() },
    dailyCheckLimits: { [gateway]: 0 },
  });
  await world.api.script("count", Array(4).fill(bash(CHECKED)));
  const session = await HostedSession.open(world);
  await session.send("Please count");
  await session.ask("notice");
  expect(await session.call("check_cost", { built_in: false })).toEqual({ kind: "tokens", tokens: 36_000 });
  await session.answer("notice", { kind: "cancel" });
  await expect
    .poll(() => session.call("summary"))
    .not.toMatchObject({ state: expect.stringMatching(/wait|work/) });
  expect(await spent(world)).toEqual([0, 0]);

  await session.client.call("set_daily_limit", { gateway, limit: 2 });
  expect(world.config().dailyCheckLimits).toEqual({ [gateway]: 2 });
  await session.send("Please count again");
  expect((await session.ask("notice")).about.cause).toEqual({ kind: "daily_limit", limit: 2 });
  expect(await spent(world)).toEqual([2, 2]);
  await session.answer("notice", { kind: "continue" });
  await session.answer("notice", { kind: "cancel" });
  expect(await spent(world)).toEqual([3, 3]);
});

test("billed checks after a missing verdict end background work, and free checks return when that is agreed to", async () => {
  const world = await makeWorld({ fault: "rewrites_ids" });
  await world.api.script("watch", [watch, bash(CHECKED), say("Denied.")]);
  await world.api.script("no verdict again", [bash(CHECKED), watch, say("Went on.")]);
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const session = await HostedSession.open(world);
  await session.send("Please watch");
  await session.finished("Denied.");
  const [watcher] = world.processes().filter(({ command }) => command === "sleep 600");
  expect([watcher !== undefined, ...(await spent(world))]).toEqual([true, 0, 0]);

  await session.tell("use_billed_checks");
  await session.finished("Went on.");
  expect(world.processes()).not.toContainEqual(watcher);
  expect(await session.record()).toMatchObject({ server: { state: { reason: { kind: "continued" } } } });
  expect(await spent(world)).toEqual([1, 1]);

  await world.api.set("healthy");
  await expect(session.tell("try_server_checks")).rejects.toThrow("server_checks_blocked");
  expect(isWatching(world)).toBe(true);
  await session.tell("force_server_checks");
  await expect.poll(() => isWatching(world)).toBe(false);
  await session.send("Please count");
  await session.finished("Counted.");
  expect((await session.cards()).at(-1)).toMatchObject({ state: { is: "done" }, decidedBy: "server" });
  expect(await spent(world)).toEqual([2, 1]);
});
