import { namesIn } from "./plot.js";
import { Periods } from "./periods.js";

/** A scripted API that the sessions share, and when it was acknowledged. */
export class Gateway {
  acknowledged = new Periods();

  static async start(world) {
    const api = await world.startApi("healthy");
    await api.setClassifier({ block_containing: "-risky" });
    return Object.assign(new Gateway(), { api, name: api.gateway });
  }

  async revoke(host) {
    await host.call("change_setting", { change: { kind: "revoke", gateway: this.name } });
    this.acknowledged.end();
  }

  /** The actions that its model gave out, and those that its classifier was asked about. */
  async log() {
    const [issued, billed] = [[], []];
    for (const { kind, at, body, calls, marker } of await this.api.requests()) {
      const entry = { at, gateway: this };
      if (kind === "classifier") billed.push({ ...entry, name: namesIn(body.messages).at(-1) });
      // A workflow's agent reports in plain text, so its script stands for the report.
      const names = calls.length > 0 ? namesIn(calls) : namesIn(marker).map((name) => `report-${name}`);
      issued.push(...names.map((name) => ({ ...entry, name, asksServer: Boolean(body?.safeguards) })));
    }
    return { issued, billed };
  }
}
