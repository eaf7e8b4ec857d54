// Real sessions while gateways, routes, classifiers and consent change, connections drop, the disk fills, folders move and
// processes are killed, also during review actions and between a window, a script and the terminal. A seed
// fixes the choices; their timing against the sessions still varies. HOLDPOINT_SEEDS=FIRST-LAST chooses the seeds.

import { dirname } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { afterAll, expect, onTestFailed, test } from "vitest";
import { smallDisk } from "../support/disk.js";
import { Client, makeWorld, until } from "../support/index.js";
import { killIfAlive } from "../support/processes.js";
import { seeded, seeds } from "../support/seeds.js";
import { checkBills, checkLedger, checkRuns, checkStore } from "./audit.js";
import { ClassifierChoice } from "./classifiers.js";
import { Gateway } from "./gateway.js";
import { Reviewer } from "./reviewer.js";
import { setupOf } from "./setup.js";
import { SharedSession } from "./shared-session.js";
import { User } from "./user.js";

const SEEDS = seeds("5-6");
const STEPS = 36;
/** How often a move comes, where that is more than the others. */
const WEIGHTS = {
  steer: 3,
  send: 7,
  wait: 5,
  revoke: 2,
  route: 2,
  tryServer: 2,
  auto: 2,
  share: 2,
  fillDisk: 3,
  review: 2,
};
const totals = {};
const count = (what, amount = 1) => (totals[what] = (totals[what] ?? 0) + amount);

