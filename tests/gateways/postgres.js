// A scratch PostgreSQL on loopback, which ends with the test.

import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { reservePort } from "../support/ports.js";

const DEBIAN = "/usr/lib/postgresql";
const NOBODY = 65534;

/** Debian keeps the server's programs off the PATH. */
const program = (name) => (existsSync(DEBIAN) ? join(DEBIAN, readdirSync(DEBIAN).at(-1), "bin", name) : name);

export async function runSql(world, url, sql) {
  const { code, stderr } = await world.exec(program("psql"), ["--set=ON_ERROR_STOP=1", url], { stdin: sql });
  expect(code, stderr).toBe(0);
}

/** Gives its URL. */
export async function startPostgres(world) {
  // PostgreSQL refuses to run as root, and no other user may enter the world's folder.
  const cwd = mkdtempSync(join(tmpdir(), "holdpoint-postgres-"));
  const isRoot = process.getuid() === 0;
  if (isRoot) chownSync(cwd, NOBODY, NOBODY);
  const user = isRoot ? [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"] : [];
  const start = (name, ...args) =>
    world.spawn("setpriv", [...user, "--pdeathsig=QUIT", program(name), "-D", "data", ...args], { cwd });

  expect(
    await start("initdb", "--username=gateway", "--auth=trust", "--encoding=UTF8", "--no-sync").result,
  ).toMatchObject({
    code: 0,
  });
  const port = await reservePort();
  const server = start("postgres", "-h", "127.0.0.1", "-p", String(port), "-k", "", "-F");
  onTestFinished(async () => {
    await server.kill("SIGQUIT");
    rmSync(cwd, { recursive: true, force: true });
  });
  await server.until(() => server.stderr.includes("ready to accept connections"), "its start");
  return `postgres://gateway@127.0.0.1:${port}/postgres`;
}
