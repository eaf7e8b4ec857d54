// Each action on sessions, queues and files, at ten times its usual size against its usual size.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { Client } from "../tests/support/client.js";
import { alternate, closeWorlds, field, makeWorld, seed, seedSessions } from "./scene.js";
import { count } from "./table.js";

/** Ten times the job may take ten times as long. The rest is room for noise. */
const LINEAR = 12;
const MEMORY = "the service's peak memory";

/** What one run of a scene has measured, by name. */
class Readings {
  values = {};
  units = {};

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
}

/** Runs `scene(readings, size)` in a new world for each sample. The scene returns its world. */
async function grow(rounds, usual, what, scene) {
  let units;
  const side = (size) => async () => {
    const readings = new Readings();
    const world = await scene(readings, size);
    const status = readFileSync(`/proc/${world.service().pid}/status`, "utf8");
    readings.note(MEMORY, Number(/^VmHWM:\s+(\d+)/m.exec(status)[1]) / 1024, "MiB");
    await closeWorlds();
    units = readings.units;
    return readings.values;
  };
  const samples = await alternate(rounds, side(usual * 10), side(usual));
  return Object.entries(units).map(([name, unit]) => ({
    measure: `${count(usual * 10)} ${what}: ${name}`,
    against: count(usual),
    unit,
    target: LINEAR,
    ...field(samples, name),
  }));
}

async function connect(world, options) {
  const client = new Client(world, options);
  await client.call("snapshot");
  return client;
}

export function sessionGrowth({ rounds, usual }) {
  return grow(rounds, usual.entries, "entries", async (readings, entries) => {
    const world = await makeWorld();
    const other = await seed(world, 1, 4);
    const session = await readings.time("import", () => seed(world, 1, entries));
    const client = await connect(world);
    const time = (name, call, input) => readings.time(name, () => client.call(call, { session, ...input }));
    await time("export", "export_markdown");
    await time("find", "find_in_session", { text: "aardvark" });
    await time("list the messages to rewind to", "sent_messages");
    await time("rename", "rename_session", { title: "Another name" });
    await time("move", "move_session", { folder: world.mkdir("home/other") });
    const fork = await time("fork", "fork");
    await time("delete one of two copies", "delete_session", { session: fork.id });

    let [isDeleting, longest] = [true, 0];
    const deleted = time("delete", "delete_session").finally(() => (isDeleting = false));
    while (isDeleting) {
      const began = performance.now();
      await client.call("set_draft", { session: other, text: String(began) });
      longest = Math.max(longest, performance.now() - began);
    }
    await deleted;
    readings.note("another session's longest wait during that", longest, "ms");
    return world;
  });
}

export function historyGrowth({ rounds, usual }) {
  return grow(rounds, usual.sessions, "sessions", async (readings, sessions) => {
    const world = await makeWorld();
    const session = await seedSessions(world, sessions);
    const client = await connect(world);
    await readings.time("list", () => client.call("snapshot"));
    await readings.time("archive one", () => client.call("archive_session", { session, archived: true }));
    await readings.time("delete one", () => client.call("delete_session", { session }));
    return world;
  });
}

export function queueGrowth({ rounds }) {
  return grow(rounds, 10, "queued images of 100 KiB", async (readings, messages) => {
    // The messages wait for the folder's trust.
    const world = await makeWorld({ trusted: false });
    let bytes = 0;
    const client = await connect(world, { onEvent: (event) => (bytes += JSON.stringify(event).length) });
    const { id: session } = await client.call("new_session", { folder: world.folder, worktree: false });
    const images = [{ mediaType: "image/png", data: Buffer.alloc(100 << 10).toString("base64") }];
    const ids = Array.from({ length: messages }, () => randomUUID());
    // A window lists the queue again after each change.
    const forEach = (name, act) =>
      readings.time(name, async () => {
        for (const id of ids) {
          await act(id);
          await client.call("queue_previews", { session });
        }
      });
    const tell = (intent) => client.call("tell", { session, intent });
    await forEach("send all", (id) =>
      client.call("send_message", { session, message: { id, text: "Look", images } }),
    );
    await forEach("edit all", (id) => tell({ kind: "edit_queued", id, text: "Look again" }));
    await forEach("withdraw all", (id) => tell({ kind: "withdraw", id }));
    readings.note("events", bytes / 1024, "KiB");
    return world;
  });
}

export function attachmentGrowth({ rounds, usual }) {
  return grow(rounds, usual.mebibytes, "MiB", async (readings, mebibytes) => {
    const world = await makeWorld();
    const session = await seed(world, 1, 4);
    const client = await connect(world);
    const [id, data] = [randomUUID(), Buffer.alloc(1 << 20).toString("base64")];
    await readings.time("attach a file", async () => {
      for (let piece = 0; piece < mebibytes; piece++)
        await client.call("store_attachment", { session, id, name: "a.log", offset: piece << 20, data });
    });
    const text = "a".repeat(mebibytes << 20);
    await readings.time("store a draft", () => client.call("set_draft", { session, text }));
    return world;
  });
}

export function fileGrowth({ rounds, usual }) {
  return grow(rounds, usual.files, "changed files", async (readings, files) => {
    const world = await makeWorld();
    world.write(`${world.home}/.gitconfig`, "[user]\nname = Test\nemail = test@example.com\n");
    const write = (folder, word) => {
      for (let file = 0; file < files; file++) world.write(`${folder}/d${file % 20}/${file}.js`, `${word}\n`);
    };
    write(world.folder, "old");
    const made = await world.exec("sh", ["-ec", "git init -qb main; git add -A; git commit -qm first"]);
    assert.equal(made.code, 0, made.stderr);
    const client = await connect(world);
    const { id: session, folder } = await readings.time("make a worktree", () =>
      client.call("new_session", { folder: world.folder, worktree: true }),
    );
    const time = (name, call, input) => readings.time(name, () => client.call(call, { session, ...input }));
    const review = () => client.call("review", { session, scope: { kind: "uncommitted" } });
    const act = async (action) => time(action, "act_on_files", { action, files: (await review()).files });

    write(folder, "new");
    assert.equal((await readings.time("list", review)).files.length, files);
    await act("discard");
    await time("undo the discard", "undo_discard");
    for (const action of ["stage", "unstage", "stage"]) await act(action);
    await time("commit", "commit", { message: "Change all", version: (await review()).stagedVersion });
    await time("merge", "merge_home", { base: "main", commit: (await review()).head.commit });
    assert.equal(world.read("d0/0.js"), "new\n");
    const discard = await client.call("unsaved_work", { session });
    await time("remove the worktree", "remove_worktree", { discard });
    return world;
  });
}
