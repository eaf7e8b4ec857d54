// Set-up and servers in the real window.

import { expect, test } from "vitest";
import { Client, makeWorld, say, until } from "../support/index.js";
import { Remote } from "../support/remote.js";
import { ARMED, button } from "../support/targets.js";
import { get, launchFile, occupy, project, Task } from "../support/tasks.js";

const LAUNCH = { ".claude/launch.json": launchFile({}) };
const ADDRESS = { css: ".run-address" };

test("three tasks run at once, each with its own set-up and server, and a crash goes to its session", async () => {
  const setup =
    'echo Installing 12 packages; test -e "$HOLDPOINT_ROOT/online" || { echo The registry is away; exit 1; }';
  const world = await project({
    ...LAUNCH,
    ".holdpoint.json": { setup, teardown: 'touch "$HOLDPOINT_ROOT/torn-down"' },
  });
  await world.api.script("server crashed", [say("I will look at the cart.")]);
  const first = await Task.open(world);
  const app = await world.open(["--show", first.id]);
  await app.find(ARMED);
  await app.screenshot("run-trust");
  await app.click(button("Accept these settings"));
  await app.find("The registry is away");
  await app.find(button("Ask Claude"));
  await app.screenshot("run-setup-failed");
  world.write("online", "");
  await app.click(button("Retry"));
  await app.find("The worktree is set up");

  await app.click(button(/^Run$/));
  await app.find("node server.js");
  await app.screenshot("run-accept");
  await app.click(button("Accept and run"));
  await app.gone({ role: "dialog" });
  await app.find({ ...ADDRESS, text: `localhost:${first.port}` });
  const tasks = [first, await Task.open(world, first.client), await Task.open(world, first.client)];
  for (const task of tasks.slice(1)) {
    await world.cli(["--show", task.id]);
    await app.find({ css: `[data-pane="${task.id}"]`, text: "The worktree is set up" });
    await app.click(button(/^Run$/));
    await app.find({ ...ADDRESS, text: `localhost:${task.port}` });
  }
  for (const { port, folder } of tasks) expect(await get(`http://localhost:${port}`)).toBe(folder);
  await app.click(button(/^Log$/));
  await app.find("Listening on");
  expect(await app.axe()).toEqual([]);
  await app.screenshot("run-running");

  await expect(get(`http://localhost:${tasks[2].port}/crash`)).rejects.toThrow();
  await app.click(button("Ask Claude"));
  await app.find("I will look at the cart.");
  expect((await tasks[2].bodies("user"))[0].text).toContain("\n> Error: The cart is broken\n");
  await app.screenshot("run-crashed");

  await app.click({ ...button(/^Actions for/), within: { css: ".top-bar" } });
  await app.click({ role: "menuitem", text: "Remove worktree" });
  await app.find('touch "$HOLDPOINT_ROOT/torn-down"');
  await app.screenshot("run-teardown");
  await app.click({ ...button(/^Remove/), within: { role: "dialog" } });
  await until(() => world.exists("torn-down") && !world.exists(tasks[2].folder));
});

test("a repository with no commands shows only the offer of a set-up file", async () => {
  const world = await project({ "package-lock.json": "{}" });
  const task = await Task.open(world);
  const app = await world.open(["--show", task.id]);
  await app.find(button("Save and run"));
  expect(await app.all(button(/^Run$/))).toEqual([]);
  await app.screenshot("run-offer");
  await app.fill({ role: "textbox", name: "Set-up command" }, "echo Installing; sleep 600");
  await app.click(button("Save and run"));
  await app.find({ css: ".run-output", text: "Installing" });
  await app.screenshot("run-setup-running");
  await app.click(button("Skip set-up"));
  await app.find("The set-up was stopped");
});

test("a server on another host is reached through ssh, which opens none of the user's own forwards", async () => {
  const [local, far] = [await makeWorld(), await project(LAUNCH)];
  const task = await Task.open(far, new Client(far));
  const [own, ofServer] = [task.port + 5, task.port];
  const sshConfig = `LocalForward 127.0.0.1:${own} 127.0.0.1:${ofServer}`;
  const remote = await Remote.start(local, far, { forwards: true, sshConfig });
  await task.run();
  const app = await remote.open(["--show", task.id]);

  // Both machines share one loopback here, so the server's own port is taken.
  const address = `http://${await app.text(ADDRESS)}`;
  expect(Number(new URL(address).port)).not.toBe(ofServer);
  expect(await get(address)).toBe(task.folder);
  expect(await occupy(own)).toBe(own);

  await app.kill("SIGKILL");
  await until(() => !local.processes().some(({ command }) => command.startsWith("/usr/bin/ssh")));
  await expect(get(address)).rejects.toThrow();
});
