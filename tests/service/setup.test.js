// A new worktree's base, set-up, ports and teardown, and the user's yes to the repository's commands.

import { expect, test } from "vitest";
import { bash, Client, say, until } from "../support/index.js";
import { COMMIT, sh } from "../support/repository.js";
import { project, Task } from "../support/tasks.js";

const FILE = ".holdpoint.json";
const PRINT = 'echo "$HOLDPOINT_PORT $HOLDPOINT_ROOT"';
const ACCEPT = { kind: "allow", always: true };
/** It ends once the test has written `go` into the main checkout. */
const WAIT = 'echo waiting; until [ -e "$HOLDPOINT_ROOT/go" ]; do sleep 0.05; done';

async function start(world, ...args) {
  const { code, stdout, stderr } = await world.cli(["sessions", "start", ...args]);
  expect(code, stderr).toBe(0);
  const show = async () =>
    JSON.parse((await world.cli(["sessions", "show", stdout.trim(), "--json"])).stdout);
  return { show, stderr };
}

async function withRemote(world) {
  await sh(
    world,
    "git clone -q . ../origin; git remote add origin ../origin; git fetch -q; git branch -qu origin/main",
  );
}

test("the set-up waits for a yes, ends before the first action, and shares its ports with all that the session runs", async () => {
  const world = await project({ [FILE]: { setup: `${WAIT}; ${PRINT} > setup.txt` } });
  await world.api.script("work", [bash(`cat setup.txt > action.txt; ${PRINT} >> action.txt`), say("Done.")]);
  const task = await Task.open(world);
  await task.send("Please work");
  const { about } = await task.ask("trust");
  expect(about.changes).toEqual([{ file: FILE, name: "setup", value: expect.stringContaining(WAIT) }]);
  expect(await task.bodies("setup")).toEqual([]);

  await task.answer("trust", ACCEPT);
  await until(async () => (await task.bodies("setup"))[0]?.output === "waiting\n");
  expect([(await task.live()).hasProcess, await world.api.requests({ marker: "work" })]).toEqual([false, []]);
  world.write("go", "");
  await task.finished("Done.");

  const expected = `${task.port} ${world.folder}\n`;
  expect(world.read(`${task.folder}/action.txt`)).toBe(expected + expected);
  expect(await task.bodies("setup")).toMatchObject([{ ending: { kind: "done" } }]);
  await task.tell("run_command", { command: `${PRINT} > own.txt` });
  const terminal = await task.call("open_terminal", {
    program: { kind: "shell" },
    size: { columns: 80, rows: 24 },
  });
  await task.client.call("write_terminal", { terminal, data: btoa(`${PRINT} > pane.txt\n`) });
  for (const file of ["own.txt", "pane.txt"].map((name) => `${task.folder}/${name}`)) {
    await until(() => world.exists(file) && world.read(file) === expected, file);
  }
});

test("a set-up that a kill cut off runs again, with the same ports, and a finished one does not", async () => {
  const world = await project({
    [FILE]: { setup: `echo $HOLDPOINT_PORT >> "$HOLDPOINT_ROOT/runs.txt"; ${WAIT}` },
  });
  const task = await Task.open(world);
  await task.answer("trust", ACCEPT);
  await until(() => world.runs() === 1);
  process.kill(world.service().pid, "SIGKILL");
  await until(() => world.processes().length === 0);

  world.write("go", "");
  await world.api.script("work", [say("Done.")]);
  task.client = new Client(world);
  await task.send("Please work");
  await task.finished("Done.");
  await task.call("stop_session");
  await world.api.script("again", [say("Again.")]);
  await task.send("Please again");
  await task.finished("Again.");
  expect(world.read("runs.txt")).toBe(`${task.port}\n${task.port}\n`);
});

test("a failure keeps its output, and Retry runs a changed command only after a yes, and once", async () => {
  const world = await project({ [FILE]: '{\n  "setup": npm ci\n}' });
  const task = await Task.open(world);
  await task.setupReaches("failed");
  expect((await task.bodies("setup"))[0].ending.reason.en).toMatch(
    /\.holdpoint\.json has a mistake in line 2, column 12/,
  );

  const retryWith = async (setup) => {
    world.write(`${task.folder}/${FILE}`, JSON.stringify({ setup }));
    await expect(task.call("retry_setup")).rejects.toThrow("command_not_accepted");
    await task.call("accept_command", { version: (await task.commands()).setup.version });
    await Promise.all([task.call("retry_setup"), task.call("retry_setup")]);
    await task.setupReaches("running");
    world.write("go", "");
  };
  await retryWith(`${WAIT}; rm "$HOLDPOINT_ROOT/go"; echo no such package >&2; exit 7`);
  await task.setupReaches("failed");
  await expect.poll(() => task.call("summary")).toMatchObject({ setupProblem: "It ended with exit code 7." });
  await retryWith(WAIT);
  await task.setupReaches("done");
  const [, failed, ...later] = await task.bodies("setup");
  expect([failed.output, failed.ending.reason.en]).toEqual([
    "waiting\nno such package\n",
    "It ended with exit code 7.",
  ]);
  expect(later).toMatchObject([{ ending: { kind: "done" } }]);
});

test("the session goes on without a set-up that is declined or stopped, and nothing of that is left", async () => {
  const world = await project({ [FILE]: { setup: "setsid sleep 601 & sleep 602" } });
  const sleeping = () => world.processes().filter(({ command }) => /^sleep 60/.test(command));
  await world.api.script("work", [say("Done.")]);
  const task = await Task.open(world);
  await task.send("Please work");
  await task.ask("trust");
  await task.call("skip_setup");
  await task.finished("Done.");
  expect(await task.bodies("setup")).toEqual([]);

  await task.call("accept_command", { version: (await task.commands()).setup.version });
  const next = await Task.open(world, task.client);
  await until(() => sleeping().length === 2);
  await next.call("stop_session");
  expect([sleeping(), (await next.commands()).setupState, await next.bodies("problem")]).toEqual([
    [],
    "due",
    [],
  ]);

  await next.send("Please work");
  await until(() => sleeping().length === 2);
  await next.call("skip_setup");
  expect(sleeping()).toEqual([]);
  await next.finished("Done.");
});

