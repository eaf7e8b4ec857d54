// The ways back to free checks, and what the ways to billed ones end.

import { expect, test } from "vitest";
import { bash, call, makeWorld, say } from "../support/index.js";
import { ARMED, button, card, CHECKED, CHIP, FOLD, IDLE, NOTICE } from "../support/targets.js";

const DIALOG = { role: "dialog" };
const watch = (more) => call("Bash", { command: "sleep 600", run_in_background: true }, more);
const watching = (world) => world.processes().some(({ command }) => command === "sleep 600");

test("once the doctor finds the gateway fixed, Enter goes on with free checks", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [bash(CHECKED), bash(CHECKED), say("Counted.")]);
  const app = await world.open();
  await app.send("Please count");
  await app.click(FOLD);
  await world.api.set("healthy");
  await app.click({ ...button("Check this gateway"), within: NOTICE });
  await app.click(button("Start the check"));
  await app.find("Server checks work on this route");
  await app.press("Esc");

  await app.focused(button("Continue with free checks"));
  expect(await app.text(ARMED)).not.toContain("billed");
  await app.press("Enter");

  await app.find("Counted.");
  expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 0]);
  expect(await app.text(CHIP)).toBe("Checks: free");
  expect(world.config().acknowledgements ?? {}).toEqual({});
});

test("background work in the way of free checks is named, and ends only when the user agrees", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("watch", [bash(CHECKED), watch(), say("Watching.")]);
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const app = await world.open();
  await app.send("Please watch");
  await app.click(button("Continue with billed checks"));
  await app.find("Watching.");
  await app.find(IDLE);
  await world.api.set("healthy");
  const billed = await world.api.billedChecks();

  await app.click(button("Try server checks again"));
  await app.find(button("Remove that and try again"));
  await app.send("Please count");
  await app.find({ ...ARMED, text: /need a restart.*ends 1 background task/ });
  expect(await app.text(NOTICE)).not.toContain(world.api.gateway);
  await app.press("Esc");
  await app.find(card("cancelled"));
  expect(watching(world)).toBe(true);

  await app.click(button("Remove that and try again"));
  await expect.poll(() => watching(world)).toBe(false);
  await app.send("Please count again");
  await app.find({ ...card("done"), text: "by the server" });
  expect(await world.api.billedChecks()).toBe(billed);
});

test("going on with billed checks asks first when that ends background work", async () => {
  const world = await makeWorld({ fault: "rewrites_ids" });
  await world.api.script("watch", [watch({ behaviour: "healthy" }), bash(CHECKED), say("Denied.")]);
  const app = await world.open();
  await app.send("Please watch");
  await app.find("Denied.");

  await app.click(button("Go on with billed checks"));
  await app.find({ ...DIALOG, text: "ends 1 background task" });
  await app.press("Esc");
  await app.gone(DIALOG);
  expect([watching(world), await app.text(CHIP)]).toEqual([true, "Checks: paused"]);

  await app.click(button("Go on with billed checks"));
  await app.click(button("End it and go on"));
  await app.find({ ...CHIP, text: "billed" });
  await expect.poll(() => watching(world)).toBe(false);
});
