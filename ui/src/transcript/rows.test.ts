import { expect, test } from "vitest";
import type { Entry, TurnSummary } from "../backend";
import { rowsOf, type View } from "./rows";

const tool = (name: string, input: object, is = "done", more = {}) => ({
  kind: "tool",
  call: { name, input },
  state: { is },
  decidedBy: "server",
  ...more,
});
const run = (command: string, is = "done", more = {}) => tool("Bash", { command }, is, more);
const edit = (file_path: string, is = "done", name = "Edit") => tool(name, { file_path }, is);
const says = (text = "Words.") => ({ kind: "assistant", text });
const [USER, THINKS] = [{ kind: "user" }, { kind: "thinking" }];

/** Names each row by its entry's position, a fold by its number of calls, and the end of a turn by a dot. */
function shape(bodies: object[], view: Partial<View> = {}) {
  const entries = bodies.map((body, seq) => ({ seq, body }) as Entry);
  const usual = { summaries: [], moreBefore: false, moreAfter: false, isRunning: false, showsAll: false };
  return rowsOf(entries, { ...usual, choiceFor: () => undefined, ...view })
    .map(
      ({ entry, fold, summary }) =>
        `${fold ? `[${fold.calls}${fold.goesOn ? "+" : ""}]` : entry.seq}${summary ? "." : ""}`,
    )
    .join(" ");
}

test.for([
  ["what passed", [run("a"), says(), THINKS, edit("a")], "[2]"],
  ["a failure for good", [run("a", "failed"), run("b")], "[2] 1"],
  ["a failure that was mended", [run("a", "failed"), edit("x"), run("a 2>&1 | tail -5")], "[3]"],
  ["a failure that came twice", [run("a", "failed"), run("a", "failed")], "[2] 2"],
  ["a failure after a success", [run("a"), run("a", "failed")], "[2] 2"],
  [
    "an edit that was written anew",
    [edit("a", "failed"), edit("b", "failed"), edit("a", "done", "Write")],
    "[3] 2",
  ],
  [
    "a look that found nothing",
    [edit("a", "failed", "Read"), run("grep", "failed", { decidedBy: "no_check" })],
    "[2]",
  ],
  ["what was refused", [run("a", "denied"), run("b", "no_verdict"), run("c", "sent_back")], "[3] 1 2"],
  ["to-dos", [tool("TaskCreate", {}), run("a"), tool("TaskUpdate", {})], "[1]"],
  ["a question", [tool("AskUserQuestion", {}), run("a")], "[2] 1"],
  ["images", [run("a", "done", { images: [] }), run("b", "done", { images: [] })], "[2] 2"],
  [
    "a background command",
    [run("a", "done", { task: "1" }), run("b", "done", { task: "2", taskEnd: { status: "completed" } })],
    "[2] 1",
  ],
  ["a long remark", [says("long ".repeat(200)), run("a")], "[1] 1"],
] as const)("of %s, a finished turn shows what matters", ([, steps, wanted]) => {
  const rows = shape([USER, ...steps, says()]);
  expect(rows).toBe(`0 ${wanted} ${steps.length + 1}`);
});

const TURN = [USER, says(), run("a"), run("b"), says()];

test("a running turn shows its newest words and its current step", () => {
  expect(shape(TURN.slice(0, -1), { isRunning: true })).toBe("0 [2] 1 3");
});

test("a fold opens by choice, by the setting, or for a hit inside it", () => {
  for (const view of [{ choiceFor: () => true }, { showsAll: true }, { revealed: 2, choiceFor: () => false }])
    expect(shape(TURN, view)).toBe("0 [2] 1 2 3 4");
  expect(shape(TURN, { revealed: 4 })).toBe("0 [2] 4");
});

test("a turn that no message began has its own fold, and one with no call has none", () => {
  const summaries = [4, 6].map((seq) => ({ seq }) as TurnSummary);
  expect(shape([...TURN, run("c"), says(), USER, THINKS, says()], { summaries })).toBe(
    "0 [2] 4. [1] 6. 7 8 9",
  );
});

test("a fold says that more of its steps may not be loaded", () => {
  expect(shape(TURN.slice(2), { moreBefore: true })).toBe("[2+] 2");
  expect(shape(TURN.slice(0, -1), { moreAfter: true })).toBe("0 [2+] 1");
});
