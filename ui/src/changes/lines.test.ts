import { expect, test } from "vitest";
import { compare, type Line, linesOf } from "./lines";

const brief = (lines: Line[]) => lines.map(({ number, sign, text }) => `${number}${sign}${text}`);

test("lines are numbered in their own file", () => {
  const lines = linesOf([
    { oldStart: 3, newStart: 5, lines: [" a", "-b", "-c", "+d"] },
    { oldStart: 20, newStart: 21, lines: ["-e", "\\ No newline at end of file", "+e\r"] },
  ]);
  expect(brief(lines)).toEqual(["5 a", "4-b", "5-c", "6+d", "20-e", "21+e"]);
  expect(lines.filter((line) => line.afterGap || line.noNewline)).toEqual([
    { sign: "-", text: "e", number: 20, afterGap: true, noNewline: true },
  ]);
});

test("an excerpt that grows keeps its last line unchanged", () => {
  expect(brief(compare("a", "a\nb"))).toEqual(["1 a", "2+b"]);
  expect(brief(compare("", "a\n"))).toEqual(["1+a"]);
});

test("a rewrite too long to compare shows all of the old, then all of the new", () => {
  const lines = compare("old\n".repeat(600), "new\n".repeat(600));
  expect(lines.map((line) => line.sign).join("")).toBe("-".repeat(600) + "+".repeat(600));
});
