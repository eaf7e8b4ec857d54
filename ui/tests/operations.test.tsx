// What the user starts runs once, and its outcome reaches them wherever they have gone meanwhile.

import { fireEvent, screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { FileReview } from "../src/backend";
import { listing, problem, reviewFile, session } from "./support/fixtures";
import { findButton, openPage } from "./support/page";

const TWO_HUNKS: FileReview = {
  images: null,
  modes: null,
  diff: {
    kind: "text",
    hunks: [1, 50].map((start) => ({ oldStart: start, newStart: start, lines: ["-old", "+new"] })),
  },
};

async function openReview(first = session("first")) {
  const page = await openPage({
    sessions: [first],
    handlers: {
      review: () => ({
        kind: "files",
        ...listing([reviewFile("a.txt"), reviewFile("b.txt", { part: "staged" })]),
        base: "main",
      }),
      review_file: () => TWO_HUNKS,
      review_notes: () => ({ comments: [], viewed: {}, message: "Fix the total" }),
      set_review_notes: () => null,
      act_on_files: () => null,
    },
  });
  await page.user.click(await findButton("Review changes"));
  await findButton(/a\.txt \+/);
  await waitFor(() => expect(screen.getByRole("button", { name: "Stage" })).toBeEnabled());
  return page;
}

test.for([
  ["commit", /^Commit 1 file/],
  ["push", /^Push/],
  ["act_on_files", /^Discard$/],
] as const)(
  "a failure of %s reaches a user who has left the review, and waits there",
  async ([name, label]) => {
    const { backend, user } = await openReview();
    const pending = backend.defer(name);
    await user.click(await findButton(label));
    await user.keyboard("{Control>}d{/Control}");
    expect(screen.queryByRole("region", { name: "Review changes" })).toBeNull();

    await pending.reject(problem("The hook refused"));

    expect(await screen.findByRole("alert")).toHaveTextContent("firstThe hook refused");
    await user.keyboard("{Control>}d{/Control}");
    const review = await screen.findByRole("region", { name: "Review changes" });
    expect(within(review).getByRole("alert")).toHaveTextContent("The hook refused");
  },
);

test("a push is still running when the user returns, and its failure shows once", async () => {
  const { backend, user } = await openReview();
  const push = backend.defer("push");
  await user.click(await findButton(/^Push/));
  await user.keyboard("{Control>}dd{/Control}");

  expect(await findButton(/^Push/)).toBeDisabled();
  await push.reject(problem("No access"));

  expect(await screen.findAllByRole("alert")).toHaveLength(1);
  expect(backend.inputs("push")).toHaveLength(1);
});

test.for(["Stage", "Discard", "Stage hunk", "Discard hunk", "Stage all", "Unstage all"])(
  "a double click on %s acts once, although the first click has finished",
  async (name) => {
    const { backend, user } = await openReview();
    const button = screen.getAllByRole("button", { name })[0] as HTMLElement;
    await user.click(button);
    await waitFor(() => expect(screen.queryByText("Running git…")).toBeNull());

    fireEvent.mouseDown(button, { detail: 2 });
    fireEvent.click(button, { detail: 2 });
    await backend.emit();

    expect(backend.inputs("act_on_files")).toHaveLength(1);
  },
);

test("an Enter that is held down on a button acts once", async () => {
  const { backend, user } = await openReview();
  screen.getByRole("button", { name: "Stage all" }).focus();
  await user.keyboard("{Enter>}");
  await waitFor(() => expect(screen.queryByText("Running git…")).toBeNull());

  const isPassedOn = fireEvent.keyDown(document.activeElement as Element, {
    key: "Enter",
    code: "Enter",
    repeat: true,
  });

  expect([isPassedOn, backend.inputs("act_on_files").length]).toEqual([false, 1]);
});

test("a conflict is reported after its dialog has been closed", async () => {
  const worktree = { path: "/home/user/tree", repository: "/home/user/shop", branch: "fix" };
  const { backend, user } = await openReview(session("first", { worktree }));
  const merge = backend.defer("merge_home");
  await user.click(await findButton(/^Actions for the branch/));
  await user.click(await screen.findByRole("menuitem", { name: "Merge into main" }));
  await user.click(await findButton("Merge"));
  await user.click(await findButton("Cancel"));

  await merge.resolve({ kind: "conflict", base: "main", files: ["a.txt"] });

  expect(await screen.findByRole("alert")).toHaveTextContent("The branches conflict");
});

test("two clicks on a folder's + start one session", async () => {
  const { backend, user } = await openPage();
  const created = backend.defer("new_session");
  const plus = await findButton("New session in shop");
  await user.click(plus);
  await user.click(plus);
  await created.resolve(session("second"));

  await screen.findByRole("heading", { name: "second" });
  expect(backend.inputs("new_session")).toHaveLength(1);
});

test("an operation that ends after its dialog was closed leaves the next dialog open", async () => {
  const { backend, user } = await openPage();
  const renamed = backend.defer("rename_session");
  await user.keyboard("{Control>}k{/Control}rename{Enter}");
  await user.keyboard("Garden{Enter}{Escape}");
  await user.keyboard("{Control>}k{/Control}half typed");

  await renamed.resolve(null);

  expect(within(screen.getByRole("dialog")).getByRole("combobox")).toHaveValue("half typed");
});

test("changes that arrive during a load cause one more load", async () => {
  const { backend } = await openPage();
  const slow = backend.defer("queue_previews");
  const before = backend.inputs("queue_previews").length;
  for (let count = 0; count < 5; count++) await backend.emit({ kind: "reconnected" });
  backend.on({ queue_previews: () => [{ id: "1", start: "the newest", images: 0 }] });

  await slow.resolve([]);

  await screen.findByText("the newest");
  expect(backend.inputs("queue_previews")).toHaveLength(before + 2);
});
