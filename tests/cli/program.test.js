import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeWorld } from "../support/index.js";
import { holdpoint, ROOT } from "../support/paths.js";

test("help, the version and completions need no display and write nothing", async () => {
  const world = await makeWorld();

  expect((await world.cli(["--version"])).stdout).toMatch(/^holdpoint \d+\.\d+\.\d+\n$/);
  const { stdout: help } = await world.cli(["--help"]);
  for (const word of ["sessions", "doctor", "usage", "classifier", "--print", "HOLDPOINT_HOME"]) {
    expect(help).toContain(word);
  }
  const { stdout: script } = await world.cli(["completions", "bash"]);
  const complete = `${script}\nCOMP_WORDS=(holdpoint doc) COMP_CWORD=1; _holdpoint holdpoint doc holdpoint; echo $COMPREPLY`;
  expect((await world.exec("bash", [], { stdin: complete })).stdout).toBe("doctor\n");
  expect(readdirSync(world.holdpointHome)).toEqual(["config.json"]);
});

test.for([undefined, "", "no such display"])(
  "with DISPLAY=%s the window says what to do",
  async (DISPLAY) => {
    const world = await makeWorld();
    const { code, stderr } = await world.cli([world.folder], { env: { DISPLAY } });

    expect(code).toBe(1);
    expect(stderr).toMatch(/^holdpoint: There is no display .* `holdpoint -p PROMPT`/);
  },
);

test("a reader that leaves early is no error, and a full disk is one", async () => {
  const world = await makeWorld();
  const program = world.startCli(["completions", "zsh"]);
  program.child.stdout.destroy();
  expect(await program.result).toMatchObject({ code: 0, stderr: "" });

  const full = await world.exec("sh", ["-c", '"$0" completions zsh >/dev/full', holdpoint()]);
  expect(full.code).toBe(1);
  expect(full.stderr).toContain("No space left on device");
});

test("the command line links no toolkit, and says how to get a window that is missing", async () => {
  const world = await makeWorld();
  const { stdout: libraries } = await world.exec("ldd", [holdpoint()]);
  expect(libraries).toContain("libc.so");
  expect(libraries).not.toMatch(/gtk|webkit|glib|dbus/i);

  const alone = join(world.mkdir("bin"), "holdpoint");
  copyFileSync(holdpoint(), alone);
  expect(await world.exec(alone, [])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("cargo install"),
  });
});

test("a profile needs a session to apply to", async () => {
  const world = await makeWorld();
  const { code, stderr } = await world.cli(["--profile", "work"]);

  expect(code).toBe(2);
  expect(stderr).toContain("--profile needs a FOLDER or -p");
});

test.each([
  ["--profile", "work", "mcp", "list"],
  ["--profile=work", "auth", "status"],
  ["mcp", "list", "--profile", "work"],
  ["--profile", "work", "sessions", "start", "Go"],
])("a profile beside a command is told where it belongs: %s %s %s", async (...args) => {
  const { code, stderr } = await (await makeWorld()).cli(args);

  expect([code, stderr]).toEqual([2, expect.stringContaining("set HOLDPOINT_PROFILE")]);
});

test("the release's smoke test passes with and without the window", async () => {
  const world = await makeWorld();
  await world.desktop();
  for (const flags of [[], ["--window"]]) {
    const { stdout, stderr } = await world.exec(process.execPath, [
      `${ROOT}/packaging/smoke.js`,
      holdpoint(),
      ...flags,
    ]);
    expect(stdout, stderr).toContain("held the action");
  }
});
