import { expect, test } from "vitest";
import { bash, makeWorld, say } from "../support/index.js";

const CHECKED = bash("sh -c 'echo ran >> runs.txt'");
const FORECAST = { css: ".usage-forecast" };
const SESSION_COST = { role: "region", name: "Cost of this session" };
const CONTINUE = { role: "button", name: /^Continue$/, within: { css: "[data-ask][data-armed=true]" } };

const reads = (app, target) => expect.poll(async () => (await app.text(target)).replace(/\s+/g, " "));

test("costs show live, outlast a restart, and price the next notice", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [CHECKED, say("Counted.", { pause: "end" })]);
  let app = await world.open();
  await app.send("/status");
  await app.send("Please count");
  await reads(app, FORECAST).toContain("cannot estimate");
  await app.click(CONTINUE);

  await reads(app, SESSION_COST).toMatch(/estimated.*Billed checks 1 counted Cost of billed checks unknown/);
  await world.api.release("end");
  // The classifier's list prices are $2 and $10 for a million tokens.
  const [{ usage }] = await world.api.requests({ kind: "classifier" });
  const cost = `$${Number((usage.inputTokens * 2e-6 + usage.outputTokens * 1e-5).toFixed(4))}`;
  await reads(app, SESSION_COST).toContain(`Cost of billed checks ${cost} measured`);

  world.writeConfig({ acknowledgements: {} });
  app = await app.restart({ args: [world.folder] });
  await app.send("Please count again");
  await reads(app, FORECAST).toContain(`about ${cost} a check`);
  await app.press("Esc");

  await app.click({ role: "button", name: /^Usage/ });
  await app.find({ role: "img", name: "Cost for each day" });
  await reads(app, { role: "table", name: "By gateway" }).toContain(`0 1 ${cost} measured`);
  expect(await app.axe()).toEqual([]);
  await app.click({ role: "button", name: /^Please count$/, within: { role: "table", name: "By session" } });
  await app.find("Counted.");
});

test("at a limit set on the usage page, each further check waits in spite of an acknowledgement", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  const { gateway } = world.api;
  world.writeConfig({ acknowledgements: { [gateway]: new Date().toISOString() } });
  await world.api.script("once", [CHECKED, say("Once.")]);
  await world.api.script("thrice", [CHECKED, CHECKED, CHECKED, say("Thrice.")]);
  const spent = async () => [world.runs(), await world.api.billedChecks()];
  const app = await world.open();
  await app.send("Count once");
  await app.find("Once.");

  await app.click({ role: "button", name: /^Usage/ });
  const field = { name: `Daily limit for ${gateway}` };
  await app.fill(field, "1.000");
  await app.find({ role: "alert", text: "whole number" });
  await app.fill(field, " 2 ");
  await app.press("Enter");
  await expect.poll(() => world.config().dailyCheckLimits).toEqual({ [gateway]: 2 });
  await app.click({ css: "[data-session]" });

  await app.send("Count thrice");
  await app.find("limit of 2 billed checks");
  expect(await spent()).toEqual([2, 2]);
  await app.click(CONTINUE);
  await expect.poll(spent).toEqual([3, 3]);
  await app.find("limit of 2 billed checks");
  await app.press("Esc");
  await app.gone({ role: "alertdialog" });
  expect(await spent()).toEqual([3, 3]);
});
