// Runs a scene of actions at its usual size and at ten times that, on this machine and over ssh.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Client } from "../tests/support/client.js";
import { HOST, Remote } from "../tests/support/remote.js";
import { alternate, closeWorlds, field, makeWorld } from "./scene.js";

/** One run of a scene: the way to its world, and what it has measured there. */
class Run {
  values = {};
  units = {};

  constructor(isOverSsh) {
    this.isOverSsh = isOverSsh;
  }

  async makeWorld(options) {
    this.world = await makeWorld(options);
    if (this.isOverSsh) {
      this.near = await makeWorld();
      await Remote.start(this.near, this.world);
    }
    return this.world;
  }

  startCli(args) {
    return this.isOverSsh ? this.near.spawn("ssh", [HOST, "holdpoint", ...args]) : this.world.startCli(args);
  }

  /** Connects as the window does. */
  async connect(options) {
    const client = new Client(this, options);
    await client.call("snapshot");
    return client;
  }

  note(name, value, unit) {
    this.values[name] = value;
    this.units[name] = unit;
  }

  async time(name, work) {
    const began = performance.now();
    const result = await work();
    this.note(name, performance.now() - began, "ms");
    return result;
  }

  /** Times a command of the shell, and gives its output. */
  async timeCommand(args, name = args.join(" ")) {
    const { code, stdout, stderr } = await this.time(
      `\`holdpoint ${name}\``,
      () => this.startCli(args).result,
    );
    assert.equal(code, 0, stderr);
    return stdout;
  }
}

/** Runs `scene(run, size)` in a new world for each sample. */
export async function atBothSizes(rounds, usual, what, scene) {
  let units;
  const side = (isOverSsh, size) => async () => {
    const run = new Run(isOverSsh);
    await scene(run, size);
    const status = readFileSync(`/proc/${run.world.service().pid}/status`, "utf8");
    run.note("the service's peak memory", Number(/^VmHWM:\s+(\d+)/m.exec(status)[1]) / 1024, "MiB");
    await closeWorlds();
    units = run.units;
    return run.values;
  };
  const here = await alternate(rounds, side(false, usual * 10), side(false, usual));
  const overSsh = await alternate(rounds, side(true, usual * 10), side(true, usual));
  return Object.entries(units).map(([action, unit]) => ({
    usual,
    what,
    action,
    unit,
    here: field(here, action),
    overSsh: field(overSsh, action),
  }));
}
