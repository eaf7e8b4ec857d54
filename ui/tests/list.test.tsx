// What the session list says and in which order, and the keys that move through it.

import { fireEvent, screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Live, Session } from "../src/backend";
import { approval, bash, live, server, session } from "./support/fixtures";
import {
  accessibilityFindings,
  askIsArmed,
  composer,
  findButton,
  openPage,
  reloadPage,
  showStatus,
} from "./support/page";

const WORKING = { activity: { kind: "working" } } as const;
const rows = () => [...document.querySelectorAll<HTMLElement>("[data-session]")];
const listed = () =>
  rows()
    .map(({ dataset }) => dataset.session)
    .join(" ");
const expectListed = (ids: string) => waitFor(() => expect(listed()).toBe(ids));
const shown = () => screen.getAllByRole("heading", { level: 1 }).map(({ textContent }) => textContent);

/** Makes sessions of one folder, of which the first was created and used last. */
const newestFirst = (ids: string) =>
  ids.split(" ").map((id, index) => {
    const at = `2026-01-01T12:${59 - index}:00Z`;
    return session(id, { createdAt: at, updatedAt: at });
  });

const running = (name: string, input: Record<string, string>) => ({
  ...WORKING,
  runningCall: { id: "1", name, input },
});
const minutesAgo = (minutes: number) => new Date(Date.now() - minutes * 60_000 - 5000).toISOString();
const WORKTREE = { conversation: "1", worktree: { path: "/w/1", repository: "/shop", branch: "fix" } };

test("each row says what its session is doing", async () => {
  const cases: [Partial<Session>, Partial<Live>, RegExp][] = [
    [
      {},
      { ...running("Bash", { command: "npm test" }), workingSince: minutesAgo(2) },
      /^Running npm test\s*2m$/,
    ],
    [
      {},
      { ...running("Edit", { file_path: "/a/b/cart.js" }), workingSince: minutesAgo(0) },
      /^Editing cart.js$/,
    ],
    [{}, running("Agent", { description: "Find the callers", prompt: "…" }), /^Find the callers$/],
    [{}, running("mcp__tickets__list", { query: "open" }), /^Working$/],
    [{}, running("Bash", { command: "echo \u202Eabc" }), /^Running echo U\+202Eabc$/],
    [{ todos: [{ id: null, content: "Count", status: "in_progress" }] }, WORKING, /^Count$/],
    [
      {},
      { ...WORKING, asks: [{ id: "ask", about: approval(bash("git push")) }] },
      /^Needs approval · git push$/,
    ],
    [{ unfinished: "blocked" }, {}, /^Blocked$/],
    [{}, { tasks: [{ id: "1", description: "Serve" }] }, /^1 background task$/],
    [{ ...WORKTREE, unread: true }, {}, /^Finished\s*\+42 −3$/],
    [WORKTREE, {}, /^\+42 −3\s*Jan 1/],
    [{ conversation: "long ago" }, {}, /^Jan 1/],
  ];
  const { backend } = await openPage({
    sessions: cases.map(([stored], index) => session(`s${index}`, stored)),
    handlers: { changed_lines: () => ({ added: 42, removed: 3 }) },
    prepare: (backend) =>
      cases.forEach(([, now], index) => backend.live.set(`s${index}`, live(`s${index}`, now))),
  });
  const stateOf = (id: string) => document.querySelector(`[data-session=${id}] .state-line`);
  for (const [index, [, , words]] of cases.entries())
    await waitFor(() => expect(stateOf(`s${index}`)).toHaveTextContent(words));
  expect([rows().length, await accessibilityFindings()]).toEqual([cases.length, []]);

  backend.on({ changed_lines: () => ({ added: 1, removed: 0 }) });
  await backend.emit({ kind: "files_changed", session: "s9" });
  await waitFor(() => expect(stateOf("s9")).toHaveTextContent("+1 −0"));
});

test("active sessions come first and keep their order, and older ones fold after five", async () => {
  const { backend, user } = await openPage({ sessions: newestFirst("a b c d e f g h") });
  await expectListed("a b c d e");
  await backend.setLive("h", WORKING);
  await backend.setLive("g", WORKING);
  await expectListed("g h a b c");
  await backend.emit({ kind: "session", session: session("h", { updatedAt: new Date().toISOString() }) });
  await backend.ask("h", approval());
  await findButton(/^h Needs approval/);
  expect(listed()).toBe("g h a b c");

  await user.click(await findButton("3 older"));
  expect(listed()).toBe("g h a b c d e f");
  await user.click(await findButton("3 older"));
  await user.keyboard("{Control>}k{/Control}{ArrowDown}{ArrowDown}{ArrowDown}{Enter}");
  expect(shown()).toEqual(["d"]);
  await expectListed("g h a b c d e f");

  await user.click(await findButton("shop"));
  await findButton(/^shop\s*8\s*1 waiting/);
});

