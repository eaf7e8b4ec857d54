// Many changes and a new worktree against git itself, and a long diff against a short one.

import assert from "node:assert/strict";
import { Client } from "../tests/support/client.js";
import { built } from "../tests/support/paths.js";
import { alternate, field, makeWorld, watchPaints } from "./scene.js";
import { count } from "./table.js";

async function repository(script) {
  const world = await makeWorld();
  const commit = "git add -A; git -c user.name=T -c user.email=t@example.com commit -qm first";
  const { code, stderr } = await world.exec("sh", ["-ec", `git init -q; ${script(commit)}`]);
  assert.equal(code, 0, stderr);
  return world;
}

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** A command that adds a line to every `step`th of the files. */
const appendTo = (files, step, word) =>
  `awk 'BEGIN { for (n = 0; n < ${files}; n += ${step}) { f = "d" n % 101 "/" n ".js"; print "${word} " n >> f; close(f) } }'`;

export async function checkpoint({ rounds, files }) {
  // Neither git nor a checkpoint trusts the time of a file that was only just written.
  const world = await repository(
    (commit) => `mkdir $(seq -f d%g 0 100); ${appendTo(files, 1, "old")}; sleep 3; ${commit}`,
  );
  const run = async (program, args) => {
    const { code, stderr } = await world.exec(program, args);
    assert.equal(code, 0, stderr);
  };
  const take = (moment) =>
    run(built("examples/checkpoint"), [`${world.holdpointHome}/checkpoints`, world.folder, moment]);
  const change = () => run("sh", ["-c", appendTo(files, files / 10, "new")]);
  const ours = async () => {
    await change();
    const before = await timed(() => take("begin"));
    await change();
    return { before, after: await timed(() => take("end")) };
  };
  const status = async () => {
    await change();
    return timed(() => run("git", ["status"]));
  };
  const times = await alternate(rounds, ours, async () => ({
    before: await status(),
    after: await status(),
  }));
  return ["before", "after"].map((moment) => ({
    measure: `A checkpoint of ${count(files)} files with 10 changed, ${moment} a turn`,
    against: "`git status`",
    unit: "ms",
    target: 1.5,
    ...field(times, moment),
  }));
}

export async function listing({ rounds, files }) {
  const world = await repository(
    (commit) =>
      `mkdir $(seq -f d%g 0 100); ${appendTo(files, 1, "old")}; sleep 1; ${commit}; ${appendTo(files, 10, "new")}`,
  );
  const client = new Client(world);
  const { id: session } = await client.call("new_session", { folder: world.folder, worktree: false });
  const ours = async () =>
    assert.equal(
      (await client.call("review", { session, scope: { kind: "uncommitted" } })).files.length,
      files / 10,
    );
  const theirs = () => world.exec("sh", ["-c", "git status --porcelain -uall; git diff --numstat"]);
  const times = await alternate(
    rounds,
    () => timed(ours),
    () => timed(theirs),
  );
  const measure = `Listing ${count(files / 10)} changed files of ${count(files)}`;
  return [{ measure, against: "`git status` and `git diff --numstat`", unit: "ms", target: 2, ...times }];
}

export async function worktree({ rounds, files }) {
  const world = await repository(
    (commit) => `mkdir $(seq -f d%g 0 100); ${appendTo(files, 1, "old")}; ${commit}
      git clone -q --bare . ../origin; git remote add origin ../origin; git fetch -q; git branch -qu origin/$(git branch --show-current)`,
  );
  const client = new Client(world);
  const { id: other } = await client.call("new_session", { folder: world.folder, worktree: false });
  const git = async (script) => assert.equal((await world.exec("sh", ["-ec", script])).code, 0);
  /** Times the work, and the slowest answer that another session gets meanwhile. */
  const withNeighbour = async (work) => {
    let [isWorking, wait] = [true, 0];
    const making = timed(work).finally(() => (isWorking = false));
    while (isWorking) {
      wait = Math.max(
        wait,
        await timed(() => client.call("rename_session", { session: other, title: "Other" })),
      );
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return { making: await making, wait };
  };
  const ours = async () => {
    let made;
    const times = await withNeighbour(async () => {
      made = await client.call("new_session", { folder: world.folder, worktree: true });
    });
    await client.call("delete_session", { session: made.id });
    await git(`git worktree remove --force '${made.folder}'`);
    return times;
  };
  const theirs = async () => {
    const times = await withNeighbour(() =>
      git("git fetch -q; git worktree add -q -B own ../own @{upstream}"),
    );
    await git("git worktree remove --force ../own");
    return times;
  };
  const times = await alternate(rounds, ours, theirs);
  const against = "`git fetch` and `git worktree add`";
  return [
    {
      measure: `Making a worktree of ${count(files)} files`,
      against,
      unit: "ms",
      target: 1.2,
      ...field(times, "making"),
    },
    {
      measure: "Another session's slowest answer meanwhile",
      unit: "ms",
      target: 100,
      samples: field(times, "wait").samples,
    },
  ];
}

export async function diff({ rounds, lines }) {
  const write = (name, lines, word) =>
    `seq -f 'const ${word}%g = sum(items, "price");' ${lines / 2} > ${name}.js`;
  const both = (word) => `${write("long", lines, word)}; ${write("short", 100, word)}; echo ${word} > a.txt`;
  const world = await repository((commit) => `${both("old")}; ${commit}; ${both("new")}`);
  const app = await world.open();
  await app.send("/diff");
  await app.find({ css: ".diff-line" });
  await app.run(watchPaints);
  // A file that is folded again forgets its diff, so each round loads it anew.
  const open = async (name) => {
    const settle = () => new Promise((resolve) => setTimeout(resolve, 250));
    for (
      let unfolded;
      (unfolded = document.querySelector(".file-toggle[aria-expanded=true]"));
      await settle()
    )
      unfolded.click();
    await settle();
    const began = performance.now();
    document.querySelector(`.file-toggle[title="${name}"]`).click();
    const isShown = (line) => line && getComputedStyle(line).visibility === "visible";
    return (
      (await window.painted(() => isShown(document.querySelector(`.diff-line[data-file$="${name}"]`)))) -
      began
    );
  };
  const times = await alternate(
    rounds,
    () => app.run(open, "long.js"),
    () => app.run(open, "short.js"),
  );
  return [
    {
      measure: `Opening a diff of ${count(lines)} lines`,
      against: "one of 100",
      unit: "ms",
      target: 1.5,
      ...times,
    },
  ];
}
