#!/usr/bin/env node
// Serves Prisma's query engine library over HTTP, as the `query-engine` program does that LiteLLM starts.
// That program is in no package registry, but an npm package of Prisma's has the same engine as a library.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";

const library = createRequire(import.meta.url)(process.env.PRISMA_QUERY_ENGINE_LIBRARY);
const NO_TRACE = "{}";

async function serve(port) {
  const options = {
    datamodel: readFileSync(process.env.PRISMA_DML_PATH, "utf8"),
    env: process.env,
    datasourceOverrides: {},
    configDir: process.cwd(),
    logLevel: "error",
    logQueries: false,
    ignoreEnvVarErrors: false,
  };
  const engine = new library.QueryEngine(options, console.error);
  await engine.connect(NO_TRACE);

  const answer = ({ url, headers }, body) => {
    const [, id, end] = /^\/transaction\/(.+)\/(commit|rollback)$/.exec(url) ?? [];
    if (end) return engine[`${end}Transaction`](id, NO_TRACE);
    if (url === "/transaction/start") return engine.startTransaction(body, NO_TRACE);
    if (url === "/status") return '{"status":"ok"}';
    return engine.query(body, NO_TRACE, headers["x-transaction-id"]);
  };
  createServer(async (request, response) => {
    try {
      response.end(await answer(request, await text(request)));
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  }).listen(port, "127.0.0.1");
}

if (process.argv.includes("--version")) console.log(`query-engine ${library.version().commit}`);
else await serve(Number(process.argv[process.argv.indexOf("-p") + 1]));
