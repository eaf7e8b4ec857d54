import { built } from "./paths.js";

export const ROUTES = ["anthropic", "bedrock", "mantle", "vertex", "foundry"];

export const say = (text, more) => ({ text, ...more });
export const call = (name, input, more) => ({ calls: [[name, input]], ...more });
export const bash = (command, more) => call("Bash", { command }, more);

/** The scripted Messages API of crates/rehearsal, which documents each method. */
export class ScriptedApi {
  static async start(world, fault) {
    return new ScriptedApi(await world.daemon(built("scripted-api"), [fault]).firstLine());
  }

  constructor(url) {
    this.url = url;
    /** `host:port` */
    this.gateway = new URL(url).host;
  }

  set = (behaviour) => this.control("set", { behaviour });
  setHeader = (name, value) => this.control("set_header", { name, value });
  requireKey = (key) => this.control("require_key", { key });
  script = (marker, replies) => this.control("script", { marker, replies });
  release = (name) => this.control("release", { name });
  setClassifier = (classifier) => this.control("set_classifier", { classifier });
  setTitle = (reply) => this.control("set_title", { reply });
  queueBuiltIn = (answers) => this.control("queue_built_in", { answers });
  variables = (route) => this.control("variables", { route });
  billedChecks = () => this.control("billed_checks");
  /** A filter is `{ kind, marker, contains }`, and for `waitFor` also `nth`. */
  requests = (filter) => this.control("requests", filter);
  waitFor = (filter) => this.control("wait_for", filter);

  async control(name, fields = {}) {
    const reply = await fetch(`${this.url}/_control/${name}`, {
      method: "POST",
      body: JSON.stringify(fields),
    });
    if (!reply.ok) throw new Error(`The scripted API refused ${name}: ${await reply.text()}`);
    return reply.json();
  }
}