test.each(SEEDS.map(setupOf).map((setup) => [setup.title, setup]))("%s", async (_, setup) => {
  const { seed, claude, route, date, classifier } = setup;
  const random = seeded(seed);
  const [config, env] = [{ fallbackClassifier: classifier }, { CLAUDE_CODE_MAX_RETRIES: "2" }];
  const world = await makeWorld({ claude, route, date, config, env });
  // By its later clock, Claude Code would take today's transcripts for old ones and delete them.
  world.write(`${world.home}/.claude/settings.json`, JSON.stringify({ cleanupPeriodDays: 36_500 }));
  const choice = new ClassifierChoice(classifier);
  const disk = await smallDisk(world, 128);
  disk.takeOverWorld();
  const gateways = await Promise.all(
    [1, 2, 3].map((number) => Gateway.start(world, route, seeded(seed * 3 + number))),
  );
  const users = [];
  let onStopped;
  const see = (event) => {
    if (event.kind === "sessions_changed") onStopped?.();
    users.find(({ id }) => id === (event.session?.id ?? event.session))?.see(event);
  };
  const history = [];
  onTestFailed(() => console.error([...users.map((user) => user.describe()), ...history].join("\n")));
  // One client acts, and is killed at times. Another sees all that happens.
  let host, observer;
  async function connect() {
    observer = new Client(world, { onEvent: see });
    await observer.call("hello");
    host = new Client(world, { hello: { client: "user" } });
  }
  await connect();
  let kills = 0;
  for (const name of ["one", "two", "three"])
    users.push(await User.start(world, host, random, gateways, choice, name));
  const reviewer = await Reviewer.start(world, host, random);
  const shared = await SharedSession.start(world, host, random);

  const live = async () => (await host.call("snapshot")).live;
  const isAtRest = ({ activity, tasks, asks }) =>
    activity.kind === "idle" && tasks.length + asks.length === 0;
  const isWaiting = (live) => isAtRest(live) || live.asks.length > 0 || live.session === shared.id;
  async function answerAll() {
    for (const asking of (await live()).filter(({ asks }) => asks.length > 0)) {
      const user = users.find(({ id }) => id === asking.session);
      const answer = await user.answer(host, asking);
      history.push(`${new Date().toISOString()} ${user.plot.owner} has answered ${answer}`);
      count(answer);
    }
  }
  async function restartHoldpoint(signal) {
    await host.call("hello", host.hello);
    if (signal) killIfAlive(world.service().pid, signal);
    else await world.cli(["serve", "--stop"]);
    await until(() => world.processes().length === 0, "every process to end");
    await observer.program.result;
    await connect();
    return host;
  }

  const moves = {
    send: (user) => user.send(host),
    steer: (user) => user.steer(host),
    wait: () => until(async () => (await live()).every(isWaiting), "the sessions to need their user"),
    stop: (user) => user.tell(host, { kind: "stop" }),
    auto: (user) => user.tell(host, { kind: "set_mode", mode: "auto" }),
    other: (user) => user.tell(host, { kind: random.pick(["cycle_mode", "restart"]) }),
    bill: (user) => user.useBilledChecks(host),
    tryServer: (user) => user.tryServerChecks(host),
    revoke: () => Promise.all(gateways.map((gateway) => gateway.revoke(host))),
    route: (user) => user.changeRoute(),
    classifier: () => choice.changeInSettings(host),
    async drop({ gateway: { api } }) {
      await api.set("drops_connection");
      await pause(random.next() * 300);
      await api.set("healthy");
    },
    killClaude() {
      const victim = random.pick(world.processes().filter(({ command }) => command.startsWith(world.claude)));
      if (victim) killIfAlive(victim.pid, "SIGKILL");
    },
    async killClient(user) {
      const call = host.try.bind(host);
      host.try = (...input) => {
        delete host.try;
        const answer = call(...input);
        setTimeout(() => host.killAndReturn(), random.next() * 4);
        return answer;
      };
      await user.send(host);
      await pause(10);
    },
    async killWindow(user) {
      const window = new Client(world);
      await window.call("hello", { window: "local" });
      // If the session rests, this makes it the window's.
      await user.send(window);
      const stopped = new Promise((resolve) => (onStopped = resolve));
      const { working } = await window.call("work_in_progress");
      await window.end("SIGKILL");
      // The work may have ended by itself meanwhile, and then nothing is announced.
      if (working > 0) await Promise.race([stopped, pause(12_000)]);
      else await pause(100);
    },
    killService() {
      kills++;
      return restartHoldpoint("SIGKILL");
    },
    async review() {
      kills++;
      const signal = random.pick(["SIGKILL", "SIGTERM", undefined]);
      count(`review ${await reviewer.interrupt(host, () => restartHoldpoint(signal))}`);
    },
    async fillDisk() {
      kills++;
      disk.fill();
      await pause(random.next() * 600);
      disk.free();
    },
    moveFolder: (user) => user.moveFolderAndBack(() => pause(random.next() * 400)),
    share: async () => count(`from the ${await shared.takeTurn(host)}`),
  };
  const deck = Object.keys(moves).flatMap((move) => Array(WEIGHTS[move] ?? 1).fill(move));

  for (const user of users) await user.send(host);
  for (let step = 0; step < STEPS; step++) {
    const [move, user] = [random.pick(deck), random.pick(users)];
    history.push(`${new Date().toISOString()} ${move} ${user.plot.owner}`);
    await moves[move](user);
    count(move);
    // This wait is the fault's moment, not a guess at how long something takes.
    await pause(random.next() * 200);
    if (random.chance(0.7)) await answerAll();
  }
  await host.call("stop_session", { session: shared.id });
  await until(async () => {
    await answerAll();
    return (await live()).every(isAtRest);
  }, "every session to come to rest");

  await restartHoldpoint();
  await host.call("snapshot");
  history.push(world.read(`${dirname(world.configPath)}/logs/holdpoint.log`));
  const logs = await Promise.all(gateways.map((gateway) => gateway.log()));
  const log = { issued: logs.flatMap(({ issued }) => issued), billed: logs.flatMap(({ billed }) => billed) };
  log.issued.sort((one, other) => one.at - other.at);
  expect(
    log.billed.filter(({ name }) => !name),
    "checks of no action",
  ).toEqual([]);
  for (const user of users) {
    count("runs", checkRuns(user, log));
    const bills = checkBills(user, log, setup);
    count("billed", bills.held.size);
    count("billedBuiltIn", bills.builtIn.length);
    count("billedUnseen", bills.unseen.size);
    count("ledgerOffBy", await checkLedger(user, host, bills, kills, setup));
    await checkStore(user, host);
  }
  await shared.check(host);
  await Promise.all(users.map((user) => user.checkThatItGoesOn(host)));
});

afterAll(() => {
  console.log(`Fault run, seeds ${SEEDS[0]} to ${SEEDS.at(-1)}:`, totals);
  expect(totals.runs).toBeGreaterThan(0);
});
