import { expect, test } from "vitest";
import { bash, COMPOSER, makeWorld, say, until } from "../support/index.js";
import { ARMED } from "../support/targets.js";

const NOTICE = { role: "alertdialog" };

async function hold(options, prompt = "count") {
  const world = await makeWorld({ fault: "drops_results", dunst: true, ...options });
  await world.api.script("count", [bash("echo ran >> runs.txt")]);
  const app = await world.open();
  await app.send(prompt);
  await app.find(NOTICE);
  return { world, app, desktop: app.desktop };
}

test("a notice sends one notification, and a click raises its session", async () => {
  const { world, app, desktop } = await hold();
  await until(() => desktop.notificationCount());
  await world.cli([world.folder]);
  await app.gone(NOTICE);
  await desktop.xdotool("windowminimize", "--sync", app.window);

  await desktop.clickNotification();

  await expect.poll(() => desktop.activeWindow()).toBe(app.window);
  await app.find(NOTICE);
  expect(await desktop.notifications()).toHaveLength(1);
  expect(world.runs()).toBe(0);
});

test("a notification speaks the system's language, and its text is no markup", async () => {
  const { desktop } = await hold({ language: "de" }, "count <b>a & b</b>");
  await until(() => desktop.notificationCount());

  const [{ summary, body }] = await desktop.notifications();
  expect(summary).toMatch(/angehalten|wartet/i);
  expect(body).toContain("count &lt;b&gt;a &amp; b&lt;/b&gt;");
});

test("the config chooses which notifications are sent", async () => {
  const { world, app, desktop } = await hold({ config: { notifications: "off" } }, "count silently");

  world.writeConfig({ notifications: "held" });
  await world.api.script("greet", [say("Hello.")]);
  const { id } = await app.call("new_session", { folder: world.folder, profile: null, worktree: false });
  const send = (text) => app.call("tell", { session: id, intent: { kind: "send", text, images: [] } });
  await send("greet");
  await until(async () => (await app.call("snapshot")).sessions.some(({ unread }) => unread));
  await send("count aloud");

  await until(() => desktop.notificationCount());
  const sent = await desktop.notifications();
  expect(sent).toHaveLength(1);
  expect(sent[0].summary).toMatch(/held|hold/i);
});

test("no notification daemon is no error", async () => {
  const { app } = await hold({ dunst: false });
  await app.find(ARMED);

  await app.press("Escape");

  await app.focused(COMPOSER);
  expect(await app.all({ role: "alert" })).toEqual([]);
  expect(app.program.stderr).not.toContain("panicked");
});
