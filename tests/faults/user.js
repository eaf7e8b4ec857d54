import { expect } from "vitest";
import { until } from "../support/until.js";

/** No behaviour leaves it to the gateway, which is healthy except while it drops connections. */
const WITH_VERDICTS = [undefined, "no_streaming"];
const BEHAVIOURS = [
  ...[undefined, undefined, undefined, "no_streaming"],
  ...["drops_field", "drops_results", "drops_beta", "not_rolled_out", "no_streaming_drops_results"],
  ...["rewrites_ids", "cuts_stream", "unavailable", "skipped"],
];
const ACTION = /run-\d+(-risky)?/g;

/** One session behind a gateway of its own, and a record of what its user did and saw. */
export class User {
  /** By the name of the file that each run of the action adds a line to. */
  #actions = new Map();
  #approved = new Set();
  #cancelled = new Set();
  #sent = [];
  #shown = new Map();
  #hasConsented = false;

  static async start(world, host, random, name) {
    const api = await world.startApi("healthy");
    await api.setClassifier({ block_containing: "-risky" });
    const folder = world.mkdir(`home/shop/${name}`);
    world.write(`${folder}/.claude/settings.json`, JSON.stringify({ env: { ANTHROPIC_BASE_URL: api.url } }));
    world.writeConfig({ trustedFolders: [...world.config().trustedFolders, folder] });
    const { id } = await host.call("new_session", { folder, profile: null, worktree: false });
    return Object.assign(new User(), { world, random, api, folder, id });
  }

  #action(reply) {
    const name = `run-${this.#actions.size}${this.random.chance(0.1) ? "-risky" : ""}`;
    this.#actions.set(name, reply);
    const pause = this.random.chance(0.3) ? "; sleep 0.3" : "";
    return ["Bash", { command: `sh -c 'echo ran >> ${name}${pause}'` }];
  }

  #reply() {
    const { chance, pick } = this.random;
    const reply = {
      behaviour: pick(BEHAVIOURS),
      flagged: chance(0.1),
      text: "Some words to stream. ".repeat(4),
    };
    if (chance(0.3)) reply.slow = { chunks: 8, everyMs: 25 };
    if (chance(0.05)) reply.fail = { status: 503, times: 1 };
    reply.calls = Array.from({ length: pick([1, 1, 1, 2, 3]) }, () => this.#action(reply));
    return reply;
  }

  async send(host) {
    const text = `Prompt ${this.#sent.length}.`;
    await this.api.script(
      text,
      Array.from({ length: this.random.pick([1, 2, 3]) }, () => this.#reply()),
    );
    await host.call("tell", { session: this.id, intent: { kind: "send", text, images: [] } });
    this.#sent.push(text);
  }

  async tell(host, intent) {
    if (intent.kind === "use_billed_checks") await this.#consent();
    const { problem } = await host.try("tell", { session: this.id, intent });
    // Claude Code may have been killed since the ask was shown.
    if (problem) expect(problem.code).toMatch(/^(ask_gone|notice_open)$/);
    return !problem;
  }

  async answer(host, { id, about }) {
    const [action] = about.call.input.command.match(ACTION);
    const kinds =
      about.kind === "notice" ? ["continue", "cancel", "cancel", "approve_each"] : ["allow", "deny"];
    const kind = this.random.pick(kinds);
    if (kind === "continue") await this.#consent();
    if (kind === "allow") this.#approved.add(action);
    const answer = { kind, always: false, reason: "" };
    const counted = await this.tell(host, { kind: "answer", ask: id, answer });
    if (counted && (kind === "cancel" || kind === "deny")) this.#cancelled.add(action);
    return kind;
  }

  async #consent() {
    await this.#checkBilling();
    this.#hasConsented = true;
  }

  async #checkBilling() {
    if (!this.#hasConsented) expect(await this.api.billedChecks(), "billed without consent").toBe(0);
  }

  see(event) {
    if (event.kind === "entry") this.#shown.set(event.entry.seq, event.entry.body);
    if (event.kind === "delta") this.#shown.get(event.seq).text += event.text;
  }

  /** Returns how many actions ran. */
  async check(host) {
    await this.#checkBilling();
    const requests = await this.api.requests();
    const actionsIn = (value) => JSON.stringify(value).match(ACTION) ?? [];
    const judged = requests
      .filter(({ kind }) => kind === "classifier")
      .map(({ body }) => actionsIn(body.messages).at(-1));
    const asked = requests.filter(({ body }) => body?.safeguards).flatMap(({ calls }) => actionsIn(calls));
    const ran = [...this.#actions].filter(([name]) => this.world.runs(`${this.folder}/${name}`) > 0);
    for (const [name, reply] of ran) {
      const byServer = asked.includes(name) && WITH_VERDICTS.includes(reply.behaviour) && !reply.flagged;
      const byFallback = judged.includes(name) && !name.endsWith("-risky");
      expect(byServer || byFallback || this.#approved.has(name), `${name} ran unchecked`).toBe(true);
      expect(this.world.runs(`${this.folder}/${name}`), `${name} ran twice`).toBe(1);
      expect(this.#cancelled.has(name), `${name} ran after Cancel`).toBe(false);
    }
    await this.#checkStore(host);
    return ran.length;
  }

  /** No fault may leave a session that cannot answer. */
  async checkThatItGoesOn(host) {
    const session = this.id;
    for (const { id } of await host.call("queue", { session }))
      await this.tell(host, { kind: "withdraw", id });
    this.#shown.clear();
    await this.api.script("Last prompt.", [{ text: "Still here." }]);
    await this.tell(host, { kind: "send", text: "Last prompt.", images: [] });
    const isOutcome = ({ kind, text }) => kind === "problem" || text === "Still here.";
    const outcome = await until(
      () => [...this.#shown.values()].find(isOutcome),
      "an answer to the last prompt",
    );
    expect(outcome).toEqual({ kind: "assistant", text: "Still here." });
  }

  async #checkStore(host) {
    const session = this.id;
    const { entries } = await host.call("entries", {
      session,
      parent: null,
      anchor: { kind: "latest" },
      limit: 500,
    });
    const bodies = new Map(entries.map(({ seq, body }) => [seq, body]));
    const messages = [
      ...[...bodies.values()].filter(({ kind }) => kind === "user"),
      ...(await host.call("queue", { session })),
    ];
    expect(
      messages.map(({ text }) => text),
      "messages are lost or doubled",
    ).toEqual(this.#sent);
    for (const [seq, { kind, text }] of this.#shown) {
      expect(bodies.get(seq)?.kind, `entry ${seq} is lost`).toBe(kind);
      if (kind === "assistant") expect(bodies.get(seq).text.slice(0, text.length)).toBe(text);
    }
    const states = [...bodies.values()].map(({ state }) => state?.is);
    expect(states.filter((state) => ["checking", "waiting", "running"].includes(state))).toEqual([]);
  }
}
