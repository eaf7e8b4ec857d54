// The start page is a composer.

import { fireEvent, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import { FOLDER, problem, session } from "./support/fixtures";
import { accessibilityFindings, findButton, openPage, type Page, reloadPage } from "./support/page";

const NEW = "{Control>}n{/Control}";
const FILES = [{ path: "/logs/a.log", mediaType: null }];
const task = () => screen.getByRole("textbox", { name: "Task" });
const worktreeSwitch = () => screen.getByRole("switch", { name: "New worktree" });
const sent = ({ backend }: Page) =>
  backend.inputs("send_message").map(({ session, message }) => [session, message.text]);

test("Ctrl+N, a task and Enter start it once, in the folder of the last session", async () => {
  const script = session("job", { folder: "/jobs", isScripted: true, createdAt: "2026-06-01T00:00:00Z" });
  const page = await openPage({ sessions: [session("first"), script] });
  const created = page.backend.defer("new_session");
  await page.user.keyboard(`${NEW}Fix the login bug{Shift>}{Enter}{/Shift}today`);
  await page.backend.emit({
    kind: "session",
    session: session("other", { folder: "/other", createdAt: "2026-07-01T00:00:00Z" }),
  });
  expect(await accessibilityFindings()).toEqual([]);
  await page.user.keyboard("{Enter}{Enter}");
  await created.resolve(session("second"));

  await waitFor(() => expect(sent(page)).toEqual([["second", "Fix the login bug\ntoday"]]));
  expect(page.backend.inputs("new_session")).toEqual([{ folder: FOLDER, profile: null, worktree: false }]);
  await page.user.keyboard(NEW);
  expect(task()).toHaveValue("");
});

test("the worktree switch and the base are remembered for their folder, and the branch's name is not", async () => {
  const worktree = { path: "/w/1", repository: FOLDER, branch: "mine" };
  const { backend, user } = await openPage({
    sessions: [session("first"), session("game", { folder: "/game" })],
    handlers: {
      branches: () => ["main", "develop"],
      new_worktree_session: () => session("second", { folder: "/w/1", worktree }),
    },
  });
  await user.keyboard(NEW);
  await user.click(worktreeSwitch());
  await user.type(screen.getByRole("combobox", { name: "Base branch" }), "develop");
  await user.type(screen.getByRole("textbox", { name: "Branch" }), "mine{Enter}");
  await screen.findByRole("heading", { name: "second" });

  await reloadPage();
  await user.keyboard(`${NEW}Next{Enter}`);
  await screen.findByRole("heading", { name: "second" });
  expect(backend.inputs("new_worktree_session").map(({ wish }) => wish)).toEqual([
    { base: "develop", branch: "mine" },
    { base: "develop", branch: null },
  ]);

  await user.keyboard(NEW);
  await user.click(await findButton(/^Work in/));
  await user.click(await screen.findByRole("menuitem", { name: "game" }));
  expect(worktreeSwitch()).not.toBeChecked();
  await waitFor(() => expect(task()).toHaveFocus());
});

test("a task outlasts a failed start, a look elsewhere and the window, and lands in no other session", async () => {
  const page = await openPage({ handlers: { new_session: () => Promise.reject(problem("No such folder")) } });
  await page.user.keyboard(`${NEW}Fix it{Enter}`);
  expect(await screen.findByRole("alert")).toHaveTextContent("No such folder");
  await page.user.keyboard(` now{Escape}${NEW},`);
  await reloadPage();
  await page.user.keyboard(`${NEW} please`);
  expect(task()).toHaveValue("Fix it now, please");
  expect([page.backend.drafts.first, sent(page)]).toEqual([undefined, []]);
});

test("on a first start, Enter asks for the folder and then starts the task there", async () => {
  const picks = [null, FOLDER];
  const page = await openPage({
    sessions: [],
    handlers: { new_session: () => session("first") },
    prepare: (backend) => (backend.commands.pick_folder = () => picks.shift()),
  });
  await findButton("Try it without an account");
  expect(await accessibilityFindings()).toEqual([]);
  await page.user.keyboard("Explain this code{Enter}");
  await waitFor(() => expect(picks).toHaveLength(1));
  await page.user.click(await findButton("Open a folder"));
  await waitFor(() => expect(sent(page)).toEqual([["first", "Explain this code"]]));
});

test("the page follows the settings", async () => {
  const { backend, user } = await openPage();
  await user.keyboard(NEW);
  backend.on({ profile_names: () => ["work"], folder_profile: () => "work" });
  await backend.emit({ kind: "settings_changed" });
  await waitFor(() => expect(screen.getByRole("combobox", { name: "Gateway profile" })).toHaveValue("work"));
});

test.for([
  ["pasted", () => fireEvent.paste(task(), { clipboardData: { getData: () => "", files: [] } })],
  [
    "dropped",
    () => fireEvent(window, new CustomEvent("dropped", { detail: { at: { x: 1, y: 1 }, files: FILES } })),
  ],
] as const)("a file that is %s opens the session, where it waits with the task", async ([, attach]) => {
  const page = await openPage({ handlers: { new_session: () => session("second") } });
  Object.assign(page.backend.commands, { copied_files: () => FILES, place_dropped: () => "/logs/a.log" });
  await page.user.keyboard(`${NEW}Explain`);
  attach();
  await waitFor(() => expect(page.backend.drafts.second).toBe('Explain @"/logs/a.log" '));
  expect([page.backend.drafts.first, sent(page)]).toEqual([undefined, []]);
});
