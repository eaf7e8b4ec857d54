// A session keeps its context until the user deletes it, and then its words are in no file.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { API_KEY, bash, call, Client, inTerminal, makeWorld, SAMPLED_ON_NEW, say } from "../support/index.js";
import { lastRequest, openSession, reaches, send, sessions } from "../support/sessions.js";

const WORD = "zebrafish";

/** The files outside the project folder that hold the word. */
function filesWith(world, word) {
  return readdirSync(world.root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.startsWith(world.folder))
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => readFileSync(path).includes(word))
    .map((path) => relative(world.root, path));
}

async function turn(world, client, session, text, replies) {
  await world.api.script(text, replies);
  await send(client, session, text);
  await reaches(world, session, { state: "idle", lastReply: replies.at(-1).text });
}

describe.for(SAMPLED_ON_NEW)("with Claude Code %s", (claude) => {
  test("a deleted session's words are in no file, and its fork keeps only its own part", async () => {
    const world = await makeWorld({ claude });
    const file = world.write("notes.txt", WORD);
    const { client, session } = await openSession(world);
    await turn(world, client, session, "Remember quince", [say("Noted.")]);
    const fork = (await client.call("fork", { session })).id;
    await world.api.script("Count the", [say(`One ${WORD}.`)]);
    await turn(world, client, session, `Feed the ${WORD}`, [
      call("Read", { file_path: file }),
      call("Write", { file_path: file, content: "Fed." }),
      bash(`yes ${WORD} | head -20000`),
      call("Agent", { description: "Count", prompt: `Count the ${WORD}`, run_in_background: false }),
      call("Bash", { command: `echo ${WORD}; sleep 600`, run_in_background: true }),
      say(`Fed the ${WORD}.`),
    ]);
    await client.call("set_draft", { session, text: `More ${WORD}` });
    await client.call("rename_session", { session, title: `The ${WORD}` });
    const attachment = { id: crypto.randomUUID(), name: "a.txt", offset: 0, data: btoa(WORD) };
    await client.call("store_attachment", { session, ...attachment });
    expect(filesWith(world, WORD).join()).toMatch(/^(?=.*file-history)(?=.*tool-results)(?=.*subagents)/);

    await client.call("delete_session", { session });

    expect(filesWith(world, WORD)).toEqual([]);
    await turn(world, client, fork, "Which fruit", [say("That one.")]);
    expect(await lastRequest(world)).toContain("Remember quince");
  });

  test("a session and its fork keep their context when Claude Code has cleaned up", async () => {
    const world = await makeWorld({ claude });
    await world.api.script("Remember", [say("Noted.")]);
    const { session_id: session } = JSON.parse(
      (await world.cli(["-p", "Remember quince", "--output-format=json"])).stdout,
    );
    await inTerminal(world, "And the medlar", { resume: session });
    await sessions(world, "--json");
    const cleanUp = () => rmSync(join(world.home, ".claude/projects"), { recursive: true });
    cleanUp();

    const client = new Client(world);
    const fork = (await client.call("fork", { session })).id;
    for (const id of [fork, session]) {
      cleanUp();
      await turn(world, client, id, `Which fruits, ${id}`, [say("Those two.")]);
      expect(await lastRequest(world)).toMatch(/quince.*medlar/);
      await sessions(world, "stop", id);
    }
  });
});

test("sessions of the terminal, and those under a profile's own folder, are erased too", async () => {
  const world = await makeWorld();
  const env = { CLAUDE_CONFIG_DIR: world.mkdir("home/work-claude"), ANTHROPIC_API_KEY: API_KEY };
  world.writeConfig({ profiles: { work: { baseUrl: world.api.url, env } } });
  const ofTerminal = await inTerminal(world, `Feed the ${WORD}`);
  const name = `${WORD} ${"n".repeat(100_000)}`;
  await world.api.script(WORD, [say("Done.")]);
  const run = await world.cli(["-p", `Wash the ${WORD}`, "--profile", "work", "--name", name]);
  expect(run.code, run.stderr).toBe(0);
  const listed = JSON.parse(await sessions(world, "--json"));
  expect(listed.map(({ id }) => id)).toContain(ofTerminal);
  expect(Math.max(...listed.map(({ title }) => title.length))).toBe(80);
  expect(filesWith(world, WORD).join()).toContain("work-claude");

  const client = new Client(world);
  await Promise.all(listed.map(({ id }) => client.call("delete_session", { session: id })));

  expect(filesWith(world, WORD)).toEqual([]);
});
