// The window while sessions work.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { bash, say } from "../tests/support/api.js";
import { COMPOSER } from "../tests/support/app.js";
import { Remote } from "../tests/support/remote.js";
import { ARMED } from "../tests/support/targets.js";
import { until } from "../tests/support/until.js";
import { alternate, isClaude, makeWorld, pssMiB, send, watchPaints } from "./scene.js";
import { count } from "./table.js";

const STREAMS = 8;
const PARAGRAPH =
  "The **cart** adds each line's `price` and rounds once, at the end, so that no cent is lost.\n\n";

async function openSession(world) {
  const app = await world.open();
  await app.focused(COMPOSER);
  await app.run(watchPaints);
  return { app, session: (await app.call("snapshot")).sessions[0].id };
}

async function working(app) {
  return (await app.call("snapshot")).live.filter(({ activity }) => activity.kind !== "idle").length;
}

/** Gives the function that types, and says how long a key took to show. */
async function typist(app, keys) {
  await app.run(() => {
    // A key's time comes from the X server, whose clock differs from the page's. The quickest arrival shows by how much.
    window.clockOffset = Infinity;
    const time = async ({ target, timeStamp }) => {
      window.clockOffset = Math.min(window.clockOffset, performance.now() - timeStamp);
      const { length } = target.value;
      window.delays.push((await window.painted(() => target.value.length > length)) - timeStamp);
    };
    addEventListener("keydown", time, true);
  });

  return async () => {
    await app.desktop.xdotool("windowactivate", "--sync", app.window);
    await app.fill(COMPOSER, "");
    await app.run(() => (window.delays = []));
    await app.desktop.xdotool("type", "--delay", 230, "x".repeat(keys));
    const delays = await until(() => app.run((keys) => window.delays.length === keys && window.delays, keys));
    // The page's clock counts whole milliseconds, and a median would too.
    const mean = delays.reduce((sum, delay) => sum + delay) / keys;
    return mean - (await app.run(() => window.clockOffset));
  };
}

export async function distance({ rounds, keys }) {
  const [local, far] = [await makeWorld(), await makeWorld()];
  const remote = await Remote.start(local, far);
  remote.delay = 150;
  const [there, here] = [await openSession({ open: () => remote.open() }), await openSession(local)];
  const delays = await alternate(rounds, await typist(there.app, keys), await typist(here.app, keys));
  const measure = `Key to screen over ssh, with ${remote.delay} ms of delay each way`;
  return [{ measure, against: "on this machine", unit: "ms", target: 1.1, ...delays }];
}

export async function typing({ rounds, keys }) {
  const world = await makeWorld();
  // Fifty pieces of about a word a second, for two minutes.
  await world.api.script("talk", [say(PARAGRAPH.repeat(400), { slow: { chunks: 6000, everyMs: 20 } })]);
  const { app, session } = await openSession(world);
  const sessions = [session];
  while (sessions.length < STREAMS) {
    sessions.push((await app.call("new_session", { folder: world.folder, worktree: false })).id);
  }
  const type = await typist(app, keys);
  let asked = 0;
  const typeWhileStreaming = async () => {
    for (const session of sessions) await send(app, session, "talk");
    await world.api.waitFor({ marker: "talk", nth: (asked += STREAMS) });
    const delay = await type();
    assert.equal(await working(app), STREAMS);
    for (const session of sessions) await app.call("tell", { session, intent: { kind: "stop" } });
    await until(async () => (await working(app)) === 0);
    return delay;
  };
  const delays = await alternate(rounds, typeWhileStreaming, type);
  const measure = `Key to screen while ${STREAMS} sessions stream`;
  return [{ measure, against: "while none does", unit: "ms", target: 1.1, ...delays }];
}

export async function turns({ rounds, turns: many, settleMs }) {
  const [samples, base] = [[], []];
  const few = many / 10;
  // A round takes minutes.
  while (samples.length < Math.min(rounds, 3)) {
    const world = await makeWorld();
    await world.api.control("keep_requests", { limit: 0 });
    const { app, session } = await openSession(world);
    for (let turn = 1; turn <= many; turn++) {
      const answer = `Answer ${turn} is complete.`;
      await world.api.script("next", [say(PARAGRAPH + answer)]);
      await send(app, session, "next");
      await app.run((answer) => window.painted(() => document.body.textContent.includes(answer)), answer);
      if (turn !== few && turn !== many) continue;
      await pause(settleMs);
      const own = world.processes().filter((process) => !isClaude(world)(process));
      (turn === few ? base : samples).push(pssMiB(own));
    }
    await app.kill("SIGTERM");
    await until(() => world.processes().length === 0);
  }
  const measure = `Memory after ${count(many)} turns`;
  return [{ measure, samples, against: `after ${count(few)}`, base, unit: "MiB", target: 1.1 }];
}

export async function notice({ rounds }) {
  const world = await makeWorld({ fault: "drops_results" });
  const { app, session } = await openSession(world);
  const samples = [];
  for (let round = 0; round < rounds; round++) {
    const command = `echo ${round} >> runs.txt`;
    await world.api.script("count", [bash(command, { pause: command })]);
    await send(app, session, "count");
    await app.find(command);
    await app.run(() => {
      window.shown = window.painted(() => document.querySelector("[role=alertdialog]"));
    });
    const ended = Date.now();
    await world.api.release(command);
    samples.push((await app.run(async () => performance.timeOrigin + (await window.shown))) - ended);
    await app.find(ARMED);
    await app.press("Escape");
    await until(async () => (await working(app)) === 0);
  }
  assert.equal(world.runs(), 0);
  return [{ measure: "From the reply's end to the notice on screen", samples, unit: "ms", target: 100 }];
}
