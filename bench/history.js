// Much history against little.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { COMPOSER } from "../tests/support/app.js";
import { until } from "../tests/support/until.js";
import { alternate, field, makeWorld, pssMiB, seed, seedSessions, watchPaints } from "./scene.js";
import { count } from "./table.js";

const FEW_EVENTS = 100;
const WORDS = { common: "project", rare: "aardvark" };

export async function transcript({ rounds, events, settleMs }) {
  const side = async (events) => {
    const world = await makeWorld();
    const session = await seed(world, 1, events);
    // The window starts in this later one.
    await seed(world, 1, 4);
    return async () => {
      const app = await world.open([]);
      await app.find({ css: '[data-seq="4"]' });
      await app.run(watchPaints);
      await pause(settleMs / 5);
      const open = async (row, events) => {
        const began = performance.now();
        row.click();
        const isShown = (entry) => entry && getComputedStyle(entry).visibility === "visible";
        return (
          (await window.painted(() => isShown(document.querySelector(`[data-seq="${events}"]`)))) - began
        );
      };
      const time = await app.run(open, await app.find({ css: `[data-session="${session}"] button` }), events);
      await pause(settleMs / 5);
      const memory = pssMiB(world.processes());
      await app.kill("SIGTERM");
      await until(() => world.processes().length === 0);
      return { time, memory };
    };
  };
  const readings = await alternate(rounds, await side(events), await side(FEW_EVENTS));
  const [measure, against] = [`Opening a transcript of ${count(events)} events`, `one of ${FEW_EVENTS}`];
  return [
    { measure, against, unit: "ms", target: 1.2, ...field(readings, "time") },
    { measure: "Memory with it open", against, unit: "MiB", target: 2, ...field(readings, "memory") },
  ];
}

export async function search({ rounds, sessions }) {
  const side = async (sessions) => {
    const world = await makeWorld();
    await seedSessions(world, sessions);
    const app = await world.open([]);
    await app.find(COMPOSER);
    for (const words of Object.values(WORDS)) {
      assert.match(JSON.stringify(await app.call("search", { words, limit: 50 })), new RegExp(words));
    }
    // Repeated, because the page's clock counts whole milliseconds.
    const time = async (words, repeats = 20) => {
      const began = performance.now();
      for (let repeat = 0; repeat < repeats; repeat++) {
        await window.__TAURI_INTERNALS__.invoke("call", { name: "search", input: { words, limit: 50 } });
      }
      return (performance.now() - began) / repeats;
    };
    return async () => ({ common: await app.run(time, WORDS.common), rare: await app.run(time, WORDS.rare) });
  };
  const times = await alternate(rounds, await side(sessions * 10), await side(sessions));
  return Object.keys(WORDS).map((kind) => ({
    measure: `Search for a ${kind} word over ${count(sessions * 10)} sessions`,
    against: `over ${count(sessions)}`,
    unit: "ms",
    target: 3,
    ...field(times, kind),
  }));
}
