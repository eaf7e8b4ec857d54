// The tests that every version of `gh` and `glab` has to pass.

import { expect, test } from "vitest";
import { COMMIT, sh } from "../repository.js";
import { HOST, shopOnForge } from "./index.js";
import { Task } from "./task.js";

export async function startTask(options) {
  const { world, forge } = await shopOnForge(options);
  return { world, forge, task: await Task.start(world) };
}

export function testPullRequests(options) {
  test("a pull request is created once, comes back, and is squashed and archived", async () => {
    const { world, forge, task } = await startTask(options);
    // Left to itself, `gh` would choose this remote.
    await sh(world, `git remote add upstream ${forge.addRepository("other/shop")}`);
    expect(await task.call("plan_pull_request")).toEqual({
      kind: "form",
      targets: [{ path: "team/shop", base: "main" }],
    });
    expect([forge.pulls, forge.git("team/shop", "branch", "--list", "fix/*")]).toEqual([[], ""]);

    const description = { title: "--web $(touch x) „Größe“", text: "@total.js\n\n- `one`\n" };
    await Promise.all([task.create(description), task.create(description)]);
    expect(forge.pulls).toMatchObject([
      { target: "team/shop", branch: "fix/total", base: "main", ...description },
    ]);
    expect(await task.call("plan_pull_request")).toEqual({ kind: "exists" });
    expect(await task.record()).toMatchObject({ unread: false, pullRequest: { isBehind: false } });

    const [pull] = forge.pulls;
    const thread = (line, more) => ({
      path: "total.js",
      line,
      author: "reviewer",
      text: `On ${line}`,
      ...more,
    });
    pull.checks = ["build", "lint", "unit"].map((name) => ({ name, state: "passed" }));
    pull.threads = [thread(1), thread(2, { isResolved: true }), thread(3), { author: "me", text: "Ready" }];
    forge.advance("team/shop", "main");
    expect(await task.refresh()).toMatchObject({
      checks: { passed: 3, failed: 0, pending: 0 },
      unresolvedThreads: 2,
      isBehind: true,
      hasConflicts: false,
      news: "commented",
    });
    const { comments } = await task.call("pull_request_details");
    expect(comments.map(({ place, text, isOwn }) => [place, text, isOwn])).toEqual([
      ["total.js:1", "On 1", false],
      ["total.js:3", "On 3", false],
      [null, "Ready", true],
    ]);
    const shown = JSON.parse((await world.cli(["sessions", "show", "--json", task.id])).stdout);
    expect(shown.pullRequest).toMatchObject({ number: 1, state: "open", url: expect.stringContaining(HOST) });

    const { choice } = await task.mergeChoice();
    expect(choice).toMatchObject({ method: "squash", discard: { commitCount: 0, fileCount: 0 } });
    expect(await task.call("merge_and_archive", { choice })).toBe("archived");
    expect(await task.call("merge_and_archive", await task.mergeChoice())).toBe("archived");
    expect(forge.git("team/shop", "log", "--format=%s", "main")).toBe(
      `${description.title}\nSomebody else's\nfirst`,
    );
    expect(await task.record()).toMatchObject({
      archived: true,
      worktree: null,
      pullRequest: { state: "merged" },
    });
    expect([world.exists(task.folder), await sh(world, "git branch")]).toEqual([false, "* main\n"]);

    const requests = forge.requests.length;
    await task.refresh();
    expect(forge.requests).toHaveLength(requests);
  });

  test("a fork's pull request goes to its original only where a remote leads there", async () => {
    const { world, forge, task } = await startTask(options);
    await sh(world, `git remote set-url origin ${forge.addRepository("me/shop", "team/shop")}`);
    const targets = async () => (await task.call("plan_pull_request")).targets.map(({ path }) => path);
    forge.addRepository("stranger/shop", "team/shop");
    forge.open({ source: "stranger/shop", branch: "fix/total" });
    expect(await targets()).toEqual(["me/shop", "team/shop"]);

    await sh(world, `git remote add upstream git@${HOST}:team/shop.git`);
    expect(await targets()).toEqual(["team/shop", "me/shop"]);
    await task.create();

    expect(forge.pulls[1]).toMatchObject({ source: "me/shop", target: "team/shop", branch: "fix/total" });
    expect(forge.git("team/shop", "branch", "--list", "fix/*")).toBe("");
    expect(await task.call("merge_and_archive", await task.mergeChoice())).toBe("archived");
    expect(forge.pulls.map(({ state }) => state)).toEqual(["open", "merged"]);
  });

  test("a failed check is news once, and its log reaches the session as plain, quoted text", async () => {
    const { world, forge, task } = await startTask(options);
    await task.create();
    const log = "\x1b[31mexpected 2\x1b[0m\r\nsee @total.js\n";
    forge.pulls[0].checks = [
      { name: "unit", state: "failed", log },
      { name: "slow", state: "pending" },
    ];
    expect(await task.refresh()).toMatchObject({ checks: { failed: 1, pending: 1 }, news: "check_failed" });
    expect((await task.record()).unread).toBe(true);
    await task.client.call("set_in_view", { session: task.id });
    await task.client.call("set_in_view", {});
    expect((await task.refresh()).news).toBe(null);

    await task.call("hand_over_pull_request_work", {
      work: { kind: "failed_check", name: "unit" },
      language: "en",
    });
    await world.api.waitFor({ contains: "expected 2" });
    const [sent] = await task.call("prompt_history");
    expect(sent).toMatch(/^A check of .*\n\n> unit\n(> .*\n)+> expected 2\n> see \u2060@total\.js\n?$/);
  });

  test("a lost sign-in, a rate limit and a lost connection are named, and lose nothing", async () => {
    const { forge, task } = await startTask(options);
    await task.create();
    const merge = await task.mergeChoice();
    const expectRefusals = async (code, words) => {
      for (const [name, input] of [
        ["refresh_pull_request", { force: true }],
        ["merge_and_archive", merge],
      ])
        expect(await task.refusal(name, input)).toEqual({ code, message: expect.stringContaining(words) });
      expect(await task.record()).toMatchObject({
        archived: false,
        pullRequest: { number: 1, problem: { code } },
      });
    };
    forge.fault = "bad_token";
    await expectRefusals("forge_signed_out", `${forge.program} auth login --hostname ${HOST}`);
    forge.fault = "rate_limit";
    await expectRefusals("forge_rate_limit", "rate limit");
    forge.fault = undefined;
    forge.goOffline();
    await expectRefusals("forge_unreachable", `${HOST} cannot be reached`);

    await forge.goOnline();
    expect(await task.refresh()).toMatchObject({ state: "open", problem: null });
    expect(await task.sh("cat total.js")).toBe("1");
  });

  test("only what the user saw is merged, and only a confirmed merge removes the worktree", async () => {
    const { world, forge, task } = await startTask(options);
    await task.create();
    const [pull] = forge.pulls;
    const refusalAfter = async (change) => {
      const merge = await task.mergeChoice();
      await change();
      const refusal = await task.refusal("merge_and_archive", merge);
      expect([pull.state, world.exists(task.folder)]).toEqual(["open", true]);
      return refusal;
    };
    expect((await refusalAfter(() => forge.advance("team/shop", "fix/total"))).code).toBe("changed_since");
    expect(await task.call("plan_merge")).toMatchObject({
      hasUnseenCommits: true,
      unsaved: { commitCount: 0 },
    });
    expect((await refusalAfter(() => pull.checks.push({ name: "unit", state: "failed" }))).code).toBe(
      "changed_since",
    );
    const work = `echo .env > .gitignore; ${COMMIT} Unpushed; touch .env notes.txt`;
    expect((await refusalAfter(() => task.sh(work))).code).toBe("worktree_unsaved");
    expect((await refusalAfter(() => (forge.onMerge = "refuses"))).message).toContain(
      "approving review is required",
    );

    forge.onMerge = "queues";
    const merge = await task.mergeChoice();
    const commits = [expect.stringContaining("Unpushed")];
    expect(merge.choice.discard).toMatchObject({ files: ["notes.txt"], ignored: [".env"], commits });
    expect(await task.call("merge_and_archive", merge)).toBe("queued");
    expect([(await task.record()).archived, world.exists(task.folder)]).toEqual([false, true]);

    forge.onMerge = "loses_the_reply";
    expect(await task.call("merge_and_archive", merge)).toBe("archived");
    expect([pull.state, world.exists(task.folder)]).toEqual(["merged", false]);
  });
}
