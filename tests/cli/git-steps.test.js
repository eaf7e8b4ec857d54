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

test("a worktree that was made just before kill -9 has its session", async () => {
  const world = await shop();
  // The service is frozen during the checkout, so git finishes and the service never hears of it.
  world.write("../freeze", '#!/bin/sh\nkill -STOP $(cat "$HOME/service"); cat\n', { mode: 0o700 });
  await sh(
    world,
    `echo 1 > frozen; ${COMMIT} Frozen; echo 'frozen filter=x' > .git/info/attributes
     git config filter.x.smudge "'$PWD/../freeze'"`,
  );
  const client = new Client(world);
  const first = await client.call("new_session", { folder: world.folder, worktree: false });
  const { pid } = world.service();
  world.write(`${world.home}/service`, String(pid));
  client.call("new_session", { folder: world.folder, worktree: true }).catch(() => {});
  await expect.poll(() => sh(world, `ps -o stat= -p ${pid}`)).toContain("T");
  const path = (await sh(world, "git worktree list --porcelain")).match(/^worktree .*/gm)[1].slice(9);
  await expect.poll(() => sh(world, `ps -o stat= --ppid ${pid} -o comm= | grep git`)).toMatch(/^Z/);
  process.kill(pid, "SIGKILL");

  const listed = JSON.parse((await world.cli(["sessions", "--json"])).stdout);
  const { id } = listed.find((session) => session.id !== first.id);
  await world.cli(["sessions", "send", id, "Hello"]);
  const shown = async () => JSON.parse((await world.cli(["sessions", "show", id, "--json"])).stdout);
  await expect.poll(shown).toMatchObject({ folder: path });
});
