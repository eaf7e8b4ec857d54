// Each stated limit, just below it and far past it, under a cap on memory and time.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { appendFileSync, readFileSync, truncateSync } from "node:fs";
import { say } from "../tests/support/api.js";
import { App, COMPOSER } from "../tests/support/app.js";
import { dropFiles } from "../tests/support/drag.js";
import { holdpoint } from "../tests/support/paths.js";
import { closeWorlds, makeWorld } from "./scene.js";

const [KIB, MIB, GIB] = [2 ** 10, 2 ** 20, 2 ** 30];
const CAP = { bytes: GIB, seconds: 120 };

/** Runs a shell line in which `holdpoint` is capped. Claude Code is not, and comes after `before`. */
async function capped(world, line, before = "") {
  const wrapper = `#!/bin/bash\nulimit -Sd unlimited\n[ "$1" = --version ] || { :; ${before}\n}\nexec ${world.claude} "$@"`;
  world.writeConfig({ claudePath: world.write("../claude", wrapper, { mode: 0o700 }) });
  await world.api.script("greet", [say("Hello.")]);
  const cap = `holdpoint() { timeout ${CAP.seconds} prlimit --data=${CAP.bytes}: ${holdpoint()} "$@"; }`;
  return watched(world, async () => {
    const { stdout, stderr } = await world.exec("bash", ["-c", `${cap}; ${line}`]);
    return stdout + stderr;
  });
}

/** What `work` said, its time, and the sum of the peaks of Holdpoint's and WebKit's processes. */
async function watched(world, work) {
  const peaks = new Map();
  const look = () => {
    const own = ({ command }) => command.startsWith(holdpoint()) || /WebKit\w+Process/.test(command);
    for (const { pid } of world.processes().filter(own)) {
      try {
        peaks.set(pid, Number(/^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]));
      } catch {
        // It has just ended.
      }
    }
  };
  const [looking, began] = [setInterval(look, 20), performance.now()];
  const said = await work().finally(() => clearInterval(looking));
  const seconds = (performance.now() - began) / 1000;
  return { said, seconds, mib: [...peaks.values()].reduce((sum, kib) => sum + kib / KIB, 0) };
}

const letters = (bytes) => `head -c ${bytes} /dev/zero | tr '\\0' a`;
const line = (bytes) => `printf '{"type":"keep_alive","a":"'; ${letters(bytes)}; echo '"}'`;

/** A transcript of plain Claude Code with commands whose output has this size. */
function transcript(world, commands, outputBytes) {
  const sessionId = randomUUID();
  const path = world.write(`${world.home}/.claude/projects/shop/${sessionId}.jsonl`, "");
  const add = (type, content) => {
    const line = { type, uuid: randomUUID(), sessionId, cwd: world.folder, message: { role: type, content } };
    appendFileSync(path, `${JSON.stringify({ ...line, timestamp: "2026-01-01T10:00:00Z" })}\n`);
  };
  const output = "".padEnd(outputBytes, "a line of the build log, with some words in it\n");
  add("user", "Build it");
  for (let id = 0; id < commands; id++) {
    add("assistant", [{ type: "tool_use", id: `call-${id}`, name: "Bash", input: { command: "make" } }]);
    add("user", [{ type: "tool_result", tool_use_id: `call-${id}`, content: output }]);
  }
  return path;
}

async function showOutput(world, bytes) {
  transcript(world, 1, bytes);
  const app = await App.open(world, holdpoint(), []);
  return watched(world, async () => {
    await app.click({ css: "[data-session] button" });
    await app.click({ css: ".steps-toggle" });
    await app.click({ css: ".tool-card [aria-expanded]" });
    // The button moves while the card unfolds, so a pointer could miss it.
    await app.run((button) => button.click(), await app.find({ css: "button", text: "Show all" }));
    await app.find({ css: "button", text: "Show less" });
    return (await app.text({ css: ".tool-card" })).slice(-200);
  });
}

async function attach(world, bytes, outcome) {
  await world.api.script("look", [say("Seen.")]);
  // Noise, which does not compress, so the pixels are as many as a real file of that size has at least.
  await world.exec("convert", [
    "-size",
    "3160x3160",
    "xc:",
    "+noise",
    "Random",
    "-depth",
    "8",
    "png24:shot.png",
  ]);
  truncateSync(`${world.folder}/shot.png`, bytes);
  const app = await world.open();
  await app.focused(COMPOSER);
  return watched(world, () =>
    dropFiles(app, COMPOSER, [`${world.folder}/shot.png`]).then(() => outcome(app)),
  );
}

async function sendImage(app) {
  await app.find({ css: ".attachments img" });
  await app.desktop.xdotool("windowactivate", "--sync", app.window);
  await app.send("Please look");
  return app.text({ css: ".reply" });
}

const CASES = [
  ["A protocol line", "63 MiB", /^Hello/, (world) => capped(world, "holdpoint -p greet", line(63 * MIB))],
  ["", "1 TiB", /more than 64 MiB/, (world) => capped(world, "holdpoint -p greet", line(1024 * GIB))],
  [
    "A tool's output on screen",
    "255 KiB",
    /words in it\n[^\n]*\nShow less/,
    (world) => showOutput(world, 255 * KIB),
  ],
  ["", "60 MiB", /more bytes of output are not shown/, (world) => showOutput(world, 60 * MIB)],
  [
    "A prompt",
    "9.9 MiB",
    // Claude Code's own answer, so the prompt got that far.
    /^Prompt is too long/,
    (world) => capped(world, `yes greet | head -c ${Math.round(9.9 * MIB)} | holdpoint -p`),
  ],
  ["", "endless", /longer than 10 MiB/, (world) => capped(world, "yes greet | holdpoint -p")],
  ["An attachment", "29 MiB", /^Seen/, (world) => attach(world, 29 * MIB, sendImage)],
  [
    "",
    "1 TiB",
    /shot.png/,
    (world) => attach(world, 1024 * GIB, (app) => app.text({ css: ".attachments button" })),
  ],
  [
    "An imported transcript",
    "3.9 GiB",
    /Build it/,
    (world) => transcript(world, 250, 15.6 * MIB) && capped(world, "holdpoint sessions"),
  ],
  [
    "",
    "1 TiB",
    /larger than 4 GiB/,
    (world) => (truncateSync(transcript(world, 0, 0), 1024 * GIB), capped(world, "holdpoint sessions")),
  ],
];

console.log("| Input | Size | Seconds | Peak MiB | Cap |\n|---|---|---|---|---|");
for (const [input, size, expected, attempt] of CASES) {
  try {
    const { said, seconds, mib } = await attempt(await makeWorld());
    assert.match(said, expected);
    // The window does not run under `prlimit`, so it can pass the cap.
    const verdict = mib * MIB < CAP.bytes && seconds < CAP.seconds ? "within" : "**over**";
    console.log(`| ${input} | ${size} | ${seconds.toFixed(1)} | ${mib.toFixed(0)} | ${verdict} |`);
  } finally {
    await closeWorlds();
  }
}
