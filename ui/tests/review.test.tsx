// The review's questions, and what it says of git's state.

import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Listing, ReviewFile } from "../src/backend";
import type { Handlers } from "./support/backend";
import { entry, listing, problem, reviewFile } from "./support/fixtures";
import { accessibilityFindings, composer, findButton, openPage } from "./support/page";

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

const addsALine: Handlers["review_file"] = ({ file }) => ({
  images: null,
  modes: null,
  diff: {
    kind: "text",
    hunks: [{ oldStart: 1, newStart: 1, lines: [`+new in ${file.path}`, " a", " b", " c"] }],
  },
});

test("a long diff shows its start while the rest is loading", async () => {
  const review_file: Handlers["review_file"] = ({ first_lines }) => ({
    images: null,
    modes: null,
    diff: {
      kind: "text",
      hunks: [{ oldStart: 0, newStart: 1, lines: first_lines ? ["+top"] : ["+top", "+rest"] }],
    },
  });
  const file = { ...reviewFile("long.txt"), lines: [3000, 0] as [number, number] };
  const { backend, user } = await openReview([file], {}, { review_file });
  await user.click(await findButton(/^long\.txt/));
  await findButton(/rest/);
  expect(backend.inputs("review_file").map(({ first_lines }) => first_lines)).toEqual([200, undefined]);
});

test("all files are one list, and it offers only as many more lines as a file has", async () => {
  const files = ["a", "b", "c", "d", "e", "f"].map((name) => reviewFile(`${name}.txt`));
  const whole_text: Handlers["whole_text"] = ({ file }) =>
    `new\na\nb\nc\n${file.path === "b.txt" ? "last\n" : ""}`;
  const { backend, user } = await openReview(files, {}, { review_file: addsALine, whole_text });
  for (const { path } of files) await findButton(new RegExp(`new in ${path}`));
  await waitFor(() => expect(backend.inputs("whole_text")).toHaveLength(files.length));
  await user.click(await findButton("Show 1 more line"));
  await findButton(/last/);
  expect(screen.queryByRole("button", { name: /^Show \d+ more/ })).toBeNull();

  await user.click(screen.getAllByRole("checkbox", { name: "Viewed" })[0] as HTMLElement);
  expect(screen.queryByRole("button", { name: /new in a/ })).toBeNull();
  expect(await accessibilityFindings()).toEqual([]);
});

test.for([
  ["branch", "Branch"],
  ["last_turn", "Last turn"],
  ["none", "Uncommitted"],
])("with changes only in the scope %s, the review opens on %s", async ([changed, name]) => {
  const review: Handlers["review"] = ({ scope }) => ({
    kind: "files",
    ...listing(scope.kind === changed ? [reviewFile("a.txt", { part: "whole" })] : []),
  });
  await openReview([], {}, { review, branches: () => [] });
  await (changed === "none" ? screen.findByText("No uncommitted changes") : findButton(/^a\.txt/));
  await screen.findByRole("button", { name, pressed: true });
});

test.for([
  ["address my comments", "address my comments"],
  ["", "Please address these review comments."],
])("a comment goes with the message %j, and the reply shows beside the diff", async ([typed, words]) => {
  const { backend, user } = await openReview(
    [reviewFile("a.txt")],
    {},
    { review_file: addsALine, whole_text: () => "" },
  );
  await user.click(await findButton(/new in a/));
  await user.keyboard("Why?{Enter}");
  const sent = () => backend.inputs("send_message").map(({ message }) => message.text);
  await user.type(composer(), "/compact {Enter}");
  await waitFor(() => expect(composer()).toHaveValue(""));

  const refused = backend.defer("send_message");
  await user.keyboard(`${typed}{Enter}`);
  await refused.reject(problem("The disk is full"));
  await screen.findByText("The disk is full");
  backend.on({ send_message: () => null });
  await user.keyboard("{Enter}{Enter}");

  await waitFor(() => expect(screen.queryByRole("button", { name: "Remove comment" })).toBeNull());
  const whole = `${words}\n\n> a.txt:1\n> +new in a.txt\n\nWhy?`;
  expect(sent()).toEqual(["/compact ", whole, whole]);
  await backend.emit({
    kind: "entry",
    session: "first",
    entry: entry(1, { kind: "assistant", text: "Because." }),
  });
  expect(await screen.findByText("Because.")).toBeVisible();
  expect(await findButton(/new in a/)).toBeVisible();
});
