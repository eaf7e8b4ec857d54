// Real sessions while the gateway changes, connections drop and processes are killed. A seed fixes the
// choices; their timing against the sessions still varies. HOLDPOINT_SEEDS=FIRST-LAST chooses the seeds.

import { setTimeout as pause } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { CLAUDE_VERSIONS, makeWorld, until } from "../support/index.js";
import { killIfAlive } from "../support/processes.js";
import { Host } from "./host.js";
import { User } from "./user.js";

const [FIRST, LAST = FIRST] = (process.env.HOLDPOINT_SEEDS ?? "1-4").split("-").map(Number);
const SEEDS = Array.from({ length: LAST - FIRST + 1 }, (_, index) => FIRST + index);
const STEPS = 24;
const totals = {};
const count = (what, amount = 1) => (totals[what] = (totals[what] ?? 0) + amount);

function seeded(seed) {
  let state = (seed * 2_654_435_761) % 2_147_483_647;
  const next = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return { next, chance: (share) => next() < share, pick: (list) => list[Math.floor(next() * list.length)] };
}

test.each(SEEDS)("seed %i", async (seed) => {
  const random = seeded(seed);
  const world = await makeWorld({ claude: CLAUDE_VERSIONS[seed % 2], env: { CLAUDE_CODE_MAX_RETRIES: "2" } });
  const users = [];
  const see = (event) => users.find(({ id }) => id === event.session)?.see(event);
  let host = new Host(world, see);
  for (const name of ["one", "two", "three"]) users.push(await User.start(world, host, random, name));

  const live = async () => (await host.call("snapshot")).live;
  const isWaiting = ({ activity, asks }) => activity.kind === "idle" || asks.length > 0;
  const noProcessIsLeft = () => until(() => world.processes().length === 0, "every process to end");
  async function answerAll() {
    for (const { session, asks } of await live()) {
      if (asks.length > 0) count(await users.find(({ id }) => id === session).answer(host, asks[0]));
    }
  }

  const moves = {
    send: (user) => user.send(host),
    wait: () => until(async () => (await live()).every(isWaiting), "the sessions to need their user"),
    stop: (user) => user.tell(host, { kind: "stop" }),
    auto: (user) => user.tell(host, { kind: "set_mode", mode: "auto" }),
    other: (user) =>
      user.tell(host, { kind: random.pick(["use_billed_checks", "try_server_checks", "cycle_mode"]) }),
    async drop(user) {
      await user.api.set("drops_connection");
      await pause(random.next() * 300);
      await user.api.set("healthy");
    },
    killClaude() {
      const victim = random.pick(world.processes().filter(({ command }) => command.startsWith(world.claude)));
      if (victim) killIfAlive(victim.pid, "SIGKILL");
    },
    async killHoldpoint() {
      await host.end("SIGKILL");
      await noProcessIsLeft();
      host = new Host(world, see);
    },
  };
  const deck = "send send send send wait wait wait wait stop auto other drop killClaude killHoldpoint".split(
    " ",
  );

  for (const user of users) await user.send(host);
  for (let step = 0; step < STEPS; step++) {
    const move = random.pick(deck);
    await moves[move](random.pick(users));
    if (move.startsWith("kill")) count(move);
    // This wait is the fault's moment, not a guess at how long something takes.
    await pause(random.next() * 200);
    if (random.chance(0.7)) await answerAll();
  }
  await until(async () => {
    await answerAll();
    return (await live()).every(({ activity }) => activity.kind === "idle");
  }, "every session to come to rest");

  await host.end();
  await noProcessIsLeft();
  host = new Host(world, see);
  await host.call("snapshot");
  for (const user of users) {
    count("runs", await user.check(host));
    count("billed", await user.api.billedChecks());
  }
  await Promise.all(users.map((user) => user.checkThatItGoesOn(host)));
});

afterAll(() => {
  console.log(`Fault run, seeds ${FIRST} to ${LAST}:`, totals);
  expect(totals.runs).toBeGreaterThan(0);
});
