// A home on a real network file system. sshfs needs no server but a program, and cannot hold a socket.

import { chmodSync, cpSync, existsSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { bash, Client, makeWorld, ROOT, say, until } from "../support/index.js";
import { holdpoint } from "../support/paths.js";
import { reaches, sessions } from "../support/sessions.js";
import { CHECKED } from "../support/targets.js";

/** Moves Holdpoint's home to a file server, and returns its folder there. */
async function mountHome(world) {
  const [home, served] = [world.holdpointHome, world.mkdir("served")];
  cpSync(home, served, { recursive: true });
  const server = world.write(join(world.root, "sftp"), "#!/bin/sh\nexec /usr/lib/openssh/sftp-server\n");
  chmodSync(server, 0o755);
  world.daemon("sshfs", ["-f", "-o", `ssh_command=${server}`, `server:${served}`, home]);
  await until(() => readFileSync("/proc/mounts", "utf8").includes(home), "the mount");
  onTestFinished(() => world.exec("fusermount3", ["-uz", home]));
  return served;
}

test("the first release's database opens, and the service and scripts work on it at once", async () => {
  const world = await makeWorld();
  cpSync(join(ROOT, "crates/store/src/tests/version-1.db"), join(world.holdpointHome, "holdpoint.db"));
  const served = await mountHome(world);
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);

  const id = await sessions(world, "start", "Please count");
  const scripts = await Promise.all([1, 2].map(() => world.cli(["-p", "Please count"])));
  await reaches(world, id, { state: "idle", lastReply: "Counted." });

  expect(scripts).toMatchObject([1, 2].map(() => ({ code: 0, stdout: "Counted.\n" })));
  expect(world.runs()).toBe(3);
  expect(await sessions(world, "show", "main")).toContain("Größen prüfen");
  const client = new Client(world);
  await client.call("delete_session", { session: id });
  expect(existsSync(join(served, "holdpoint.db-shm"))).toBe(false);
  expect(await world.cli(["serve", "--stop"])).toMatchObject({ code: 0, stderr: "" });
  const check = await world.exec("sqlite3", [join(served, "holdpoint.db"), "PRAGMA integrity_check"]);
  expect(check.stdout).toBe("ok\n");
});

test("a second machine is told where the service runs, and takes over once that has ended", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  const served = await mountHome(world);
  await world.api.script("count", [bash(CHECKED)]);
  const id = await sessions(world, "start", "Please count");
  await reaches(world, id, { waitsFor: { kind: "notice" } });
  const socketFolder = () => world.read(join(served, "service/socket"));
  const first = socketFolder();
  // The other machine has a name of its own, and does not see this one's socket.
  const elsewhere = 'hostname other && { [ ! -d "$0" ] || mount -t tmpfs none "$0"; } && exec "$@"';
  const onOther = (...args) =>
    world.exec("unshare", [
      "--map-root-user",
      "--uts",
      "--mount",
      "sh",
      "-c",
      elsewhere,
      first,
      holdpoint(),
      ...args,
    ]);

  const refusal = { code: 1, stderr: expect.stringContaining(`already running on ${hostname()}`) };
  expect(await onOther("sessions", "send", id, "Hello")).toMatchObject(refusal);
  expect(await onOther("serve", "--stop")).toMatchObject(refusal);
  await world.api.script("Greet", [{ text: "Done." }]);
  expect(await onOther("-p", "Greet")).toMatchObject({ code: 0, stdout: "Done.\n" });
  await reaches(world, id, { waitsFor: { kind: "notice" } });

  process.kill(world.service().pid, "SIGKILL");
  await expect.poll(() => world.processes()).toEqual([]);
  await sessions(world, "send", id, "Hello");
  const second = socketFolder();
  await world.cli(["serve", "--stop"]);
  expect([first, second].filter(existsSync)).toEqual([]);
  expect(await onOther("sessions", "send", id, "Hello")).toMatchObject({ code: 0, stderr: "" });
  expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);
});
