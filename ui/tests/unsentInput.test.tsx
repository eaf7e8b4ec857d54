// What was typed is kept until it is sent, whether the user looks elsewhere or the window closes.

import { screen, waitFor, within } from "@testing-library/react";
import { describe, expect, test } from "vitest";
import type { About } from "../src/backend";
import { listing, live, reviewFile } from "./support/fixtures";
import { askIsArmed, composer, findButton, openPage, type Page, reloadPage } from "./support/page";

const options = [
  { label: "Grid", description: "Tiles", preview: "+--+--+\n|<b>A</b>|B |" },
  { label: "List", description: "Rows", preview: "- A\n- B" },
];
const QUESTIONS: About = {
  kind: "questions",
  questions: [
    { question: "Which layout?", header: "Layout", multiSelect: false, options },
    {
      question: "Which name?",
      header: "Name",
      multiSelect: false,
      options: [{ label: "View", description: "", preview: null }],
    },
  ],
};
const QUEUED = { id: "queued", text: "A thought", images: [] };
const ownAnswer = () => within(screen.getByRole("group", { name: /Which name/ })).getByRole("textbox");

const openQueue = () =>
  openPage({
    prepare(backend) {
      backend.queues.first = [QUEUED];
      backend.live.set("first", live("first", { activity: { kind: "working" } }));
    },
  });

describe.for([
  [
    "a look elsewhere",
    async ({ user }: Page) => {
      await user.click(await findButton("New session"));
      await user.click(await findButton("Back"));
    },
  ],
  ["a reload", reloadPage],
] as const)("after %s", ([, leave]) => {
  test("half an answer is still there, and previews are shown as text", async () => {
    const page = await openPage();
    await page.backend.ask("first", QUESTIONS);
    await askIsArmed();
    expect(screen.getByRole("figure", { name: "Preview of Grid" }).textContent).toBe(options[0]?.preview);
    await page.user.click(screen.getByRole("radio", { name: /^List/ }));
    await page.user.type(ownAnswer(), "Shelf");

    await leave(page);

    await screen.findByRole("radio", { name: /^List/, checked: true });
    expect(ownAnswer()).toHaveValue("Shelf");
    await askIsArmed();
    await page.user.click(await findButton("Answer"));
    expect(page.backend.answers()).toEqual([
      { kind: "choose", answers: { "Which layout?": "List", "Which name?": "Shelf" } },
    ]);

    await page.backend.setLive("first", {});
    await waitFor(() => expect(page.backend.unsentInput.first).toEqual({}));
    expect(composer()).toHaveValue("");
  });

  test("a plan's feedback goes with its acceptance", async () => {
    const page = await openPage();
    await page.backend.ask("first", { kind: "plan", plan: "Add the table" });
    await askIsArmed();
    await page.user.type(composer(), "Add an index");

    await leave(page);

    await askIsArmed();
    await page.user.click(await findButton(/^Accept edits/));
    await waitFor(() => expect(composer()).toHaveValue(""));
    expect(page.backend.answers()).toEqual([
      { kind: "accept_plan_with", mode: "acceptEdits", feedback: "Add an index" },
    ]);
  });

  test("a line comment is still there", async () => {
    const page = await openPage({
      handlers: {
        review: () => ({ kind: "files", ...listing([reviewFile("cart.js")]) }),
        review_file: () => ({
          images: null,
          modes: null,
          diff: { kind: "text", hunks: [{ oldStart: 1, newStart: 1, lines: ["+const total = 1;"] }] },
        }),
        review_notes: () => ({ comments: [], viewed: {}, message: "" }),
      },
    });
    await page.user.click(await findButton("Review changes"));
    await page.user.click(await findButton(/const total/));
    await page.user.keyboard("Round this");

    await leave(page);

    if (!screen.queryByRole("region", { name: "Review changes" }))
      await page.user.click(await findButton("Review changes"));
    expect(await screen.findByRole("textbox", { name: "Comment on cart.js:1" })).toHaveValue("Round this");
  });

  test("a queued message still waits for its edit", async () => {
    const page = await openQueue();
    await page.user.click(await findButton("Edit queued message"));
    await page.user.keyboard(", edited");

    await leave(page);

    await screen.findByText("Waits until you have finished editing");
    await waitFor(() => expect(page.backend.intents().at(-1)).toEqual({ kind: "hold_queued", id: "queued" }));
    await page.user.click(await findButton("Save"));
    expect(page.backend.intents().at(-1)).toEqual({
      kind: "edit_queued",
      id: "queued",
      text: "A thought, edited",
    });
    expect(composer()).toHaveValue("");
  });
});

test.for([
  ["before", ", edited", "{Enter}"],
  ["before and after", ", ed", "ited{Enter}"],
  ["and saved before", ", edited{Enter}", ""],
] as const)("words typed %s a queued message has loaded go into its edit", async ([, early, late]) => {
  const { backend, user } = await openQueue();
  const loaded = backend.defer("queued_message");
  await user.click(await findButton("Edit queued message"));
  await user.keyboard(early);
  await loaded.resolve(QUEUED);
  if (late) await user.keyboard(late);

  expect(backend.intents().at(-1)).toEqual({ kind: "edit_queued", id: "queued", text: "A thought, edited" });
  expect(composer()).toHaveFocus();
  expect(composer()).toHaveValue("");
});

test("a page that edits nothing releases the queue when it starts, and holds its edit again when it reconnects", async () => {
  const { backend, user } = await openQueue();
  await waitFor(() => expect(backend.intents()).toEqual([{ kind: "hold_queued", id: null }]));

  await user.click(await findButton("Edit queued message"));
  await backend.emit({ kind: "reconnected" });

  await waitFor(() =>
    expect(backend.intents().slice(1)).toEqual(Array(2).fill({ kind: "hold_queued", id: "queued" })),
  );
});

test.for([
  ["is stopped", ({ backend }: Page) => backend.setLive("first", {})],
  [
    "ends with the window",
    ({ backend }: Page) => {
      backend.live.clear();
      return reloadPage();
    },
  ],
] as const)("when an ask %s, the words that were typed into it move to the composer", async ([, end]) => {
  const page = await openPage();
  await page.backend.ask("first", QUESTIONS);
  await askIsArmed();
  await page.user.type(ownAnswer(), "Not here");

  await end(page);

  await waitFor(() => expect(composer()).toHaveValue("Not here"));
  await waitFor(() => expect(page.backend.unsentInput.first).toEqual({}));
});
