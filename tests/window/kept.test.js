// What was typed is kept until it is sent.

import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { call, COMPOSER, makeWorld, say } from "../support/index.js";
import { ask, button, IDLE, MODE } from "../support/targets.js";

async function lookElsewhere(app) {
  await app.click(button("Settings"));
  await app.focused({ role: "region", name: "Settings" });
  await app.click(button("Back"));
}

test("half an answer and a plan's feedback outlast a look elsewhere, and previews are shown", async () => {
  const world = await makeWorld();
  const options = [
    { label: "Grid", description: "Tiles", preview: "+--+--+\n|<b>A</b>|B |" },
    { label: "List", description: "Rows", preview: "- A\n- B" },
  ];
  const questions = [
    { question: "Which layout?", header: "Layout", multiSelect: false, options },
    {
      question: "Which name?",
      header: "Name",
      multiSelect: false,
      options: options.map(({ label }) => ({ label: `${label} view`, description: "" })),
    },
  ];
  await world.api.script("design", [
    call("AskUserQuestion", { questions }),
    call("ExitPlanMode", {}),
    say("Building."),
  ]);
  const app = await world.open();
  await app.select(MODE, "plan");
  await app.send("Please design it");
  const request = JSON.stringify(await world.api.waitFor({ marker: "design" }));
  world.write(/\/[\w/-]+\/\.claude\/plans\/[\w-]+\.md/.exec(request)[0], "1. Add the table");

  expect(await app.text({ role: "figure", name: "Preview of Grid" })).toBe(options[0].preview);
  const own = { name: "Or your own answer", within: { role: "group", name: "Which name?" } };
  await app.click({ role: "radio", name: /^List\s*Rows/ });
  await app.fill(own, "Shelf");
  await lookElsewhere(app);
  await app.find({ role: "radio", name: /^List\s*Rows/, checked: true });
  expect(await app.text(own)).toBe("Shelf");
  await app.click(button("Answer"));

  await app.find(ask("plan"));
  await app.fill({ name: "What should change" }, "Add an index too");
  await lookElsewhere(app);
  await app.click(button("Accept edits"));
  await app.find("Building.");
  // The first request after the plan has it, so it shapes the work and does not follow it.
  const [, , building] = await world.api.requests({ marker: "design" });
  expect(JSON.stringify(building.body.messages)).toMatch(/Shelf.*Add the table.*Add an index too/);
});

test("a line comment outlasts its panel", async () => {
  const world = await makeWorld();
  world.write("cart.js", "const total = 1;\n");
  await world.exec("git", ["init", "-q"]);
  const app = await world.open();
  await app.click(button("Review changes"));
  await app.click({ css: ".review .diff-line" });
  await app.fill({ name: "Comment on cart.js:1" }, "Round this");

  await lookElsewhere(app);

  expect(await app.text({ name: "Comment on cart.js:1" })).toBe("Round this");
});

test("a queued message waits for its edit", async () => {
  const world = await makeWorld();
  await world.api.script("wait", [say("Waiting.", { pause: "end" })]);
  await world.api.script("edited", [say("Got it.")]);
  const app = await world.open();
  await app.send("Please wait");
  await app.find("Waiting.");
  await app.send("A thought");
  await app.click(button("Edit queued message"));
  await app.type(", edited");

  await world.api.release("end");
  await app.find(IDLE);
  await lookElsewhere(app);
  await app.find("Waits until you have finished editing");
  expect(await world.api.requests({ contains: "A thought" })).toEqual([]);
  await app.click(button("Save"));

  await app.find("Got it.");
  await app.find({ css: ".user-message", text: "A thought, edited" });
  expect(await app.text(COMPOSER)).toBe("");
});

test("a message that cannot start is shown as not sent, and the banner follows the config", async () => {
  const world = await makeWorld();
  await world.api.script("greet", [say("Hello.")]);
  const app = await world.open();
  await app.focused(COMPOSER);
  const [config, banner] = [world.read(world.configPath), { css: ".app-problems", text: "config.json" }];

  world.writeConfig("{ broken");
  await app.find(banner);
  await app.send("Please greet");
  await app.find({ css: ".queue", text: /not sent.*Please greet/ });
  expect(await app.text(COMPOSER)).toBe("");
  world.writeConfig(config);
  await app.gone(banner);

  renameSync(world.folder, `${world.folder}-moved`);
  await app.click(button("Send now"));
  await app.find({ css: ".transcript .problem-message", text: world.folder });
  await app.find({ css: ".queue", text: /not sent.*Please greet/ });
  renameSync(`${world.folder}-moved`, world.folder);
  await app.click(button("Send now"));
  await app.find("Hello.");
});
