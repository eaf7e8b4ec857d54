import { expect, test } from "vitest";
import { bash, makeWorld, say } from "../support/index.js";

const RUN = "sh -c 'echo ran >> runs.txt'";
const STATEMENT = "This is Holdpoint's check, not Anthropic's.";
const button = (name) => ({ role: "button", name });

test("the notice offers the built-in classifier after its statement, and Enter there does not continue", async () => {
  const world = await makeWorld({ fault: "drops_field" });
  await world.api.script("tidy", [bash(RUN), bash(RUN), say("Finished.")]);
  await world.api.queueBuiltIn(["allow", { block: "<b>Nobody</b> asked for a second run." }]);
  const app = await world.open();
  await app.send("Please tidy");

  await app.click("Get free checks back");
  const offer = await app.find(button("Use the built-in classifier"));
  await app.find({ css: "[data-ask][data-armed=true]" });
  await app.run((offer) => offer.focus(), offer);
  await app.press("Enter");
  await app.find(STATEMENT);
  expect(await app.axe()).toEqual([]);
  await app.screenshot("classifier-notice");
  expect(world.config().fallbackClassifier).toBeUndefined();
  expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);

  await app.click(button("Continue with the built-in classifier"));
  await app.find("Finished.");
  await app.find("<b>Nobody</b> asked for a second run.");
  await app.screenshot("classifier-cards");
  expect(await app.all({ css: ".tool-card[data-decider=built_in]" })).toHaveLength(2);
  expect(world.config().fallbackClassifier).toBe("built-in");
  expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 2]);
  expect(await world.api.requests({ kind: "classifier" })).toEqual([]);
});

test("the settings choose it only after its statement, and its rules reach the next check", async () => {
  const world = await makeWorld({ theme: "dark", env: { CLAUDE_CODE_AUTO_MODE_SERVER: "0" } });
  await world.api.script("tidy", [bash(RUN), say("Finished.")]);
  const app = await world.open();
  await app.click(button("Settings"));
  await app.click(button("Classifier"));
  const builtIn = { role: "radio", name: "Holdpoint's built-in" };

  await app.click(builtIn);
  await app.find(STATEMENT);
  expect(await app.axe()).toEqual([]);
  await app.screenshot("classifier-statement");
  await app.click(button("Cancel"));
  await app.find({ ...builtIn, checked: false });
  expect(world.config().fallbackClassifier).toBeUndefined();

  await app.click(builtIn);
  await app.click(button("Use the built-in classifier"));
  await app.fill({ name: "Model", role: "textbox" }, " small-model ");
  await app.fill({ name: "Trusted hosts" }, "git.example.com, npm.example.com\n");
  await app.fill({ name: "Your own rules" }, "Never deploy.\n\n");
  await app.click(button("Save"));
  await app.find("Saved");
  expect(world.config().builtInClassifier).toEqual({
    model: "small-model",
    trustedHosts: ["git.example.com", "npm.example.com"],
    rules: ["Never deploy."],
  });
  expect(await app.axe()).toEqual([]);
  await app.screenshot("classifier-settings");

  await app.click(button("Back"));
  await app.send("Please tidy");
  const { body } = await world.api.waitFor({ kind: "built_in", contains: "Never deploy." });
  expect(body.model).toBe("small-model");
});
