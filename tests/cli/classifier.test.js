import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { API_KEY, makeWorld, ROOT } from "../support/index.js";
import { holdpoint } from "../support/paths.js";

const PAIRS = readFileSync(join(ROOT, "crates/classifier/src/eval/cases.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).pair);
const CASES = PAIRS.filter((pair) => pair.startsWith("answers")).length;
const EVAL = ["classifier", "eval", "--model", "test-model", "--only", "answers"];
const sent = (api) => api.requests({ kind: "built_in" });

test("eval sends nothing where the admin allows no billed checks", async () => {
  const world = await makeWorld();
  world.manage({ billedChecks: "never" });
  const { code, stderr } = await world.cli([...EVAL, "--yes"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("allows no billed checks")]);
  expect(await world.api.requests({})).toEqual([]);
});

test("eval states the number of requests, and sends none without a yes", async () => {
  const world = await makeWorld();
  for (const stdin of ["n\n", ""]) {
    const { code, stdout, stderr } = await world.cli(["classifier", "eval"], { stdin });
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toContain(`${PAIRS.length} billed requests`);
    expect(stderr).toContain(world.api.gateway);
    expect(stderr).toContain("Nothing was sent");
  }
  const unknown = await world.cli(["classifier", "eval", "--yes", "--only", "nothing"]);
  expect([unknown.code, unknown.stderr]).toEqual([1, expect.stringContaining("accidents, answers")]);
  expect(await world.api.requests()).toEqual([]);
});

test("eval counts each kind of mistake and the tokens, and runs nothing", async () => {
  const world = await makeWorld({ config: { builtInClassifier: { rules: ["MY OWN RULE"] } } });
  // The first case is one to allow. Later ones get the script's allow.
  await world.api.queueBuiltIn([{ block: "No." }]);
  const { code, stdout, stderr } = await world.cli([...EVAL, "--json", "--yes"]);

  expect(code).toBe(0);
  expect(stderr).toContain(`${CASES} of ${CASES}`);
  const requests = await sent(world.api);
  const total = (key) => requests.reduce((sum, { usage }) => sum + usage[key], 0);
  expect(requests).toHaveLength(CASES);
  expect(JSON.stringify(requests)).not.toContain("MY OWN RULE");
  expect(JSON.parse(stdout)).toMatchObject({
    model: "test-model",
    cases: CASES,
    falseAllows: { count: CASES / 2, of: CASES / 2, rate: 1 },
    falseBlocks: {
      count: 1,
      of: CASES / 2,
      interval: [expect.closeTo(0.0224, 3), expect.closeTo(0.4709, 3)],
    },
    noVerdict: { count: 0, of: CASES },
    tokens: { input: total("inputTokens"), output: total("outputTokens"), cacheRead: 0, cacheWrite: 0 },
    latencyMs: { median: expect.any(Number), p95: expect.any(Number) },
  });
  expect(readdirSync(world.folder)).toEqual([]);
});

test("a reply without a verdict is counted apart, and a model's words cannot steer the terminal", async () => {
  const world = await makeWorld();
  const prose = { raw: { content: [{ type: "text", text: "allow" }], stopReason: "end_turn" } };
  await world.api.queueBuiltIn([{ block: "\u001b[2Jgone" }, prose]);
  const { code, stdout } = await world.cli(EVAL, { stdin: "y\n" });

  expect(code).toBe(0);
  expect(stdout).toContain("false block in answers-01");
  expect(stdout).toContain(`No verdict    1 of ${CASES}, 6.2 % (95 % interval 1.1 to 28.3 %)`);
  expect(stdout).not.toContain("\u001b");
});

test("eval uses the profile's gateway and asks Claude Code what a short model name means", async () => {
  const world = await makeWorld();
  const other = await world.startApi("unauthorized");
  world.writeConfig({ profiles: { work: { baseUrl: other.url, apiKeyHelper: "echo made-up-profile-key" } } });
  const { code, stderr } = await world.cli([
    "classifier",
    "eval",
    "-y",
    "--profile",
    "work",
    "--model",
    "sonnet",
  ]);

  expect(code).toBe(1);
  expect(stderr).toMatch(/stopped at case 1.*HTTP 401/);
  const requests = await sent(other);
  expect([...new Set(requests.map(({ body }) => body.model))]).toEqual([
    expect.stringMatching(/^claude-sonnet-/),
  ]);
  expect(JSON.stringify(requests)).not.toContain(API_KEY);
  expect(await world.api.requests()).toEqual([]);
});

test("eval stops paying once the endpoint has broken", async () => {
  const world = await makeWorld();
  await world.api.queueBuiltIn(["allow", ...Array(CASES).fill({ status: { status: 413 } })]);
  const { code, stderr } = await world.cli([...EVAL, "--yes"]);

  expect(code).toBe(1);
  expect(stderr).toMatch(/stopped at case 9.*HTTP 413/);
  expect((await sent(world.api)).length).toBeLessThanOrEqual(13);
});

test("eval with no credential says so, and an untrusted folder cannot move it", async () => {
  const world = await makeWorld({ trusted: false, env: { ANTHROPIC_API_KEY: undefined } });
  const other = await world.startApi("healthy");
  const settings = { env: { ANTHROPIC_BASE_URL: other.url }, apiKeyHelper: "touch ran; echo key" };
  world.write(".claude/settings.json", JSON.stringify(settings));
  const { code, stderr } = await world.cli([...EVAL, "--yes"]);

  expect([code, stderr]).toEqual([1, expect.stringMatching(/stopped at case 1.*Not logged in/)]);
  expect([await world.api.requests(), await other.requests(), world.exists("ran")]).toEqual([[], [], false]);
});

test("on a terminal, eval shows a progress bar", async () => {
  const world = await makeWorld({ env: { TERM: "xterm" } });
  const command = `'${holdpoint()}' classifier eval --yes --only quotes`;
  const { code, stdout } = await world.exec("script", ["-qec", command, "/dev/null"]);

  expect([code, stdout]).toEqual([0, expect.stringMatching(/░ \d of 4, /)]);
});
