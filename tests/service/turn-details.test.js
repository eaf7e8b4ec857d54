// What the transcript and the composer are told: how background commands end, images, retries and earlier messages.

import { expect, test } from "vitest";
import { bash, call, HostedSession, makeWorld, SAMPLED_ON_NEW, say } from "../support/index.js";
import { CHECKED } from "../support/targets.js";
import { until } from "../support/until.js";

const inBackground = (command) => call("Bash", { command, run_in_background: true });

test.for(SAMPLED_ON_NEW)("with %s, a card says how its background command ended", async (claude) => {
  const world = await makeWorld({ claude });
  await world.exec("convert", ["-size", "40x30", "xc:teal", "shot.png"]);
  await world.api.script("serve", [
    // Claude Code 2.1.303 can lose the output of a command that ends before its call has returned.
    inBackground("sh -c 'until [ -e up ]; do sleep 0.02; done; echo EADDRINUSE; exit 1'"),
    inBackground("sh -c 'echo listening; touch up; sleep 600'"),
    call("Read", { file_path: `${world.folder}/shot.png` }),
    say("Started."),
  ]);
  const session = await HostedSession.open(world);
  await session.send("Please serve");
  const ends = async () => (await session.cards()).slice(0, 2).map(({ taskEnd }) => taskEnd);
  const died = { status: "failed", log: expect.stringContaining("EADDRINUSE") };
  await until(async () => world.exists("up") && (await session.cards())[2]?.state.is === "done");
  await expect.poll(ends).toEqual([died, undefined]);

  const [, { task }, { images }] = await session.cards();
  await session.tell("stop_task", { id: task });

  await expect.poll(ends).toEqual([died, { status: "stopped", log: expect.stringContaining("listening") }]);
  expect(images).toMatchObject([{ mediaType: "image/png" }]);
});

test.for(["go_on", "send"])("once the key is there, %s works with no restart", async (way) => {
  const world = await makeWorld({ env: { ANTHROPIC_API_KEY: undefined } });
  await world.api.script(way === "send" ? "again" : "Go on with my request", [say("Signed in.")]);
  const session = await HostedSession.open(world);
  await session.send("Count the quinces");
  await expect.poll(async () => (await session.record()).unfinished).toBe("failed");

  const set = [{ name: "ANTHROPIC_API_KEY", value: { kind: "plain", text: "made-up", sensitive: false } }];
  await session.client.call("save_variables", { profile: null, set, remove: [], keep: "this_run" });
  if (way === "send") await session.send("Once again");
  else await Promise.all([1, 2].map(() => session.tell("go_on")));

  await session.finished("Signed in.");
  await world.api.waitFor({ contains: "Count the quinces" });
  expect(await session.call("sent_messages")).toHaveLength(2);
});

test("an approval says where its rule is kept, and history reaches across sessions", async () => {
  const world = await makeWorld();
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const first = await HostedSession.open(world);
  await first.tell("set_mode", { mode: "default" });
  await first.send("Please count");
  expect((await first.ask("approval")).about.reach).toBe("folder");
  await first.answer("approval", { kind: "allow", always: true });
  await first.finished("Counted.");
  expect(world.read(".claude/settings.local.json")).toContain("Bash(");

  const { client } = first;
  const { id: session } = await client.call("new_session", { folder: world.folder, worktree: false });
  expect(await client.call("prompt_history", { session })).toEqual(["Please count"]);
  await client.call("delete_session", { session: first.id });
  expect(await client.call("prompt_history", { session })).toEqual([]);
});
