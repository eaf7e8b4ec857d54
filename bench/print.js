// Measures of `holdpoint -p`.

import assert from "node:assert/strict";
import { bash, say } from "../tests/support/api.js";
import { Client } from "../tests/support/client.js";
import { HostedSession } from "../tests/support/hosted.js";
import { built, holdpoint } from "../tests/support/paths.js";
import { StreamHost } from "../tests/support/stream-host.js";
import { alternate, makeWorld } from "./scene.js";
import { median } from "./table.js";

/** A turn's time varies by more than the 5 % that its target allows, so its median needs more rounds. */
const MORE_ROUNDS = 5;
const AUTO = ["--permission-mode", "auto"];
const HOOK = [{ hookCallbackIds: ["hook"] }];
/** What the gate needs from Claude Code: the reply's stream, two hooks, and the route before the first message. */
const AS_THE_GATE = {
  args: ["--include-partial-messages"],
  hooks: { PreToolUse: HOOK, PostToolUse: HOOK },
  questions: ["get_status", "get_settings"],
};

function scriptActions(world, actions) {
  // A bare `echo` into the folder needs no check.
  const replies = Array.from({ length: actions }, (_, step) => bash(`sh -c 'echo ${step} >> runs.txt'`));
  return world.api.script("count", [...replies, say("Counted.")]);
}

/** The time of one turn, which counts only if every action ran. */
async function timed(world, actions, turn) {
  const [runs, began] = [world.runs(), performance.now()];
  await turn();
  const took = performance.now() - began;
  assert.equal(world.runs() - runs, actions);
  return took;
}

function timeTurn(world, program, actions) {
  return timed(world, actions, async () => {
    const { stdout, stderr } = await world.exec(program, ["-p", "count", ...AUTO]);
    assert.equal(stdout, "Counted.\n", stderr);
  });
}

function timeHostedTurn(world, program, actions, { args = [], hooks, questions = [] } = {}) {
  return timed(world, actions, async () => {
    const host = new StreamHost(world, program, [...AUTO, ...args]);
    const requests = [{ subtype: "initialize", hooks }, ...questions.map((subtype) => ({ subtype }))];
    await Promise.all(requests.map((request) => host.request(request)));
    host.say("count");
    assert.equal((await host.result()).result, "Counted.");
    await host.end();
  });
}

async function worldWithActions(actions) {
  const world = await makeWorld();
  await world.api.control("keep_requests", { limit: 0 });
  await scriptActions(world, actions);
  return world;
}

export async function turn({ rounds, actions: most }) {
  const rows = [];
  for (const actions of [most, 1]) {
    const world = await worldWithActions(actions);
    // A short turn varies more, and takes little time.
    const turns = rounds * MORE_ROUNDS * (actions === 1 ? 4 : 1);
    const ways = { "under `holdpoint -p`": timeTurn, "under a `stream-json` host": timeHostedTurn };
    for (const [way, time] of Object.entries(ways)) {
      const under = (program) => () => time(world, program, actions);
      const times = await alternate(turns, under(holdpoint()), under(world.claude));
      const measure = `A turn of ${actions} checked ${actions === 1 ? "action" : "actions"} ${way}`;
      rows.push({ measure, against: "`claude -p`", unit: "ms", target: 1.05, ...times });
    }
    const bare = () => timeHostedTurn(world, world.claude, actions, AS_THE_GATE);
    const times = await alternate(turns, () => timeHostedTurn(world, holdpoint(), actions), bare);
    rows.push({
      measure: "The same",
      against: "a host that only asks what the gate asks",
      unit: "ms",
      ...times,
    });
    assert.equal(await world.api.billedChecks(), 0);
  }
  return rows;
}

