import { join } from "node:path";
import { expect, test } from "vitest";
import { startCollector } from "../support/collector.js";
import { bash, makeWorld, say } from "../support/index.js";
import { DIALOG, openSettings, submit } from "../support/settings.js";
import { ARMED, ask, button, CHECKED, FOLD, NOTICE } from "../support/targets.js";

const PROFILE = { role: "article", name: "work" };

test("under a managed config the notice has no Continue, and what the admin set is locked", async () => {
  const world = await makeWorld();
  const [company, collector] = [await world.startApi("drops_results"), await startCollector()];
  await company.script("count", [bash(CHECKED), say("Counted.")]);
  const path = world.manage({
    billedChecks: "never",
    defaultProfile: "work",
    gatewayContact: "platform@example.com",
    profiles: { work: { baseUrl: company.url } },
    dailyCheckLimits: { [company.gateway]: 5 },
    telemetry: collector.config,
  });
  const app = await world.open();
  await openSettings(app, "Gateways");
  expect(await app.text(PROFILE)).toContain(`Set by your admin in ${path}`);
  expect(await app.all(button(/^(Edit|Remove): work/))).toEqual([]);
  await app.click(button("Set your credential"));
  await submit(app, { "API key": "of-this-user" });
  await app.click(button("Keep for this run only"));
  await app.gone(DIALOG);
  await app.screenshot("managed-settings");
  await expect(app.call("set_daily_limit", { gateway: company.gateway, limit: 9 })).rejects.toMatchObject({
    code: "setting_locked",
  });

  await app.click({ css: "[data-session] > button" });
  await app.send("/status");
  await app.send("Please count");
  await app.find(ARMED);
  await app.click(FOLD);
  expect(await app.text(NOTICE)).toMatch(/allows no billed ones[^]*platform@example.com/);
  expect(await app.text(NOTICE)).not.toMatch(/Continue|stop asking|Holdpoint's classifier/i);
  await app.find(`go to ${collector.origin}`);
  await app.screenshot("managed-notice");
  const [{ session, asks }] = (await app.call("snapshot")).live;
  const intent = { kind: "answer", ask: asks[0].id, answer: { kind: "continue" } };
  await expect(app.call("tell", { session, intent })).rejects.toMatchObject({
    code: "billed_checks_forbidden",
  });

  await app.click(button(/^Approve each/));
  await app.find(ask("approval"));
  await app.find(ARMED);
  await app.click(button(/^Allow( once)?$/));
  await app.find("Counted.");
  expect([world.runs(), await company.billedChecks()]).toEqual([1, 0]);
  expect((await company.requests({ kind: "model" }))[0].headers["x-api-key"]).toBe("of-this-user");
  expect(await world.api.requests({ kind: "model" })).toEqual([]);
  await expect
    .poll(() => collector.sum("holdpoint.notice.answers", { "holdpoint.notice.answer": "approve_each" }))
    .toBe(1);
});

test("a shared profile holds no secret, and shows what it would do before it is imported", async () => {
  const work = {
    baseUrl: "https://llm.example.com",
    apiKeyHelper: "vault read llm",
    headers: { "x-team": "shop", "x-portkey-api-key": "of-a-colleague" },
    env: { API_TIMEOUT_MS: "9000" },
  };
  const world = await makeWorld({ config: { profiles: { work } } });
  const app = await world.open([]);
  await openSettings(app, "Gateways");
  await app.click(button("Share without secrets"));
  const preview = await app.find({ role: "checkbox", name: "x-team", within: DIALOG });
  expect(await preview.isSelected()).toBe(false);
  await app.screenshot("share-profile");
  expect(await app.axe()).toEqual([]);
  await app.press("Escape");
  const values = await app.call("shareable_values", { name: "work" });
  const ticked = values.filter(({ name, place }) => name !== "x-portkey-api-key" && place !== "command");
  const shared = await app.call("share_profile", { name: "work", ticked });
  expect(shared).not.toMatch(/of-a-colleague|vault/);
  world.writeConfig({ profiles: {} });
  await app.gone(PROFILE);

  await app.find(button("Import a profile"));
  const picker = await app.driver.findElement({ css: ".settings input[type=file]" });
  await picker.sendKeys(world.write(join(world.root, "work.json"), shared));
  expect(await app.text(DIALOG)).toMatch(
    /llm\.example\.com:443[^]*runs this command[^]*x-team[^]*API_TIMEOUT_MS/,
  );
  expect(world.config().profiles).toEqual({});
  await app.fill({ name: "It runs this command", within: DIALOG }, "vault read llm");
  await app.fill({ name: "x-portkey-api-key", within: DIALOG }, "of-this-user");
  await app.screenshot("import-profile");
  expect(await app.axe()).toEqual([]);
  await app.click(button("Import"));
  await app.click(button("Keep for this run only"));
  await app.find(PROFILE);
  expect(world.config().profiles.work).toMatchObject({
    ...work,
    headers: { "x-team": "shop", "x-portkey-api-key": { secret: expect.any(String) } },
  });
});
