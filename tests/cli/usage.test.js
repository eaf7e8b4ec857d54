import { hostname, userInfo } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, makeWorld, SAMPLED_ON_OLD, say } from "../support/index.js";

const CHECKED = bash("sh -c 'echo ran >> runs.txt'");

async function usage(world) {
  const { code, stdout } = await world.cli(["usage", "--json"]);
  expect(code).toBe(0);
  return JSON.parse(stdout);
}

test("an empty ledger says so in each format, and bad options are refused", async () => {
  const world = await makeWorld();
  expect((await world.cli(["usage"])).stdout).toContain("No usage recorded");
  expect(await usage(world)).toMatchObject({ days: [], gateways: [], sessions: [] });
  expect((await world.cli(["usage", "--csv"])).stdout).toMatch(/^day,gateway,session,title,.*\n$/);
  expect((await world.cli(["usage", "--csv", "--json"])).code).toBe(2);
  expect((await world.cli(["usage", "--days", "0"])).code).toBe(2);
});

test("a cost that is not reported is unknown in each format, and a title is no formula", async () => {
  const world = await makeWorld({ fault: "drops_results", claude: "2.1.303" });
  await world.api.script("count", [CHECKED, say("Counted.")]);
  const turn = JSON.parse((await world.cli(["-p", '=1+1, "count"', "--output-format", "json"])).stdout);

  const { total, days, gateways, sessions } = await usage(world);
  expect(total).toMatchObject({
    modelCost: { usd: expect.closeTo(turn.total_cost_usd, 8), basis: "measured", complete: true },
    fallbackChecks: await world.api.billedChecks(),
    fallbackCost: { usd: null, basis: "unknown", complete: false },
  });
  expect(gateways).toEqual([{ gateway: world.api.gateway, ...total }]);
  expect(sessions).toEqual([{ session: turn.session_id, title: '=1+1, "count"', ...total }]);

  expect((await world.cli(["usage", "--days", "2"])).stdout).toMatch(
    /Total +\$0\.\d{4} \(measured\) +0 +1 +unknown\n/,
  );
  expect((await world.cli(["usage", "--csv"])).stdout.split("\n")[1]).toBe(
    `${days[0].day},${world.api.gateway},${turn.session_id},"'=1+1, ""count""",${total.modelCost.usd},measured,true,0,1,,unknown,false,0,0,0,${userInfo().username},${hostname()}`,
  );
});

test.for(SAMPLED_ON_OLD)("at the daily limit a turn stops with an error, on %s", async (claude) => {
  const world = await makeWorld({ fault: "drops_results", claude });
  const { gateway } = world.api;
  world.writeConfig({
    dailyCheckLimits: { [gateway]: 2 },
    acknowledgements: { [gateway]: new Date().toISOString() },
  });
  await world.api.script("count", [CHECKED, CHECKED, CHECKED, say("Counted.")]);

  for (const prompt of ["count", "count again"]) {
    const { code, stderr } = await world.cli(["-p", prompt]);
    expect(code).toBe(1);
    expect(stderr).toContain("limit of 2 billed checks");
    expect([world.runs(), await world.api.billedChecks()]).toEqual([2, 2]);
  }
  expect((await usage(world)).total.fallbackChecks).toBe(2);
});

test("the built-in classifier's checks count with their tokens, and against the limit", async () => {
  const world = await makeWorld({ fault: "drops_results", config: { fallbackClassifier: "built-in" } });
  world.writeConfig({ dailyCheckLimits: { [world.api.gateway]: 2 } });
  await world.api.script("count", [CHECKED, CHECKED, CHECKED, say("Counted.")]);
  expect((await world.cli(["-p", "count"])).code).toBe(1);

  const requests = await world.api.requests({ kind: "built_in" });
  expect([world.runs(), requests.length]).toEqual([2, 2]);
  expect((await usage(world)).total).toMatchObject({
    fallbackChecks: 2,
    builtInChecks: 2,
    builtInInputTokens: requests[0].usage.inputTokens + requests[1].usage.inputTokens,
    fallbackCost: { basis: "estimated", complete: true },
  });
});

test("a limit of one check is named in the singular, and --days says which numbers it takes", async () => {
  const world = await makeWorld({ fault: "drops_results", config: { dailyCheckLimits: { "127.0.0.1": 1 } } });
  await world.api.script("count", [CHECKED, CHECKED, say("Counted.")]);
  expect((await world.cli(["-p", "count"])).stderr).toContain("limit of 1 billed check for");

  for (const line of ["usage --days 0", "usage --days 1.5", "audit --days 70000", "audit --days week"]) {
    expect(await world.cli(line.split(" ")), line).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("a whole number of days from 1 to 65535"),
    });
  }
});

test("a limit with no port applies, and one that names another host says that it does not", async () => {
  const world = await makeWorld({ fault: "drops_results", config: { dailyCheckLimits: { "127.0.0.1": 0 } } });
  await world.api.script("count", [CHECKED, CHECKED, say("Counted.")]);
  expect((await world.cli(["-p", "count"])).stderr).toContain("limit of 0 billed checks");
  expect(await world.api.billedChecks()).toBe(0);

  world.writeConfig({ dailyCheckLimits: { work: 0 } });
  const { stderr } = await world.cli(["-p", "count"]);
  expect(stderr.match(/No daily limit applies.*only work/g)).toHaveLength(1);
});

test.for(["usage", "audit", "-p hello", "sessions start hello"])(
  "`%s` says that it has set a damaged database aside",
  async (command) => {
    const world = await makeWorld();
    world.write(join(world.holdpointHome, "holdpoint.db"), "not a database ".repeat(999));
    const { code, stderr } = await world.cli(command.split(" "));
    expect([code, stderr.match(/was damaged.*daily limit/g)?.length]).toEqual([0, 1]);
  },
);
