// The scripted API's routes and the harness's clock, with plain Claude Code as their client.

import { expect, test } from "vitest";
import { CLAUDE_VERSIONS, IS_WHOLE_MATRIX, ROUTES } from "../support/index.js";
import { worldWith } from "./runs.js";

const plain = (world) => world.exec(world.claude, ["-p", "count", "--permission-mode", "auto"]);
const spent = async (world) => ({ runs: world.runs(), billed: await world.api.billedChecks() });

test.for(ROUTES)("plain Claude Code finishes a turn on %s, with a free check", async (route) => {
  const world = await worldWith({ route });
  expect(await plain(world)).toMatchObject({ code: 0, stdout: "Counted.\n" });
  expect(await spent(world)).toEqual({ runs: 1, billed: 0 });
  expect(await world.api.requests({ kind: "model" })).toMatchObject([{ route }, { route }]);
});

const BILLED = { runs: 1, billed: 1 };
const FREE = { runs: 1, billed: 0 };
const DENIED = { runs: 0, billed: 0 };
const ON_A_CLOUD = {
  drops_results: BILLED,
  drops_beta: BILLED,
  drops_field: BILLED,
  not_rolled_out: BILLED,
  no_streaming: FREE,
  cuts_stream: DENIED,
  skipped: DENIED,
};
const FAULTS = IS_WHOLE_MATRIX
  ? ROUTES.slice(1).flatMap((route) => Object.keys(ON_A_CLOUD).map((fault) => [route, fault]))
  : [
      ["bedrock", "drops_beta"],
      ["vertex", "drops_results"],
    ];

test.for(FAULTS)("on %s, the fault %s has its effect and its bill is counted", async ([route, fault]) => {
  const world = await worldWith({ route, fault });
  await plain(world);
  expect(await spent(world)).toEqual(ON_A_CLOUD[fault]);
});

test.for([
  ["2027-02-01", BILLED],
  ["2027-03-01", DENIED],
])("with its clock at %s, Claude Code acts as on that day", async ([date, expected]) => {
  const claude = CLAUDE_VERSIONS.at(-1);
  const world = await worldWith({ claude, route: "bedrock", fault: "drops_results", date: `${date} 12:00` });
  await plain(world);
  expect(await spent(world)).toEqual(expected);
  expect(await world.api.requests({ kind: "model", contains: date })).not.toEqual([]);
});
