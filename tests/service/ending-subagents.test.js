// A process is replaced at the moment when one of its subagents ends.

import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "vitest";
import {
  bash,
  call,
  CLAUDE_VERSIONS,
  HostedSession,
  IS_WHOLE_MATRIX,
  makeWorld,
  say,
} from "../support/index.js";

const [OLD, NEW] = CLAUDE_VERSIONS;
const WORKFLOW =
  "export const meta = { name: 'job', description: 'Does a job' }\nreturn await agent('Do job.')";
const MOMENTS = IS_WHOLE_MATRIX
  ? CLAUDE_VERSIONS.flatMap((claude) => [0, 5, 10, 15, 20, 25, 30, 40].map((gap) => ({ claude, gap })))
  : [
      { claude: OLD, gap: 20 },
      { claude: NEW, gap: 15 },
    ];

test.for(MOMENTS)("its review is not billed: %j", async ({ claude, gap }) => {
  const world = await makeWorld({ claude });
  const checked = (options) => bash("sh -c 'echo ran >> runs.txt'", options);
  await world.api.script("delegate", [call("Workflow", { script: WORKFLOW }), say("Started.")]);
  await world.api.script("Do job.", [checked(), say("Here is the report.", { pause: "report" })]);
  await world.api.script("count", [checked({ behaviour: "drops_results" }), say("Went on.")]);
  const session = await HostedSession.open(world);
  await session.send("delegate");
  await world.api.waitFor({ marker: "Do job.", nth: 2 });
  await session.send("count");
  await session.ask("notice");
  const [{ pid }] = world.processes().filter(({ command }) => command.startsWith(world.claude));

  await session.answer("notice", { kind: "try_server_checks" });
  await pause(gap);
  await world.api.release("report");

  await expect.poll(() => world.processes().map(({ pid }) => pid)).not.toContain(pid);
  expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 0]);
});
