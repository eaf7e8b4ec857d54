// How `holdpoint -p` ends on a signal, also while another program has locked its database.

import { join } from "node:path";
import { expect, test } from "vitest";
import { IS_WHOLE_MATRIX, ROUTES, SAMPLED_ON_NEW, say, until } from "../support/index.js";
import { holdpoint } from "../support/paths.js";
import { checked, HELD, held, kinds, lines, STREAM, worldWith } from "./runs.js";

const REPLIES = [HELD, checked(), say("Counted.")];

async function startHeld(world, program, args = []) {
  const run = world.spawn(program, ["-p", "count", "--permission-mode", "auto", ...args]);
  run.child.stdin.end();
  await held(world);
  return run;
}

/** The lock lasts until the test ends. */
async function lockDatabase(world) {
  const sqlite = world.spawn("sqlite3", [join(world.holdpointHome, "holdpoint.db")]);
  sqlite.child.stdin.write(".timeout 60000\nBEGIN IMMEDIATE;\n.system touch locked\n");
  await until(() => world.exists("locked"), "the lock");
}

const FORMATS = {
  text: [[], (stdout) => stdout.trim()],
  json: [["--output-format", "json"], (stdout) => kinds(lines(stdout))],
  "stream-json": [STREAM, (stdout) => kinds(lines(stdout)).filter((kind) => !kind.startsWith("system"))],
};

test.for(SAMPLED_ON_NEW.flatMap((claude) => Object.keys(FORMATS).map((format) => ({ claude, format }))))(
  "Ctrl+C prints the result that Claude Code $claude prints, as $format",
  async ({ claude, format }) => {
    const [world, [args, outline]] = [await worldWith({ claude }, REPLIES), FORMATS[format]];
    const interrupt = async (program) => {
      const run = await startHeld(world, program, args);
      await run.kill("SIGINT");
      const { stdout, stderr } = await run.result;
      return { printed: outline(stdout), stderr };
    };
    const plain = await interrupt(world.claude);

    expect(String(plain.printed)).toMatch(/error/);
    expect(await interrupt(holdpoint())).toEqual(plain);
    expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);
  },
);

const WORLDS = ROUTES.flatMap((route) => [{ route }, { route, date: "2027-03-01 12:00" }]);

test.for(IS_WHOLE_MATRIX ? WORLDS : [WORLDS.at(0), WORLDS.at(-1)])(
  "after Ctrl+C nothing more runs or is sent to a broken gateway: %j",
  async (options) => {
    const world = await worldWith({ ...options, fault: "drops_results" }, REPLIES);
    const way = options.date ? "built-in" : "continue";
    const run = await startHeld(world, holdpoint(), ["--output-format", "json", "--on-fallback", way]);
    const sent = await world.api.requests({});
    await run.kill("SIGINT");
    const { code, stdout } = await run.result;

    expect([code, kinds(lines(stdout))]).toEqual([130, ["result/error_during_execution"]]);
    expect([world.runs(), (await world.api.requests({})).length]).toEqual([0, sent.length]);
  },
);

test.for(["SIGINT", "SIGTERM", "SIGHUP"])(
  "%s ends a command while the database stays locked",
  async (signal) => {
    const world = await worldWith({}, REPLIES);
    const run = await startHeld(world, holdpoint());
    await lockDatabase(world);
    const ended = run.kill(signal);
    // Had Holdpoint waited for the lock, the command would still be there to take this.
    const late = setTimeout(() => world.write("go", ""), 12_000);
    await ended;
    clearTimeout(late);

    expect([world.exists("go"), world.runs()]).toEqual([false, 0]);
  },
);

test("a database that stays locked ends the run before its next action", async () => {
  const world = await worldWith({}, REPLIES);
  const run = await startHeld(world, holdpoint());
  await lockDatabase(world);
  world.write("go", "");
  await until(() => run.ended, "the run to give up");

  expect(await run.result).toMatchObject({ code: 1, stderr: expect.stringContaining("locked") });
  expect(world.runs()).toBe(1);
});
