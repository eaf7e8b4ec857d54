// Three tasks at once, from the start page to a list that says what each is doing.

import { expect, test } from "vitest";
import { bash, call, COMPOSER, say } from "../support/index.js";
import { shop } from "../support/repository.js";
import { button, MODE } from "../support/targets.js";
import { Browser, expectSound } from "./browser.js";

const TASK = { role: "textbox", name: "Task" };
const row = (text) => ({ css: "[data-session]", text });

test("one look at the list tells what three tasks are doing, and which needs the user", async () => {
  const world = await shop({ folder: "shop", titles: true });
  const { api } = world;
  const write = call("Write", { file_path: "tax.js", content: "export const rate = 0.19;\n".repeat(42) });
  await api.script("push", [bash("git push origin main"), say("Pushed.")]);
  await api.script("rounding", [write, bash("sed -i 1,3d cart.js"), say("The total is now rounded once.")]);
  await api.script("flaky", [bash("sh -c 'sleep 600' test")]);
  const app = await Browser.open(world);

  await api.setTitle(say("Release 2.4"));
  await app.select(MODE, "default");
  await app.send("Please push the release");
  await app.find(row(/Release 2\.4 Needs approval · git push/));

  await api.setTitle(say("Tax rounding in the cart"));
  await app.press("ctrl+n");
  await app.click({ role: "switch", name: "New worktree" });
  await app.fill(TASK, "Please fix the tax rounding");
  await expectSound(app, "list-start");
  await app.press("Enter");
  await app.find(row(/Tax rounding in the cart.*\+42 −3/));

  await api.setTitle(say("Flaky checkout test"));
  await app.press("ctrl+n");
  await app.type("Please find out why the checkout test is flaky");
  await app.press("Enter");
  await app.find(row(/Flaky checkout test Running sh -c/));
  const { sessions } = await app.call("snapshot");
  expect(sessions.filter(({ worktree }) => worktree)).toHaveLength(2);

  await app.press("ctrl+2");
  await app.find("The total is now rounded once.");
  await app.focused(COMPOSER);
  await expectSound(app, "list-three-tasks");
  await app.showStatus();
  await app.find({ css: ".status-other", text: /Flaky checkout test.*Enabled/ });
  await expectSound(app, "list-status");

  world.writeConfig({ language: "de", theme: "dark" });
  await app.find(row("Braucht Freigabe"));
  await expectSound(app, "list-german");
  await app.press("ctrl+k");
  await app.type("rounded");
  await app.find({ role: "option", name: /Tax rounding in the cart.*rounded once/ });
  await expectSound(app, "list-palette");
  await app.press("Esc");
  await app.driver.manage().window().setRect({ width: 560, height: 640 });
  await app.click(button("1 wartet"));
  await app.find({ css: "h1", text: "Release 2.4" });
  await expectSound(app, "list-narrow");
  await app.press("ctrl+n");
  await app.find({ css: ".start-worktree" });
  await expectSound(app, "list-narrow-start");
});
