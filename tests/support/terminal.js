import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";

/** One turn of plain `claude -p`, in a new session unless `resume` names one. Gives the session's id. */
export async function inTerminal(world, prompt, { resume, ...options } = {}) {
  const id = resume ?? randomUUID();
  const run = await world.exec(
    world.claude,
    ["-p", prompt, resume ? "--resume" : "--session-id", id],
    options,
  );
  expect(run.code, run.stderr).toBe(0);
  return id;
}

export function transcriptOf(world, id) {
  const projects = join(world.home, ".claude/projects");
  const found = readdirSync(projects, { recursive: true }).find((path) => path.endsWith(`${id}.jsonl`));
  return join(projects, found);
}