test("a repository with no file is offered one once, and that serves its later worktrees", async () => {
  const world = await project({ "package-lock.json": "{}" });
  const first = await Task.open(world);
  await first.setupReaches("offered");
  expect((await first.commands()).suggestedSetup).toBe("npm ci");
  const second = await Task.open(world, first.client);
  await second.setupReaches("absent");

  await first.call("write_setup_file", { command: 'touch "made"' });
  await expect(first.call("write_setup_file", { command: "other" })).rejects.toThrow("not_saved");
  const third = await Task.open(world, first.client);
  await Promise.all([first, third].map((task) => task.setupReaches("done")));
  expect(JSON.parse(world.read(FILE))).toEqual({ setup: 'touch "made"' });
  expect([first, second, third, world].map(({ folder }) => world.exists(`${folder}/made`))).toEqual([
    true,
    false,
    true,
    false,
  ]);
});

test("the teardown runs only as accepted, and a worktree stays if it fails or leaves new work", async () => {
  const scripts = {
    setup: 'echo "$CONDUCTOR_PORT" > port.log',
    archive: 'rm port.log; echo "$CONDUCTOR_WORKSPACE_PATH" > "$CONDUCTOR_ROOT_PATH/torn-down"',
  };
  const world = await project({ "conductor.json": { scripts }, ".gitignore": "*.log\n" });
  const task = await Task.open(world);
  await task.answer("trust", ACCEPT);
  await task.setupReaches("done");
  expect(world.read(`${task.folder}/port.log`)).toBe(`${task.port}\n`);

  const change = (archive) =>
    world.write(`${task.folder}/conductor.json`, JSON.stringify({ scripts: { archive } }));
  for (const [archive, refusal] of [
    ["echo the database is busy; false", "the database is busy"],
    ["touch notes.txt", "worktree_unsaved"],
  ]) {
    change(archive);
    await expect(task.removeWorktree()).rejects.toThrow("command_not_accepted");
    await task.call("accept_command", { version: (await task.commands()).teardown.version });
    await expect(task.removeWorktree()).rejects.toThrow(refusal);
  }
  change(scripts.archive);
  await task.removeWorktree();
  expect([world.read("torn-down"), world.exists(task.folder)]).toEqual([`${task.folder}\n`, false]);

  const other = await Task.open(world, task.client);
  await other.setupReaches("done");
  world.write(`${other.folder}/conductor.json`, "{");
  await expect(other.removeWorktree()).rejects.toThrow("config_broken");
  await other.call("skip_teardown", { skip: true });
  await other.removeWorktree();
  expect([world.read("torn-down"), world.exists(other.folder)]).toEqual([`${task.folder}\n`, false]);
});

test("worktrees made at once start from the fetched base, and a command that came with it waits", async () => {
  const world = await project();
  await withRemote(world);
  world.write(`../origin/${FILE}`, JSON.stringify({ setup: "touch pulled" }));
  await sh(world, `cd ../origin; ${COMMIT} newer`);
  const client = new Client(world);
  const tasks = await Promise.all([1, 2, 3].map(() => Task.open(world, client)));

  for (const task of tasks) {
    expect((await task.ask("trust")).about.changes).toMatchObject([{ value: "touch pulled" }]);
    expect([await task.bodies("note"), world.exists(`${task.folder}/pulled`)]).toEqual([[], false]);
  }
  expect(new Set(tasks.map(({ port }) => port)).size).toBe(3);
  expect((await tasks[0].call("review", { scope: { kind: "branch", base: null } })).files).toEqual([]);
});

test("a shell starts a task in a worktree, and is told of a command that needs a yes and of a failed fetch", async () => {
  const world = await project({ [FILE]: { setup: "touch ready" } });
  await withRemote(world);
  await sh(world, "rm -rf ../origin");
  await world.api.script("work", [bash("cp ready seen"), say("Done.")]);
  for (const prompt of [["--", "Please work"], ["Please work"]]) {
    const refused = await world.cli(["sessions", "start", "--worktree", ...prompt]);
    expect([refused.code, refused.stderr]).toEqual([
      1,
      expect.stringMatching(/--trust.*\n- .holdpoint.json: setup = touch ready/),
    ]);
  }
  const onlyBranch = await world.cli(["sessions", "start", "--trust", "--worktree", "fix/cart"]);
  expect([onlyBranch.code, onlyBranch.stderr]).toEqual([1, expect.stringContaining("empty")]);

  const { show, stderr } = await start(world, "--trust", "--worktree", "fix/cart", "--", "Please work");
  expect(stderr).toContain("origin/main could not be fetched");
  await until(async () => (await show()).lastReply === "Done.");
  const { folder, port, setup } = await show();
  expect([world.exists(`${folder}/seen`), world.exists("ready"), port % 10, setup]).toEqual([
    true,
    false,
    0,
    "done",
  ]);
  expect(await sh(world, `git -C '${folder}' branch --show-current`)).toBe("fix/cart\n");

  const again = await world.cli(["sessions", "start", "--worktree", "fix/cart", "--", "Please work"]);
  expect([again.code, again.stderr]).toEqual([1, expect.stringContaining("fix/cart")]);
  expect(JSON.parse((await world.cli(["sessions", "--json"])).stdout)).toHaveLength(1);
});