/** Each side has answered one message already, so no start of a process counts. */
export async function serviceTurn({ rounds, actions }) {
  const world = await worldWithActions(actions);
  await world.api.script("hello", [say("Hello.")]);
  let onEvent;
  const client = new Client(world, { onEvent: (event) => onEvent?.(event) });

  async function throughService() {
    const session = await HostedSession.open(world, client);
    await session.send("hello");
    await session.finished("Hello.");
    const ended = new Promise((resolve) => {
      let hasBegun = false;
      onEvent = ({ kind, live }) => {
        if (kind !== "live" || live.session !== session.id) return;
        if (live.activity.kind !== "idle") hasBegun = true;
        else if (hasBegun) resolve();
      };
    });
    const took = await timed(world, actions, () => Promise.all([session.send("count"), ended]));
    assert.equal((await world.cli(["sessions", "stop", session.id])).code, 0);
    return took;
  }

  async function plain() {
    const host = new StreamHost(world, world.claude, AUTO);
    host.say("hello");
    await host.idle();
    const took = await timed(world, actions, () => {
      host.say("count");
      return host.result();
    });
    await host.end();
    return took;
  }

  const times = await alternate(rounds * MORE_ROUNDS, throughService, plain);
  assert.equal(await world.api.billedChecks(), 0);
  const measure = `A turn of ${actions} checked actions through the service`;
  return [{ measure, against: "a host of `claude -p`", unit: "ms", ...times }];
}

/** The window's program also answers, once it has loaded its toolkit. */
export async function version({ rounds }) {
  const world = await makeWorld();
  const under = (program) => async () => {
    const began = performance.now();
    const { stdout } = await world.exec("sh", ["-c", 'for _ in $(seq 20); do "$0" --version; done', program]);
    assert.match(stdout, /^(holdpoint .*\n){20}$/);
    return (performance.now() - began) / 20;
  };
  const times = await alternate(rounds, under(holdpoint()), under(built("holdpoint-window")));
  return [
    {
      measure: "`holdpoint --version`",
      against: "with GTK and WebKit linked",
      unit: "ms",
      target: 0.2,
      ...times,
    },
  ];
}

/** Sizes do not vary, so each is taken once. */
export async function classifier({ actions: most }) {
  const rows = [];
  for (const actions of [1, most]) {
    const kilobytes = async (fallbackClassifier, kind) => {
      const world = await makeWorld({
        config: { fallbackClassifier, env: { CLAUDE_CODE_AUTO_MODE_SERVER: "0" } },
      });
      await scriptActions(world, actions);
      await timeTurn(world, holdpoint(), actions);
      const requests = await world.api.requests({ kind });
      assert.equal(requests.length, actions);
      return [requests.reduce((sum, { bytes }) => sum + bytes, 0) / 1000];
    };
    rows.push({
      measure: `Requests of the built-in classifier for ${actions === 1 ? "1 action" : `${actions} actions`}`,
      samples: await kilobytes("built-in", "built_in"),
      against: "Claude Code's classifier",
      base: await kilobytes("claude-code", "classifier"),
      unit: "kB",
      target: 0.1,
    });
  }
  return [...rows, await warmCheck(most)];
}

/**
 * From the model's request for a call to its request after the result, less the same with the server's free check.
 * The scripted API answers at once, so this is all that a check adds to the API's own time.
 */
async function warmCheck(actions) {
  const steps = async (config) => {
    const world = await makeWorld({ config });
    assert.equal((await world.exec("git", ["init", "-q"])).code, 0);
    await scriptActions(world, actions + 1);
    await timeTurn(world, holdpoint(), actions + 1);
    const times = (await world.api.requests({ kind: "model" })).map(({ at }) => at);
    // The first check starts the process.
    return times.slice(2).map((at, step) => at - times[step + 1]);
  };
  const free = median(await steps({}));
  const checked = await steps({ fallbackClassifier: "built-in", env: { CLAUDE_CODE_AUTO_MODE_SERVER: "0" } });
  const measure = "Time that a warm check of the built-in classifier adds to the API's own";
  return { measure, samples: checked.map((took) => took - free), unit: "ms", target: 100 };
}
