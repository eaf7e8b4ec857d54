import { createInterface } from "node:readline";

/** A client of the world's service, through `holdpoint serve --stdio`. */
export class Client {
  #waiting = new Map();
  #calls = 0;

  /** With a `hello` that names it, it can lose its connection and make its open calls again. */
  constructor(world, { onEvent, hello } = {}) {
    Object.assign(this, { world, onEvent, hello });
    this.#connect();
  }

  #connect() {
    const program = (this.program = this.world.startCli(["serve", "--stdio"]));
    createInterface({ input: program.child.stdout }).on("line", (line) => {
      // A kill can cut the last line.
      const { id, event, ...answer } = tryParse(line);
      if (event) this.onEvent?.(event);
      else this.#settle(id, answer);
    });
    program.result.then(() => {
      if (this.program !== program) return;
      for (const id of this.#waiting.keys())
        this.#settle(id, { problem: { code: `ended: ${program.stderr}` } });
    });
    if (this.hello) this.#write({ name: "hello", input: this.hello });
    for (const { call } of this.#waiting.values()) this.#write(call);
  }

  #write(call) {
    this.program.child.stdin.write(`${JSON.stringify(call)}\n`);
  }

  #settle(id, answer) {
    this.#waiting.get(id)?.resolve(answer);
    this.#waiting.delete(id);
  }

  /** `{ output }` or `{ problem }`. */
  try(name, input = {}) {
    const call = { id: ++this.#calls, name, input };
    this.#write(call);
    return new Promise((resolve) => this.#waiting.set(call.id, { call, resolve }));
  }

  async call(name, input) {
    const { output, problem } = await this.try(name, input);
    if (problem) throw new Error(`${name} failed: ${JSON.stringify(problem)}`);
    return output;
  }

  killAndReturn() {
    this.program.child.kill("SIGKILL");
    this.#connect();
  }

  async end(signal) {
    if (signal) this.program.child.kill(signal);
    else this.program.child.stdin.end();
    await this.program.result;
  }
}

function tryParse(line) {
  try {
    return JSON.parse(line);
  } catch {
    return {};
  }
}
