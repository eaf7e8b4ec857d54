// A click or a key answers only what it was meant for.

import { expect, test } from "vitest";
import { bash, COMPOSER, makeWorld, say } from "../support/index.js";
import { ARMED, ask, button, card, CHECKED, MODE } from "../support/targets.js";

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

  // The harness itself must notice a click that is lost.
  await app.run(() =>
    addEventListener("click", (event) => event.stopPropagation(), { capture: true, once: true }),
  );
  await expect(app.click(button("Settings"))).rejects.toThrow("did not reach");
});

test("words typed at a select or the notice, or pasted at an approval, reach the composer", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const app = await world.open();
  await app.focused(COMPOSER);
  await app.run((css) => document.querySelector(css).focus(), MODE.css);
  await app.press("p", "l");
  expect([await app.text(MODE), await app.text(COMPOSER)]).toEqual(["auto", "pl"]);

  await app.send("Please count");
  await app.find(ARMED);
  await app.press("n", "o");
  await app.find("An action is held and waits");
  expect(await app.text(COMPOSER)).toBe("no");
  await app.press("BackSpace", "BackSpace");

  await app.click(button("Approve each action myself"));
  await app.find({ ...ARMED, text: "Allow this action?" });
  world.write("reason.txt", "Not yet");
  world.daemon("xclip", ["-quiet", "-selection", "clipboard", `${world.folder}/reason.txt`]);
  await expect.poll(() => app.desktop.clipboard()).toContain("Not yet");
  await app.press("ctrl+v");
  await expect.poll(() => app.text(COMPOSER)).toBe("Not yet");
  await app.press("Enter");
  await app.find({ ...card("denied"), text: "Not yet" });
  expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);
});
