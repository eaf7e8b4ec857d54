// Plain Claude Code is the judge: whatever a gateway sends, a hosted session ends as the plain one does, but for
// the gate. `make test` runs a sample, and `make soak` every case on both versions.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  API_KEY,
  bash,
  CLAUDE_VERSIONS,
  Client,
  IS_WHOLE_MATRIX,
  makeWorld,
  say,
  until,
} from "../support/index.js";
import { checked, HELD, held, lines, STREAM } from "./runs.js";

const WHOLE = "A whole sentence before the call.";
const call = (more) => ({ ...checked(), text: WHOLE, ...more });

/** Each case on each version under `make soak`, and otherwise the sample on the newest. */
function matrix(cases, sample) {
  if (!IS_WHOLE_MATRIX) return sample.map((name) => [name, CLAUDE_VERSIONS.at(-1)]);
  return Object.keys(cases).flatMap((name) => CLAUDE_VERSIONS.map((claude) => [name, claude]));
}

/** Gives a run its replies, and adds how many commands it ran and how many checks it was billed. */
async function counted(world, replies, run) {
  await world.api.script("count", [...replies, say("Counted.")]);
  rmSync(join(world.folder, "runs.txt"), { force: true });
  const before = await world.api.billedChecks();
  const outcome = await run(world);
  return { ...outcome, runs: world.runs(), billed: (await world.api.billedChecks()) - before };
}

async function plainTurn(world) {
  const { stdout } = await world.exec(world.claude, ["-p", "count", "--permission-mode", "auto", ...STREAM]);
  const messages = lines(stdout);
  return {
    ...messages.find(({ type }) => type === "result"),
    missedResults: messages.some(({ tag }) => tag === "auto_mode_no_server_check"),
  };
}

/** A session as the window has it, until its turn has ended or it asks something. */
async function hostedTurn(world) {
  const client = new Client(world);
  const { id: session } = await client.call("open_folder", { folder: world.folder });
  await client.call("send_message", {
    session,
    message: { id: crypto.randomUUID(), text: "count", images: [] },
  });
  await until(async () => {
    const live = (await client.call("snapshot")).live.find((live) => live.session === session);
    return live?.activity.kind === "idle" || live?.asks.length > 0;
  }, "the turn to end or to ask");
  const { entries } = await client.call("entries", { session, anchor: { kind: "latest" }, limit: 100 });
  const of = (kind) => entries.map(({ body }) => body).filter((body) => body.kind === kind);
  const { live } = await client.call("snapshot");
  return {
    ...(await client.call("summary", { session })),
    hasProcess: live.some(({ hasProcess }) => hasProcess),
    replies: of("assistant").map(({ text }) => text),
    notes: of("note").map(({ text }) => text.en),
    cards: of("tool"),
    stored: JSON.stringify(entries),
  };
}

async function both(options, replies) {
  const world = await makeWorld({ ...options, env: { CLAUDE_CODE_MAX_RETRIES: "3" } });
  return [await counted(world, replies, plainTurn), await counted(world, replies, hostedTurn)];
}

const shapes = (names) => Object.fromEntries(names.split(/\s+/).map((shape) => [shape, { shape }]));
const STREAMS = {
  ...shapes(`null_stop_reason stop_reason_in_start no_message_delta no_message_stop results_in_first_delta
    results_in_second_delta null_then_results delta_after_each_block results_after_stop results_beside_delta
    foreign_results late_block_stop overlapping_blocks two_starts constant_id pings_and_unknown_events
    breaks_in_first_block breaks_in_last_block error_in_first_block error_after_blocks`),
  "no stop reason and no results": { shape: "null_stop_reason", behaviour: "drops_results" },
  "one piece with no stop reason": { shape: "null_stop_reason", behaviour: "no_streaming" },
  "a flag in the second delta": { shape: "results_in_second_delta", flagged: true },
};
const SOME_STREAMS = ["no stop reason and no results", "results_in_second_delta", "breaks_in_first_block"];

test.for(matrix(STREAMS, SOME_STREAMS))("a stream with %s, on %s", async ([name, claude]) => {
  const [plain, hosted] = await both({ claude }, [call(STREAMS[name])]);
  expect(hosted.billed).toBe(0);
  if (plain.billed > 0 || plain.missedResults) {
    expect([hosted.waitsFor?.kind, hosted.runs]).toEqual(["notice", 0]);
  } else {
    expect([hosted.waitsFor, hosted.runs, hosted.lastReply]).toEqual([null, plain.runs, plain.result]);
  }
  // A block that broke off is sent again, and must not stand there twice.
  expect(hosted.replies.filter((text) => text === WHOLE)).toHaveLength(1);
});

