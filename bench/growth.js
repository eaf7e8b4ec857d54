// Each action on sessions, queues and files, through the calls that the window makes and from the shell.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { bash, say } from "../tests/support/api.js";
import { HostedSession } from "../tests/support/hosted.js";
import { seed, seedSessions } from "./scene.js";
import { atBothSizes } from "./sizes.js";

const LATEST = { anchor: { kind: "latest" }, limit: 100 };

export function sessionGrowth({ rounds, usual }) {
  return atBothSizes(rounds, usual.entries, "entries", async (run, entries) => {
    const world = await run.makeWorld();
    const other = await seed(world, 1, 4);
    const session = await run.time("import", () => seed(world, 1, entries));
    const client = await run.connect();
    const time = (name, call, input) => run.time(name, () => client.call(call, { session, ...input }));
    await time("open", "entries", LATEST);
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
    run.note("another session's longest wait during that", longest, "ms");
  });
}

export function historyGrowth({ rounds, usual }) {
  return atBothSizes(rounds, usual.sessions, "sessions", async (run, sessions) => {
    const world = await run.makeWorld();
    const session = await seedSessions(world, sessions, "hosted");
    const client = await run.connect();
    await run.time("list", () => client.call("snapshot"));
    await run.time("search", () => client.call("search", { words: "project cache", limit: 50 }));
    await run.time("usage", () => client.call("usage"));
    await run.time("usage as CSV", () => client.call("usage_csv"));
    assert.equal(JSON.parse(await run.timeCommand(["sessions", "--json"])).length, sessions);
    assert.match(
      await run.timeCommand(["sessions", "--search", "aardvark"], "sessions --search"),
      /aardvark/,
    );
    await run.timeCommand(["sessions", "show", session], "sessions show");
    assert.equal(JSON.parse(await run.timeCommand(["usage", "--json"])).sessions.length, sessions);
    assert.ok((await run.timeCommand(["audit"])).split("\n").length > sessions);
    await run.time("archive one", () => client.call("archive_session", { session, archived: true }));
    await run.time("delete one", () => client.call("delete_session", { session }));
  });
}

export function queueGrowth({ rounds }) {
  return atBothSizes(rounds, 10, "queued images of 100 KiB", async (run, messages) => {
    // The messages wait for the folder's trust.
    const world = await run.makeWorld({ trusted: false });
    let bytes = 0;
    const client = await run.connect({ onEvent: (event) => (bytes += JSON.stringify(event).length) });
    const { id: session } = await client.call("new_session", { folder: world.folder, worktree: false });
    const images = [{ mediaType: "image/png", data: Buffer.alloc(100 << 10).toString("base64") }];
    const ids = Array.from({ length: messages }, () => randomUUID());
    // A window lists the queue again after each change.
    const forEach = (name, act) =>
      run.time(name, async () => {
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
    run.note("events", bytes / 1024, "KiB");
  });
}

export function attachmentGrowth({ rounds, usual }) {
  return atBothSizes(rounds, usual.mebibytes, "MiB", async (run, mebibytes) => {
    const world = await run.makeWorld();
    const session = await seed(world, 1, 4);
    const client = await run.connect();
    const [id, data] = [randomUUID(), Buffer.alloc(1 << 20).toString("base64")];
    await run.time("attach a file", async () => {
      for (let piece = 0; piece < mebibytes; piece++)
        await client.call("store_attachment", { session, id, name: "a.log", offset: piece << 20, data });
    });
    const text = "a".repeat(mebibytes << 20);
    await run.time("store a draft", () => client.call("set_draft", { session, text }));
  });
}

function writeFiles(world, folder, files, word) {
  for (let file = 0; file < files; file++)
    world.write(`${folder}/d${file % 20}/${file}.js`, `${word} ${file}\n`);
}

async function commitFiles(world, files) {
  world.write(`${world.home}/.gitconfig`, "[user]\nname = Test\nemail = test@example.com\n");
  writeFiles(world, world.folder, files, "old");
  const made = await world.exec("sh", ["-ec", "git init -qb main; git add -A; git commit -qm first"]);
  assert.equal(made.code, 0, made.stderr);
}

export function rewindGrowth({ rounds, usual }) {
  return atBothSizes(rounds, usual.files, "files that a command changed", async (run, files) => {
    const world = await run.makeWorld();
    await commitFiles(world, files);
    await world.api.script("change", [bash("sh -c 'sed -i s/old/new/ d*/*.js'"), say("Changed.")]);
    const session = await HostedSession.open(world, await run.connect());
    await session.send("change");
    await session.finished("Changed.");
    const time = (name, call, input) => run.time(name, () => session.call(call, input));

    const [{ id: message }] = await session.call("sent_messages");
    const { version, files: listed } = await time("list what Rewind takes back", "plan_rewind", { message });
    assert.equal(listed.length, files);
    await time("Rewind", "rewind", { message, files: { version, kept: [] }, conversation: false });
    assert.equal(world.read("d0/0.js"), "old 0\n");
    await time("undo the Rewind", "undo_rewind");
    assert.equal(world.read("d0/0.js"), "new 0\n");
  });
}

export function fileGrowth({ rounds, usual }) {
  return atBothSizes(rounds, usual.files, "changed files", async (run, files) => {
    const world = await run.makeWorld();
    await commitFiles(world, files);
    const client = await run.connect();
    const { id: session, folder } = await run.time("make a worktree", () =>
      client.call("new_session", { folder: world.folder, worktree: true }),
    );
    const time = (name, call, input) => run.time(name, () => client.call(call, { session, ...input }));
    const review = () => client.call("review", { session, scope: { kind: "uncommitted" } });
    const act = async (action) => time(action, "act_on_files", { action, files: (await review()).files });

    writeFiles(world, folder, files, "new");
    assert.equal((await run.time("list", review)).files.length, files);
    await act("discard");
    await time("undo the discard", "undo_discard");
    for (const action of ["stage", "unstage", "stage"]) await act(action);
    await time("commit", "commit", { message: "Change all", version: (await review()).stagedVersion });
    await time("merge", "merge_home", { base: "main", commit: (await review()).head.commit });
    assert.equal(world.read("d0/0.js"), "new 0\n");
    const discard = await client.call("unsaved_work", { session });
    await time("remove the worktree", "remove_worktree", { discard });
  });
}
