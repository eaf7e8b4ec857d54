import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { makeWorld, say } from "../support/index.js";
import { Keyring } from "../support/keyring.js";
import { button, DIALOG, openSettings, submit } from "../support/settings.js";

const SECRET = "sk-made-up-for-the-keyring";
const KEY = { Name: "ANTHROPIC_API_KEY", Value: SECRET };

/** The files and command lines that hold the secret. */
function leaks(world) {
  // Unlike a walk of our own, grep passes over the files that Claude Code removes meanwhile.
  const { stdout } = spawnSync("grep", ["-rlF", SECRET, world.root], { encoding: "utf8" });
  const files = stdout.split("\n").filter(Boolean);
  return [...files, ...world.processes().filter(({ command }) => command.includes(SECRET))];
}

async function worldThatNeedsTheSecret(options) {
  const world = await makeWorld(options);
  await world.api.requireKey(SECRET);
  await world.api.script("hello", [say("Let in.")]);
  return world;
}

async function typeSecret(app) {
  await openSettings(app, "Variables");
  await app.click(button("Add variable"));
  await submit(app, KEY);
}

async function expectToBeLetIn(app) {
  await app.click(button("Back"));
  await app.send("hello");
  await app.find("Let in.");
  expect(leaks(app.world)).toEqual([]);
}

test("a secret moves to the keyring, another process reads it, and it is found nowhere else", async () => {
  const world = await worldThatNeedsTheSecret({ config: { env: { ANTHROPIC_API_KEY: SECRET } } });
  const keyring = await Keyring.start(world);
  const app = await world.open();
  await openSettings(app, "Variables");
  expect(leaks(world)).toEqual([world.configPath]);
  await app.click(button("Move to the keyring"));
  await submit(app);
  await app.find("In the keyring");
  expect(await keyring.count()).toBe(1);
  await expectToBeLetIn(app);
  expect(await world.cli(["-p", "hello"])).toMatchObject({ code: 0, stdout: "Let in.\n" });

  await openSettings(app, "Variables");
  await app.click(button("Remove: ANTHROPIC_API_KEY"));
  await app.click(button("Remove", DIALOG));
  await expect.poll(() => keyring.count()).toBe(0);
});

test("with no keyring the window says so and can keep the secret for this run", async () => {
  const world = await worldThatNeedsTheSecret();
  const app = await world.open();
  await typeSecret(app);
  await app.find("No system keyring is running");
  expect(world.config().env).toBeUndefined();
  expect(await app.axe()).toEqual([]);
  await app.click(button("Keep for this run only"));
  await app.gone(DIALOG);
  await app.find("For this run only");
  await expectToBeLetIn(app);

  const nextRun = await world.cli(["-p", "hello"]);
  expect(nextRun).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Enter it again in the settings"),
  });
});

test("a locked keyring is named, and its prompt does not block the window", async () => {
  const world = await worldThatNeedsTheSecret();
  const keyring = await Keyring.start(world);
  const app = await world.open();
  await openSettings(app, "Gateways");
  await app.click(button("Add profile"));
  await submit(app, { Name: "work", "Base URL": world.api.url, "API key": SECRET });
  await app.gone(DIALOG);
  const run = () => world.cli(["-p", "hello", "--profile", "work"]);
  expect(await run()).toMatchObject({ code: 0, stdout: "Let in.\n" });

  await keyring.lock();
  expect(await run()).toMatchObject({ code: 1, stderr: expect.stringContaining("keyring is locked") });

  await keyring.startPrompter();
  await typeSecret(app);
  const prompt = await app.desktop.window("Unlock");
  await app.find("The keyring may ask you to unlock it");
  expect(await app.call("profile_names")).toEqual(["work"]);
  await app.desktop.xdotool("windowactivate", "--sync", prompt, "key", "Escape");
  await app.find("The system keyring is locked");
  await app.click(button("Keep for this run only"));
  await app.gone(DIALOG);
  await expectToBeLetIn(app);
});
