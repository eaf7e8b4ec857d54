// Every screen, in the order of docs/first-task.md. It also takes the manual's pictures.

import { expect, test } from "vitest";
import { bash, call, COMPOSER, say } from "../support/index.js";
import { COMMIT, sh, shop } from "../support/repository.js";
import { button, choose, DIALOG, openSettings, submit } from "../support/settings.js";
import { ARMED, ask, card, FOLD, IDLE, MODE, MODEL, NOTICE, STEPS } from "../support/targets.js";
import { inspect } from "./inspect.js";

const CART = `import { rates } from "./tax.js";

export function total(lines, country) {
  let sum = 0;
  for (const { price, count } of lines) {
    sum += Math.round(price * count * (1 + rates[country]));
  }
  return sum;
}
`;

async function cart(options) {
  const world = await shop({ folder: "shop", ...options });
  world.write("cart.js", CART);
  world.write("tax.js", "export const rates = { de: 0.19, fr: 0.2 };\n");
  world.write("test.sh", "echo '14 tests passed'\n");
  world.write("repeat.sh", "sleep 3600\n");
  await sh(world, `${COMMIT} cart`);
  return world;
}

/** Starts a task beside the tour's own, on the world's healthy gateway. */
async function startOtherTask(app, title, mode, command) {
  await app.world.api.script(title, [bash(command)]);
  const { id: session } = await app.call("open_folder", { folder: app.world.folder, profile: "" });
  await app.call("tell", { session, intent: { kind: "set_mode", mode } });
  await app.call("tell", { session, intent: { kind: "send", text: title, images: [] } });
  await app.desktop.xdotool("mousemove", 1599, 999);
  await app.find({ css: "[data-session]", text: command });
}

async function closeDialog(app) {
  await app.press("Esc");
  await app.gone(DIALOG);
}

test("from the first start to a commit behind a gateway", async () => {
  const world = await cart({ trusted: false });
  const gateway = await world.startApi("drops_results");
  const file_path = `${world.folder}/cart.js`;
  const old_string = "Math.round(price * count * (1 + rates[country]));\n  }\n  return sum;";
  const new_string = "price * count;\n  }\n  return Math.round(sum * (1 + rates[country]));";
  await gateway.script("rounding", [
    call("Read", { file_path }),
    call(
      "Edit",
      { file_path, old_string, new_string },
      { text: "Each line is rounded by itself, so cents get lost." },
    ),
    bash("sh test.sh", { text: "Now the tests." }),
    say("The cart now rounds **once**, at the end, in `cart.js:8`. All 14 tests pass."),
  ]);
  const app = await world.open([]);
  await inspect(app, "start");

  await openSettings(app, "Gateways");
  await app.click(button("Add profile"));
  await choose(app, "Credential", "Command");
  await inspect(app, "profile");
  await submit(app, { Name: "work", "Base URL": gateway.url, Command: "cat ~/.gateway-token" });
  world.write("../.gateway-token", "made-up");
  await app.gone(DIALOG);

  await app.click(button("New session"));
  await app.fill({ name: /^Folder$/ }, world.folder);
  await app.press("Enter");
  await app.find(COMPOSER);
  await app.click(MODEL);
  await choose(app, "Gateway profile", "work");
  await inspect(app, "model", { tab: false });
  await app.press("Esc");
  await inspect(app, "empty-session");
  await app.send("Fix the tax rounding in the cart");
  await app.find({ ...ARMED, text: "trust" });
  await inspect(app, "trust");
  await app.click(button("Trust this folder"));

  await app.find({ ...ARMED, text: "would now be billed" });
  await inspect(app, "notice", { picture: "notice" });
  await app.click(FOLD);
  await inspect(app, "notice-unfolded");
  await app.click(button("Check this gateway", NOTICE));
  await app.click(button("Start the check"));
  await app.find("The gateway drops the verdicts from replies");
  await inspect(app, "doctor", { picture: "doctor" });
  await closeDialog(app);
  await app.click(button("Continue with billed checks"));
  await app.find({ ...STEPS, text: "1 billed check" });
  await startOtherTask(app, "Release 2.4", "default", "git push");
  await startOtherTask(app, "Flaky checkout test", "auto", "sh repeat.sh");
  await inspect(app, "session", { picture: "session" });
  await app.showStatus();
  await inspect(app, "status");
  await app.press("ctrl+n");
  await inspect(app, "new-task");
  await app.press("Esc");

  await app.click(button("1 file changed"));
  await app.click({ css: '.review .diff-line[data-sign="+"]', text: "Math.round" });
  await app.type("Add a test for an empty cart.");
  await app.press("Enter");
  await app.click("Uncommitted");
  await app.click(button("Stage all"));
  await app.fill({ name: "Commit message" }, "Round the total once");
  await inspect(app, "review", { picture: "review" });
  await app.click(button("Commit 1 file"));
  await expect.poll(() => sh(world, "git log -1 --format=%s")).toBe("Round the total once\n");

  await app.click(button("Usage"));
  await app.find("By gateway");
  await inspect(app, "usage", { picture: "usage" });
  await openSettings(app, "Gateways");
  await inspect(app, "settings", { picture: "settings" });
  for (const part of ["Variables", "Effective values", "Classifier", "General"]) {
    await openSettings(app, part);
    await inspect(app, `settings-${part.split(" ")[0].toLowerCase()}`);
  }
});

test("the other asks, cards and dialogs", async () => {
  const world = await cart();
  const options = ["Half up", "Half to even"].map((label) => ({
    label,
    description: `Round ${label.toLowerCase()}`,
  }));
  const questions = [
    { question: "How are half cents rounded?", header: "Rounding", multiSelect: false, options },
  ];
  await world.api.script("Publish", [
    bash("git push --force origin main", { flagged: true }),
    bash("npm publish --dry-run", { behaviour: "rewrites_ids" }),
    say("Neither command ran."),
  ]);
  await world.api.script("Install", [
    call("AskUserQuestion", { questions }),
    bash("npm install decimal.js"),
    say("Left as it is."),
  ]);
  const app = await world.open();
  await app.send("Publish the package");
  await app.find(card("no_verdict"));
  await app.find(IDLE);
  await inspect(app, "no-verdict", { picture: "no-verdict" });

  await app.click(button("New session in shop"));
  await app.gone(card("no_verdict"));
  await app.select(MODE, "default");
  await app.send("Install a library for exact sums");
  await app.click({ role: "radio", name: "Half up" });
  await inspect(app, "question");
  await app.click(button("Answer"));
  await app.find(ask("approval"));
  await inspect(app, "approval", { picture: "approval" });
  await app.click(button("Deny"));
  await app.find(IDLE);

  for (const command of ["rewind", "permissions", "mcp", "help"]) {
    await app.send(`/${command}`);
    await app.find(DIALOG);
    await inspect(app, command);
    await closeDialog(app);
  }
  await app.press("ctrl+k");
  await inspect(app, "palette", { tab: false });
  await closeDialog(app);
  await app.press("ctrl+grave");
  await app.find({ css: ".xterm-rows", text: "shop" });
  await inspect(app, "terminal", { tab: false });
  await app.press("ctrl+grave", "ctrl+shift+f");
  await app.fill({ role: "searchbox" }, "npm");
  await app.find("2 sessions");
  await inspect(app, "search");
});
