// `make test-gateways`: behind each real product, the doctor's finding must match what a real session does.

import { join } from "node:path";
import { expect, test } from "vitest";
import { checkerOfASession, doctor, listening } from "../support/gateways.js";
import { makeWorld } from "../support/index.js";
import { reservePort } from "../support/ports.js";
import { installed } from "./installed.js";
import { startLiteLlm } from "./litellm.js";

async function startPortkey(world) {
  const port = await reservePort();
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
