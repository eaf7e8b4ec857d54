// Nothing typed is lost or lands in another place.

import { screen, waitFor } from "@testing-library/react";
import { describe, expect, test } from "vitest";
import { problem, session } from "./support/fixtures";
import { composer, findButton, openPage, type Page } from "./support/page";

const second = session("second");
const sentTexts = ({ backend }: Page) =>
  backend.inputs("send_message").map(({ session, message }) => [session, message.text]);

const WAYS_TO_OPEN = {
  "a folder's +": [
    "new_session",
    async ({ user }: Page) => user.click(await findButton("New session in shop")),
  ],
  "the start page": ["new_session", ({ user }: Page) => user.keyboard("{Control>}n{/Control}{Enter}")],
  "/fork": ["fork", ({ user }: Page) => user.keyboard("/fork{Enter}")],
  "the palette's Fork": ["fork", ({ user }: Page) => user.keyboard("{Control>}k{/Control}fork{Enter}")],
} as const;

describe.for(Object.entries(WAYS_TO_OPEN))("while %s opens a session", ([, [name, open]]) => {
  async function startOpening() {
    const page = await openPage({ sessions: [session("first", { conversation: "1" })] });
    const created = page.backend.defer(name);
    await open(page);
    await waitFor(() => expect(page.backend.inputs(name)).toHaveLength(1));
    return { ...page, created };
  }

  test("what is typed becomes that session's draft", async () => {
    const { backend, user, created } = await startOpening();
    await user.keyboard("fix thx{Backspace}e ");
    await created.resolve(second);
    await user.keyboard("login");

    expect(composer()).toHaveValue("fix the login");
    await waitFor(() => expect(backend.drafts.second).toBe("fix the login"));
    expect([backend.drafts.first ?? "", backend.inputs(name).length]).toEqual(["", 1]);
  });

  test("Enter sends it there", async () => {
    const page = await startOpening();
    await page.user.keyboard("fix it{Enter}");
    await page.created.resolve(second);
    await waitFor(() => expect(sentTexts(page)).toEqual([["second", "fix it"]]));
  });

  test("a failure keeps it, and sends nothing", async () => {
    const page = await startOpening();
    await page.user.keyboard("fix it{Enter}");
    await page.created.reject(problem("No such folder"));
    const task = () => screen.queryByRole<HTMLTextAreaElement>("textbox", { name: "Task" })?.value;
    await waitFor(() => expect(task() ?? page.backend.drafts.first).toContain("fix it"));
    expect(sentTexts(page)).toEqual([]);
  });
});

test("what is typed after `holdpoint FOLDER` goes to the new session, whichever event comes first", async () => {
  const { backend, user } = await openPage();
  await backend.emit({ kind: "opening", pending: true });
  await user.keyboard("one ");
  await backend.emit({ kind: "show", session: "second" }, { kind: "opening", pending: false });
  await user.keyboard("two ");
  await backend.emit({ kind: "session", session: second });
  await user.keyboard("three");

  expect(screen.getByRole("heading", { level: 1 })).toHaveTextContent("second");
  expect(composer()).toHaveValue("one two three");
  expect(backend.drafts.first).toBeUndefined();
});

test("if `holdpoint FOLDER` opens nothing, the composer gets the text and the keys back", async () => {
  const { backend, user } = await openPage();
  await backend.emit({ kind: "opening", pending: true });
  await user.keyboard("one{Enter}two");
  await backend.emit({ kind: "opening", pending: false });
  await user.keyboard(" three");
  expect(composer()).toHaveValue("one\ntwo three");
});

test("a command that is typed while the terminal loads stays out of the composer", async () => {
  const { backend, user } = await openPage();
  await user.keyboard("{Control>}[Backquote]{/Control}");
  await user.keyboard("ls{Enter}");
  expect([backend.drafts.first, backend.inputs("send_message")]).toEqual([undefined, []]);
});

test("the search page takes keys at once", async () => {
  const { user } = await openPage({ handlers: { search: () => ({ hits: [], more: false }) } });
  await user.keyboard("{Control>}{Shift>}f{/Shift}{/Control}quince");
  expect(screen.getByRole("searchbox")).toHaveValue("quince");
});

test("typing after a click on a button goes to the composer, and a space does not press the button", async () => {
  const { user } = await openPage();
  await user.click(await findButton("Session list"));
  await user.keyboard("a b");
  expect(composer()).toHaveValue("a b");
  expect(screen.queryByRole("navigation")).toBeNull();
});

test("typing in a session that has a draft continues at its end", async () => {
  const { user } = await openPage({ sessions: [session("first"), second] });
  await user.keyboard("one{Alt>}{ArrowDown}{ArrowUp}{/Alt} two");
  expect(composer()).toHaveValue("one two");
});

test("a slow answer does not pull the focus out of another field", async () => {
  const { backend, user } = await openPage({
    sessions: [session("first", { unfinished: "interrupted" })],
    handlers: { find_in_session: () => [] },
  });
  const answer = backend.defer("tell");
  await user.click(await findButton("Go on"));
  await user.keyboard("{Control>}f{/Control}qu");
  await answer.resolve(null);
  await user.keyboard("ince");
  expect(screen.getByRole("textbox", { name: "Find in this session" })).toHaveValue("quince");
});

test.for([
  ["/help me with this", "me with this"],
  ["/status of the build", "of the build"],
  ["/stop and\nthink", "and\nthink"],
  ["/bashes please", "please"],
  ["/status", ""],
])("%j leaves the words that it has no use for in the composer", async ([typed, left]) => {
  const { backend, user } = await openPage();
  await user.paste(typed);
  await user.keyboard("{Enter}");
  await waitFor(() => expect(backend.drafts.first).toBe(left));
  expect(backend.inputs("send_message")).toEqual([]);
});

test("/fork sends its words in the fork, /branch names the fork, and /plan sends its words here", async () => {
  const page = await openPage({
    handlers: { fork: ({ session: from }) => session(`${from}+`), rename_session: () => null },
  });
  await page.user.keyboard("/fork try another way{Enter}");
  await waitFor(() => expect(sentTexts(page)).toEqual([["first+", "try another way"]]));
  await waitFor(() => expect(composer()).toHaveValue(""));

  await page.user.keyboard("/branch Second try{Enter}");
  await waitFor(() =>
    expect(page.backend.inputs("rename_session")).toEqual([{ session: "first++", title: "Second try" }]),
  );

  await page.user.keyboard("/plan a cache{Enter}");
  await waitFor(() => expect(sentTexts(page).at(-1)).toEqual(["first++", "a cache"]));
  expect(page.backend.intents()).toEqual([{ kind: "set_mode", mode: "plan" }]);
});
