// What the window's end does to work in progress, and the service's end to the window.

import { expect, test } from "vitest";
import { bash, COMPOSER, makeWorld, say, until } from "../support/index.js";
import { ARMED, button, CHECKED, IDLE } from "../support/targets.js";

const WAITS = "touch started; until [ -e go ]; do sleep 0.1; done; echo ran >> runs.txt";
const hasWindow = (world) => world.processes().some(({ command }) => command.includes("WebKitWebProcess"));

async function atWork(options) {
  const world = await makeWorld(options);
  await world.api.script("wait", [bash(WAITS), say("Waited.")]);
  const app = await world.open();
  await app.send("Please wait");
  await until(() => world.exists("started"));
  return { world, app };
}

async function leaveBy(app, name) {
  await app
    .click({ ...button(name), within: { role: "dialog" } })
    .catch(() => "the window may end before the click is confirmed");
  expect(await app.program.exit).toEqual({ code: 0, signal: null });
}

test("closing asks, and Stop stops", async () => {
  const { world, app } = await atWork();
  await app.close();
  await app.focused(button("Keep working"));
  expect(await app.axe()).toEqual([]);
  await app.press("Esc");
  await app.gone(button("Keep working"));

  await app.close();
  await leaveBy(app, "Stop");

  await expect.poll(() => world.processes()).toEqual([]);
  expect([world.runs(), world.config().keepRunning]).toEqual([0, undefined]);
});

test("Keep working can be remembered, and then a crash stops nothing either", async () => {
  const { world, app } = await atWork();
  await app.close();
  await app.click({ role: "switch", name: "Don't ask again" });
  await leaveBy(app, "Keep working");
  expect(world.config().keepRunning).toBe("always");

  const second = await world.open([]);
  await second.find({ css: ".tool-card[data-state=running]" });
  await second.close();
  expect(await second.program.exit).toEqual({ code: 0, signal: null });
  const third = await world.open([]);
  await third.focused(COMPOSER);
  await third.kill("SIGKILL");

  world.write("go", "");
  await expect.poll(() => world.processes()).toEqual([]);
  expect(world.runs()).toBe(1);
  await (await world.open([])).find("Waited.");
});

test("with `never`, closing stops the work and asks nothing", async () => {
  const { world, app } = await atWork({ config: { keepRunning: "never" } });
  await app.close();
  expect(await app.program.exit).toEqual({ code: 0, signal: null });
  await expect.poll(() => world.processes()).toEqual([]);
});

test("with no window an action is held, the notification comes, and a click opens the window on it", async () => {
  const world = await makeWorld({ fault: "drops_results", dunst: true });
  await world.api.script("count", [bash(CHECKED, { text: "I will count.", pause: "end" }), say("Counted.")]);
  const app = await world.open();
  const { desktop } = app;
  await app.send("Please count");
  await app.find("I will count.");
  // A later session is the one that a plain start would show.
  await app.call("new_session", { folder: world.folder, worktree: false });
  await app.close();
  await leaveBy(app, "Keep working");
  await until(() => !hasWindow(world));

  await world.api.release("end");
  await until(() => desktop.notificationCount());
  expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);
  await desktop.clickNotification();

  // No driver is attached to that window, so real keys have to show that the notice is in front.
  await desktop.window("^Holdpoint$");
  await until(async () => {
    await desktop.xdotool("key", "Return", "sleep", 0.2);
    return world.runs() === 1;
  });
  expect(await world.api.billedChecks()).toBe(1);
});

test("the window outlasts its service, and the work goes on with one click", async () => {
  const { world, app } = await atWork({ fault: "healthy" });
  await world.api.script("cut off", [say("Went on.")]);
  await app.fill(COMPOSER, "An unsent draft");

  process.kill(world.service().pid, "SIGKILL");

  await app.find({ css: ".tool-card[data-state=interrupted]" });
  await app.click({ ...button("Go on with"), within: { css: "[data-standing=interrupted]" } });
  await app.find("Went on.");
  await app.find(IDLE);
  expect([await app.text(COMPOSER), world.runs()]).toEqual(["An unsent draft", 0]);

  await world.cli(["serve", "--stop"]);
  await app.find({ role: "alert", text: "service was stopped" });
  expect(world.service()).toBeUndefined();
  await world.api.set("drops_results");
  await world.api.script("unsent", [bash(CHECKED)]);
  await app.click(button("Start it again"));
  await app.gone({ role: "alert" });
  await app.click(button("Send"));
  await app.find(ARMED);
});
