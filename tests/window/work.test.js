import { mkdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { bash, call, inTerminal, makeWorld, say } from "../support/index.js";
import { DIALOG, openSettings } from "../support/settings.js";
import { ask, button, CHECKED, IDLE } from "../support/targets.js";

const COMMIT = "git -c user.name=Test -c user.email=test@example.com commit -q --allow-empty -m first";

async function choose(app, action) {
  await app.click({ ...button("Actions for"), within: { role: "main" } });
  await app.click({ role: "menuitem", name: action });
}

test("a rewind asks for trust first, names the true loss and can be undone", async () => {
  const world = await makeWorld();
  const file_path = `${world.folder}/notes.txt`;
  await world.api.script("note", [call("Write", { file_path, content: "Claude's\n" }), say("Noted.")]);
  let app = await world.open();
  await app.send("Please note it");
  await app.find("Noted.");
  await app.find(IDLE);
  world.write("notes.txt", "Claude's\nand mine\n");
  world.writeConfig({ trustedFolders: [] });
  app = await app.restart();

  await app.click(button("Rewind"));
  await app.find(ask("trust"));
  await app.gone(DIALOG);
  await app.click({ ...button("Trust this folder"), within: { css: "[data-armed=true]" } });
  await app.click({ role: "radio", name: /^Files/ });
  await app.find({ ...DIALOG, text: "Lines removed: 2" });
  expect(await app.text(DIALOG)).toContain("whether Claude, a command or you made it");
  await app.click({ ...button("Rewind files"), within: DIALOG });
  await app.find("Files rewound");
  expect(world.exists("notes.txt")).toBe(false);

  await choose(app, "Undo the last rewind");
  await app.find("Rewind undone");
  expect(world.read("notes.txt")).toBe("Claude's\nand mine\n");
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

test("a profile's dialog keeps an edit that was made in the file meanwhile", async () => {
  const world = await makeWorld({ config: { profiles: { work: { baseUrl: "http://127.0.0.1:1" } } } });
  const app = await world.open([]);
  await openSettings(app, "Gateways");
  await app.click(button("Edit: work"));
  await app.fill({ name: "Model", within: DIALOG }, "opus");
  world.writeConfig({ profiles: { work: { baseUrl: world.api.url } } });
  await app.press("Enter");
  await app.gone(DIALOG);
  expect(world.config().profiles.work).toMatchObject({ baseUrl: world.api.url, model: "opus" });
});

test("the usage page starts anew at midnight, and a login shell that fails is named", async () => {
  const world = await makeWorld({ env: { SHELL: "/bin/false" } });
  const app = await world.open([]);
  await app.find("Sessions lack the variables of your login shell");
  // The page's clock stands two seconds before midnight, and its loads are counted.
  await app.run(() => {
    const [Real, invoke] = [Date, globalThis.fetch];
    const ahead = new Real().setHours(23, 59, 58, 0) - Real.now();
    globalThis.Date = class extends Real {
      constructor(...given) {
        super(...(given.length ? given : [Real.now() + ahead]));
      }
    };
    globalThis.loadedOn = new Set();
    globalThis.fetch = (url, request) => {
      if (String(request?.body).includes("daily_limits")) globalThis.loadedOn.add(new Date().getDate());
      return invoke(url, request);
    };
  });
  await app.click(button(/^Usage/));
  await expect.poll(() => app.run(() => globalThis.loadedOn.size)).toBe(2);
});
