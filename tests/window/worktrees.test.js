import { expect, test } from "vitest";
import { bash, makeWorld, say } from "../support/index.js";
import { COMMIT, sh, shop } from "../support/repository.js";
import { button, IDLE } from "../support/targets.js";

const DIALOG = { role: "dialog" };

async function openPanel(world) {
  const app = await world.open();
  await app.click({ role: "button", name: "Review changes" });
  return app;
}

test("no git runs in an untrusted folder, and a folder with no repository says so", async () => {
  const world = await makeWorld({ trusted: false });
  const spy = `#!/bin/sh\necho ran >> "${world.folder}/runs.txt"\nexec /usr/bin/git "$@"\n`;
  world.write(`${world.root}/bin/git`, spy, { mode: 0o700 });
  world.env.PATH = `${world.root}/bin:${world.env.PATH}`;
  const app = await openPanel(world);
  await app.find("This folder is not trusted yet");
  expect(world.runs()).toBe(0);

  world.writeConfig({ trustedFolders: [world.folder] });
  await app.find("Not a git repository");
  expect(world.runs()).toBeGreaterThan(0);
});

test("a worktree's unsaved work goes only after a question, and its session goes on", async () => {
  const world = await shop();
  await world.api.script("work", [
    bash(`echo a > done.txt && ${COMMIT} 'Add done' && echo b > open.txt`),
    say("Worked."),
  ]);
  await world.api.script("where", [bash("sh -c 'echo ran >> runs.txt'"), say("Here.")]);
  const app = await world.open([]);
  const { id: session, worktree } = await app.call("new_session", { folder: world.folder, worktree: true });
  await app.click({ css: `[data-session="${session}"]` });
  await app.send("Please work");
  await app.find("Worked.");
  await app.find({ css: "[data-activity=idle]" });
  expect([world.exists(`${worktree.path}/open.txt`), world.exists("open.txt")]).toEqual([true, false]);

  const fork = await app.call("fork", { session });
  await expect(app.call("unsaved_work", { session })).rejects.toMatchObject({ code: "worktree_in_use" });
  await app.call("delete_session", { session: fork.id });

  const ask = async () => {
    await app.click({ role: "button", name: "Actions for", within: { role: "main" } });
    await app.click({ role: "menuitem", name: "Remove worktree" });
  };
  await ask();
  await app.find("1 uncommitted file will be lost");
  expect(await app.text(DIALOG)).toMatch(/open\.txt[^]*1 unmerged commit[^]*Add done/);
  expect(await app.axe()).toEqual([]);
  await app.press("Enter");
  await app.gone(DIALOG);
  expect(world.exists(worktree.path)).toBe(true);

  await ask();
  await app.click({ role: "button", name: "Discard work and remove" });
  await app.gone(DIALOG);
  expect([world.exists(worktree.path), await sh(world, "git branch")]).toEqual([false, "* main\n"]);
  expect(world.config().trustedFolders).toEqual([world.folder]);

  await app.send("And where now?");
  await app.find("Here.");
  expect(world.runs()).toBe(1);
  expect(await world.api.requests({ marker: "where", contains: "Please work" })).not.toEqual([]);
});

test("a worktree is named, goes home, and hands a conflict to its session", async () => {
  const world = await shop();
  await sh(world, "git branch develop");
  await world.api.script("totals", [bash(`echo mine > cart.js && ${COMMIT} Mine`), say("Fixed.")]);
  await world.api.script("resolve the conflicts", [
    bash("git merge -q -X ours --no-edit develop"),
    say("Resolved."),
  ]);
  const app = await world.open([]);
  await app.fill({ name: "Folder" }, world.folder);
  await app.click({ role: "switch", name: "New worktree" });
  await app.fill({ name: "Base branch" }, "develop");
  await app.click(button("Open a folder"));
  await app.send("Fix the totals, please!");
  await app.find("Fixed.");
  await app.find(IDLE);
  await sh(world, `git switch -q develop; echo theirs > cart.js; ${COMMIT} Theirs`);

  const choose = async (item) => {
    await app.click(button("Actions for the branch"));
    await app.click({ role: "menuitem", name: item });
  };
  await app.press("ctrl+d");
  await app.click(button("Branch"));
  await app.find({ css: ".review", text: /cart\.js \+1.*holdpoint\/fix-the-totals-please/ });
  await choose("Rename the branch");
  await app.fill({ name: "Branch", within: DIALOG }, "fix/totals");
  await app.click({ ...button("Rename"), within: DIALOG });
  await app.find(button("Actions for the branch fix/totals"));
  await choose("Merge into develop");
  await app.click({ ...button("Merge"), within: DIALOG });
  await app.find({ ...DIALOG, text: /Nothing was merged.*cart\.js/ });
  expect(await sh(world, "git status --short; cat cart.js")).toBe("theirs\n");
  await app.click(button("Hand it to Claude"));
  await app.find("Resolved.");
  await app.find(IDLE);

  await app.press("ctrl+d");
  await choose("Merge into develop");
  await app.click({ ...button("Merge"), within: DIALOG });
  await app.find("Merged into develop");
  expect(world.read("cart.js")).toBe("mine\n");
});

test("a branch name that turns out to be taken can be changed", async () => {
  const world = await shop({ trusted: false });
  await sh(world, "git branch taken");
  await world.api.script("hello", [say("Hello.")]);
  const app = await world.open([]);
  const wish = { branch: "taken", base: null };
  const { id } = await app.call("new_worktree_session", { folder: world.folder, profile: null, wish });
  await app.click({ css: `[data-session="${id}"]` });
  await app.send("Please say hello");
  world.writeConfig({ trustedFolders: [world.folder] });
  await app.find("The branch taken exists already");

  await app.click(button("Choose another branch"));
  await app.fill({ name: "Branch", within: DIALOG }, "free");
  await app.click({ ...button("Try again"), within: DIALOG });
  await app.find("Hello.");
  expect(await sh(world, "git branch")).toBe("+ free\n* main\n  taken\n");
});

test("the branch that a turn has switched to is shown", async () => {
  const world = await shop();
  await world.api.script("switch", [bash("git switch -qc elsewhere"), say("Switched.")]);
  const app = await world.open();
  await app.find({ css: ".session-branch", text: "main" });
  await app.send("Please switch");
  await app.find({ css: ".session-branch", text: "elsewhere" });
});
