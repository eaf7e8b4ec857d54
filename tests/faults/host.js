import { createInterface } from "node:readline";
import { built } from "../support/paths.js";

/** Holdpoint's core as a process of its own: see crates/core/examples/host.rs. */
export class Host {
  #waiting = new Map();
  #calls = 0;

  constructor(world, onEvent) {
    this.program = world.spawn(built("examples/host"));
    createInterface({ input: this.program.child.stdout }).on("line", (line) => {
      // A kill can cut the last line.
      const { id, event, ...answer } = tryParse(line);
      if (event) onEvent(event);
      else this.#waiting.get(id)?.(answer);
    });
  }

  /** `{ output }` or `{ problem }`. */
  try(name, input = {}) {
    const id = ++this.#calls;
    this.program.child.stdin.write(`${JSON.stringify({ id, name, input })}\n`);
    const ended = this.program.exit.then(() => ({ problem: { code: `ended: ${this.program.stderr}` } }));
    return Promise.race([new Promise((resolve) => this.#waiting.set(id, resolve)), ended]);
  }

  async call(name, input) {
    const { output, problem } = await this.try(name, input);
    if (problem) throw new Error(`${name} failed: ${JSON.stringify(problem)}`);
    return output;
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
