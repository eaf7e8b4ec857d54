import { readFileSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startCollector } from "../support/collector.js";
import { API_KEY, bash, CLAUDE_VERSIONS, makeWorld, SAMPLED_ON_NEW, ROOT, say } from "../support/index.js";
import { CHECKED } from "../support/targets.js";

const WHO = { user: userInfo().username, host: hostname() };
const KIND = "holdpoint.check.kind";

async function counting(options) {
  const world = await makeWorld({ fault: "drops_results", ...options });
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  return world;
}

test.each(SAMPLED_ON_NEW)("nothing that a user sets gets round billedChecks: never (%s)", async (claude) => {
  const world = await counting({ claude });
  const { gateway } = world.api;
  world.manage({ billedChecks: "never", gatewayContact: "#llm-gateway" });
  world.writeConfig({
    billedChecks: "ask",
    acknowledgements: { [gateway]: new Date().toISOString() },
    gatewaysNotToAsk: [gateway],
    fallbackClassifier: "built-in",
  });
  for (const env of [{}, { CLAUDE_CODE_AUTO_MODE_SERVER: "0" }]) {
    const { code, stderr } = await world.cli(["-p", "count", "--on-fallback", "continue"], { env });
    expect([code, stderr]).toEqual([3, expect.stringMatching(/organisation allows none.*#llm-gateway/)]);
    expect(stderr).toContain(`do not get through ${gateway}`);
  }
  expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);
  expect((await world.cli(["doctor"])).stdout).toContain("Contact: `#llm-gateway`");

  await world.api.set("healthy");
  expect(await world.cli(["-p", "count"])).toMatchObject({ code: 0 });
  expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 0]);
});

test("the managed config of the admins' page routes a run, and a broken one starts none", async () => {
  const world = await counting();
  const [company, collector] = [await world.startApi("healthy"), await startCollector()];
  const [, example] = /```jsonc\n([^]*?)```/.exec(readFileSync(join(ROOT, "docs/admins.md"), "utf8"));
  const path = world.manage(
    example
      .replace("https://llm.example.com", company.url)
      .replace("https://otel.example.com:4318", collector.config.endpoint)
      .replace("vault read -field=token secret/llm", "echo of-the-company"),
  );
  world.writeConfig({ profiles: { work: { baseUrl: world.api.url, apiKey: "own" } } });
  expect(await world.cli(["-p", "hello"])).toMatchObject({ code: 0 });
  const sent = await company.requests({ kind: "model" });
  expect(sent[0].headers["x-api-key"]).toBe("of-the-company");

  world.manage('{ "billedChecks": "never"\n');
  const { code, stderr } = await world.cli(["-p", "hello"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(`mends the managed config. ${path}`)]);
  expect(await company.requests({ kind: "model" })).toHaveLength(sent.length);
  expect(await world.api.requests()).toEqual([]);
});

test("the collector, the spreadsheet and the audit say who was billed, and nothing private", async () => {
  const world = await counting();
  const collector = await startCollector();
  world.writeConfig({ telemetry: collector.config });
  await world.cli(["-p", "Please count the pelicans"]);
  await world.cli(["doctor"]);
  await world.api.set("healthy");
  const { session_id: free } = JSON.parse(
    (await world.cli(["-p", "count", "--output-format", "json"])).stdout,
  );
  await world.cli(["-p", "hello", "--resume", free, "--fork-session"]);

  const [{ usage }] = await world.api.requests({ kind: "classifier" });
  const { total } = JSON.parse((await world.cli(["usage", "--json"])).stdout);
  const origin = {
    "user.name": WHO.user,
    "host.name": WHO.host,
    "server.address": "127.0.0.1",
    "server.port": Number(new URL(world.api.url).port),
    "holdpoint.claude_code.version": CLAUDE_VERSIONS.at(-1),
    "gen_ai.request.model": expect.stringContaining("claude-"),
  };
  expect(collector.points).toMatchObject(
    collector.points.map(() => ({ ...origin, "service.name": "holdpoint" })),
  );
  expect(
    ["server", "claude_code"].map((kind) => collector.sum("holdpoint.checks", { [KIND]: kind })),
  ).toEqual([1, 1]);
  expect(collector.sum("holdpoint.check.token.usage", { "gen_ai.token.type": "input" })).toBe(
    usage.inputTokens,
  );
  expect(collector.sum("holdpoint.check.cost")).toBeCloseTo(total.fallbackCost.usd, 8);
  expect(collector.events).toMatchObject([
    { name: "holdpoint.fallback", "holdpoint.fallback.cause": "results_missing", ...origin },
    { name: "holdpoint.doctor.checked", "holdpoint.doctor.finding": "results_dropped", ...origin },
  ]);
  expect(collector.headers).toMatchObject({
    "x-fleet": "of-the-collector",
    "content-type": "application/x-protobuf",
  });
  for (const secret of ["pelicans", "runs.txt", world.folder, API_KEY])
    expect(collector.bytes).not.toContain(secret);

  const sheet = async (...more) => (await world.cli(["usage", "--csv", ...more])).stdout;
  expect(await sheet()).toMatch(new RegExp(`,user,host\n[^]*pelicans.*,${WHO.user},${WHO.host}\n`));
  expect(await sheet("--no-titles")).not.toContain("pelicans");

  const audit = async (...more) =>
    (await world.cli(["audit", ...more])).stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  const action = {
    at: expect.any(String),
    route: world.api.gateway,
    tool: "Bash",
    subagent: false,
    outcome: "done",
    ...WHO,
  };
  expect(await audit()).toEqual([
    { ...action, session: expect.any(String), decidedBy: "fallback", billed: true },
    { ...action, session: free, decidedBy: "server", billed: false },
  ]);
  expect((await audit("--commands", "--days", "1"))[0].input).toEqual({ command: CHECKED });
});
