import { expect, test } from "vitest";
import { API_KEY, COMPOSER, makeWorld, SAMPLED_ON_NEW } from "../support/index.js";
import { shop } from "../support/repository.js";
import { button } from "../support/targets.js";

const screen = (text) => ({ css: ".xterm-rows", text });
const KEYS = { css: ".xterm-helper-textarea" };
const DIALOG = { role: "dialog" };

test("the terminal pane is a real one in the session's folder, and outlasts being hidden", async () => {
  const world = await makeWorld({ config: { env: { OF_CONFIG: "hush" } } });
  const app = await world.open();
  await app.focused(COMPOSER);
  expect(await app.run(() => document.adoptedStyleSheets.length)).toBe(0);
  await app.press("ctrl+grave");
  await app.find(screen("shop"));
  await app.focused(KEYS);
  await app.type(String.raw`kept=yes; printf '\e[31m%s\e[0m' "$(tty)" "[$OF_CONFIG]"; sleep 600`);
  await app.press("Enter");
  await app.find(screen(/\/dev\/pts\/\d+\[\]/));
  const colour = (element) => getComputedStyle(element).color;
  expect(await app.run(colour, await app.find({ css: ".xterm-fg-1" }))).toMatch(/^rgb\(2\d\d, \d\d?, /);
  await app.screenshot("terminal");
  expect(await app.axe()).toEqual([]);

  await app.press("ctrl+c", "ctrl+grave");
  await app.focused(COMPOSER);
  await app.reload();
  await app.click(button("Terminal"));
  await app.find(screen("sleep 600"));
  await app.type("echo still $kept");
  await app.press("Enter");
  await app.find(screen("still yes"));
  await app.press("ctrl+d");
  await app.gone({ css: ".terminal-pane" });
  await app.focused(COMPOSER);
});

test("a terminal that ends with its worktree can be opened again in the main checkout", async () => {
  const world = await shop();
  const app = await world.open([]);
  const { id } = await app.call("new_session", { folder: world.folder, worktree: true });
  await app.click({ css: `[data-session="${id}"]` });
  await app.click(button("Terminal"));
  await app.find(screen("worktrees"));
  await app.click({ ...button("Actions for"), within: { css: ".session-pane" } });
  await app.click({ role: "menuitem", name: "Remove worktree" });
  await app.click({ ...button("Remove worktree"), within: DIALOG });
  await app.gone(DIALOG);
  await app.find("This terminal has ended");
  await app.screenshot("terminal-ended");

  await app.click(button("Try again"));
  await app.find(screen("my shöp"));
  await app.focused(KEYS);
  await app.type("pwd > place.txt");
  await app.press("Enter");
  await expect.poll(() => world.read("place.txt")).toBe(`${world.folder}\n`);
});

test.each(SAMPLED_ON_NEW)("a signed-out session offers the sign-in of Claude Code %s", async (claude) => {
  const world = await makeWorld({ claude, env: { ANTHROPIC_API_KEY: undefined, BROWSER: "/bin/true" } });
  const app = await world.open();
  await app.send("Hello");
  await app.click(button("Sign in"));
  await app.find(screen(/oauth\/authorize/));
  await app.screenshot("sign-in");
  await app.click({ ...button("Close"), within: { css: ".terminal-pane" } });
  await expect
    .poll(() => world.processes().filter(({ command }) => command.includes("auth login")))
    .toEqual([]);
});

test.each(SAMPLED_ON_NEW)("/hooks and /memory open the screens of Claude Code %s", async (claude) => {
  const world = await makeWorld({ claude });
  const known = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [API_KEY.slice(-20)], rejected: [] },
    projects: { [world.folder]: { hasTrustDialogAccepted: true } },
  };
  world.write(`${world.home}/.claude.json`, JSON.stringify(known));
  const app = await world.open();
  await app.send("/hooks");
  await app.find(screen("This menu is read-only"));
  await app.screenshot("hooks");
  await app.send("/memory");
  await app.find(screen("CLAUDE.md"));
  expect(await world.api.requests({ kind: "model" })).toEqual([]);
});
