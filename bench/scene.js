// What the measures share: worlds, stored history, taking turns and reading the system's counters.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { built } from "../tests/support/paths.js";
import { World } from "../tests/support/world.js";

const worlds = [];

export async function makeWorld(options) {
  const world = new World(options);
  worlds.push(world);
  await world.start();
  return world;
}

export function closeWorlds() {
  return Promise.all(worlds.splice(0).map((world) => world.close()));
}

/** Adds made-up sessions to the world's home, and gives the id of the last. */
export async function seed(world, sessions, entries, origin = "imported") {
  const args = [world.holdpointHome, world.folder, sessions, entries, origin].map(String);
  const { code, stdout, stderr } = await world.exec(built("examples/seed"), args);
  assert.equal(code, 0, stderr);
  return stdout.trim();
}

export const seedSessions = (world, sessions, origin) => seed(world, sessions, 20, origin);

/** Runs both sides once unmeasured, then in every round, the other one first each time. */
export async function alternate(rounds, ours, theirs) {
  const [samples, base] = [[], []];
  const sides = [async () => samples.push(await ours()), async () => base.push(await theirs())];
  for (let round = 0; round <= rounds; round++) {
    for (const side of sides.reverse()) await side();
  }
  return { samples: samples.slice(1), base: base.slice(1) };
}

/** One field of what `alternate` gave. */
export function field({ samples, base }, name) {
  return { samples: samples.map((sample) => sample[name]), base: base.map((sample) => sample[name]) };
}

export const isClaude = (world) => (process) => process.command.startsWith(world.claude);

export function pssMiB(processes) {
  const kib = ({ pid }) =>
    Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]);
  return processes.reduce((sum, process) => sum + kib(process), 0) / 1024;
}

export function cpuMs(processes) {
  const ticks = ({ pid }) => {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8")
      .split(") ")
      .at(-1)
      .split(" ")
      .slice(11, 13);
    return Number(user) + Number(system);
  };
  return processes.reduce((sum, process) => sum + ticks(process), 0) * 10;
}

export function send(app, session, text) {
  return app.call("tell", { session, intent: { kind: "send", text, images: [] } });
}

/** Makes `window.painted(test)`, which gives the time just after the first frame in which `test()` holds. */
export function watchPaints() {
  window.painted = (test) =>
    new Promise((resolve) => {
      const look = () =>
        test() ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
      requestAnimationFrame(look);
    });
}
