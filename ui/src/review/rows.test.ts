import { expect, test } from "vitest";
import { linesOf } from "../changes/lines";
import { commentOn, rowsOf, withContext } from "./rows";

test("more context has the file's own lines under their numbers, and stops at the next hunk", () => {
  const text = Array.from({ length: 20 }, (_, index) => String(index + 1));
  const hunks = [
    { oldStart: 4, newStart: 4, lines: [" 4", "+5"] },
    { oldStart: 9, newStart: 10, lines: ["-x", " 10", " 11", " 12"] },
  ];
  expect(withContext(hunks, [], undefined).hidden).toEqual([3, 4, Infinity]);
  const wider = withContext(hunks, [2, 50, 3], text);
  expect(wider.hidden).toEqual([1, 0, 5]);
  const lines = linesOf(wider.hunks).filter(({ sign }) => sign !== "-");
  expect(lines.map(({ text }) => text)).toEqual(text.slice(1, 15));
  expect(lines.filter(({ text, number }) => text !== String(number))).toEqual([]);
});

test.for([
  [" a", "-b", "-c"],
  ["-a", "+b", " c", "-d"],
  ["-a", "-b"],
  [`+${"long ".repeat(100)}`],
  Array.from({ length: 80 }, (_, index) => `${index % 3 ? "+" : "-"}${index}`),
])("a comment quotes all of its range, and is shown once: %#", (range) => {
  const lines = linesOf([{ oldStart: 1, newStart: 1, lines: range }]);
  const comment = { ...commentOn("a.txt", lines), id: "1", text: "Why?" };
  expect(comment.quote).toEqual(range);
  for (const split of [false, true])
    expect(rowsOf(lines, [0, 0], [comment], split).filter((row) => "comment" in row)).toEqual([{ comment }]);
});
