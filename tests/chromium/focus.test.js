// Chromium gives the focus back from a dialog in its own way, which no simulated page shows.

import { expect, test } from "vitest";
import { bash, COMPOSER, makeWorld } from "../support/index.js";
import { ARMED, button, CHECKED, NOTICE } from "../support/targets.js";
import { Browser } from "./browser.js";

test("keys reach the composer after a dialog and after +, and a second Enter accepts no billing", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [bash(CHECKED)]);
  const app = await Browser.open(world);
  await app.focused(COMPOSER);
  await app.type("one");
  await app.press("ctrl+k", "Esc");
  await app.type(" two");
  expect(await app.text(COMPOSER)).toBe("one two");

  const plus = await app.find(button("New session in shop"));
  await app.driver.actions().move({ origin: plus, x: -8 }).click().sendKeys("Please count\n").perform();
  await app.find(ARMED);
  await app.find({ css: ".user-message", text: "Please count" });
  expect((await app.call("snapshot")).sessions).toHaveLength(2);

  await app.press("ctrl+k");
  await app.type("session list\n\n");
  await app.gone({ role: "navigation" });
  await app.find(ARMED);
  expect([world.runs(), await world.api.billedChecks(), (await app.all(NOTICE)).length]).toEqual([0, 0, 1]);
});
