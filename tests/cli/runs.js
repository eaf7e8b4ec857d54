// What the tests of `holdpoint -p` share.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { bash, makeWorld, say, until } from "../support/index.js";

export const checked = (file = "runs.txt") => bash(`sh -c 'echo ran >> ${file}'`);
export const STREAM = ["--output-format", "stream-json", "--verbose"];
export const lines = (stdout) => stdout.trimEnd().split("\n").map(JSON.parse);
export const kinds = (messages) =>
  messages.map(({ type, subtype }) => (subtype ? `${type}/${subtype}` : type));

const VARIES =
  /^(uuid|id|pid|capabilities|owed_rows|session_id|timestamp|written_at|tool_use_id|begun_message_ids|.*_ms|.*_path|request_id|(total_)?cost.*|.*[tT]okens)$/;

const steady = (text) =>
  text
    .replaceAll(/\b(toolu|msg)_\w+/g, "$1")
    .replaceAll(/"[0-9a-f]{32}"/g, '"id"')
    .replaceAll(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, "uuid");

/** What two runs of the same turn have in common. */
export function comparable(stdout) {
  const withoutVarying = (key, value) => (VARIES.test(key) ? undefined : value);
  return (
    steady(stdout)
      .trimEnd()
      .split("\n")
      // It is about the terminal's screen, and only a slow start prints it.
      .filter((line) => !line.includes('"ui_invalidate"'))
      .map((line) => (/^[[{]/.test(line) ? JSON.parse(line, withoutVarying) : line))
  );
}

/** Evens out what Claude Code asks for in another way under any host. The manual lists these. */
const asIfHosted = (request) =>
  request
    .replace(/"flagSettings":"[^"]*"/, '"flagSettings":""')
    .replace('"display":"omitted"', '"display":"updates"')
    .replace(/,thinking-display-updates[\w-]*/, "")
    .replaceAll("in the background (default 600000", "in the background (default 1800000")
    // The scripted API counts tokens by the request's size, which the differences above change.
    .replaceAll(/\d+ tokens left|\$[\d.]+(?=\/\$| remaining)/g, "some")
    .replaceAll("it is stopped (default 600000", "it is stopped (default 1800000");

/** Runs a program, and adds the model requests that it has made. */
export async function observed(world, run) {
  const before = (await world.api.requests({ kind: "model" })).length;
  const result = await run();
  const requests = (await world.api.requests({ kind: "model" })).slice(before);
  const sent = ({ body, headers }) =>
    JSON.parse(asIfHosted(steady(JSON.stringify({ ...body, betas: headers["anthropic-beta"] }))));
  return { ...result, requests: requests.map(sent) };
}

/** A checked command that makes `began` and then waits for `go`. */
export const HELD = bash(
  "sh -c 'touch began; until rm go; do sleep 0.02; done 2>/dev/null; echo ran >> runs.txt'",
);

/** Waits until the command of `HELD` runs. Writing `go` lets it end. */
export async function held(world) {
  await until(() => world.exists("began"), "the command to begin");
  rmSync(join(world.folder, "began"));
}

export async function worldWith(options, replies = [checked(), say("Counted.")]) {
  const world = await makeWorld(options);
  await world.api.script("count", replies);
  return world;
}
