// A program that hosts `claude -p` or `holdpoint -p` over stream-json.

import { once } from "node:events";
import { createInterface } from "node:readline";

const STREAMS = ["-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose"];

/** A message's id, by its number. */
export const messageId = (number) => `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;

export class StreamHost {
  /** All that the program has printed. */
  messages = [];
  #read = 0;
  #requests = 0;
  #lines;

  /** `answer` gives the response to each of the program's requests, or nothing to leave it open. */
  constructor(world, program, args = [], { answer = () => ({}), env, cwd } = {}) {
    const variables = { CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: "1", ...env };
    this.program = world.spawn(program, [...STREAMS, ...args], { env: variables, cwd });
    this.#lines = createInterface({ input: this.program.child.stdout }).on("line", (line) => {
      const message = JSON.parse(line);
      this.messages.push(message);
      const response = message.type === "control_request" && answer(message.request);
      if (response) this.respond(message.request_id, response);
    });
  }

  write(message) {
    this.program.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  say(content, uuid) {
    this.write({ type: "user", uuid, message: { role: "user", content } });
  }

  respond(request_id, response) {
    this.write({ type: "control_response", response: { subtype: "success", request_id, response } });
  }

  /** Sends a request, and waits for its response. */
  request(request, id = `${++this.#requests}`) {
    const from = this.messages.length;
    this.write({ type: "control_request", request_id: id, request });
    return this.#find(({ response }) => response?.request_id === id, from).then(({ response }) => response);
  }

  /** Waits for such a message, after the last one that was waited for. */
  async next(isWanted) {
    const message = await this.#find(isWanted, this.#read);
    this.#read = this.messages.indexOf(message) + 1;
    return message;
  }

  result() {
    return this.next(({ type }) => type === "result");
  }

  idle() {
    return this.next(({ subtype, state }) => subtype === "session_state_changed" && state === "idle");
  }

  queued(id) {
    return this.next(({ command_uuid, state }) => command_uuid === id && state === "queued");
  }

  /** Closes the program's input, and waits for its end. */
  end() {
    this.program.child.stdin.end();
    return this.program.result;
  }

  async #find(isWanted, from) {
    for (let hasEnded = false; ;) {
      const found = this.messages.slice(from).find(isWanted);
      if (found) return found;
      if (hasEnded) throw new Error(`The program ended before ${isWanted}:\n${this.program.stderr}`);
      const printed = once(this.#lines, "line").then(() => false);
      hasEnded = await Promise.race([printed, this.program.result.then(() => true)]);
    }
  }
}
