import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { makeWorld } from "../support/index.js";
import { ARMED, button, CHIP, IDLE } from "../support/targets.js";

test("a new user's rehearsal goes into the sandbox, deletes a file there, and gets it back", async () => {
  const world = await makeWorld({ env: { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined } });
  const app = await world.open([]);
  await app.click(button("Try it without an account"));
  await app.click(button("Send “Add a line"));
  await app.find({ ...ARMED, text: /Work in a sandbox\s*Free, few questions/ });
  const [{ id, folder }] = (await app.call("snapshot")).sessions;
  const before = world.read(`${folder}/draft.txt`);
  expect(await app.axe()).toEqual([]);
  await app.screenshot("sandbox-notice");

  await app.click(button("Work in a sandbox"));
  await app.find("to get that back");
  await app.find(IDLE);
  expect([existsSync(`${folder}/draft.txt`), await app.text(CHIP)]).toEqual([false, "Sandbox: free"]);
  await app.screenshot("sandbox-working");

  await app.send("/rewind");
  await app.find("2 files can go back too");
  await app.click({ role: "radio", name: "Conversation and files" });
  await app.find({ role: "dialog", text: "draft.txt" });
  await app.screenshot("sandbox-rewind");
  await app.click(button("Rewind both"));
  await expect.poll(() => readdirSync(folder)).toContain("draft.txt");
  expect(world.read(`${folder}/draft.txt`)).toBe(before);
  const { entries } = await app.call("entries", { session: id, anchor: { kind: "latest" }, limit: 99 });
  const deciders = entries.flatMap(({ body }) => body.decidedBy ?? []);
  expect(deciders).toEqual(["no_check", "sandbox"]);
});
