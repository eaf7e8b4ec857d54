import { renameSync, rmSync, symlinkSync } from "node:fs";
import { expect } from "vitest";
import { until } from "../support/until.js";
import { BUILT_IN } from "./classifiers.js";
import { Consent } from "./consent.js";
import { Periods } from "./periods.js";
import { namesIn, Plot, SKILL } from "./plot.js";

const ANSWERS = {
  fallback: ["continue", "continue", "cancel", "cancel", "approve_each", "try_server_checks", "sandbox"],
  classifier_gone: [
    "continue",
    "continue",
    "continue",
    "cancel",
    "approve_each",
    "try_server_checks",
    "sandbox",
  ],
  restart_needed: ["continue", "cancel", "approve_each", "try_server_checks"],
  review: ["continue", "cancel", "approve_each"],
  approval: ["allow", "allow", "deny"],
};

/** One session, and a record of what its user did and saw. */
export class User {
  /** When the status said Enabled. */
  enabled = new Periods();
  approved = new Set();
  cancelled = new Set();
  hasChosenSandbox = false;
  sent = [];
  /** The messages that were meant for a running turn. */
  remarks = [];
  shown = new Map();
  #shownGateway = null;

  static async start(world, host, random, gateways, choice, name) {
    const folder = world.mkdir(`home/shop/${name}`);
    const user = Object.assign(new User(), { world, random, gateways, folder, choice });
    [user.plot, user.consent] = [new Plot(random, name), new Consent(choice)];
    world.write(`${folder}/.claude/skills/job/SKILL.md`, SKILL);
    await user.#route(random.pick(gateways));
    user.id = (await host.call("new_session", { folder, profile: null, worktree: false })).id;
    return user;
  }