test("no row moves under the pointer, but for what the user does", async () => {
  const [a, b, c] = newestFirst("a b c") as [Session, Session, Session];
  const mine = session("mine", { createdAt: "2026-02-01T00:00:00Z" });
  const { backend, user } = await openPage({ sessions: [a, b, c], handlers: { new_session: () => mine } });
  await user.hover(await findButton(/^b /));
  await backend.ask("c", approval());
  await backend.emit({ kind: "session", session: session("other", { folder: "/other", unread: true }) });
  await findButton(/^c Needs approval/);
  await findButton("2 waiting");
  expect(listed()).toBe("a b c");

  await backend.emit({ kind: "session", session: { ...b, pinned: true } }, { kind: "removed", session: "a" });
  await expectListed("b c");
  fireEvent.click(await findButton("New session in shop"));
  await expectListed("b mine c");

  await user.keyboard("x");
  await expectListed("b c mine other");
});

test("Ctrl and a digit or Tab switches sessions, and neither answers an ask nor changes the mode", async () => {
  const { backend, user } = await openPage({ sessions: newestFirst("a b c") });
  await backend.ask("a", approval());
  await askIsArmed();
  const steps: [string, string][] = [
    ["[Digit1]", "a"],
    ["[Digit3]", "c"],
    ["[Digit9]", "c"],
    ["{Shift>}{Tab}{/Shift}", "b"],
    ["{Tab}{Tab}", "a"],
    ["[Digit2]", "b"],
  ];
  for (const [keys, title] of steps) {
    await user.keyboard(`{Control>}${keys}{/Control}`);
    expect(shown(), keys).toEqual([title]);
  }
  expect(composer()).toHaveFocus();
  expect(backend.intents()).toEqual([]);
});

test("the zoom has limits, and is back in the next window", async () => {
  const factors: number[] = [];
  const { user } = await openPage({
    prepare: (backend) =>
      (backend.commands.set_zoom = (input) => factors.push((input as { factor: number }).factor)),
  });
  await user.keyboard("{Control>}=+{/Control}");
  await reloadPage();
  await user.keyboard("{Control>}0----{/Control}");
  expect(factors).toEqual([1.1, 1.25, 1.25, 1, 0.9, 0.8, 0.7, 0.7]);
});

test("two sessions side by side are back in the next window, unless one is gone", async () => {
  const { backend, user } = await openPage({ sessions: newestFirst("a b c") });
  await user.keyboard("{Control>}[Digit3]");
  await user.click(await findButton(/^b /));
  await user.keyboard("{/Control}");
  await reloadPage();
  expect(shown()).toEqual(["c", "b"]);
  expect(document.activeElement?.closest("[data-pane]")).toHaveAttribute("data-pane", "b");

  backend.sessions.pop();
  await reloadPage();
  expect(shown()).toEqual(["a"]);
});

test("Ctrl+K finds a session by its branch, and by what was said in it", async () => {
  const [first, tax, old] = [session("first"), session("Tax", { branch: "fix/rounding" }), session("Old")];
  const excerpt = [
    { text: "a very long way to the ", matched: false },
    { text: "rounding", matched: true },
  ];
  const hits = [tax, old].map((session) => ({ session, seq: 7, at: old.updatedAt, excerpt }));
  const { backend, user } = await openPage({
    sessions: [first, tax, old],
    handlers: { search: ({ words }) => ({ hits: words === "rounding" ? hits : [], more: false }) },
  });
  await user.keyboard("{Control>}k{/Control}rounding");
  const options = () =>
    within(screen.getByRole("dialog"))
      .getAllByRole("option")
      .map(({ textContent }) => textContent);
  await waitFor(() => expect(options()).toEqual(["Taxshop · fix/rounding", "Old…to the rounding"]));
  await user.keyboard("{ArrowDown}{Enter}");
  expect(shown()).toEqual(["Old"]);
  await waitFor(() => expect(backend.inputs("entries").at(-1)?.anchor).toEqual({ kind: "around", seq: 7 }));
});

test("the status panel starts closed, and has a row for each other active session", async () => {
  const billed = server({ value: "disabled", reason: { kind: "continued", consent: "person" } }, "billed");
  const { backend, user } = await openPage({
    sessions: [session("first"), session("busy", { server: billed }), session("old")],
  });
  expect(screen.queryByRole("complementary")).toBeNull();
  await backend.setLive("busy", WORKING);
  await showStatus(user);
  const others = within(screen.getByRole("region", { name: "Other active sessions" })).getAllByRole("button");
  expect(others.map(({ textContent }) => textContent)).toEqual([
    expect.stringMatching(/^busyDisabled.*you continued.*llm\.example\.com:443 · Jan 1/),
  ]);
  expect(await accessibilityFindings()).toEqual([]);
});
