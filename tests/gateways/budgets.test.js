// Budgets behind a real LiteLLM, which keeps its keys, users and teams in a real PostgreSQL.

import { expect, test } from "vitest";
import { Client, inTerminal, makeWorld, say, until } from "../support/index.js";
import { startLiteLlmWithDatabase } from "./litellm.js";
import { offeredModels } from "./models.js";

/** What a session with this key knows of its budget after one turn. */
async function budgetOf(url, key) {
  const world = await makeWorld({ env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key } });
  const client = new Client(world);
  await client.call("snapshot");
  expect(await world.cli(["sessions", "start", "hello"])).toMatchObject({ code: 0 });
  const { budget, budgetProblem } = await until(async () =>
    (await client.call("snapshot")).live.find((live) => live.budget ?? live.budgetProblem),
  );
  await world.cli(["serve", "--stop"]);
  return budget ? { spent: Math.round(budget.used * budget.usd), of: budget.usd } : budgetProblem.en;
}

test("a session finds the budget that limits its key, or says why it cannot", async () => {
  const world = await makeWorld();
  const { url, admin, sql } = await startLiteLlmWithDatabase(world);
  const withKey = async (terms) => budgetOf(url, (await admin("/key/generate", terms)).key);

  // LiteLLM's web UI makes keys of this type.
  const advice = await withKey({ key_type: "llm_api", max_budget: 10 });
  expect(advice).toContain("does not let this key read its budget");
  const allowed_routes = ["llm_api_routes", ...advice.match(/\/\w+\/info/g)];

  await admin("/user/new", { user_id: "ada", max_budget: 20, spend: 17, auto_create_key: false });
  expect(await withKey({ user_id: "ada", max_budget: 10, allowed_routes })).toEqual({ spent: 17, of: 20 });

  const members_with_roles = [{ role: "user", user_id: "ada" }];
  await admin("/team/new", { team_id: "shop", max_budget: 50, team_member_budget: 5, members_with_roles });
  await sql(`UPDATE "LiteLLM_TeamTable" SET spend = 30; UPDATE "LiteLLM_TeamMembership" SET spend = 4;`);
  expect(await withKey({ team_id: "shop", allowed_routes })).toEqual({ spent: 30, of: 50 });
  expect(await withKey({ team_id: "shop", user_id: "ada" })).toEqual({ spent: 4, of: 5 });

  const metadata = { temp_budget_increase: 5, temp_budget_expiry: "2099-01-01T00:00:00" };
  expect(await withKey({ max_budget: 10, spend: 11, metadata })).toEqual({ spent: 11, of: 15 });
  const budget_limits = [{ budget_duration: "1d", max_budget: 2 }];
  expect(await withKey({ budget_limits })).toEqual({ spent: 0, of: 2 });
});

test("the window offers LiteLLM's models, shows the budget and says when it has ended", async () => {
  const world = await makeWorld();
  await world.api.script("hello", [say("Hello there.")]);
  const { url, admin } = await startLiteLlmWithDatabase(world, [
    "claude-*",
    "claude-company",
    "claude-haiku-4-5",
  ]);
  const terms = { key_type: "llm_api", max_budget: 10, spend: 8.5, budget_duration: "30d" };
  const { key } = await admin("/key/generate", terms);
  Object.assign(world.env, { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key });
  // On a busy machine LiteLLM lists its models later than Claude Code waits at its start, so an earlier run caches them.
  await inTerminal(world, "hello", { env: { CLAUDE_CODE_ENABLE_GATEWAY_MODEL_DISCOVERY: "1" } });
  const app = await world.open();
  await app.send("/status");
  await app.send("hello");
  await app.find({ css: ".status-budget", text: "does not let this key read its budget" });
  const models = await offeredModels(app);
  expect(models).toContain("claude-company");
  expect(models).toMatch(/haiku.4.5 \(no auto mode\)/i);

  await admin("/key/update", { key, allowed_routes: ["llm_api_routes", "/key/info"] });
  await app.send("hello");
  await app.find({ css: ".status-budget", text: /\$8\.\d\d of \$10\.00 spent/ });
  await app.find("budget at the gateway is running out");

  await admin("/key/update", { key, max_budget: 8 });
  await app.send("hello");
  expect(await app.text({ css: ".callout[role=status]", text: "is used up" })).toContain("It resets:");
  await app.find({ css: "[data-code=budget_spent]" });
});