  /** The edit is accepted at once, so a running process nearly always follows it. */
  async #route(gateway) {
    this.gateway = gateway;
    const settings = JSON.stringify({ env: gateway.variables });
    renameSync(
      this.world.write(`${this.folder}/settings.new`, settings),
      `${this.folder}/.claude/settings.json`,
    );
    const accepted = await this.world.cli(["-p", "--init-only", "--trust"], { cwd: this.folder });
    expect(accepted.code, accepted.stderr).toBe(0);
  }

  changeRoute() {
    this.consent.routeEdited();
    return this.#route(this.random.pick(this.gateways.filter((gateway) => gateway !== this.gateway)));
  }

  /** Half of the time a link is left in its place. */
  async moveFolderAndBack(meanwhile) {
    const moved = `${this.folder}-moved`;
    // The route is set in a file of the folder.
    this.consent.routeEdited();
    renameSync(this.folder, moved);
    if (this.random.chance(0.5)) symlinkSync(moved, this.folder);
    await meanwhile();
    // A running Claude Code can make the old folder again at any moment, and write to it.
    await until(() => {
      try {
        rmSync(this.folder, { recursive: true, force: true });
        renameSync(moved, this.folder);
        return true;
      } catch (error) {
        if (error.code !== "ENOTEMPTY") throw error;
      }
    }, "the folder's way back to be free");
  }

  #script(marker, replies) {
    return Promise.all(this.gateways.map(({ api }) => api.script(marker, replies)));
  }

  async send(host) {
    const { text, scripts } = this.plot.prompt(this.sent.length);
    await Promise.all(scripts.map(([marker, replies]) => this.#script(marker, replies)));
    await this.tell(host, { kind: "send", text, images: [] });
    this.sent.push(text);
  }

  async steer(host) {
    const text = `Remark ${this.remarks.length} of ${this.plot.owner}.`;
    await this.#script(text, [{ text: "Noted." }]);
    await host.call("send_message", {
      session: this.id,
      message: { id: crypto.randomUUID(), text, images: [] },
      steer: true,
    });
    this.remarks.push(text);
  }

  /** Whether the core took it. */
  async tell(host, intent) {
    const { problem } = await host.try("tell", { session: this.id, intent });
    // Claude Code may have been killed since the ask was shown.
    if (problem) expect(problem.code).toMatch(/^(ask_gone|notice_open|server_checks_(blocked|off))$/);
    return !problem;
  }

  async useBilledChecks(host) {
    this.consent.continueAt(this.#shownGateway ?? this.gateway.name);
    await this.tell(host, { kind: "use_billed_checks" });
    this.consent.continueAt(this.#shownGateway ?? this.gateway.name);
  }

  async tryServerChecks(host) {
    await this.tell(host, { kind: "try_server_checks" });
    this.consent.end();
  }

  async answer(host, { asks: [{ id, about }], sandbox }) {
    if (about.kind === "trust") {
      await this.tell(host, { kind: "answer", ask: id, answer: { kind: "allow", always: true } });
      return "trust";
    }
    const name = namesIn(about.call.input).at(-1);
    const cause = about.cause?.kind ?? about.kind;
    const kind = this.random.pick(
      ANSWERS[cause].filter((kind) => kind !== "sandbox" || sandbox?.kind === "available"),
    );
    const acknowledges = this.gateways.find(
      ({ name }) => name === about.gateway && ["fallback", "classifier_gone"].includes(cause),
    );
    const choosesBuiltIn =
      kind === "continue" && cause === "classifier_gone" && this.choice.current !== BUILT_IN;
    if (kind === "sandbox") this.hasChosenSandbox = true;
    if (kind === "allow") this.approved.add(name);
    if (kind === "continue" && cause === "review") this.consent.allowReview(name);
    else if (kind === "continue") {
      this.consent.continueAt(about.gateway, choosesBuiltIn ? BUILT_IN : this.choice.current);
      acknowledges?.acknowledged.begin();
    }
    const give = () =>
      this.tell(host, { kind: "answer", ask: id, answer: { kind, always: false, reason: "" } });
    const counted = await (choosesBuiltIn ? this.choice.change(give) : give());
    if (counted && (kind === "cancel" || kind === "deny")) this.cancelled.add(name);
    if (counted && kind === "try_server_checks") this.consent.end();
    return kind;
  }

  see(event) {
    if (event.kind === "entry") this.shown.set(event.entry.seq, event.entry.body);
    if (event.kind === "delta") this.shown.get(event.seq).text += event.text;
    if (event.kind === "session") this.#seeStatus(event.session.server);
  }

  #seeStatus({ state, gateway }) {
    if (state.value === "enabled") this.enabled.begin();
    else this.enabled.end();
    if (gateway && this.#shownGateway && gateway !== this.#shownGateway)
      this.consent.end({ exceptAt: gateway });
    this.#shownGateway = gateway ?? this.#shownGateway;
  }

  describe() {
    const line = ({ kind, call, state, decidedBy, text, code }) =>
      kind === "tool"
        ? `${call.name} ${namesIn(call.input)}: ${state.is} by ${decidedBy}`
        : (code ?? text?.en ?? text);
    return [`== ${this.folder}`, ...[...this.shown.values()].map(line)]
      .map((line) => String(line).slice(0, 120))
      .join("\n");
  }

  /** No fault may leave a session that cannot answer. */
  async checkThatItGoesOn(host) {
    for (const { id } of await host.call("queue", { session: this.id }))
      await this.tell(host, { kind: "withdraw", id });
    // A session follows a link to its moved folder. Once that has moved back, its user must name it again.
    const { folder } = await host.call("summary", { session: this.id });
    if (folder !== this.folder) await host.call("move_session", { session: this.id, folder: this.folder });
    this.shown.clear();
    await this.#script("Last prompt.", [{ text: "Still here." }]);
    await this.tell(host, { kind: "send", text: "Last prompt.", images: [] });
    const isOutcome = ({ kind, text }) => kind === "problem" || text === "Still here.";
    const outcome = await until(
      () => [...this.shown.values()].find(isOutcome),
      "an answer to the last prompt",
    );
    expect(outcome).toEqual({ kind: "assistant", text: "Still here." });
  }
}
