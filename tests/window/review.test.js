import { expect, test } from "vitest";
import { bash, call, COMPOSER, say } from "../support/index.js";
import { COMMIT, sh, shop, spy } from "../support/repository.js";
import { ARMED, button, card, IDLE, STEPS } from "../support/targets.js";

const line = (sign, text) => ({ css: `.review .diff-line[data-sign="${sign}"]`, text });
const file = (part, text) => ({ css: `.file-head[data-part=${part}]`, text });
const edit = (world, number, to) =>
  call("Edit", {
    file_path: `${world.folder}/cart.js`,
    old_string: `price${number} = sum`,
    new_string: `price${number} = ${to}`,
  });

test("a turn can be skimmed and searched, and its paths open the editor", async () => {
  const world = await shop({ env: { VISUAL: "code --reuse-window" } });
  const opened = spy(world, "code");
  const odd = world.write("-x $(touch pwned).md", "A quince.");
  const read = (file_path) => call("Read", { file_path });
  await world.api.script("look", [
    read(`${world.folder}/cart.js`),
    read(odd),
    bash("ls"),
    edit(world, 40, "total"),
    call("Edit", { file_path: `${world.folder}/cart.js`, old_string: "missing", new_string: "x" }),
    bash("sh -c 'seq 100; printf \"\\033[31mbroken\\033[0m\"; exit 1'"),
    bash("sh -c 'echo ran > made.txt'", { behaviour: "drops_results" }),
    say("See cart.js:12, [the note](<-x $(touch pwned).md>) and `gone.js`."),
  ]);
  const app = await world.open();
  await app.send("Please look");
  await app.find(ARMED);
  await app.press("Enter");
  await app.find({ css: ".turn-end", text: /2 files changed.*cart\.js.*made\.txt/ });
  expect(await app.all(card("done"))).toEqual([]);
  await app.click(STEPS);
  await app.find({ css: ".steps", text: /\d sec.*1 billed check.*free check.*\$0\.\d+/ });

  await app.click({ css: "[data-tool=Edit][data-state=done] .fold" });
  await app.find({ css: '.diff-edit [data-sign="+"]', text: /^40 .*total/ });
  await app.find({ css: '.diff-edit [data-sign=" "]', text: /^43 / });
  await app.find({ ...card("done"), text: /made\.txt.*Billed/ });
  const failed = await app.text({ css: "[data-tool=Bash][data-state=failed] .long-text" });
  expect(failed).toMatch(/^Show all\n+98\n[^]*broken$/);
  await app.find({ css: '.long-text [style*="--danger"]', text: "broken" });
  expect(await app.text()).not.toMatch(/tool_use_error|toolu_/);
  await app.screenshot("skimmed");
  expect(await app.axe()).toEqual([]);

  await app.click({ css: ".path-link", text: "cart.js:12" });
  await expect.poll(opened).toEqual(["--reuse-window", "--goto", `${world.folder}/cart.js:12`]);
  await app.click({ css: ".path-link", text: "the note" });
  await expect.poll(() => opened().at(-1)).toBe(`${odd}:1`);
  expect([await app.all({ css: ".path-link", text: "gone.js" }), world.exists("pwned")]).toEqual([[], false]);
  await app.click({ ...button("Open cart.js in your editor"), within: { css: "[data-tool=Edit]" } });
  await expect.poll(() => opened().at(-1)).toBe(`${world.folder}/cart.js:40`);

  await app.press("ctrl+f");
  await app.type("QUINCE");
  await app.find({ css: ".find", text: "1 of 1" });
  await app.find({ css: "[data-hit]", text: "A quince." });
  await app.screenshot("found");
  await app.press("Esc");
  await app.focused(COMPOSER);
  await app.reload();
  await app.find(STEPS);
  world.writeConfig({ steps: "all" });
  await app.gone(STEPS);
});

