// The review's questions, and what it says of git's state.

import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Listing, ReviewFile } from "../src/backend";
import type { Handlers } from "./support/backend";
import { listing, problem, reviewFile } from "./support/fixtures";
import { accessibilityFindings, findButton, openPage } from "./support/page";

async function openReview(files: ReviewFile[], head: Partial<Listing["head"]>, handlers: Handlers = {}) {
  const shown = listing(files);
  const page = await openPage({
    handlers: {
      review: () => ({ kind: "files", ...shown, head: { ...shown.head, ...head } }),
      review_file: () => ({ images: null, modes: null, diff: { kind: "text", hunks: [] } }),
      review_notes: () => ({ comments: [], viewed: {}, message: "Fix the total" }),
      set_review_notes: () => null,
      ...handlers,
    },
  });
  await page.user.click(await findButton("Review changes"));
  return page;
}

const inDialog = async (name: string) =>
  within(await screen.findByRole("dialog")).getByRole("button", { name });

test.for([
  ["commit", /^Commit 1/],
  ["finish_operation", "Finish the merge"],
] as const)("%s asks before it takes conflict markers", async ([name, label]) => {
  const refuseMarkers = ({ allow_markers }: { allow_markers: boolean }) =>
    allow_markers ? null : Promise.reject(problem("Markers are in a.txt.", "conflict_markers"));
  const files = [reviewFile("a.txt", { part: "staged" })];
  const { backend, user } = await openReview(files, { underWay: "merge" }, { [name]: refuseMarkers });
  const allowed = () => backend.inputs(name).map((input) => input.allow_markers);

  await user.click(await findButton(label));
  expect(await screen.findByRole("dialog")).toHaveTextContent("Markers are in a.txt.");
  expect(await accessibilityFindings()).toEqual([]);
  await user.click(await inDialog("Cancel"));
  expect(allowed()).toEqual([false]);

  await user.click(await findButton(label));
  await user.click(await inDialog("Commit them anyway"));
  await waitFor(() => expect(allowed()).toEqual([false, false, true]));
});

test("a merge with a conflict cannot be finished, and is aborted after a question", async () => {
  const files = [reviewFile("a.txt", { change: "conflicted" })];
  const { backend, user } = await openReview(files, { underWay: "merge" }, { abort_operation: () => null });
  expect(await findButton("Finish the merge")).toBeDisabled();

  await user.click(await findButton("Abort the merge"));
  expect(backend.inputs("abort_operation")).toEqual([]);
  await user.click(await inDialog("Abort the merge"));

  await waitFor(() =>
    expect(backend.inputs("abort_operation")).toEqual([
      { session: "first", operation: "merge", version: "1" },
    ]),
  );
});

test("a change of mode is named", async () => {
  await openReview(
    [reviewFile("run.sh")],
    {},
    {
      review_file: () => ({ images: null, modes: ["file", "executable"], diff: { kind: "text", hunks: [] } }),
    },
  );
  expect(await screen.findByText("Mode: ordinary file → executable file")).toBeVisible();
  expect(screen.queryByText("No lines differ.")).toBeNull();
});
