// The Rewind dialog lists the files first, and sends exactly what the user chose.

import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Input, RewindPlan } from "../src/backend";
import type { Handlers } from "./support/backend";
import { problem } from "./support/fixtures";
import { accessibilityFindings, composer, findButton, openPage } from "./support/page";

const PLAN: RewindPlan = {
  files: [
    { path: "both.txt", effect: "revert", isConflict: true },
    { path: "deleted.txt", effect: "recreate", isConflict: false },
    { path: "new.txt", effect: "remove", isConflict: false },
  ],
  unrestorable: [{ path: "video.mp4", reason: "too_large" }],
  isByClaude: false,
  hasGaps: false,
  hasHeadMoved: true,
  version: "first",
};

async function openRewind(handlers: Handlers) {
  const sent: Input<"rewind">[] = [];
  const { user } = await openPage({
    handlers: {
      sent_messages: () => [{ seq: 1, id: "message", start: "Tidy up" }],
      rewind: (input) => {
        sent.push(input);
        return { skipped: [], message: null };
      },
      ...handlers,
    },
  });
  await user.type(await waitFor(composer), "/rewind {Enter}");
  const files = await screen.findByRole("radio", { name: /^Files/ });
  return { user, sent, files };
}

async function chooseFiles(handlers: Handlers) {
  const page = await openRewind(handlers);
  await waitFor(() => expect(page.files).toBeEnabled());
  await page.user.click(page.files);
  return page;
}

const checkbox = (name: RegExp) => screen.getByRole("checkbox", { name });

test("a file that both changed stays, and what cannot go back is named", async () => {
  const { user, sent } = await chooseFiles({ plan_rewind: () => PLAN });
  expect(checkbox(/both.txt stays as it is/)).not.toBeChecked();
  expect(checkbox(/deleted.txt comes back/)).toBeChecked();
  expect(within(screen.getByRole("group", { name: /cannot go back/ })).getByText("video.mp4")).toBeVisible();
  expect(screen.getByText(/leaves commits and branches as they are/)).toBeVisible();
  expect(await accessibilityFindings()).toEqual([]);

  await user.click(await findButton("Rewind files"));
  await screen.findByText("Files rewound");
  expect(sent).toMatchObject([{ files: { version: "first", kept: [0] }, conversation: false }]);
});

test("a choice is not carried over to a list that has changed", async () => {
  const asked: unknown[] = [];
  let plan = PLAN;
  const { user } = await chooseFiles({
    plan_rewind: () => plan,
    rewind: ({ files }) => {
      asked.push(files);
      plan = { ...PLAN, version: "second" };
      throw problem("Files have changed since this list was made.", "changed_since");
    },
  });
  await user.click(checkbox(/both.txt/));
  await user.click(checkbox(/All 2 files/));
  await user.click(await findButton("Rewind files"));
  await screen.findByText(/Files have changed since/);
  expect(asked).toEqual([{ version: "first", kept: [1, 2] }]);
  await waitFor(() => expect(checkbox(/both.txt/)).not.toBeChecked());
});

test("where nothing can go back, it still says what was lost", async () => {
  const { files } = await openRewind({ plan_rewind: () => ({ ...PLAN, files: [] }) });
  await screen.findByText("video.mp4");
  expect(files).toBeDisabled();
});

test("without a checkpoint it warns that the user's edits go too", async () => {
  await chooseFiles({ plan_rewind: () => ({ ...PLAN, isByClaude: true }) });
  expect(screen.getByText(/whether Claude, a command or you made it/)).toBeVisible();
  expect(within(screen.getByRole("dialog")).queryByRole("checkbox")).toBeNull();
});
