// Commit and push, and a session's pull request from its form to its merge.

import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Listing, MergePlan, PullRequest, ReviewFile } from "../src/backend";
import type { Handlers } from "./support/backend";
import { listing, problem, reviewFile, session } from "./support/fixtures";
import { accessibilityFindings, findButton, openPage } from "./support/page";

const pullRequest = (changes: Partial<PullRequest> = {}): PullRequest => ({
  repository: { program: "gh", host: "forge.test", path: "team/shop" },
  number: 7,
  url: "https://forge.test/team/shop/pull/7",
  title: "Fix the total",
  state: "open",
  isDraft: false,
  branch: "fix",
  base: "main",
  commit: "abc",
  checks: { passed: 2, failed: 0, pending: 0 },
  unresolvedThreads: 0,
  review: null,
  hasConflicts: false,
  isBehind: false,
  readAt: "2027-01-01T12:00:00Z",
  problem: null,
  news: null,
  ...changes,
});

const mergePlan = (request: PullRequest): MergePlan => ({
  pullRequest: request,
  methods: ["squash", "merge"],
  hasUnseenCommits: false,
  unsaved: null,
  keepsWorktree: null,
});

interface Options {
  files?: ReviewFile[];
  head?: Partial<Listing["head"]>;
  request?: PullRequest;
  handlers?: Handlers;
}

async function openReview({ files = [], head, request, handlers }: Options) {
  const shown = listing(files);
  const page = await openPage({
    sessions: [session("first", { pullRequest: request ?? null })],
    handlers: {
      review: () => ({
        kind: "files",
        ...shown,
        head: { ...shown.head, branch: "fix", unpushed: 0, ...head },
      }),
      review_file: () => ({ images: null, modes: null, diff: { kind: "text", hunks: [] } }),
      review_notes: () => ({ comments: [], viewed: {}, message: "" }),
      set_review_notes: () => null,
      branches: () => ["main"],
      pull_request_details: () => ({ checks: [], comments: [] }),
      ...handlers,
    },
  });
  await page.user.click(await findButton("Review changes"));
  return page;
}

const inDialog = async (name: string) =>
  within(await screen.findByRole("dialog")).findByRole("button", { name });

test("a repository with no remote shows none of it", async () => {
  const { backend } = await openReview({
    files: [reviewFile("a.txt")],
    head: { hasRemote: false, unpushed: null },
  });
  await screen.findByRole("textbox", { name: "Commit message" });
  expect(screen.queryByRole("button", { name: /push|draft|pull request/i })).toBe(null);
  expect(backend.inputs("refresh_pull_request")).toEqual([]);
});

test("a drafted message is edited, commits all files, and is gone although the push failed", async () => {
  const files = [reviewFile("a.txt")];
  const { backend, user } = await openReview({
    files,
    handlers: {
      draft_commit_message: () => "Fix the total",
      act_on_files: () => null,
      commit_and_push: () => problem("The remote is closed today."),
    },
  });
  await user.click(await findButton("Draft a message"));
  const message = await screen.findByDisplayValue("Fix the total");
  await user.type(message, " again");
  await user.click(await findButton("Commit and push"));

  await screen.findByText("The remote is closed today.");
  expect(backend.inputs("act_on_files")).toMatchObject([{ action: "stage", files }]);
  expect(backend.inputs("commit_and_push")).toMatchObject([{ message: "Fix the total again" }]);
  expect(message).toHaveValue("");
});

test("a draft keeps what was typed meanwhile, and a refusal or a closed form loses no word", async () => {
  const { backend, user } = await openReview({
    handlers: {
      plan_pull_request: () => ({ kind: "form", targets: [{ path: "team/shop", base: "main" }] }),
      create_pull_request: () => Promise.reject(problem("forge.test cannot be reached.")),
    },
  });
  const draft = backend.defer("draft_pull_request");
  await user.click(await findButton("Create pull request"));
  await user.type(await screen.findByRole("textbox", { name: "Title" }), "Mine");
  await draft.resolve({ title: "Claude's", text: "Why" });
  await screen.findByDisplayValue("Why");
  expect(backend.inputs("create_pull_request")).toEqual([]);

  await user.click(await inDialog("Create"));
  await screen.findByText("forge.test cannot be reached.");
  expect(backend.inputs("create_pull_request")).toMatchObject([
    { commit: "abc", description: { title: "Mine", text: "Why" } },
  ]);
  await user.click(await inDialog("Cancel"));
  await user.click(await findButton("Create pull request"));
  await screen.findByDisplayValue("Mine");
  expect(backend.inputs("draft_pull_request")).toHaveLength(1);
});

test("green checks do not hide an outdated branch, in the row or in the review", async () => {
  const { backend, user } = await openReview({
    request: pullRequest({ isBehind: true }),
    handlers: { hand_over_pull_request_work: () => null },
  });
  await screen.findByRole("img", { name: "Pull request #7, 2 checks passed, Behind main" });
  expect(await screen.findByRole("region", { name: "Pull request #7" })).toHaveTextContent(
    /2 checks passed.*Behind main/,
  );
  expect(await accessibilityFindings()).toEqual([]);
  await user.click(await findButton("Ask Claude to update it"));
  expect(backend.inputs("hand_over_pull_request_work")).toMatchObject([{ work: { kind: "update" } }]);
});

test("a pull request that lacks the last push is read again at once", async () => {
  const { backend } = await openReview({ request: pullRequest({ commit: "earlier" }) });
  await waitFor(() =>
    expect(backend.inputs("refresh_pull_request")).toContainEqual({ session: "first", force: true }),
  );
});

test("a pull request that has moved since it was shown cannot be merged", async () => {
  const plan_merge = () => mergePlan(pullRequest({ commit: "def" }));
  const { user } = await openReview({ request: pullRequest(), handlers: { plan_merge } });
  await user.click(await findButton("Merge and archive"));
  await screen.findByText(/has changed since you saw it/);
  expect(await inDialog("Merge and archive")).toBeDisabled();
});

test("a merge over a failed check says so, and a queued one is not called merged", async () => {
  const request = pullRequest({ checks: { passed: 1, failed: 1, pending: 0 } });
  const { backend, user } = await openReview({
    request,
    handlers: { plan_merge: () => mergePlan(request), merge_and_archive: () => "queued" },
  });
  await user.click(await findButton("Merge and archive"));
  await user.selectOptions(await screen.findByRole("combobox", { name: "How to merge" }), "Keep the commits");
  await user.click(await inDialog("Merge despite the checks"));

  await screen.findByText(/The merge is queued/);
  await waitFor(() => expect(screen.queryByRole("dialog")).toBe(null));
  const choice = { commit: "abc", base: "main", checks: request.checks, method: "merge", discard: null };
  expect(backend.inputs("merge_and_archive")).toEqual([{ session: "first", choice }]);
});

test.for([
  ["check_failed", "Check failed"],
  ["commented", "New comment"],
] as const)("the news %s leads its session's row", async ([news, words]) => {
  await openPage({
    sessions: [session("first"), session("second", { unread: true, pullRequest: pullRequest({ news }) })],
  });
  expect(await findButton(/^second/)).toHaveTextContent(words);
});
