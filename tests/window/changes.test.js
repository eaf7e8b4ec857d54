import { expect, test } from "vitest";
import { bash, call, COMPOSER, makeWorld, say } from "../support/index.js";

const PANEL = { css: ".changes" };
const DIALOG = { role: "dialog" };
const COMMIT = "git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm";
const CART = "export function total(items) {\n  return items.length;\n}\n";

async function sh(world, script) {
  const { code, stdout, stderr } = await world.exec("sh", ["-ec", script]);
  expect(code, stderr).toBe(0);
  return stdout;
}

async function shop() {
  const world = await makeWorld({ folder: "my shöp" });
  world.write("cart.js", CART);
  await sh(world, `git init -qb main; ${COMMIT} first`);
  return world;
}

async function openPanel(world) {
  const app = await world.open();
  await app.click({ role: "button", name: "Changes panel" });
  return app;
}

test("an edit shows as a diff in its card and in the panel, and a comment goes to the composer", async () => {
  const world = await shop();
  const file_path = `${world.folder}/cart.js`;
  await world.api.script("sum", [
    call("Read", { file_path }),
    call("Edit", { file_path, old_string: "items.length", new_string: 'sum(items, "<b>price</b>")' }),
    say("Summed.", { pause: "end" }),
  ]);
  const app = await openPanel(world);
  await app.find("No uncommitted changes");

  await app.send("Please sum the prices");
  const added = { css: '.diff-line[data-sign="+"]', within: PANEL };
  expect(await app.text(added)).toContain('return sum(items, "<b>price</b>");');
  await app.find({ css: '.diff-line [style*="--shiki-token-keyword"]', within: PANEL });
  expect(await app.text({ css: '.diff-edit [data-sign="-"]' })).toContain("items.length");
  await world.api.release("end");

  await app.click({ role: "button", name: "Read the changes again" });
  await app.press("Tab", "Tab", "Down", "Down");
  await app.focused(added);
  await app.press("Enter", "Esc");
  await app.focused(added);
  await app.press("Enter");
  await app.focused({ name: "Comment on line 2" });
  await app.type("Round this");
  expect(await app.axe()).toEqual([]);
  await app.press("Enter");
  await app.focused(COMPOSER);
  expect(await app.text(COMPOSER)).toContain('cart.js:2\n> return sum(items, "<b>price</b>");\n\nRound this');

  await app.click({ role: "button", name: "cart.js", expanded: true, within: PANEL });
  await app.gone(added);

  await app.click({ role: "button", name: "Rewind" });
  await app.click({ role: "radio", name: /^Files/ });
  await app.find({ text: "cart.js", within: DIALOG });
  await app.click({ role: "button", name: "Rewind", within: DIALOG });
  await app.find("No uncommitted changes");
});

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
