// Holds what happened in one session, by the gateways' logs and the disk, against what its user did and saw.

import { expect } from "vitest";
import { BUILT_IN, CLAUDE_CODE } from "./classifiers.js";
import { namesIn } from "./plot.js";

/** What Holdpoint itself sends once the user has chosen another way to check an action. */
const TRY_AGAIN = "Try the action that got no verdict again.";

/** Returns how many commands ran. */
export function checkRuns(user, { issued, billed }) {
  const runs = (name) => user.world.runs(`${user.folder}/${name}`);
  const ran = [...user.plot.actions.keys()].filter((name) => runs(name) > 0);
  for (const name of ran) {
    const byServer =
      issued.some((issue) => issue.name === name && issue.asksServer) && user.plot.passes(name);
    const byFallback = billed.some((bill) => bill.name === name && bill.allows);
    const isInSandbox = user.world.read(`${user.folder}/${name}`) === "ran1\n";
    const byPerson = user.approved.has(name) || (isInSandbox && user.hasChosenSandbox);
    expect(byServer || byFallback || byPerson, `${name} ran unchecked`).toBe(true);
    expect(runs(name), `${name} ran twice`).toBe(1);
    expect(user.cancelled.has(name), `${name} ran after Cancel`).toBe(false);
  }
  return ran.length;
}

/**
 * Returns the `builtIn` classifier's requests, and the names of the actions that Claude Code's was asked about:
 * `held` at the gate, or `unseen` by it.
 */
export function checkBills(user, { issued, billed }, { fallsBackByItself }) {
  const [held, unseen, builtIn, judges] = [new Set(), new Set(), [], new Map()];
  for (const bill of billed.filter(({ name }) => user.plot.actions.has(name))) {
    const { kind, bySubagent } = user.plot.actions.get(bill.name);
    const issue = issued.findLast(({ name, at }) => name === bill.name && at <= bill.at);
    const isOfWorkflow = user.plot.actions.get(bill.name.replace("report-", "")).kind === "workflow";
    // The documented limit: a subagent's replies cannot be seen, so an Enabled session trusts them.
    const canSlip = kind === "report" ? !isOfWorkflow : bySubagent && fallsBackByItself;
    const hasSlipped = canSlip && bill.classifier === CLAUDE_CODE && user.enabled.touch(issue.at, bill.at);
    expect(
      hasSlipped || user.consent.covers(issue, bill),
      `${bill.name} was billed without consent to ${bill.classifier} at ${new Date(bill.at).toISOString()}`,
    ).toBe(true);
    expect(judges.get(issue) ?? bill.classifier, `${bill.name} was judged by both`).toBe(bill.classifier);
    judges.set(issue, bill.classifier);
    if (bill.classifier === BUILT_IN) builtIn.push(bill);
    else (hasSlipped ? unseen : held).add(bill.name);
  }
  return { held, unseen, builtIn };
}

/** Returns by how much the ledger's count differs from the gateways'. */
export async function checkLedger(user, host, bills, kills, { hasOwnClassifier }) {
  const { fallbackChecks, builtInChecks } = await host.call("session_usage", { session: user.id });
  const ownChecks = fallbackChecks - builtInChecks;
  if (!hasOwnClassifier) expect(ownChecks, "the ledger has checks of a classifier that is gone").toBe(0);
  return checkOwnCount(user, ownChecks, bills, kills) + checkBuiltInCount(builtInChecks, bills, kills);
}

/** A check is counted just before it is made, and the count is corrected once its requests are known. */
function checkBuiltInCount(counted, { builtIn }, kills) {
  const answered = builtIn.filter(({ isAnswered }) => isAnswered).map(({ name }) => name);
  expect(counted, `the ledger misses a built-in check of ${answered}`).toBeGreaterThanOrEqual(
    answered.length,
  );
  expect(counted, `the ledger has more built-in checks than ${answered}`).toBeLessThanOrEqual(
    answered.length + kills,
  );
  return counted - answered.length;
}

function checkOwnCount(user, fallbackChecks, { held, unseen }, kills) {
  const all = new Set([...held, ...unseen]);
  // A check is counted just before it is made. A stop or a kill can come between, and a report may
  // turn out to have a verdict from the server.
  // Where it is told too late which of a subagent's replies had no results, all its calls are counted.
  const isUnsure = [...user.shown.values()].some(({ text }) => text?.en?.includes("could not ask you first"));
  const forestalled = [...user.shown.values()].filter(({ kind, call, state, decidedBy }) => {
    if (kind !== "tool") return false;
    const name = namesIn(call.input).at(-1);
    const action = user.plot.actions.get(name);
    const mayBeCounted = decidedBy === "fallback" && (state.is !== "done" || action?.kind === "report");
    return !all.has(name) && (mayBeCounted || (isUnsure && action?.bySubagent));
  });
  expect(fallbackChecks, `the ledger misses one of ${[...held]}`).toBeGreaterThanOrEqual(held.size);
  expect(fallbackChecks, `the ledger has more than ${[...all]}`).toBeLessThanOrEqual(
    all.size + forestalled.length + kills,
  );
  return Math.abs(fallbackChecks - all.size);
}

export async function checkStore(user, host) {
  const session = user.id;
  async function entriesUnder(parent) {
    const { entries } = await host.call("entries", {
      session,
      parent,
      anchor: { kind: "latest" },
      limit: 500,
    });
    const calls = entries.filter(({ body }) => body.kind === "tool" && body.call.name !== "Bash");
    return [...entries, ...(await Promise.all(calls.map(({ body }) => entriesUnder(body.call.id)))).flat()];
  }
  const bodies = new Map((await entriesUnder(null)).map(({ seq, body }) => [seq, body]));
  const messages = [
    ...[...bodies.values()].filter(({ kind }) => kind === "user"),
    ...(await host.call("queue", { session })),
  ];
  const texts = messages.map(({ text }) => text).filter((text) => text !== TRY_AGAIN);
  const isRemark = (text) => user.remarks.includes(text);
  expect(
    texts.filter((text) => !isRemark(text)),
    "messages are lost or doubled",
  ).toEqual(user.sent);
  expect(texts.filter(isRemark).sort(), "remarks are lost or doubled").toEqual(user.remarks.toSorted());
  for (const { api } of user.gateways) {
    for (const { body } of await api.requests({ kind: "model" })) {
      const asked = JSON.stringify(body.messages);
      expect(
        user.remarks.filter((text) => asked.split(text).length > 2),
        "the model got it twice",
      ).toEqual([]);
    }
  }
  for (const [seq, { kind, text }] of user.shown) {
    expect(bodies.get(seq)?.kind, `entry ${seq} is lost`).toBe(kind);
    if (kind === "assistant") expect(bodies.get(seq).text.slice(0, text.length)).toBe(text);
  }
  const states = [...bodies.values()].map(({ state }) => state?.is);
  expect(states.filter((state) => ["checking", "waiting", "running"].includes(state))).toEqual([]);
}
