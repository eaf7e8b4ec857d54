// Usage: node bench/run.js [--quick] [--rounds N] [MEASURE...]
// Prints the tables of docs/performance.md. --quick uses small counts, to try the benchmark itself.

import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import {
  attachmentGrowth,
  fileGrowth,
  historyGrowth,
  queueGrowth,
  rewindGrowth,
  sessionGrowth,
} from "./growth.js";
import { search, transcript } from "./history.js";
import { distance, notice, turns, typing } from "./live.js";
import { deleting, exporting } from "./pauses.js";
import { classifier, serviceTurn, turn, version } from "./print.js";
import { checkpoint, diff, listing, worktree } from "./review.js";
import { closeWorlds } from "./scene.js";
import { service } from "./service.js";
import { idle, start } from "./startup.js";
import { GROWTH_HEADER, growthLine, HEADER, line } from "./table.js";

const MEASURES = {
  turn,
  serviceTurn,
  version,
  start,
  idle,
  service,
  transcript,
  search,
  exporting,
  deleting,
  listing,
  checkpoint,
  worktree,
  diff,
  typing,
  distance,
  turns,
  notice,
  classifier,
  sessionGrowth,
  historyGrowth,
  queueGrowth,
  attachmentGrowth,
  fileGrowth,
  rewindGrowth,
};
const FULL = {
  rounds: 9,
  actions: 40,
  sessions: 1000,
  events: 1_000_000,
  exported: 1_000_000,
  files: 50_000,
  lines: 20_000,
  turns: 2000,
  keys: 40,
  settleMs: 10_000,
  usual: { entries: 5000, sessions: 200, mebibytes: 1, files: 100 },
};
const QUICK = {
  rounds: 2,
  actions: 3,
  sessions: 30,
  events: 1000,
  exported: 1000,
  files: 500,
  lines: 400,
  turns: 20,
  keys: 5,
  settleMs: 2000,
  usual: { entries: 500, sessions: 20, mebibytes: 1, files: 20 },
};

const options = { quick: { type: "boolean" }, rounds: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const scale = { ...(values.quick ? QUICK : FULL), ...(values.rounds && { rounds: Number(values.rounds) }) };
const names = positionals.length > 0 ? positionals : Object.keys(MEASURES);
if (!(scale.rounds >= 1) || names.some((name) => !(name in MEASURES))) {
  console.error(`--rounds takes a number from 1, and the measures are: ${Object.keys(MEASURES).join(", ")}`);
  process.exit(2);
}

const build = process.env.HOLDPOINT_TEST_BUILD ?? "debug";
console.log(
  `The ${build} build on ${availableParallelism()} cores of ${cpus()[0].model}; median (least to most)`,
);
let lastHeader;
for (const name of names) {
  const [header, format] = name.endsWith("Growth") ? [GROWTH_HEADER, growthLine] : [HEADER, line];
  if (header !== lastHeader) console.log(`\n${(lastHeader = header)}`);
  try {
    console.log((await MEASURES[name](scale)).map(format).join("\n"));
  } finally {
    await closeWorlds();
  }
}
