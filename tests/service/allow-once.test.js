// "Allow once" on a blocked action, whichever classifier blocked it.

import { expect, test } from "vitest";
import { bash, HostedSession, makeWorld, say } from "../support/index.js";
import { CHECKED } from "../support/targets.js";

const OFF = { CLAUDE_CODE_AUTO_MODE_SERVER: "0" };
const CLASSIFIERS = {
  server: {},
  fallback: { env: OFF },
  built_in: { env: OFF, config: { fallbackClassifier: "built-in" } },
};

async function blockedSession(world) {
  await world.api.setClassifier("block");
  await world.api.queueBuiltIn(Array(3).fill({ block: "Nobody asked for that." }));
  await world.api.script("count", [bash(CHECKED, { flagged: true }), bash("ls"), say("Blocked.")]);
  const session = await HostedSession.open(world);
  await session.send("Please count");
  await session.finished("Blocked.");
  const { entries } = await session.call("entries", { anchor: { kind: "latest" }, limit: 99 });
  return { session, seq: entries.find(({ body }) => body.kind === "tool").seq };
}

test.for(Object.keys(CLASSIFIERS))(
  "what %s has blocked runs once, with no further check",
  async (decider) => {
    const world = await makeWorld(CLASSIFIERS[decider]);
    const { session, seq } = await blockedSession(world);
    expect((await session.record()).unfinished).toBe("blocked");
    const again = bash(CHECKED, { flagged: true });
    await world.api.script("I allow the blocked action", [again, again, say("Done.")]);
    const billed = await world.api.billedChecks();

    await Promise.all([1, 2].map(() => session.tell("allow_once", { seq })));
    await session.finished("Done.");

    const deciders = (await session.cards()).map(({ decidedBy }) => decidedBy);
    expect([world.runs(), deciders]).toEqual([1, [decider, "no_check", "user", decider]]);
    // Only the second call is checked, and its block costs what the first block did.
    expect(await world.api.billedChecks()).toBe(2 * billed);
  },
);

test("the admin can forbid it", async () => {
  const world = await makeWorld();
  world.manage({ allowOnce: false });
  const { session, seq } = await blockedSession(world);

  await expect(session.tell("allow_once", { seq })).rejects.toThrow("setting_locked");
});
