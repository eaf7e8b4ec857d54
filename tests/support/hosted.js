import { Client } from "./client.js";
import { until } from "./until.js";

/** A session of the world's service, driven by the same calls that the window makes. */
export class HostedSession {
  #answered = new Set();

  static async open(world, client = new Client(world)) {
    const { id } = await client.call("open_folder", { folder: world.folder });
    return Object.assign(new HostedSession(), { client, id });
  }

  call(name, input) {
    return this.client.call(name, { session: this.id, ...input });
  }

  tell(kind, fields) {
    return this.call("tell", { intent: { kind, ...fields } });
  }

  send(text) {
    return this.tell("send", { text, images: [] });
  }

  async record() {
    return (await this.client.call("snapshot")).sessions.find(({ id }) => id === this.id);
  }

  async live() {
    return (await this.client.call("snapshot")).live.find(({ session }) => session === this.id);
  }

  /** Waits for an ask of this kind that has not been answered yet. */
  ask(kind) {
    const isNew = ({ id, about }) => about.kind === kind && !this.#answered.has(id);
    return until(async () => (await this.live())?.asks.find(isNew), `an ask of the kind ${kind}`);
  }

  async answer(kind, answer) {
    const { id } = await this.ask(kind);
    this.#answered.add(id);
    await this.tell("answer", { ask: id, answer });
  }

  /** Waits until the turn has ended with this reply. */
  finished(reply) {
    return until(async () => {
      const { state, lastReply } = await this.call("summary");
      return state === "idle" && lastReply === reply;
    }, `the reply ${reply}`);
  }

  async cards() {
    const { entries } = await this.call("entries", { anchor: { kind: "latest" }, limit: 99 });
    return entries.map(({ body }) => body).filter(({ kind }) => kind === "tool");
  }
}
