import { BUILT_IN, CLAUDE_CODE } from "./classifiers.js";
import { namesIn } from "./plot.js";
import { Periods } from "./periods.js";

const BUILT_IN_ANSWERS = [
  ...Array(12).fill("allow"),
  { block: "It is risky." },
  { block: "It is risky." },
  "cut",
  { status: { status: 503 } },
];

/** A scripted API that the sessions share, and when it was acknowledged. */
export class Gateway {
  acknowledged = new Periods();

  static async start(world, route, random) {
    const api = await world.startApi("healthy");
    await api.setClassifier({ block_containing: "-risky" });
    await api.queueBuiltIn(Array.from({ length: 100 }, () => random.pick(BUILT_IN_ANSWERS)));
    return Object.assign(new Gateway(), { api, name: api.gateway, variables: await api.variables(route) });
  }

  async revoke(host) {
    await host.call("change_setting", { change: { kind: "revoke", gateway: this.name } });
    this.acknowledged.end();
  }

  /** The actions that its model gave out, and those that a classifier was asked about. */
  async log() {
    const [issued, billed] = [[], []];
    for (const { kind, at, body, calls, marker, usage } of await this.api.requests()) {
      const entry = { at, gateway: this };
      if (kind === "classifier" || kind === "built_in") {
        const [name, isAnswered] = [namesIn(body.messages).at(-1), usage.inputTokens > 0];
        const classifier = kind === "built_in" ? BUILT_IN : CLAUDE_CODE;
        const says =
          kind === "built_in"
            ? calls[0]?.input.reason === "The script allows it."
            : !name?.endsWith("-risky");
        billed.push({ ...entry, name, classifier, isAnswered, allows: isAnswered && says });
        continue;
      }
      // A workflow's agent reports in plain text, so its script stands for the report.
      const names = calls.length > 0 ? namesIn(calls) : namesIn(marker).map((name) => `report-${name}`);
      issued.push(...names.map((name) => ({ ...entry, name, asksServer: Boolean(body?.safeguards) })));
    }
    return { issued, billed };
  }
}
