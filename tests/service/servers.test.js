// Run: the servers of `.claude/launch.json`.

import { expect, test } from "vitest";
import { Client, until } from "../support/index.js";
import { get, launchFile, occupy, project, Task } from "../support/tasks.js";

const LAUNCH = ".claude/launch.json";
const at = (port) => `http://localhost:${port}/`;

test("each worktree serves its own files on its own port, also from a file that only the main checkout has", async () => {
  const world = await project();
  const usual = await occupy();
  world.write(
    LAUNCH,
    launchFile(
      { port: usual, cwd: world.folder },
      { name: "by argument", port: usual, args: [usual], cwd: "${workspaceFolder}", url: `${at(usual)}cart` },
      { name: "own choice", args: [0] },
      { name: "fixed", port: usual, autoPort: false },
      { name: "missing", runtimeExecutable: "no-such-program" },
      {
        name: "by a shell",
        runtimeExecutable: "sh",
        runtimeArgs: ["-c", `cd '${world.folder}' && node server.js $WEB_PORT`],
        program: null,
        env: { WEB_PORT: 3000 },
      },
    ),
  );
  const first = await Task.open(world);
  const second = await Task.open(world, first.client);
  await expect(first.call("start_server", { name: "web" })).rejects.toThrow("command_not_accepted");

  for (const task of [first, second]) {
    expect(await task.run()).toBe(at(task.port));
    expect(await get(at(task.port))).toBe(task.folder);
  }
  expect(await first.run("by argument")).toBe(`${at(first.port + 1)}cart`);
  expect(await get(await first.run("own choice"))).toBe(first.folder);
  expect(await first.run("by a shell")).toBe(at(first.port + 5));
  expect(await get(at(first.port + 5))).toBe(first.folder);
  await expect(first.run("fixed")).rejects.toThrow(`Port ${usual} is in use`);
  await expect(first.run("missing")).rejects.toThrow("“no-such-program” was not found");

  await second.call("stop_server", { name: "web" });
  await occupy(second.port);
  expect(await second.run()).toBe(at(second.port + 9));
});

test("a crash keeps its log, a changed command waits for a yes, and a server stays listed when its file breaks", async () => {
  const world = await project({ [LAUNCH]: launchFile({}) });
  const task = await Task.open(world);
  await expect(get(`${await task.run()}crash`)).rejects.toThrow();
  const { state, command } = await task.serverReaches("crashed");
  expect(state.reason.en).toBe("It ended with exit code 1.");
  expect(await task.call("server_log", { name: "web" })).toContain("The cart is broken");

  world.write(`${task.folder}/${LAUNCH}`, launchFile({ env: { NODE_OPTIONS: "--no-warnings" } }));
  await expect(task.call("accept_command", { version: command.version })).rejects.toThrow("changed_since");
  await expect(task.call("start_server", { name: "web" })).rejects.toThrow("command_not_accepted");
  await task.run();

  world.write(`${task.folder}/${LAUNCH}`, '{\n"configurations": [}');
  const { servers, serversProblem } = await task.commands();
  expect(servers).toMatchObject([{ name: "web", state: { kind: "running" } }]);
  expect(serversProblem.message.en).toMatch(/launch\.json has a mistake in line 2, column 20/);
});

test("nothing of a server is left, however it is ended", { timeout: 120_000 }, async () => {
  // One helper leaves the process group, and the other clears its variables.
  const line = "setsid sleep 601 & env -i sleep 602 & node server.js";
  const world = await project({ "conductor.json": { scripts: { run: line } } });
  const left = () => world.processes().filter(({ command }) => /^sleep 60|server\.js/.test(command));
  let client = new Client(world);
  let task = await Task.open(world, client);
  const endService = async (signal) => {
    process.kill(world.service().pid, signal);
    await until(() => world.processes().length === 0);
    task.client = client = new Client(world);
  };
  const endings = {
    "a crash": () => get(`${at(task.port)}crash`).catch(() => task.serverReaches("crashed", "run")),
    "its Stop": () => task.call("stop_server", { name: "run" }),
    "the session's stop": () => task.call("stop_session"),
    "the archive": () => task.call("archive_session", { archived: true }),
    "the service's end": () => endService("SIGTERM"),
    "the service's death": () => endService("SIGKILL"),
    "the worktree's removal": async () => {
      await task.removeWorktree();
      task = await Task.open(world, client);
    },
    "the deletion": () => task.call("delete_session"),
  };
  for (const [name, end] of Object.entries(endings)) {
    const [address] = await Promise.all([task.run("run"), task.run("run")]);
    expect(address, name).toBe(at(task.port));
    await until(() => left().filter(({ command }) => command.startsWith("sleep")).length === 2);
    expect((await client.call("work_in_progress")).working).toBe(1);
    await end();
    expect(left(), name).toEqual([]);
  }
});

test("the archive ends what the set-up has left running, and a worktree's removal ends its terminal", async () => {
  const world = await project({ ".holdpoint.json": { setup: "sleep 603 >/dev/null 2>&1 &" } });
  const count = (line) => world.processes().filter(({ command }) => command.startsWith(line)).length;
  const task = await Task.open(world);
  await task.call("accept_command", { version: (await task.commands()).setup.version });
  await task.call("retry_setup");
  await task.setupReaches("done");
  const size = { columns: 80, rows: 24 };
  const terminal = await task.call("open_terminal", { program: { kind: "shell" }, size });
  await task.client.call("write_terminal", { terminal, data: btoa("sleep 604\n") });
  await until(() => count("sleep 60") === 2);

  await task.call("archive_session", { archived: true });
  expect([count("sleep 603"), count("sleep 604")]).toEqual([0, 1]);

  await task.removeWorktree();
  await until(() => count("sleep 604") === 0);
});
