// The notice is readable in the smallest window.

import { expect, test } from "vitest";
import { bash, makeWorld } from "../support/index.js";
import { ARMED, CHECKED } from "../support/targets.js";

test("a long command scrolls, and all else stays in view in a small German window", async () => {
  const world = await makeWorld({ fault: "drops_results", language: "de" });
  await world.api.script("count", [bash(Array(41).fill(CHECKED).join("\n"))]);
  const app = await world.open();
  await app.resize(560, 520);
  await app.send("count");
  await app.find({ ...ARMED, text: /41 Zeilen.*je Prüfung/ });

  const boxes = await app.run(() =>
    ["h2", "#notice-terms", ".ask-action", "summary", ".notice-foot", ".check-cost"].map((part) => {
      const element = document.querySelector(`.notice ${part}`);
      const { top, bottom } = element.getBoundingClientRect();
      return { top, bottom, overflow: element.scrollHeight - element.clientHeight };
    }),
  );
  const [foot, cost] = boxes.slice(-2);
  const inOrder = boxes
    .slice(0, -1)
    .flatMap(({ top, bottom }) => [top, bottom])
    .map(Math.round);
  expect([0, ...inOrder, 520]).toEqual([0, ...inOrder, 520].toSorted((a, b) => a - b));
  expect(cost.bottom).toBeLessThanOrEqual(foot.bottom);
  expect(Math.max(...boxes.map(({ overflow }) => overflow))).toBeLessThanOrEqual(1);
});
