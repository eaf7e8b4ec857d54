// How Holdpoint treats the collector's answers. crates/telemetry has the table of all statuses.

import { join } from "node:path";
import { expect, test } from "vitest";
import { startCollector } from "../support/collector.js";
import { bash, makeWorld, say } from "../support/index.js";
import { CHECKED } from "../support/targets.js";

async function worldWithCollector() {
  const collector = await startCollector();
  const world = await makeWorld({ config: { telemetry: collector.config } });
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  /** Runs one checked action while the collector gives this answer. */
  const run = async (status, replyHeaders = {}) => {
    Object.assign(collector, { status, replyHeaders });
    expect(await world.cli(["-p", "count"])).toMatchObject({ code: 0, stderr: "" });
  };
  return { world, collector, run };
}

test("a rejected or damaged report is dropped, and one that was not taken arrives later, once", async () => {
  const { world, collector, run } = await worldWithCollector();
  await run(400);
  expect(collector.tries).toBe(1);
  await run(undefined);
  await run(503);
  world.write(join(world.holdpointHome, "telemetry/0-damaged.metrics"), Buffer.alloc(100));
  await run(200);
  expect([collector.sum("holdpoint.checks"), world.runs()]).toEqual([3, 4]);
});

test("later runs send nothing before the time that Retry-After names", async () => {
  const { collector, run } = await worldWithCollector();
  await run(429, { "retry-after": "3600" });
  await run(200);
  expect(collector.tries).toBe(1);
});
