import { expect, test } from "vitest";
import { bash, makeWorld, say } from "../support/index.js";
import { ARMED } from "../support/targets.js";

const CHECKED = bash("sh -c 'echo ran >> runs.txt'");
const FORECAST = { css: ".check-cost" };
const SESSION_COST = { role: "region", name: "Cost of this session" };
const CONTINUE = { role: "button", name: /^Continue with (one )?billed/ };

const reads = (app, target) => expect.poll(async () => (await app.text(target)).replace(/\s+/g, " "));

test("costs show live, outlast a restart, and price the next notice", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [CHECKED, say("Counted.", { pause: "end" })]);
  let app = await world.open();
  await app.send("/status");
  await app.send("Please count");
  await reads(app, FORECAST).toMatch(/^About \$[\d.]+ a check \(estimated\)$/);
  const estimate = Number(/\$([\d.]+)/.exec(await app.text(FORECAST))[1]);
  await app.click(CONTINUE);

  await reads(app, SESSION_COST).toMatch(/estimated.*Billed checks 1 counted Cost of billed checks unknown/);
  await world.api.release("end");
  // The classifier's list prices are $2 and $10 for a million tokens.
  const [{ usage }] = await world.api.requests({ kind: "classifier" });
  const usd = usage.inputTokens * 2e-6 + usage.outputTokens * 1e-5;
  const cost = `$${Number(usd.toFixed(4))}`;
  expect(estimate / usd).toBeCloseTo(1, 0.5);
  await reads(app, SESSION_COST).toContain(`Cost of billed checks ${cost} measured`);

  world.writeConfig({ acknowledgements: {} });
  app = await app.restart({ args: [world.folder] });
  await app.send("Please count again");
  await reads(app, FORECAST).toBe(`About $${usd.toPrecision(2)} a check (measured)`);
  await app.find(ARMED);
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
  await app.find("is 2 a day");
  expect(await spent()).toEqual([2, 2]);
  await app.click(CONTINUE);
  await expect.poll(spent).toEqual([3, 3]);
  await app.find({ ...ARMED, text: "is 2 a day" });
  await app.press("Esc");
  await app.gone({ role: "alertdialog" });
  expect(await spent()).toEqual([3, 3]);
});
