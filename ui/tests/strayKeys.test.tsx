// No key or click answers something that it was not meant for.

import { fireEvent, screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { About } from "../src/backend";
import { approval, bash, entry, GATEWAY, notice, session } from "./support/fixtures";
import {
  accessibilityFindings,
  askIsArmed,
  composer,
  findButton,
  openPage,
  type Page,
  stopTheClock,
} from "./support/page";

const PLAN: About = { kind: "plan", plan: "Add a table" };
const TRUST: About = { kind: "trust", folder: "/home/user/shop", known: false, changes: [] };
const ASKS = { notice: notice(), approval: approval(), plan: PLAN, trust: TRUST };
const DOCTOR_PLAN = { gateway: GATEWAY, named: true, requests: 4, rehearsal: false };

async function openAsk(about: About) {
  const page = await openPage({
    handlers: {
      plan_check: () => DOCTOR_PLAN,
      review: () => ({ kind: "no_repository" }),
      review_notes: () => ({ comments: [], viewed: {}, message: "" }),
    },
  });
  await page.backend.ask("first", about);
  await askIsArmed();
  return page;
}

test.for(Object.entries(ASKS))("nothing answers the %s in its first moment", async ([, about]) => {
  const { backend, user } = await openPage();
  const clock = stopTheClock();
  await backend.ask("first", about);

  await user.keyboard("{Enter} {Escape}");
  for (const button of within(document.querySelector("[data-ask]") as HTMLElement).getAllByRole("button"))
    await user.click(button);
  expect(backend.intents()).toEqual([]);

  await clock.advance(500);
  await user.keyboard("{Enter}");
  expect(backend.answers()).toHaveLength(1);
});

const WAYS_TO_CLOSE = {
  "the palette with Enter": ["{Control>}k{/Control}session list", "{Enter}"],
  "the palette with Esc": ["{Control>}k{/Control}", "{Escape}"],
  "the shortcuts with Esc": ["{F1}", "{Escape}"],
};

test.for(
  Object.entries(WAYS_TO_CLOSE).flatMap(([way, keys]) =>
    (["notice", "approval"] as const).map((ask) => ({ way, keys, ask })),
  ),
)("closing $way over the $ask guards that again", async ({ keys: [open = "", close = ""], ask }) => {
  const { backend, user } = await openAsk(ASKS[ask]);
  await user.keyboard(open);
  const clock = stopTheClock();
  await user.keyboard(close);
  expect(screen.queryByRole("dialog")).toBeNull();

  await user.keyboard("{Enter} {Escape}");
  await user.click(document.activeElement as Element);
  expect(backend.intents()).toEqual([]);

  await clock.advance(500);
  await user.keyboard("{Enter}");
  expect(backend.answers()).toHaveLength(1);
});

test("closing the doctor with Enter, and Enter again, accepts no billing", async () => {
  const { backend, user } = await openAsk(notice());
  await user.click(screen.getByText("Get free checks back"));
  await user.click(
    await within(screen.getByRole("alertdialog")).findByRole("button", { name: "Check this gateway" }),
  );
  await waitFor(async () => expect(await findButton("Start the check")).toHaveFocus());
  stopTheClock();

  await user.keyboard("{Shift>}{Tab}{/Shift}{Enter}");
  await user.keyboard("{Enter}");

  expect([screen.queryByRole("dialog"), backend.intents()]).toEqual([null, []]);
});

test("a dialog that opens while the user types is not answered by their next space or Enter", async () => {
  const { backend, user } = await openPage({
    handlers: { keep_work: () => null },
    prepare: ({ commands }) => (commands.quit = () => null),
  });
  const clock = stopTheClock();
  await user.keyboard("some");
  await backend.emit({ kind: "confirm_quit", working: 1 });

  for (const key of [" ", "m", "o", "r", "e", " ", "{Enter}"]) {
    await clock.advance(200);
    await user.keyboard(key);
  }
  expect(backend.inputs("keep_work")).toEqual([]);

  await clock.advance(500);
  await user.keyboard("{Enter}");
  expect(backend.inputs("keep_work")).toHaveLength(1);
});

const WAYS_TO_TYPE = {
  "straight at the card": () => Promise.resolve(),
  "after a click into the composer": ({ user }: Page) => user.click(composer()),
};

test.for(
  Object.entries(WAYS_TO_TYPE).flatMap(([way, start]) =>
    (["approval", "plan"] as const).map((ask) => ({ way, start, ask })),
  ),
)("words typed $way refuse the $ask, and a second Enter agrees to nothing", async ({ start, ask }) => {
  const page = await openAsk(ASKS[ask]);
  const { backend, user } = page;
  await start(page);
  await user.keyboard("no, do not commit yet");
  expect(screen.getByText(/^Enter (denies the action|keeps planning)/)).toBeVisible();

  await user.keyboard("{Enter}");
  await waitFor(() => expect(composer()).toHaveValue(""));
  await askIsArmed();
  await user.keyboard("{Enter}");

  expect(backend.answers()).toEqual([{ kind: "deny", reason: "no, do not commit yet" }]);
  expect(backend.inputs("send_message")).toEqual([]);
});

test.for([
  ["a draft from before the approval", "also the docs", approval(), " please{Enter}", 1],
  ["Alt+Enter", "", approval(), "afterwards{Alt>}{Enter}{/Alt}", 1],
  ["erased words", "", approval(), "no{Backspace}{Backspace}", 0],
  ["words at the trust question", "", TRUST, "no{Enter}", 1],
] as const)(
  "after %s, Enter stays in the composer and agrees to nothing",
  async ([, before, about, keys, sent]) => {
    const { backend, user } = await openPage();
    if (before) await user.keyboard(before);
    await backend.ask("first", about);
    await askIsArmed();
    await user.keyboard(keys);
    await waitFor(() => expect(composer()).toHaveValue(""));
    await askIsArmed();

    await user.keyboard("{Enter}");

    expect(composer()).toHaveFocus();
    expect([backend.answers(), backend.inputs("send_message").length]).toEqual([[], sent]);
  },
);

test.for(["{Control>}v{/Control}", "{Shift>}{Insert}{/Shift}"])(
  "words pasted with %s refuse an approval",
  async (keys) => {
    const { backend, user } = await openAsk(approval());
    await user.keyboard(keys);
    await user.paste("do not commit yet");
    await user.keyboard("{Enter}");
    await waitFor(() => expect(backend.answers()).toEqual([{ kind: "deny", reason: "do not commit yet" }]));
  },
);

test("words refuse an approval once the draft from before it is erased, even if they begin alike", async () => {
  const { backend, user } = await openPage();
  await user.keyboard("n");
  await backend.ask("first", approval());
  await user.keyboard("{Backspace}no{Enter}");
  await waitFor(() => expect(backend.answers()).toEqual([{ kind: "deny", reason: "no" }]));
});

test("a message that is typed at the notice is kept, and its Enter accepts no billing", async () => {
  const { backend, user } = await openAsk(notice());
  const clock = stopTheClock();
  await user.keyboard("no, wait");
  await clock.advance(1000);
  expect(screen.getByRole("alert")).toHaveTextContent("An action is held");

  await user.keyboard("{Enter}");
  await clock.advance(1000);

  expect(backend.inputs("send_message")).toMatchObject([{ message: { text: "no, wait" } }]);
  expect(screen.getByRole("alertdialog")).toBeVisible();
  expect(backend.intents()).toEqual([]);
});

test.for(["approval", "notice"] as const)("the %s waits for a reader who pages with Space", async (ask) => {
  const { backend, user } = await openPage({
    prepare: ({ entries }) => (entries.first = [entry(1, { kind: "assistant", text: "A long reply." })]),
  });
  await user.click(await screen.findByText("A long reply."));
  const clock = stopTheClock();
  await user.keyboard(" ");
  await backend.ask("first", ASKS[ask]);
  await clock.advance(2000);
  await user.keyboard(" ");
  expect(backend.intents()).toEqual([]);

  await user.keyboard("{Control>}j{/Control}");
  await clock.advance(500);
  await user.keyboard("{Enter}");
  expect(backend.answers()).toHaveLength(1);
});

test("words that are typed after a choice of mode go to the composer, and choose no other mode", async () => {
  const { backend, user } = await openPage();
  await user.selectOptions(screen.getByRole("combobox", { name: "Mode" }), "default");
  await user.keyboard("add tests");
  expect(composer()).toHaveValue("add tests");
  expect(backend.intents()).toEqual([{ kind: "set_mode", mode: "default" }]);
});

test("the trust question takes the focus when it comes before the message has left the composer", async () => {
  const { backend, user } = await openPage();
  const sent = backend.defer("send_message");
  await user.keyboard("hello{Enter}");
  await backend.ask("first", TRUST);
  await sent.resolve(null);
  await waitFor(async () => expect(await findButton("Trust this folder")).toHaveFocus());
});

test("Esc on an approval stops the turn, as the composer said before it", async () => {
  const { backend, user } = await openPage();
  await backend.setLive("first", { activity: { kind: "working" } });
  expect(composer()).toHaveAttribute("placeholder", expect.stringContaining("Esc stops"));
  await backend.ask("first", approval());
  await askIsArmed();
  await user.keyboard("{Escape}");
  expect(backend.intents()).toEqual([{ kind: "stop" }]);
});

test.for([
  ["the review during a turn", [], "d"],
  ["the review during an approval", [{ id: "ask", about: approval() }], "d"],
  ["the find bar", [], "f{/Control}{Control>}l"],
] as const)("Esc closes %s, and stops nothing", async ([, asks, key]) => {
  const { backend, user } = await openAsk(approval());
  await backend.setLive("first", { activity: { kind: "working" }, asks: [...asks] });
  await user.keyboard(`{Control>}${key}{/Control}`);
  await waitFor(() => expect(document.querySelector(".review, [role=search]")).not.toBeNull());
  expect(composer()).toHaveAttribute("placeholder", expect.not.stringContaining("Esc"));

  await user.keyboard("{Escape}");

  expect([document.querySelector(".review, [role=search]"), backend.intents()]).toEqual([null, []]);
});

test("the second half of a double click does not answer the next ask", async () => {
  const { backend, user } = await openAsk(notice({ cause: { kind: "daily_limit", limit: 0 } }));
  await user.click(await findButton("Continue with one billed check"));
  await backend.ask("first", notice({ cause: { kind: "daily_limit", limit: 0 }, call: bash("again") }));
  await askIsArmed();

  const next = await findButton("Continue with one billed check");
  fireEvent.mouseDown(next, { detail: 2 });
  fireEvent.click(next, { detail: 2 });

  expect(backend.answers()).toEqual([{ kind: "continue" }]);
});

test("a held-down Esc closes a dialog, and leaves the notice below it alone", async () => {
  const { backend, user } = await openAsk(notice());
  await user.keyboard("{F1}{Escape>}");
  expect(screen.queryByRole("dialog")).toBeNull();
  await askIsArmed();

  fireEvent.keyDown(document.activeElement as Element, { key: "Escape", code: "Escape" });

  expect(backend.intents()).toEqual([]);
});

test("an ask takes no keys from the session beside it", async () => {
  const { backend, user } = await openPage({ sessions: [session("first"), session("second")] });
  await user.click(screen.getAllByRole("button", { name: "Actions for second" })[0] as HTMLElement);
  await user.click(await screen.findByRole("menuitem", { name: "Open beside" }));
  const [left, right] = await screen.findAllByRole("textbox", { name: "Message" });
  await user.click(left as HTMLElement);

  await backend.ask("second", notice());
  expect(screen.getByRole("alert")).toHaveTextContent("An action is held");
  expect(right?.closest("[data-pane]")).toContainElement(screen.getByRole("alert"));
  await user.keyboard("Work on the left{Enter}");
  await waitFor(() => expect(backend.inputs("send_message")).toMatchObject([{ session: "first" }]));
  expect([backend.answers(), await accessibilityFindings()]).toEqual([[], []]);

  await user.click(await findButton("Review"));
  await askIsArmed();
  await user.keyboard("{Enter}");
  expect(backend.inputs("tell")).toMatchObject([
    { session: "second", intent: { answer: { kind: "continue" } } },
  ]);
  await user.click(screen.getAllByRole("button", { name: "Close this side" })[0] as HTMLElement);
  expect(screen.getByRole("heading", { level: 1 })).toHaveTextContent("second");
});
