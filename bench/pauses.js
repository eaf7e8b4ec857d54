// How long the core keeps a streaming session waiting while it exports or deletes a long history.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { say } from "../tests/support/api.js";
import { Client } from "../tests/support/client.js";
import { until } from "../tests/support/until.js";
import { alternate, makeWorld, seed, send } from "./scene.js";
import { count } from "./table.js";

function answerBegins({ program: { child } }) {
  return new Promise((resolve) => {
    const look = (text) => text.includes('"output":"') && resolve(child.stdout.off("data", look));
    child.stdout.on("data", look);
  });
}

/** Starts a turn that streams on. `longestPause(work)` gives the longest time between its events during the work. */
async function streamingTurn(world) {
  await world.api.script("talk", [say("word ".repeat(50_000), { slow: { chunks: 50_000, everyMs: 20 } })]);
  let [heard, longest] = [0, 0];
  const onEvent = () => {
    longest = Math.max(longest, performance.now() - heard);
    heard = performance.now();
  };
  const host = new Client(world, { onEvent });
  const { id } = await host.call("new_session", { folder: world.folder, worktree: false });
  await send(host, id, "talk");
  await world.api.waitFor({ marker: "talk" });

  const longestPause = async (work) => {
    const before = heard;
    await until(() => heard > before);
    longest = 0;
    await work();
    return longest;
  };
  return { host, longestPause };
}

export async function exporting({ rounds, exported }) {
  const world = await makeWorld();
  const long = await seed(world, 1, exported);
  const { host, longestPause } = await streamingTurn(world);
  // The answer is no part of the measure: it shares one pipe with the events, and takes long to parse here.
  const exportAll = async () => {
    const answer = host.call("export_markdown", { session: long });
    const waited = await longestPause(() => answerBegins(host));
    assert.ok((await answer).length > exported);
    return waited;
  };
  const pauses = await alternate(rounds, exportAll, () => longestPause(() => pause(3000)));
  const measure = `The longest pause in a streaming turn while ${count(exported)} entries are exported`;
  return [{ measure, against: "in 3 s with no export", unit: "ms", target: 1.2, ...pauses }];
}

export async function deleting({ rounds, exported }) {
  const [world, long, entries] = [await makeWorld(), [], exported / 10];
  while (long.length <= rounds) long.push(await seed(world, 1, entries));
  const { host, longestPause } = await streamingTurn(world);
  const deleteOne = () => longestPause(() => host.call("delete_session", { session: long.pop() }));
  const pauses = await alternate(rounds, deleteOne, () => longestPause(() => pause(3000)));
  const measure = `The longest pause in a streaming turn while ${count(entries)} entries are deleted`;
  return [{ measure, against: "in 3 s with no delete", unit: "ms", target: 1.2, ...pauses }];
}
