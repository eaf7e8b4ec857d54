// The session list, the palette and the page as a whole.

import { screen, waitFor, within } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { problem, session } from "./support/fixtures";
import { accessibilityFindings, composer, expectText, findButton, openPage } from "./support/page";

const title = () => screen.getByRole("heading", { level: 1 });
const waiting = () => screen.queryByRole("button", { name: "1 waiting" });

test("a turn that ends out of view says so in its row, and the palette reaches everything", async () => {
  const report = session("report", { branch: "fix-totals", updatedAt: new Date().toISOString() });
  const { backend, user } = await openPage({ sessions: [session("untitled", { title: "" }), report] });
  expect(await screen.findByRole("button", { name: /^report \d+:\d\d/ })).toBeVisible();
  await backend.emit({ kind: "session", session: { ...report, unread: true } });
  await findButton("report Finished");
  expect(waiting()).toBeVisible();
  await user.keyboard("{Control>}j{/Control}");
  expect(title()).toHaveTextContent("report");
  await backend.emit({ kind: "session", session: report });
  expect(waiting()).toBeNull();

  await user.keyboard("{Control>}k{/Control}");
  expect(await accessibilityFindings()).toEqual([]);
  await user.keyboard("untitled{Enter}");
  expect(title()).toHaveTextContent("Untitled session");
  expect(composer()).toHaveFocus();

  await user.keyboard("{Control>}k{/Control}shortcuts{Enter}");
  expect(screen.getByRole("dialog")).toHaveTextContent("Next permission mode");
  expect(await accessibilityFindings()).toEqual([]);
  await user.keyboard("{Escape}");
  expect(composer()).toHaveFocus();
  await user.keyboard("{Alt>}{ArrowDown}{/Alt}");
  expect(title()).toHaveTextContent("report");
});

test("a turn that fails out of view says so, and folders of one name are told apart", async () => {
  const failed = session("report", { folder: "/home/shop", unfinished: "failed" });
  const { backend, user } = await openPage({
    sessions: [session("game", { folder: "/play/shop" }), { ...failed, unread: true }],
  });
  expect(within(screen.getByRole("main")).getByText("play/shop")).toBeVisible();
  await findButton("home/shop");
  expect(waiting()).toBeVisible();
  await user.keyboard("{Control>}j{/Control}");
  await backend.emit({ kind: "session", session: failed });
  expect(screen.getByText(/The last turn failed/)).toBeVisible();
  expect(waiting()).toBeNull();
  expect(await findButton("report Failed")).toBeVisible();

  await user.keyboard("{Control>}n{/Control}");
  await user.click(await findButton(/^Work in/));
  for (const name of ["play/shop", "home/shop"]) await screen.findByRole("menuitem", { name });
  await user.click(screen.getByRole("menuitem", { name: "home/shop" }));
  expect([
    screen.queryByRole("button", { name: "Try it without an account" }),
    await accessibilityFindings(),
  ]).toEqual([null, []]);
  await user.click(screen.getByText(/See it in a rehearsal/));
  await findButton("Try it without an account");
});

test("the banner follows the service's problems", async () => {
  const broken = problem("config.json is broken", "config_broken");
  const { backend } = await openPage({ prepare: (backend) => (backend.problems = [broken]) });
  expect(screen.getByRole("alert")).toHaveTextContent("config.json is broken");
  backend.problems = [];
  await backend.emit({ kind: "settings_changed" });
  await waitFor(() => expect(screen.queryByRole("alert")).toBeNull());
  await backend.emit({
    kind: "problem",
    problem: problem("Sessions lack the variables of your login shell", "login_shell"),
  });
  expect(screen.getByRole("alert")).toHaveTextContent("login shell");
});

test("lists work where scrolling returns a promise, and a part that fails takes no other with it", async () => {
  const commands = [{ name: "compact", description: "", argumentHint: "" }];
  const { user } = await openPage({ handlers: { abilities: () => ({ commands, models: [] }) } });
  Element.prototype.scrollIntoView = () => Promise.resolve();
  await user.keyboard("{Control>}k{/Control}{ArrowDown}{ArrowDown}{ArrowDown}");
  expect(screen.getByRole("option", { name: /^Find in this session/, selected: true })).toBeVisible();
  await user.keyboard("{Escape}");
  await user.keyboard("/co");
  expect(screen.getByRole("option", { name: "/compact" })).toBeVisible();
  await user.keyboard("{ArrowDown}{ArrowDown}{Escape}");
  expect(composer()).toHaveValue("/co");

  const reports = vi.spyOn(console, "error").mockImplementation(() => undefined);
  Element.prototype.scrollIntoView = () => {
    throw new Error("no scrolling today");
  };
  await user.keyboard("{Control>}k{/Control}");
  expect(await screen.findByRole("alert")).toHaveTextContent("no scrolling today");
  expect(composer()).toHaveFocus();
  await user.keyboard("m");
  await expectText(screen.getByRole("main"), "no scrolling today");
  await findButton("New session in shop");
  Element.prototype.scrollIntoView = () => undefined;
  await user.click(await findButton("Try again"));
  expect(composer()).toHaveValue("/com");
  reports.mockRestore();
});
