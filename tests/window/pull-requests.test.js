import { expect, test } from "vitest";
import { shopOnForge } from "../support/forge/index.js";
import { drafted } from "../support/forge/task.js";
import { bash, say } from "../support/index.js";
import { button, IDLE } from "../support/targets.js";

const DIALOG = { role: "dialog" };

test("a task goes through a failing check and a comment to a merge", async () => {
  const { world, forge } = await shopOnForge();
  const change = (line, to) => bash(`sed -i '${line}s/sum/${to}/' cart.js`);
  await world.api.script("Total the cart", [change(3, "total"), say("Totalled.")]);
  await world.api.script("Find the cause", [change(4, "total"), say("The test passes now.")]);
  await world.api.script("has comments", [change(5, "round"), say("Rounded.")]);
  await world.api.script("Draft a commit message", [drafted("Total the cart", "The sum left out the tax.")]);
  await world.api.script("Draft a pull request", [
    drafted("Include the tax in the total", "The sum left out the tax."),
  ]);
  const app = await world.open([]);
  const wish = { branch: "fix/total", base: null };
  const { id, worktree } = await app.call("new_worktree_session", { folder: world.folder, wish });
  const row = { css: `[data-session="${id}"]` };
  const look = async (name) => {
    await app.screenshot(`pull-${name}`);
    expect(await app.axe()).toEqual([]);
  };
  const commitAndPush = async (reply, message) => {
    await app.find(reply);
    await app.find(IDLE);
    if (message) await app.fill({ name: "Commit message" }, message);
    await app.click(button("Commit and push"));
    await app.gone(button("Commit and push"));
  };

  await app.click(row);
  await app.send("Total the cart");
  await app.find("Totalled.");
  await app.press("ctrl+d");
  await app.click(button("Draft a message"));
  await app.gone(button("Draft a message"));
  await look("commit");
  await commitAndPush("Totalled.");
  await app.click(button("Create pull request"));
  await app.find({ css: "dialog .button[data-variant=primary]:enabled" });
  await look("create");
  await app.click({ ...button("Create"), within: DIALOG });
  await app.find(button("#1 Include the tax in the total"));

  const [pull] = forge.pulls;
  await app.click(button("New session"));
  pull.checks = [
    { name: "unit tests", state: "failed", log: "cart.js:4 expected 119, got 100\n" },
    { name: "lint", state: "passed" },
  ];
  pull.threads = [
    { path: "cart.js", line: 5, author: "reviewer", text: "Round this to cents.\r\n<b>Please.</b>" },
  ];
  await app.find({ ...row, text: "Check failed" });
  await look("inbox");
  await app.click(row);
  await app.find("<b>Please.</b>");
  await look("failing");

  await app.click(button("Ask Claude to fix it"));
  await commitAndPush("The test passes now.", "Fix the test");
  await app.click(button("Send 1 comment to Claude"));
  await commitAndPush("Rounded.", "Round to cents");
  await expect
    .poll(() => forge.git("team/shop", "log", "-1", "--format=%s", "fix/total"))
    .toBe("Round to cents");
  pull.checks[0].state = "passed";
  pull.threads[0].isResolved = true;
  // The push makes Holdpoint read the forge too, which can move this button under a pointer.
  await app.find(button("Read it again"));
  await app.run((again) => again.click(), ...(await app.all(button("Read it again"))));
  await app.find("2 checks passed");
  await look("passing");

  await app.click(button("Merge and archive"));
  await app.find("the pull request has every commit");
  await look("merge");
  await app.click({ ...button("Merge and archive"), within: DIALOG });
  await app.find("Merged and archived");
  await look("merged");
  expect(forge.git("team/shop", "log", "--format=%s", "main")).toBe("Include the tax in the total\nfirst");
  expect(forge.git("team/shop", "show", "main:cart.js")).toMatch(
    /price3 = total.*\n.*price4 = total.*\n.*price5 = round/,
  );
  expect(world.exists(worktree.path)).toBe(false);
});
