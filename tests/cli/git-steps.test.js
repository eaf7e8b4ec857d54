// A git action is finished or undone when the service ends in the middle of it.

import { expect, test } from "vitest";
import { Client } from "../support/client.js";
import { COMMIT, sh, shop } from "../support/repository.js";

const ENDS = {
  "serve --stop": (world) => world.cli(["serve", "--stop"]),
  "kill -9": (world) => process.kill(world.service().pid, "SIGKILL"),
};

test.for(Object.keys(ENDS))("%s during a merge's hook leaves the main checkout as it was", async (end) => {
  const world = await shop();
  const client = new Client(world);
  const { id: session, worktree } = await client.call("new_session", {
    folder: world.folder,
    worktree: true,
  });
  const commit = await sh(
    world,
    `touch theirs; ${COMMIT} Theirs; cd '${worktree.path}'; touch mine; ${COMMIT} Mine; git rev-parse HEAD`,
  );
  world.write(".git/hooks/pre-merge-commit", "#!/bin/sh\necho $$ > ../hook\nsleep 100\n", { mode: 0o700 });
  const state = () => sh(world, "git --no-optional-locks status; git show-ref; ls; find .git -name '*.lock'");
  const before = await state();

  client.call("merge_home", { session, base: "main", commit: commit.trim() }).catch(() => {});
  await expect.poll(() => world.exists("../hook")).toBe(true);
  expect(await state()).toContain("mine");
  await ENDS[end](world);

  if (end === "kill -9") await expect.poll(state).toBe(before);
  expect(await state()).toBe(before);
  await expect.poll(() => sh(world, "ps -o stat= -p $(cat ../hook) | grep -v Z || true")).toBe("");
});
