import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** These lie below the worktrees' ports, and below those that the system gives to programs that ask for any. */
const RANGE = [10_000, 20_000];

/** Gives the listening server, or nothing if the address is taken. */
async function tryToListen(...address) {
  const server = createServer().listen(...address);
  try {
    await once(server, "listening");
    return server.unref();
  } catch (error) {
    if (error.code !== "EADDRINUSE") throw error;
  }
}

/**
 * Gives a port for a program that cannot pick its own. It stays unbound until that program starts, so an abstract
 * socket of the same number keeps other tests from taking it, until this process ends.
 */
export async function reservePort() {
  for (;;) {
    const port = randomInt(...RANGE);
    const isOurs = await tryToListen(`\0holdpoint-test-port-${port}`);
    const trial = isOurs && (await tryToListen(port, "127.0.0.1"));
    if (trial) return once(trial.close(), "close").then(() => port);
  }
}
