import { mkdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { bash, inTerminal, makeWorld, say } from "../support/index.js";
import { DIALOG } from "../support/settings.js";
import { button, CHECKED } from "../support/targets.js";

const COMMIT = "git -c user.name=Test -c user.email=test@example.com commit -q --allow-empty -m first";

async function choose(app, action) {
  await app.click({ ...button("Actions for"), within: { role: "main" } });
  await app.click({ role: "menuitem", name: action });
}

test("a file that a command deleted comes back, and the user's own edit stays", async () => {
  const world = await makeWorld();
  await world.exec("sh", ["-c", "git init -q; echo .env >.gitignore; echo 1 | tee notes.txt both.txt .env"]);
  await world.api.script("tidy", [bash("sh -c 'rm notes.txt .env; echo 2 >both.txt'"), say("Tidied.")]);
  const app = await world.open();
  await app.send("Please tidy up");
  await app.find(button("2 files changed"));
  world.write("both.txt", "mine\n");

  await app.click(button("Rewind"));
  await app.find({ ...DIALOG, text: "2 files can go back" });
  await app.click({ role: "radio", name: "Conversation and files" });
  await app.find({ ...DIALOG, text: "git ignores it" });
  await app.screenshot("rewind-files");
  expect(await app.axe()).toEqual([]);
  await app.click(button("Rewind both"));
  await app.find({ css: "[data-cut]", text: "Tidied." });
  expect([world.read("notes.txt"), world.read("both.txt")]).toEqual(["1\n", "mine\n"]);

  await choose(app, "Undo the last rewind");
  await app.find("Rewind undone");
  await app.gone({ css: "[data-cut]" });
  expect(world.exists("notes.txt")).toBe(false);
});

test("a worktree session is deleted in one dialog, and nothing ends before the user agrees", async () => {
  const world = await makeWorld();
  await world.exec("sh", ["-c", `git init -q && ${COMMIT}`]);
  await world.api.script("work", [bash(CHECKED), say("Working.", { pause: "end" })]);
  const app = await world.open([]);
  const { id: session, worktree } = await app.call("new_session", { folder: world.folder, worktree: true });
  await app.click({ css: `[data-session="${session}"]` });
  await app.send("Please work");
  await app.find("Working.");

  await choose(app, "Remove worktree");
  await app.find({ ...DIALOG, text: "The session is at work" });
  await app.click(button("Keep worktree"));
  await choose(app, "Delete");
  await app.find(DIALOG);
  await app.press("Esc");
  await app.gone(DIALOG);
  expect((await app.call("unsaved_work", { session })).working).toBe(true);

  await choose(app, "Delete");
  await app.click("Also remove its worktree");
  await app.find({ ...DIALOG, text: "runs.txt" });
  expect(await app.axe()).toEqual([]);
  await app.click(button("Discard work and delete"));
  await app.gone({ css: "[data-session]" });
  expect(world.exists(worktree.path)).toBe(false);
});

test("a terminal session's cost is unknown, and it can leave a folder that is gone", async () => {
  const world = await makeWorld();
  const cwd = `${world.home}/old`;
  mkdirSync(cwd);
  await world.api.script("hello", [say("Hello.")]);
  await inTerminal(world, "Say hello", { cwd });
  rmSync(cwd, { recursive: true });
  const app = await world.open([]);
  await app.click({ css: "[data-session]" });
  const cost = { role: "region", name: "Cost of this session" };
  await app.showStatus();
  await app.click({ css: "summary", within: cost });
  await app.find({ ...cost, text: "turns taken in the terminal" });
  expect(await app.text(cost)).not.toMatch(/\d/);

  await app.send("Go on");
  await app.click(button("Choose another folder"));
  await app.desktop.xdotool("windowactivate", "--sync", await app.desktop.window("Folder"));
  await app.desktop.xdotool("key", "alt+Home");
  await app.desktop.answerDialog("Folder", "alt+o");
  await app.find("now works in that folder");
  await app.gone(button("Choose another folder"));
});
