// The notice is short enough to be understood at a glance, and readable in the smallest window.

import { expect, test } from "vitest";
import { bash, call, makeWorld, say } from "../support/index.js";
import { ARMED, button, CHECKED, FOLD, IDLE, NOTICE } from "../support/targets.js";

const BACKGROUND = [
  call("Bash", { command: "sleep 600", run_in_background: true }, { behaviour: "healthy" }),
  call("CronCreate", { cron: "0 0 1 1 *", prompt: "Happy new year" }, { behaviour: "healthy" }),
];

/** Counts in both languages, and gives the notice's words in each. */
async function expectShort(app) {
  const said = {};
  for (const language of ["de", "en"]) {
    app.world.writeConfig({ language });
    await app.find({ css: `:root[lang=${language}] .notice .check-cost`, text: /\d/ });
    const all = await app.text(NOTICE);
    said[language] = all.replace(await app.text({ css: ".notice .ask-input" }), "");
    expect(said[language].trim().split(/\s+/).length, said[language]).toBeLessThanOrEqual(60);
    expect(await app.all({ css: ".notice button" })).toHaveLength(3);
    expect(await app.all(FOLD)).toHaveLength(1);
  }
  return said;
}

test("the longest notice has 60 words and three buttons, and its fold has the rest", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("watch", [...BACKGROUND, bash(CHECKED)]);
  const app = await world.open();
  await app.send("Please watch");
  await app.find({ ...ARMED, text: "ends 1 background task and 1 schedule" });

  const { en, de } = await expectShort(app);
  expect(en).toMatch(/^\s*Auto mode's safety checks would now be billed/);
  expect(de).toMatch(/^.*wären jetzt kostenpflichtig[^]*\d\s\$ je Prüfung \(geschätzt\)/);
  for (const words of [en, de]) expect(words).toContain(world.api.gateway);
  expect(en).not.toMatch(/classifier|server|token/i);

  await app.click(FOLD);
  for (const name of ["Check this gateway", "Use the built-in classifier", "stop asking this gateway"])
    await app.find({ ...button(name), within: NOTICE });
  await app.click({ ...button("Copy"), within: NOTICE });
  await expect
    .poll(() => app.desktop.clipboard())
    .toMatch(new RegExp(`${world.api.gateway}[^]*safeguards[^]*safeguard_results[^]*tool-use ids`));
  expect(await app.axe()).toEqual([]);
});

test("at a daily limit it is as short, and with no known price it counts tokens", async () => {
  const world = await makeWorld({ fault: "drops_results", env: { ANTHROPIC_MODEL: "claude-opus-9" } });
  const { gateway } = world.api;
  world.writeConfig({
    dailyCheckLimits: { [gateway]: 0 },
    acknowledgements: { [gateway]: new Date().toISOString() },
  });
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const app = await world.open();
  await app.send("Please count");
  await app.focused(button("Continue with one billed check"));

  expect((await expectShort(app)).en).toMatch(/limit on billed[^]*36,000 tokens a check/);
  await app.click(button("Cancel"));
  await app.find(IDLE);
  expect(await world.api.billedChecks()).toBe(0);
});

test("a long command scrolls, and all else stays in view in a small German window", async () => {
  const world = await makeWorld({ fault: "drops_results", language: "de" });
  await world.api.script("count", [bash(Array(41).fill(CHECKED).join("\n"))]);
  const app = await world.open();
  await app.resize(560, 520);
  await app.send("count");
  await app.find({ ...ARMED, text: /je Prüfung.*41 Zeilen/ });

  const boxes = await app.run(() =>
    ["h2", "#notice-terms", ".check-cost", ".ask-action", "summary", ".notice-foot"].map((part) => {
      const element = document.querySelector(`.notice ${part}`);
      const { top, bottom } = element.getBoundingClientRect();
      return { top, bottom, overflow: element.scrollHeight - element.clientHeight };
    }),
  );
  const [title, terms, cost, ...rest] = boxes;
  const inOrder = [title, terms, ...rest].flatMap(({ top, bottom }) => [top, bottom]).map(Math.round);
  expect([0, ...inOrder, 520]).toEqual([0, ...inOrder, 520].toSorted((a, b) => a - b));
  expect(cost.bottom).toBeLessThanOrEqual(terms.bottom);
  expect(Math.max(...boxes.map(({ overflow }) => overflow))).toBeLessThanOrEqual(1);
});
