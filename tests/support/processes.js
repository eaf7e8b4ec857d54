import { spawn } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { until } from "./until.js";

/** A child whose output is collected, and which ends with the test runner even if that is killed. */
export class Program {
  stdout = "";
  stderr = "";
  ended = false;

  constructor(command, args, { cwd, env }) {
    this.command = command;
    this.child = spawn("/usr/bin/setpriv", ["--pdeathsig", "KILL", command, ...args], { cwd, env });
    this.pid = this.child.pid;
    this.child.stdout.setEncoding("utf8").on("data", (text) => (this.stdout += text));
    this.child.stderr.setEncoding("utf8").on("data", (text) => (this.stderr += text));
    // A program need not read its input.
    this.child.stdin.on("error", () => {});
    this.exit = new Promise((resolve) => {
      this.child.on("exit", (code, signal) => {
        this.ended = true;
        resolve({ code, signal });
      });
    });
    /** Settles once all output is read as well. */
    this.result = new Promise((resolve, reject) => {
      this.child.on("error", reject);
      this.child.on("close", (code, signal) =>
        resolve({ code, signal, stdout: this.stdout, stderr: this.stderr }),
      );
    });
  }

  /** Waits for a probe that cannot succeed once the program has ended. */
  until(probe, what) {
    return until(async () => {
      const result = await probe();
      if (!result && this.ended) throw new Error(`${this.command} ended before ${what}:\n${this.stderr}`);
      return result;
    }, `${what} from ${this.command}`);
  }

  firstLine() {
    return this.until(() => /^.*(?=\n)/.exec(this.stdout)?.[0], "a first line");
  }

  kill(signal = "SIGKILL") {
    this.child.kill(signal);
    return this.exit;
  }
}

/** The live processes that work inside a folder. That finds orphans too, which no parent leads to. */
export function processesIn(folder) {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        if (!`${readlinkSync(`/proc/${pid}/cwd`)}/`.startsWith(`${folder}/`)) return [];
        const command = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim();
        return [{ pid: Number(pid), command }];
      } catch {
        // It has ended, or is somebody else's.
        return [];
      }
    });
}

export function killIfAlive(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}
