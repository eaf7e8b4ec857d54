import { expect, test } from "vitest";
import type { Entry, TurnSummary } from "../backend";
import { rowsOf } from "./rows";

const tool = (name: string, is = "done", decidedBy = "no_check") => ({
  kind: "tool",
  call: { name },
  state: { is },
  decidedBy,
});
const BODIES = [
  tool("Read"),
  { kind: "thinking" },
  tool("Bash"),
  tool("Read", "failed"),
  tool("Grep"),
  tool("Read", "done", "fallback"),
  tool("Glob"),
  tool("Read"),
  { kind: "thinking" },
  { kind: "assistant" },
];
const ENTRIES = BODIES.map((body, index) => ({ seq: 10 * (index + 1), body }) as Entry);
const shape = (ends: number[], folds = true, moreAfter = false) =>
  rowsOf(
    ENTRIES,
    ends.map((seq) => ({ seq }) as TurnSummary),
    folds,
    moreAfter,
  )
    .map(({ entries, summary }) => `${entries.length}${summary ? "." : ""}`)
    .join(" ");

test("what failed or was billed breaks a run, and so does the end of a turn", () => {
  expect(shape([])).toBe("3 1 1 1 2 1 1");
  expect(shape([5, 75, 105])).toBe("3 1 1 1 1. 1 1 1.");
  expect(shape([105], true, true)).toBe("3 1 1 1 2 1 1");
  expect(shape([], false)).toBe("1 1 1 1 1 1 1 1 1 1");
});
