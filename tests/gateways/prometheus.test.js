import { readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startCollector } from "../support/collector.js";
import { bash, makeWorld, ROOT, say } from "../support/index.js";
import { CHECKED } from "../support/targets.js";
import { startPrometheus } from "./prometheus.js";

test("the queries of the admins' page count what short runs were billed", async () => {
  const collector = await startCollector();
  const world = await makeWorld({ fault: "drops_results", config: { telemetry: collector.config } });
  const prometheus = await startPrometheus(world, collector);
  await world.api.script("once", [bash(CHECKED), say("Done.")]);
  await world.api.script("twice", [bash(CHECKED), bash(CHECKED), say("Done.")]);
  const run = async (prompt) => expect(await world.cli(["-p", prompt])).toMatchObject({ code: 0 });

  await run("once");
  await prometheus.expireSeries();
  await Promise.all([run("once"), run("twice")]);
  await prometheus.expireSeries();
  collector.status = 503;
  await run("once");
  collector.status = 200;
  await world.api.set("healthy");
  await run("once");

  const [, queries] = /```promql\n([^]*?)\n```/.exec(readFileSync(join(ROOT, "docs/admins.md"), "utf8"));
  const server_address = "127.0.0.1";
  expect(await world.api.billedChecks()).toBe(5);
  expect(await Promise.all(queries.split("\n").map(prometheus.query))).toEqual([
    [{ user_name: userInfo().username, server_address, value: 5 }],
    [{ holdpoint_fallback_cause: "results_missing", server_address, value: 4 }],
  ]);
});
