import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { inTerminal, makeWorld, SAMPLED_ON_OLD, say, transcriptOf, until } from "../support/index.js";

async function sessions(world, ...args) {
  const { code, stdout, stderr } = await world.cli(["sessions", "--json", ...args]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

const ids = async (world, ...args) => (await sessions(world, ...args)).map(({ id }) => id);

test("an empty home lists nothing and says what to do", async () => {
  const world = await makeWorld();
  expect(await sessions(world)).toEqual([]);
  expect(await world.cli(["sessions"])).toMatchObject({
    code: 0,
    stdout: "",
    stderr: expect.stringContaining("holdpoint FOLDER"),
  });
});

test.each(SAMPLED_ON_OLD)("sessions of plain Claude Code %s are listed and found", async (claude) => {
  const world = await makeWorld({ claude, folder: "my shöp.v2-new" });
  await world.api.script("Größe", [say("Use --force-with-lease, not C++.")]);
  await world.api.script("second", [say("Nothing to add.")]);
  const first = await inTerminal(world, "Ändere die Größe");
  const second = await inTerminal(world, "A second session");
  const file = transcriptOf(world, first);
  const untouched = () => [readFileSync(file, "utf8"), statSync(file).mtimeMs];
  const before = untouched();

  const listed = await sessions(world);
  expect(listed.map(({ id }) => id)).toEqual([second, first]);
  expect(listed[1]).toEqual({
    id: first,
    conversation: first,
    title: "Ändere die Größe",
    folder: world.folder,
    origin: "terminal",
    rehearsal: false,
    mode: expect.any(String),
    model: expect.stringMatching(/^claude-/),
    pinned: false,
    archived: false,
    createdAt: expect.stringMatching(/Z$/),
    updatedAt: expect.stringMatching(/Z$/),
  });
  expect(await ids(world, "--limit", "1")).toEqual([second]);
  for (const words of ["ÄNDERE", "--force-with-lease", "c++ größe", '"not C++', "lease*)"])
    expect(await ids(world, "--search", words), words).toEqual([first]);
  expect(await ids(world, "--search", "größe", "second")).toEqual([]);
  expect(await ids(world, "--search", `"'*(`)).toEqual([]);
  expect((await sessions(world, "--search", "lease"))[0].excerpt).toBe("Use --force-with-lease, not C++.");
  expect(untouched()).toEqual(before);

  await world.api.script("aardvark", [say("Noted.")]);
  await inTerminal(world, "One more about the aardvark", { resume: first });
  expect(await ids(world, "--search", "aardvark")).toEqual([first]);
  expect(await ids(world)).toEqual([first, second]);
});

test("a damaged transcript is named and hides no other, and none steers the terminal", async () => {
  const world = await makeWorld();
  await world.api.script("Hello", [say("Hi.")]);
  const id = await inTerminal(world, "Hello \u001b[2J\u202e there");
  const damaged = world.write(join(dirname(transcriptOf(world, id)), "broken.jsonl"), "{not json\n");

  const { code, stdout, stderr } = await world.cli(["sessions", "--search", "hello"]);

  expect(code).toBe(0);
  expect(stderr).toContain(`${damaged} is damaged`);
  expect(stdout).toContain(id);
  expect(stdout).toContain(`${world.folder}  Hello \ufffd[2J\ufffd there\n`);
  expect([...stdout].filter((character) => "\u001b\u202e".includes(character))).toEqual([]);
});

test("a damaged database is set aside and named, and Holdpoint's sessions return", async () => {
  const world = await makeWorld();
  await world.api.script("Hello", [say("An aardvark.")]);
  expect((await world.cli(["-p", "Hello"])).code).toBe(0);
  const [{ id, origin }, ...others] = await sessions(world);
  expect([origin, others]).toEqual(["holdpoint", []]);
  world.write(join(world.holdpointHome, "holdpoint.db"), "not a database ".repeat(999));

  const { stdout, stderr } = await world.cli(["sessions", "--search", "aardvark"]);

  expect(stdout).toContain(id);
  expect(world.read(stderr.match(/kept as (\S+),/)[1])).toBe("not a database ".repeat(999));
});

test("text that was streaming when Holdpoint was killed is found", async () => {
  const world = await makeWorld();
  const text = `${"wait ".repeat(30)}aardvark ${"zebra ".repeat(5000)}`;
  await world.api.script("Hello", [say(text, { slow: { chunks: 5000, everyMs: 50 } })]);
  const running = world.startCli(["-p", "Hello"]);
  running.child.stdin.end();
  const journal = join(world.holdpointHome, "holdpoint.db-wal");
  await until(() => world.exists(journal) && world.read(journal).includes("zebra"));
  await running.kill("SIGKILL");

  await expect.poll(() => ids(world, "--search", "aardvark")).toHaveLength(1);
});

test("several programs share one home", async () => {
  const world = await makeWorld();
  const prompts = ["first", "second", "third"];
  for (const prompt of prompts) await world.api.script(prompt, [say("Done.")]);
  const runs = await Promise.all(
    prompts.flatMap((prompt) => [world.cli(["-p", prompt]), world.cli(["sessions"])]),
  );

  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0, 0]);
  expect((await sessions(world)).map(({ title }) => title).sort()).toEqual(prompts);
});
