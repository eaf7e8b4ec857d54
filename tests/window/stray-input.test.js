// A click or a key answers only what it was meant for.

import { expect, test } from "vitest";
import { bash, makeWorld, say } from "../support/index.js";
import { ARMED, ask, button, card, CHECKED, NOTICE } from "../support/targets.js";

/** Real input cannot be timed to an ask's first moment on a loaded machine, so the page itself is quick. */
function strikeNextAsk(app, kind) {
  return app.run((kind) => {
    const known = document.querySelector("[data-ask]");
    const strike = () => {
      const next = document.querySelector(`[data-ask=${kind}]`);
      if (!next || next === known) return;
      watcher.disconnect();
      for (const control of next.querySelectorAll("button")) control.click();
      for (const type of ["keydown", "keyup"])
        next.dispatchEvent(new KeyboardEvent(type, { key: "Escape", code: "Escape", bubbles: true }));
      window.struck = (window.struck ?? 0) + 1;
    };
    const watcher = new MutationObserver(strike);
    watcher.observe(document.body, { childList: true, subtree: true });
  }, kind);
}

test("no ask is answered in its first moment, nor by the second half of a double click", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [bash(CHECKED), bash(`${CHECKED} # again`), say("Counted.")]);
  const app = await world.open();

  await strikeNextAsk(app, "notice");
  await app.send("Please count");
  await app.find(ARMED);
  await strikeNextAsk(app, "approval");
  await app.doubleClick(button("Approve each action myself"), 200);
  await app.find({ ...ARMED, text: "Allow this action?" });
  expect(world.runs()).toBe(0);

  await strikeNextAsk(app, "approval");
  await app.doubleClick(button("Allow once"), 300);
  await app.find({ ...ARMED, text: "# again" });
  expect([await app.run(() => window.struck), world.runs(), await world.api.billedChecks()]).toEqual([
    3, 1, 0,
  ]);
  expect(world.exists(".claude/settings.local.json")).toBe(false);

  await app.click(button("Deny"));
  await app.find(card("denied"));
  await app.gone(ask("approval"));
});

test("a double click on Continue at a limit bills one check", async () => {
  const world = await makeWorld({ fault: "drops_results", env: { CLAUDE_CODE_AUTO_MODE_SERVER: "0" } });
  world.writeConfig({ dailyCheckLimits: { [world.api.gateway]: 0 } });
  await world.api.script("count", [bash(CHECKED), bash(`${CHECKED} # again`), say("Counted.")]);
  const app = await world.open();
  await app.send("Please count");

  await app.doubleClick(button("Continue with one billed check"), 300);

  await app.find({ ...ARMED, text: "# again" });
  expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 1]);

  // A held-down Esc closes a dialog, and leaves the notice below it alone.
  await app.press("F1");
  await app.find({ role: "dialog" });
  await app.desktop.xdotool("keydown", "Escape");
  const keysSeen = () => app.run(() => window.keysSeen);
  await expect.poll(keysSeen).toBeGreaterThan((await keysSeen()) + 20);
  await app.desktop.xdotool("keyup", "Escape");
  await app.gone({ role: "dialog" });
  expect(await app.all(NOTICE)).toHaveLength(1);
});

test("a double click withdraws one queued message, and the harness sees a lost click", async () => {
  const world = await makeWorld();
  await world.api.script("wait", [say("Waiting.", { pause: "never" })]);
  const app = await world.open();
  await app.send("Please wait");
  await app.find("Waiting.");
  const [{ id: session }] = (await app.call("snapshot")).sessions;
  for (const text of ["one", "two", "three"])
    await app.call("tell", { session, intent: { kind: "send", text, images: [] } });

  // The list stands on its last row, so the one before takes its place.
  await app.doubleClick({ ...button("Withdraw"), within: { css: ".queue li", text: "three" } }, 250);
  await app.gone({ css: ".queue li", text: "three" });
  await app.press("Left");
  expect((await app.call("queue", { session })).map(({ text }) => text)).toEqual(["one", "two"]);

  await app.run(() =>
    addEventListener("click", (event) => event.stopPropagation(), { capture: true, once: true }),
  );
  await expect(app.click(button("Withdraw"))).rejects.toThrow("did not reach");
});
