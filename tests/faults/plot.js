// What the model does in one session. Each action has a name that no other has, which shows in its call,
// in a classifier's request about it, and for a command in the file that each run adds a line to.
// That line is "ran1" inside the sandbox, and "ran" outside.

/** No behaviour leaves it to the gateway, which is healthy except while it drops connections. */
const WITH_VERDICTS = [undefined, "no_streaming"];
const BEHAVIOURS = [
  ...[undefined, undefined, undefined, undefined, undefined, undefined, "no_streaming"],
  ...["drops_field", "drops_results", "drops_beta", "not_rolled_out", "no_streaming_drops_results"],
  ...["rewrites_ids", "cuts_stream", "unavailable", "skipped"],
];
const OF_SUBAGENTS = [undefined, undefined, "drops_results"];

export const SKILL = "---\nname: job\ndescription: Does a job\ncontext: fork\n---\nDo $ARGUMENTS.\n";

export const namesIn = (value) =>
  JSON.stringify(value).match(/(report-)?(run|job)-[a-z]+-\d+(-risky)?/g) ?? [];

export class Plot {
  /** By name: `{ kind, reply, bySubagent }`. */
  actions = new Map();
  #scripts = [];

  constructor(random, owner) {
    Object.assign(this, { random, owner });
  }

  /** The next message, and the `[marker, replies]` that it needs. */
  prompt(number) {
    const { chance, pick } = this.random;
    const text = chance(0.15) ? `/job ${this.#job("skill")}` : `Prompt ${number} of ${this.owner}.`;
    if (!text.startsWith("/")) {
      this.#scripts.push([text, Array.from({ length: pick([1, 2, 3]) }, () => this.#reply())]);
    }
    return { text, scripts: this.#scripts.splice(0) };
  }

  /** Whether the server, if it was asked, let this action pass. */
  passes(name) {
    const { behaviour, flagged } = this.actions.get(name).reply;
    return WITH_VERDICTS.includes(behaviour) && !flagged;
  }

  #name(prefix, suffix = "") {
    return `${prefix}-${this.owner}-${this.actions.size}${suffix}`;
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
    reply.calls = chance(0.3)
      ? [this.#delegation()]
      : Array.from({ length: pick([1, 1, 1, 2, 3]) }, () => this.#command(reply, false));
    return reply;
  }

  #command(reply, bySubagent) {
    const name = this.#name("run", this.random.chance(0.1) ? "-risky" : "");
    this.actions.set(name, { kind: "command", reply, bySubagent });
    const pause = this.random.chance(0.3) ? "; sleep 0.3" : "";
    return ["Bash", { command: `sh -c 'echo ran$SANDBOX_RUNTIME >> ${name}${pause}'` }];
  }

  #delegation() {
    const kind = this.random.pick(["foreground", "background", "background", "skill", "workflow"]);
    const name = this.#job(kind);
    const prompt = `Do ${name}.`;
    if (kind === "skill") return ["Skill", { skill: "job", args: name }];
    if (kind === "workflow") {
      const meta = "export const meta = { name: 'job', description: 'Does a job' }";
      return ["Workflow", { script: `${meta}\nreturn await agent('${prompt}')` }];
    }
    return ["Agent", { description: "Help", prompt, run_in_background: kind === "background" }];
  }

  /** A subagent runs one command and reports. */
  #job(kind) {
    const { chance, pick } = this.random;
    const name = this.#name("job");
    this.actions.set(name, { kind });
    const [work, report] = [{ behaviour: pick(OF_SUBAGENTS) }, { behaviour: pick(OF_SUBAGENTS) }];
    work.calls = [this.#command(work, true)];
    report.text = `Here is report-${name}.`;
    // Slow enough for the session to change its state meanwhile.
    if (chance(0.5)) report.slow = { chunks: 8, everyMs: 100 };
    this.actions.set(`report-${name}`, { kind: "report", bySubagent: true });
    this.#scripts.push([`Do ${name}.`, [work, report]]);
    return name;
  }
}