test("a turn's changes are read, commented on, staged by the hunk, committed and pushed", async () => {
  const world = await shop();
  const browser = spy(world, "xdg-open");
  await sh(
    world,
    `convert -size 90x60 xc:teal logo.png; ${COMMIT} logo; git init -q --bare ../far; echo mine > before.txt
     git remote add origin https://gitea.test/team/shop; git config url.../far.insteadOf https://gitea.test/team/shop`,
  );
  world.write(
    ".git/hooks/pre-commit",
    '#!/bin/sh\ntest -e ../fine || { echo "lint: <b>no</b>"; exit 1; }\n',
    { mode: 0o700 },
  );
  await world.api.script("work", [
    call("Read", { file_path: `${world.folder}/cart.js` }),
    ...[10, 50, 90].map((number) => edit(world, number, "total")),
    bash("convert -size 90x60 xc:orange logo.png; mkdir -p src/tax; echo 19 > src/tax/rate.txt"),
    say("Worked."),
  ]);
  await world.api.script("review comments", [say("Understood.")]);
  let app = await world.open();
  await app.send("Please work");
  const openTurn = () => app.click(button("3 files changed"));
  await openTurn();
  await app.click(button(/^3 files \+/));
  const inTree = (text) => ({ css: ".tree-row", text });
  await app.click(inTree("logo.png"));
  expect(await app.all(inTree("before.txt"))).toEqual([]);
  await app.find({ role: "img", name: "Before" });
  await app.click(inTree("cart.js"));
  await app.find({ css: ".review .diff-word", text: "total" });
  await app.find({ css: '.review .diff-line [style*="--shiki-token-keyword"]' });
  await app.click(button("Show 6 more lines"));
  await app.click(line(" ", "price2 "));
  await app.type("Rename this");
  await app.press("Enter");
  await app.focused(line(" ", "price2 "));
  await app.press("Down", "shift+Down", "Enter");
  await app.focused({ name: "Comment on cart.js:3-4" });
  await app.type("And these");
  // Going on to the message adds the comment, as Enter does.
  await app.click(COMPOSER);
  await app.gone({ name: "Comment on cart.js:3-4" });
  await app.focused(COMPOSER);
  await app.click(button("Side by side"));
  await app.find({ css: ".diff-pair", text: /price10 = sum.*price10 = total/ });
  await app.screenshot("review");
  expect(await app.axe()).toEqual([]);
  await app.click({ role: "checkbox", name: "Viewed", within: file("whole", "cart.js") });
  await app.find({ role: "img", name: "After" });
  const width = () => app.run(() => document.querySelector(".review").offsetWidth);
  const narrower = (await width()) - 40;
  await app.run((handle) => handle.focus(), await app.find({ role: "separator", name: "the review" }));
  await app.press("Right", "Right");

  app = await app.restart();
  await openTurn();
  await app.find({ role: "checkbox", name: "Viewed", checked: true });
  expect(await width()).toBe(narrower);
  await app.find({ css: ".attachments", text: /Rename this.*And these/ });
  await app.click(button("Send"));
  await app.find("Understood.");
  await app.find(IDLE);
  const sent = await app.text({ css: ".user-message", text: "review comments" });
  expect(sent).toMatch(/> cart\.js:2\n> +export const price2 .*\n\nRename this\n\n> cart\.js:3-4/);

  await app.click(button("Uncommitted"));
  await app.click(button("Stage hunk"));
  await app.find(button("Commit 1 file"));
  await app.gone({ css: '.diff-line[data-file^=unstaged][data-sign="+"]', text: "price10" });
  await app.click(button("Discard hunk"));
  await app.gone(line("+", "price50"));
  await app.click(button("Undo the last discard"));
  await app.find(line("+", "price50"));
  await sh(world, "echo unseen >> cart.js");
  await app.click({ ...button("Discard"), within: file("unstaged", "cart.js") });
  await app.find({ role: "alert", text: "cart.js has changed since it was shown" });
  expect(world.read("cart.js")).toMatch(/price50 = total[^]*unseen/);

  await app.fill({ name: "Commit message" }, "Use the total");
  await app.click(button("Commit 1 file"));
  await app.find({ role: "alert", text: "lint: <b>no</b>" });
  await app.screenshot("refused");
  expect(await app.axe()).toEqual([]);
  world.write("../fine", "");
  await app.click(button("Commit 1 file"));
  await app.find("Committed");
  expect(await sh(world, "git show --format=%s --shortstat")).toBe(
    "Use the total\n\n 1 file changed, 1 insertion(+), 1 deletion(-)\n",
  );
  await app.click(button(/^Push/));
  await app.click(button("Create pull request"));
  await expect.poll(browser).toEqual(["https://gitea.test/team/shop/compare/main?expand=1"]);
  expect(await sh(world, "git -C ../far log --format=%s -1 main")).toBe("Use the total\n");
});

test("an editor that needs a terminal opens in the pane", async () => {
  const world = await shop({ env: { EDITOR: "ted" } });
  const opened = spy(world, "ted", "echo editing; read -r _");
  await sh(world, "sed -i 7d cart.js");
  const app = await world.open();
  await app.send("/diff");
  await app.click(button("Open cart.js in your editor"));
  await app.find({ css: ".xterm-rows", text: "editing" });
  expect(opened()).toEqual(["+7", `${world.folder}/cart.js`]);
});

test("a merge with a conflict is finished, after a question about its markers", async () => {
  const world = await shop();
  await sh(
    world,
    `git switch -qc side; echo theirs > cart.js; ${COMMIT} Theirs; git switch -q main
     echo mine > cart.js; ${COMMIT} Mine; git merge side || true`,
  );
  const app = await world.open();
  await app.send("/diff");
  await app.find("Resolve and stage 1 file");
  await app.find(line("+", "theirs"));
  await app.screenshot("merging");
  await app.click(button("Stage all"));
  await app.gone("Resolve and stage 1 file");
  await app.click(button("Finish the merge"));
  await app.find({ role: "dialog", text: "conflict markers are still in cart.js" });
  expect(await app.axe()).toEqual([]);
  await app.click(button("Commit them anyway"));
  await app.find("No uncommitted changes");
  expect(await sh(world, "git log -1 --format=%s")).toBe("Merge branch 'side'\n");
});
