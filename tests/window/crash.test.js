// After SIGKILL everything that was shown is there again, and nothing is left running.

import { describe, expect, test } from "vitest";
import { bash, COMPOSER, makeWorld, SAMPLED_ON_OLD, say, until } from "../support/index.js";
import { CHECKED, NOTICE } from "../support/targets.js";

async function queueAndDraft(app) {
  await app.send("A queued message");
  await until(async () => (await app.text(COMPOSER)) === "");
  await app.find("A queued message");
  await app.fill(COMPOSER, "An unsent draft");
  const [{ id: session }] = (await app.call("snapshot")).sessions;
  await until(async () => (await app.call("draft", { session })).text === "An unsent draft");
}

/** Gives the next window, once it shows what the killed one did. */
async function crash(app, shown) {
  const { world } = app;
  for (const text of shown) await app.find(text);
  await app.kill("SIGKILL");
  await expect.poll(() => world.processes()).toEqual([]);

  const next = await world.open([]);
  for (const text of [...shown, "A queued message"]) await next.find(text);
  await expect.poll(() => next.text(COMPOSER)).toBe("An unsent draft");
  const { live } = await next.call("snapshot");
  expect(live.filter(({ activity, asks }) => activity.kind !== "idle" || asks.length > 0)).toEqual([]);
  expect(await world.api.requests({ contains: "A queued message" })).toEqual([]);
  return next;
}

test("a page whose process dies comes back, with the held action", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [bash(CHECKED)]);
  const app = await world.open();
  await app.send("Please count");
  await app.find(NOTICE);

  process.kill(world.processes().find(({ command }) => command.includes("WebKitWebProcess")).pid, "SIGKILL");

  // The driver's session ends with the page, so real keys have to show that the notice is back.
  await until(async () => {
    await app.desktop.xdotool("key", "Return", "sleep", 0.2);
    return world.runs() === 1;
  });
  expect(await world.api.billedChecks()).toBe(1);
  expect(Object.keys(world.config().acknowledgements)).toEqual([world.api.gateway]);
});

describe.for(SAMPLED_ON_OLD)("with Claude Code %s", (claude) => {
  test("while a reply streams", async () => {
    const world = await makeWorld({ claude });
    await world.api.script("story", [say("Once upon a time", { pause: "never" })]);
    await world.api.script("queued", [say("Noted.")]);
    await world.api.script("unsent", [say("It goes on.")]);
    const app = await world.open();
    await app.send("Tell a story");
    await app.find("Once upon a time");
    await queueAndDraft(app);

    const next = await crash(app, ["Tell a story", "Once upon a time"]);

    await next.find("The work was interrupted");
    await next.find({ css: "[data-standing=interrupted]" });
    await next.focused(COMPOSER);
    await next.press("Enter");
    await next.find("It goes on.");
    const [resumed] = await world.api.requests({ marker: "unsent" });
    expect(JSON.stringify(resumed.body.messages)).toMatch(/Tell a story.*A queued message.*An unsent draft/);
  });

  test("while an action is held", async () => {
    const world = await makeWorld({ claude, fault: "drops_results" });
    await world.api.script("count", [bash(CHECKED, { text: "I will count.", pause: "end" })]);
    const app = await world.open();
    await app.send("Please count");
    await app.find("I will count.");
    await queueAndDraft(app);
    await world.api.release("end");
    // With a draft, a bar stands in for the notice until the user turns to it.
    await app.click({ role: "button", name: "Review", within: { css: ".notice-bar" } });
    await app.find({ ...NOTICE, text: CHECKED });

    const next = await crash(app, ["Please count", "I will count.", "echo ran >> runs.txt"]);

    await next.find({ css: ".tool-card[data-state=cancelled]" });
    expect(await next.all({ css: "[data-ask], .notice-bar" })).toEqual([]);
    expect(world.runs()).toBe(0);
    expect(await world.api.billedChecks()).toBe(0);
    expect(world.config().acknowledgements ?? {}).toEqual({});
  });

  test("while a command runs", async () => {
    const world = await makeWorld({ claude });
    await world.api.script("wait", [bash("echo ran >> runs.txt; sleep 600 | cat")]);
    const app = await world.open();
    await app.send("Please wait");
    await until(() => world.processes().some(({ command }) => command === "sleep 600"));
    await queueAndDraft(app);

    const next = await crash(app, ["Please wait", "sleep 600"]);

    await next.find("Interrupted");
    expect(world.runs()).toBe(1);
    expect(await world.api.requests({ kind: "model" })).toHaveLength(1);
  });
});
