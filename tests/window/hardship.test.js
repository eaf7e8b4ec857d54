// A full disk, a read-only home, a clock that jumps, and two programs on one home.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { smallDisk } from "../support/disk.js";
import { bash, COMPOSER, makeWorld, say, until } from "../support/index.js";
import { ARMED, button, card, CHECKED, IDLE, NOTICE } from "../support/targets.js";

const FULL = /disk that holds .* is full/;

test("on a full disk nothing runs unrecorded, nothing is lost, and work goes on once there is room", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("greet", [say("Hello.")]);
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const disk = await smallDisk(world);
  const config = () => readFileSync(join(disk.path, "config.json"), "utf8");
  const before = config();
  const app = await disk.open();
  await app.send("Please greet");
  await app.find("Hello.");
  await app.send("Please count");
  await app.find(ARMED);

  disk.fill();
  await app.press("Enter");
  await app.find(FULL);
  await app.gone(NOTICE);
  await app.find(IDLE);
  await app.send("Please count again");
  await app.find({ text: FULL, within: { css: ".session-dock" } });
  expect(await app.text(COMPOSER)).toBe("Please count again");
  expect(await disk.cli(["-p", "greet"])).toMatchObject({ code: 1, stderr: expect.stringMatching(FULL) });
  expect([world.runs(), await world.api.billedChecks(), config()]).toEqual([0, 0, before]);

  // The Continue still counts, although it could not be stored.
  disk.free();
  await app.press("Enter");
  await app.find("Counted.");
  expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 1]);

  await app.kill("SIGTERM");
  const again = await disk.open([]);
  for (const shown of ["Hello.", card("cancelled"), "Please count again", "Counted."])
    await again.find(shown);
});

test("a read-only home is named, nothing starts, and its sessions are there afterwards", async () => {
  const world = await makeWorld();
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const disk = await smallDisk(world);
  expect((await disk.cli(["-p", "count"])).code).toBe(0);

  expect(await disk.remount("ro")).toMatchObject({ code: 0 });
  for (const args of [["-p", "count"], ["sessions"], ["usage"]]) {
    const { code, stderr } = await disk.cli(args);
    expect([code, stderr]).toEqual([1, expect.stringContaining(`may not write to ${world.holdpointHome}`)]);
  }
  expect(world.runs()).toBe(1);

  await disk.remount("rw");
  expect(JSON.parse((await disk.cli(["sessions", "--json"])).stdout)).toMatchObject([{ title: "count" }]);
});

test("a clock that jumps gives no consent and reorders no transcript", async () => {
  const faketime = readdirSync("/usr/lib")
    .map((folder) => `/usr/lib/${folder}/faketime/libfaketimeMT.so.1`)
    .find(existsSync);
  const world = await makeWorld({ fault: "drops_results", config: { env: { LD_PRELOAD: "" } } });
  const setClock = (offset) => world.write(join(world.root, "clock"), offset);
  const env = {
    LD_PRELOAD: faketime,
    FAKETIME_TIMESTAMP_FILE: setClock("+0"),
    FAKETIME_NO_CACHE: "1",
    FAKETIME_DONT_FAKE_MONOTONIC: "1",
  };
  await world.api.script("count", [bash(CHECKED, { pause: "jump" }), say("Counted.")]);
  await world.api.script("again", [bash(CHECKED)]);
  await world.api.script("greet", [say("Hello.")]);
  const app = await world.open([world.folder], { env });

  await app.send("Please count");
  await app.find(card("checking"));
  setClock("+30d");
  await world.api.release("jump");
  await app.find(ARMED);
  expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);
  await app.press("Enter");
  await app.find("Counted.");
  expect(Date.parse(world.config().acknowledgements[world.api.gateway])).toBeGreaterThan(Date.now() + 2e9);

  setClock("-30d");
  await app.send("Please greet");
  await app.find("Hello.");
  expect(await app.text({ css: ".transcript" })).toMatch(
    /Please count[^]*Counted\.[^]*Please greet[^]*Hello\./,
  );

  // The acknowledgement lies in the future, and then more than a day in the past.
  for (const offset of ["-30d", "+32d"]) {
    setClock(offset);
    await app.click(button("New session in shop"));
    await app.gone({ css: ".entry" });
    await app.send("Once again");
    await app.find(ARMED);
    await app.press("Esc");
    await app.find(card("cancelled"));
  }
  expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 1]);
});

async function openAfterOneTurn(world) {
  await world.api.script("hello", [say("Hello.")]);
  const app = await world.open();
  await app.send("Please say hello");
  await app.find("Hello.");
  await app.find(IDLE);
  const [{ id }] = (await app.call("snapshot")).sessions;
  return { app, id };
}

test("a step that a script ends stops running in the window too", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [bash("sh -c 'until rm go; do sleep 0.02; done'"), say("Counted.")]);
  const { app, id } = await openAfterOneTurn(world);

  const script = world.cli(["-p", "count", "--resume", id]);
  // This note follows the step, so the step is no longer the last entry.
  await app.find("checks are billed");
  const open = { css: ".tool-card:is([data-state=checking], [data-state=waiting], [data-state=running])" };
  await app.find(open);
  world.write("go", "");
  expect(await script).toMatchObject({ code: 0 });
  await app.find("Counted.");
  await app.gone(open);
});

test("the window notices by itself that a script was killed", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [bash("sh -c 'touch began; sleep 600'")]);
  const { app, id } = await openAfterOneTurn(world);
  const script = world.startCli(["-p", "count", "--resume", id]);
  script.child.stdin.end();
  await until(() => world.exists("began"));
  await app.find({ css: ".checks-chip", text: "billed" });

  await script.kill("SIGKILL");

  await app.find({ css: ".checks-chip", text: "paused" });
  await app.find({ css: ".progress button" });
});

test("the window and -p share a home, but not a session", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  const app = await world.open();
  await app.send("Please count here");
  await app.find(ARMED);
  const [{ id }] = (await app.call("snapshot")).sessions;

  const refused = await world.cli(["-p", "count", "--resume", id]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("Another Holdpoint is driving") });

  const other = world.mkdir("home/other");
  const script = await world.cli(["-p", "count there", "--trust"], { cwd: other });
  expect(script).toMatchObject({ code: 0, stdout: "Counted.\n" });
  await app.click({ role: "button", name: "From scripts" });
  await app.find({ css: "[data-session]", text: "count there" });
  expect(world.runs()).toBe(0);

  await app.click({ role: "button", name: "Continue with billed checks" });
  await app.find("Counted.");
  expect([world.runs(), world.runs(`${other}/runs.txt`)]).toEqual([1, 1]);
  expect(world.config().trustedFolders).toContain(other);
  expect(Object.keys(world.config().acknowledgements)).toEqual([world.api.gateway]);
  const { total } = JSON.parse((await world.cli(["usage", "--json"])).stdout);
  expect(total.fallbackChecks).toBe(await world.api.billedChecks());
});
