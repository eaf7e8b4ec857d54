// Holdpoint at rest, against an empty Tauri window.

import { setTimeout as pause } from "node:timers/promises";
import { App } from "../tests/support/app.js";
import { built, holdpoint } from "../tests/support/paths.js";
import { until } from "../tests/support/until.js";
import { alternate, cpuMs, field, isClaude, makeWorld, pssMiB, seedSessions } from "./scene.js";
import { count } from "./table.js";

/** Runs `take(world, program)` for both programs, in a home with history. */
async function compare({ rounds, sessions }, take) {
  // An empty window would otherwise emulate the GPU that Xvfb lacks, which Holdpoint does not.
  const world = await makeWorld({ env: { WEBKIT_DISABLE_COMPOSITING_MODE: "1" } });
  await seedSessions(world, sessions);
  await world.desktop();
  const side = (program) => async () => {
    const sample = await take(world, program);
    await until(() => world.processes().length === 0);
    return sample;
  };
  return alternate(rounds, side(holdpoint()), side(built("examples/empty-window")));
}

export async function start(scale) {
  const times = await compare(scale, async (world, program) => {
    const began = Date.now();
    // The page keeps the times, so the driver can stay away until the start is over.
    const app = await App.open(world, program, [], { beforeDriving: () => pause(2000) });
    const marks = ["first-contentful-paint", ...(program === holdpoint() ? ["composer-ready"] : [])];
    const latest = (marks) =>
      performance.timeOrigin +
      Math.max(...marks.map((mark) => performance.getEntriesByName(mark)[0]?.startTime));
    const ready = await until(() => app.run(latest, marks));
    await app.kill("SIGTERM");
    return ready - began;
  });
  const measure = `Start until the composer takes keys, ${count(scale.sessions)} sessions`;
  return [{ measure, against: "first paint of an empty window", unit: "ms", target: 1.15, ...times }];
}

export async function idle(scale) {
  const readings = await compare(scale, async (world, command) => {
    const program = world.spawn(command);
    await pause(scale.settleMs);
    const processes = world.processes();
    const before = cpuMs(processes);
    await pause(scale.settleMs);
    const cpu = (100 * (cpuMs(processes) - before)) / scale.settleMs;
    const reading = { cpu, memory: pssMiB(processes), claude: processes.filter(isClaude(world)).length };
    if (program.ended) throw new Error(program.stderr);
    await program.kill("SIGTERM");
    return reading;
  });
  const measure = `Idle memory, ${count(scale.sessions)} sessions`;
  return [
    { measure, against: "an empty window", unit: "MiB", target: 1.3, ...field(readings, "memory") },
    { measure: "Idle CPU", unit: "%", target: 1, samples: field(readings, "cpu").samples },
    { measure: "Idle Claude Code", unit: "processes", target: 0, samples: field(readings, "claude").samples },
  ];
}
