// A real LiteLLM in front of a world's scripted API.

import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { listening } from "../support/gateways.js";
import { API_KEY } from "../support/index.js";
import { reservePort } from "../support/ports.js";
import { installed } from "./installed.js";
import { runSql, startPostgres } from "./postgres.js";

/** Gives its URL. The world's key is its master key. */
export async function startLiteLlm(world, version, { models = ["claude-*"], env } = {}) {
  const port = await reservePort();
  const params = { model: "anthropic/claude-*", api_base: world.api.url, api_key: "upstream-key" };
  const settings = { model_list: models.map((model_name) => ({ model_name, litellm_params: params })) };
  const config = world.write(join(world.root, "litellm.yaml"), JSON.stringify(settings));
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

/** Gives its `url`, and `admin(path, body)`, which calls its management API. */
export async function startLiteLlmWithDatabase(world, models) {
  const version = "1.108.22";
  const database = await startPostgres(world);
  await runSql(world, database, migrations(version));
  // Prisma's own command would download an engine to compare the schema, which the migrations have just set up.
  const bin = world.mkdir("litellm-bin");
  symlinkSync("/bin/true", join(bin, "prisma"));
  const env = {
    PATH: `${bin}:${dirname(process.execPath)}:${world.env.PATH}`,
    DATABASE_URL: database,
    DISABLE_SCHEMA_UPDATE: "True",
    LD_LIBRARY_PATH: installed("prisma/openssl/lib"),
    PRISMA_QUERY_ENGINE_BINARY: join(import.meta.dirname, "prisma-engine.js"),
    PRISMA_QUERY_ENGINE_LIBRARY: installed("prisma/libquery_engine-debian-openssl-1.1.x.so.node"),
  };
  const url = await startLiteLlm(world, version, { models, env });
  const admin = async (path, body) => {
    const headers = { "x-api-key": API_KEY, "content-type": "application/json" };
    const reply = await fetch(url + path, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
    });
    const answer = await reply.json();
    expect(reply.ok, JSON.stringify(answer)).toBe(true);
    return answer;
  };
  return { url, admin, sql: (sql) => runSql(world, database, sql) };
}

function migrations(version) {
  const lib = installed(`litellm-${version}/lib`);
  const folder = join(lib, readdirSync(lib)[0], "site-packages/litellm_proxy_extras/migrations");
  const files = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith("migration.sql"));
  return files
    .sort()
    .map((path) => readFileSync(join(folder, path), "utf8"))
    .join("\n;\n");
}
