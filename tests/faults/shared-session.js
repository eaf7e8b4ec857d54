// One session that a window, a script and the terminal drive in turn, and sometimes at once.

import { expect } from "vitest";
import { call, inTerminal, say, until } from "../support/index.js";
import { lastRequest, send } from "../support/sessions.js";

export class SharedSession {
  /** The prompts that got their reply, in order. */
  answered = [];

  /** It works in the world's own folder and on the world's own gateway. */
  static async start(world, host, random) {
    const shared = Object.assign(new SharedSession(), { world, random });
    shared.id = (await host.call("new_session", { folder: world.folder, worktree: false })).id;
    await shared.#fromWindow(host);
    return shared;
  }

  /** Returns who took the turn. */
  async takeTurn(host) {
    const driver = this.random.pick(["window", "script", "terminal"]);
    if (driver === "window") await this.#fromWindow(host);
    else if (driver === "script") await this.#fromScript(host);
    else await this.#fromTerminal(host);
    return driver;
  }

  async #prompt(driver, before = [], options = {}) {
    const prompt = `Turn ${this.answered.length} from the ${driver}.`;
    await this.world.api.script(prompt, [...before, say(`Reply ${this.answered.length}.`, options)]);
    return prompt;
  }

  async #finish(host, prompt) {
    const reply = `Reply ${this.answered.length}.`;
    this.answered.push(prompt);
    await until(async () => {
      const { state, lastReply } = await host.call("summary", { session: this.id });
      return state !== "working" && lastReply === reply;
    }, `the reply to ${prompt}`);
    const asked = await lastRequest(this.world, { marker: prompt });
    expect([...new Set(asked.match(/Turn \d+ from the \w+\./g))], "the model lost a turn").toEqual(
      this.answered,
    );
  }

  async #fromWindow(host) {
    // A background task keeps the process alive after the turn.
    const task = call("Bash", { command: "sleep 600", run_in_background: true });
    const prompt = await this.#prompt("window", this.random.chance(0.5) ? [task] : []);
    await send(host, this.id, prompt);
    await this.#finish(host, prompt);
  }

  async #fromScript(host) {
    const [session, pause] = [this.id, `script ${this.answered.length}`];
    const prompt = await this.#prompt("script", [], { pause });
    await host.call("stop_session", { session });
    const run = this.world.cli(["-p", prompt, "--resume", session]);
    await this.world.api.waitFor({ marker: prompt });
    // The gateway can have the request before the script has stored that its turn has begun.
    await until(async () => (await host.call("summary", { session })).state === "working");
    const intent = this.random.pick([{ kind: "stop" }, { kind: "send", text: "Me too.", images: [] }]);
    expect((await host.try("tell", { session, intent })).problem?.code).toBe("session_in_use");
    await this.world.api.release(pause);
    expect(await run).toMatchObject({ code: 0 });
    await this.#finish(host, prompt);
  }

  async #fromTerminal(host) {
    const prompt = await this.#prompt("terminal");
    await inTerminal(this.world, prompt, { resume: this.id });
    await this.#finish(host, prompt);
  }

  async check(host) {
    const stored = await host.call("sent_messages", { session: this.id });
    const texts = stored.toSorted((a, b) => a.seq - b.seq).map(({ start }) => start);
    expect(texts, "turns are lost or doubled").toEqual(this.answered);
  }
}
