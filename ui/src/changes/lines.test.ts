import { expect, test } from "vitest";
import { changedWords, compare, type Line, linesOf, sideBySide } from "./lines";

const brief = (lines: Line[]) => lines.map(({ number, sign, text }) => `${number}${sign}${text}`);

test("lines are numbered in their own file", () => {
  const lines = linesOf([
    { oldStart: 3, newStart: 5, lines: [" a", "-b", "-c", "+d"] },
    { oldStart: 20, newStart: 21, lines: ["-e", "\\ No newline at end of file", "+e\r"] },
  ]);
  expect(brief(lines)).toEqual(["5 a", "4-b", "5-c", "6+d", "20-e", "21+e"]);
  expect(lines.filter((line) => line.afterGap || line.noNewline)).toMatchObject([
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

test("a removed line stands beside its replacement, and only their differing words are marked", () => {
  const lines = linesOf([
    { oldStart: 1, newStart: 1, lines: [" a", "-let sum = 1;", "-gone", "+let total = 1;"] },
    { oldStart: 9, newStart: 8, lines: ["+new", " b", "-one", "+other", "+more"] },
  ]);
  const rows = sideBySide(lines).map((row) => row.map((line) => line?.text.slice(0, 3)).join("|"));
  expect(rows).toEqual(["a|a", "let|let", "gon|", "|new", "b|b", "one|oth", "|mor"]);
  const marked = lines.flatMap((line) => changedWords(line).map((stretch) => line.text.slice(...stretch)));
  expect(marked).toEqual(["sum", "total"]);
});
