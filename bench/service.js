// The service alone.

import { setTimeout as pause } from "node:timers/promises";
import { Client } from "../tests/support/client.js";
import { until } from "../tests/support/until.js";
import { makeWorld, pssMiB, seedSessions } from "./scene.js";
import { count } from "./table.js";

export async function service({ rounds, sessions, settleMs }) {
  const world = await makeWorld();
  await seedSessions(world, sessions);
  const samples = [];
  while (samples.length < rounds) {
    const client = new Client(world);
    await client.call("snapshot");
    await pause(settleMs / 5);
    // The client is the same program, so its share of the code counts too.
    samples.push(pssMiB(world.processes()));
    await client.end();
    await until(() => world.processes().length === 0);
  }
  return [
    {
      measure: `An idle service and one client, ${count(sessions)} sessions`,
      samples,
      unit: "MiB",
      target: 30,
    },
  ];
}