const failing = (status, message, times = 999) => ({ fail: { status, times, message } });
const ERRORS = {
  "three 401s that pass": [failing(401, "token expired", 3)],
  "two 529s that pass": [failing(529, "overloaded", 2)],
  "a 401 for the model": [failing(401, "key not allowed to access model"), "not allowed to access model"],
  "a firewall's page": [{ behaviour: { html: 403 } }, "403 Gateway"],
  "a 400 that quotes the key": [
    failing(400, `cannot connect with ${API_KEY}`),
    "cannot connect with [hidden]",
  ],
  "a 429": [failing(429, "the team is over its rate"), "the team is over its rate"],
  "a 502": [failing(502, "upstream connect error"), "upstream connect error"],
  "a 413 page": [{ behaviour: { html: 413 } }, "too large"],
};
const SOME_ERRORS = ["three 401s that pass", "a firewall's page", "a 400 that quotes the key"];

test.for(matrix(ERRORS, SOME_ERRORS))("after one good reply, %s, on %s", async ([name, claude]) => {
  const [fault, reason] = ERRORS[name];
  const [plain, hosted] = await both({ claude }, [checked(), say("Counted.", fault)]);
  expect([plain.is_error, plain.runs]).toEqual([!!reason, 1]);
  expect([!!hosted.problem, hosted.runs]).toEqual([plain.is_error, plain.runs]);
  // After a refused key an idle process ends, because only a new one would find the user's fix.
  if (name !== "a 401 for the model") expect(hosted.hasProcess).toBe(true);
  expect(hosted.problem ?? hosted.lastReply).toContain(reason ?? plain.result);
  expect(hosted.stored).not.toMatch(/Check the key|Failed to authenticate|The connection to/);
  expect(hosted.stored).not.toContain(API_KEY);
});

test("a refused key does not end a background command", async () => {
  const world = await makeWorld({ env: { CLAUDE_CODE_MAX_RETRIES: "0" } });
  const [[tool, input]] = HELD.calls;
  const replies = [
    { calls: [[tool, { ...input, run_in_background: true }]] },
    say("Counted.", failing(401, "token expired")),
  ];
  const hosted = await counted(world, replies, hostedTurn);
  expect(hosted.problem).toContain("token expired");

  await held(world);
  world.write("go", "");
  await expect.poll(() => world.runs()).toBe(1);
});

const COUNTS = shapes(
  "no_usage usage_only_at_end usage_corrected_at_end zero_input_at_end fractional_usage constant_id",
);

test.for(matrix(COUNTS, ["usage_corrected_at_end"]))(
  "the cost of replies with %s, on %s",
  async ([name, claude]) => {
    const world = await makeWorld({ claude });
    const replies = [call(COUNTS[name]), say("Counted.", COUNTS[name])];
    const plain = await counted(world, replies, plainTurn);
    const hosted = await counted(world, replies, () => world.cli(["-p", "count"]));
    const { total } = JSON.parse((await world.cli(["usage", "--json"])).stdout);
    expect([hosted.stdout, hosted.runs, total.fallbackChecks]).toEqual([`${plain.result}\n`, plain.runs, 0]);
    // The scripted API counts by a request's size, which differs a little under a host.
    expect(Math.abs((total.modelCost.usd ?? 0) - plain.total_cost_usd)).toBeLessThanOrEqual(
      plain.total_cost_usd / 50,
    );
  },
);

test("a commit brings no note, and a command that prints the key does not store it", async () => {
  const world = await makeWorld();
  world.write("key.txt", API_KEY);
  await world.exec("git", ["init", "-q"]);
  const commit = bash("git -c user.name=Test -c user.email=test@example.com commit --allow-empty -m First");
  const hosted = await counted(world, [commit, bash("cat key.txt")], hostedTurn);
  expect(hosted.cards.map(({ output }) => output)).toEqual([expect.stringContaining("First"), "[hidden]"]);
  expect(hosted.notes).toEqual([]);
});

test("a script's output does not hold a key that the gateway quotes", async () => {
  const world = await makeWorld();
  await world.api.script("count", [say("Never.", failing(422, `unknown key ${API_KEY}`))]);
  const { stdout, stderr } = await world.cli(["-p", "count", ...STREAM]);
  expect(stdout).toContain("unknown key [hidden]");
  expect(stdout + stderr).not.toContain(API_KEY);
});
