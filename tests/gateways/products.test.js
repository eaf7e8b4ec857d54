// `make test-gateways`: behind each real product, the doctor's finding must match what a real session does.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkerOfASession, doctor, freePort, listening } from "../support/gateways.js";
import { API_KEY, makeWorld, ROOT, say } from "../support/index.js";
import { offeredModels } from "./models.js";

const installed = (path) => join(ROOT, ".cache/gateways", path);

async function startLiteLlm(world, version, { settings, env } = {}) {
  const port = await freePort();
  const params = { model: "anthropic/claude-*", api_base: world.api.url, api_key: "upstream-key" };
  const models = { model_list: [{ model_name: "claude-*", litellm_params: params }], ...settings?.(params) };
  const config = world.write(join(world.root, "litellm.yaml"), JSON.stringify(models));
  const program = world.daemon(
    installed(`litellm-${version}/bin/litellm`),
    ["--config", config, "--host", "127.0.0.1", "--port", String(port)],
    {
      // With these two it fetches nothing.
      LITELLM_LOCAL_MODEL_COST_MAP: "True",
      LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True",
      LITELLM_MASTER_KEY: API_KEY,
      ANTHROPIC_API_BASE: world.api.url,
      ANTHROPIC_API_KEY: "upstream-key",
      ...env,
    },
  );
  await listening(program, port);
  return `http://127.0.0.1:${port}`;
}

async function startPortkey(world) {
  const port = await freePort();
  const server = installed("portkey-1.15.2/node_modules/@portkey-ai/gateway/build/start-server.js");
  const preload = join(import.meta.dirname, "loopback-only.js");
  await listening(
    world.daemon(process.execPath, ["--import", preload, server, `--port=${port}`, "--headless"]),
    port,
  );
  return `http://127.0.0.1:${port}`;
}

async function compare(world, env, finding, product) {
  const report = await doctor(world, env);
  expect(report, JSON.stringify(report.evidence)).toMatchObject({ finding, products: [product] });
  expect(await checkerOfASession(world, env)).toBe(finding === "eligible" ? "server" : "fallback");
  return report;
}

test("LiteLLM 1.95.0 drops the field, and its fix works", async () => {
  const world = await makeWorld();
  const url = await startLiteLlm(world, "1.95.0");
  const product = { name: "LiteLLM", version: "1.95.0" };
  const { fixes } = await compare(world, { ANTHROPIC_BASE_URL: url }, "field_dropped", product);
  expect(fixes[0]).toContain("`/anthropic`");
  await compare(world, { ANTHROPIC_BASE_URL: `${url}/anthropic` }, "eligible", { name: "LiteLLM" });
});

test("LiteLLM 1.108.22 passes on both routes", async () => {
  const world = await makeWorld();
  const url = await startLiteLlm(world, "1.108.22");
  const product = { name: "LiteLLM", version: "1.108.22" };
  const { notes } = await compare(world, { ANTHROPIC_BASE_URL: url }, "eligible", product);
  expect(notes).toEqual([]);
  await compare(world, { ANTHROPIC_BASE_URL: `${url}/anthropic` }, "eligible", { name: "LiteLLM" });
});

test("behind LiteLLM the window offers its models, shows the budget and says when it has ended", async () => {
  const world = await makeWorld();
  await world.api.script("hello", [say("Hello there.")]);
  const spend = (dollars) => world.write(join(world.root, "spend"), String(dollars));
  copyFileSync(join(import.meta.dirname, "budgeted_key.py"), join(world.root, "budgeted_key.py"));
  const settings = (params) => ({
    general_settings: { custom_auth: "budgeted_key.admit" },
    model_list: ["claude-*", "claude-company", "claude-haiku-4-5"].map((model_name) => ({
      model_name,
      litellm_params: params,
    })),
  });
  world.env.ANTHROPIC_BASE_URL = await startLiteLlm(world, "1.108.22", {
    settings,
    env: { SPEND: spend(8.5) },
  });
  // Its first answer takes longer than Claude Code waits at its start.
  const listed = await fetch(`${world.env.ANTHROPIC_BASE_URL}/v1/models`, {
    headers: { "x-api-key": API_KEY },
  });
  expect(await listed.text()).toContain("claude-company");
  const app = await world.open();
  await app.send("/status");
  await app.send("hello");
  await app.find({ css: ".status-budget", text: "$8.50 of $10.00 spent" });
  await app.find("budget at the gateway is running out");
  const models = await offeredModels(app);
  expect(models).toContain("claude-company");
  expect(models).toMatch(/haiku.4.5 \(no auto mode\)/i);

  spend(10);
  await app.send("hello");
  expect(await app.text({ css: ".callout[role=status]", text: "is used up" })).toContain(
    "It resets: Jan 1, 2099",
  );
  await app.find({ css: "[data-code=budget_spent]" });
});

test("Portkey 1.15.2 drops the field, and its fix works", async () => {
  const world = await makeWorld();
  const url = await startPortkey(world);
  const route = (path, upstream) => ({
    ANTHROPIC_BASE_URL: url + path,
    ANTHROPIC_CUSTOM_HEADERS: `x-portkey-provider: anthropic\nx-portkey-custom-host: ${world.api.url}${upstream}`,
  });
  const { fixes } = await compare(world, route("", "/v1"), "field_dropped", { name: "Portkey" });
  expect(fixes[0]).toContain("`/v1/proxy`");
  await compare(world, route("/v1/proxy", ""), "eligible", { name: "Portkey" });
});
