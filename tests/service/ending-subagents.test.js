// A process is replaced, or Holdpoint ends, at the moment when a subagent ends.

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
const checked = (options) => bash("sh -c 'echo ran >> runs.txt'", options);
const MOMENTS = IS_WHOLE_MATRIX
  ? CLAUDE_VERSIONS.flatMap((claude) => [0, 5, 10, 15, 20, 25, 30, 40].map((gap) => ({ claude, gap })))
  : [
      { claude: OLD, gap: 20 },
      { claude: NEW, gap: 15 },
    ];

test.for(MOMENTS)("its review is not billed: %j", async ({ claude, gap }) => {
  const world = await makeWorld({ claude });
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

/** With no gap, the agent has ended already and its review is held at the notice. */
const ENDS = IS_WHOLE_MATRIX
  ? CLAUDE_VERSIONS.flatMap((claude) =>
      ["SIGKILL", "SIGTERM"].flatMap((signal) =>
        [undefined, 0, 1, 2, 4, 8, 16].map((gap) => ({ claude, signal, gap })),
      ),
    )
  : [
      { claude: NEW, signal: "SIGKILL", gap: 0 },
      { claude: OLD, signal: "SIGKILL" },
    ];

test.for(ENDS)("nor is it billed when Holdpoint ends: %j", async ({ claude, signal, gap }) => {
  const world = await makeWorld({ claude });
  await world.api.script("delegate", [call("Workflow", { script: WORKFLOW }), say("Started.")]);
  await world.api.script("Do job.", [checked(), say("Here is the report.", { pause: "report" })]);
  const session = await HostedSession.open(world);
  await session.send("delegate");
  await world.api.waitFor({ marker: "Do job.", nth: 2 });
  if (gap === undefined) {
    await world.api.release("report");
    await session.ask("notice");
  }

  process.kill(world.service().pid, signal);
  await pause(gap);
  await world.api.release("report");

  await expect.poll(() => world.processes()).toEqual([]);
  expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 0]);
});
