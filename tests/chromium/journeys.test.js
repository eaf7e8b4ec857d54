import { expect, test } from "vitest";
import { bash, call, COMPOSER, makeWorld, say } from "../support/index.js";
import { sh, shop } from "../support/repository.js";
import { ARMED, ask, button, card, CHECKED, IDLE, NOTICE, STEPS } from "../support/targets.js";
import { Browser, expectSound } from "./browser.js";

test("the notice holds an action through a reload, and each of its three answers holds", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const outcome = async () => [world.runs(), await world.api.billedChecks()];
  const app = await Browser.open(world);
  await app.focused(COMPOSER);
  await app.send("Please count");
  await app.find(NOTICE);
  await app.reload();
  await app.find(ARMED);
  await expectSound(app, "notice");
  await app.press("Esc");
  await app.find(IDLE);
  expect(await outcome()).toEqual([0, 0]);

  await app.send("Please count again");
  await app.click(button("Approve each action"));
  await app.find({ ...ask("approval"), text: "runs.txt" });
  await app.click(button(/^Allow( once)?$/));
  await app.find("Counted.");
  expect(await outcome()).toEqual([1, 0]);

  await app.select({ css: "select[aria-label=Mode]" }, "auto");
  await app.send("Please count a third time");
  await app.click(button(/^Continue with billed/));
  await app.click({ ...STEPS, text: "1 billed check" });
  await app.find({ ...card("done"), text: "Billed" });
  await app.find(IDLE);
  expect(await outcome()).toEqual([2, 1]);
  await expectSound(app, "continued");
});

test("a turn is read, searched, reviewed and committed", async () => {
  const world = await shop();
  const file_path = `${world.folder}/cart.js`;
  await world.api.script("work", [
    call("Read", { file_path }),
    call("Edit", { file_path, old_string: "price40 = sum", new_string: "price40 = total" }),
    say(`A quince.\n\n${"One more line.\n\n".repeat(60)}\`\`\`js\nconst last = 1;\n\`\`\``),
  ]);
  const app = await Browser.open(world);
  await app.send("Please work");
  await app.find({ css: '.prose-code [style*="--shiki"]' });
  await app.press("ctrl+f");
  await app.type("quince");
  await app.find({ css: "[data-hit]", text: "A quince." });
  await app.press("Esc", "ctrl+d");
  await app.find({ css: ".review .diff-word", text: "total" });
  await app.click(button("Stage all"));
  await app.find({ css: ".file-head[data-part=staged]" });
  await expectSound(app, "review");
  await app.fill({ name: "Commit message" }, "Total the price");
  await app.click(button(/^Commit/));
  await expect.poll(() => sh(world, "git log -1 --format=%s")).toBe("Total the price\n");

  await app.press("ctrl+shift+f");
  await app.fill({ role: "searchbox" }, "quince");
  await app.click({ css: ".search-hit" });
  await app.find({ css: "[data-hit]", text: "A quince." });
  await expectSound(app, "found");
});

test("the menus, the terminal pane and every page open", async () => {
  const world = await makeWorld({ fault: "drops_results", config: { theme: "dark" } });
  const app = await Browser.open(world);
  await app.focused(COMPOSER);
  await app.type("/");
  await app.find({ role: "option", name: "/compact" });
  await app.press("Down", "Down");
  await app.fill(COMPOSER, "");

  await app.press("ctrl+grave");
  await app.find({ css: ".xterm-rows", text: "shop" });
  await app.type("echo $((6 * 7))");
  await app.press("Enter");
  await app.find({ css: ".xterm-rows", text: "42" });
  await expectSound(app, "terminal");
  await app.press("ctrl+grave");

  await app.checkGateway();
  await app.click(button("Start the check"));
  await app.find("The gateway drops the verdicts from replies");
  await expectSound(app, "doctor");
  await app.press("Esc");

  await app.press("ctrl+k");
  await app.type("usage");
  await app.press("Down", "Up", "Enter");
  await app.find({ role: "heading", name: "Usage" });
  await app.click(button("Settings"));
  await app.find({ css: ".settings" });
  await expectSound(app, "settings");
  await app.click(button("New session"));
  await app.find({ role: "heading", name: "New session" });
  await expectSound(app, "start");
});
