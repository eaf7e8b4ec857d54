// One file's diff as the flat rows of a virtual list.

import type { Comment, Hunk } from "../backend";
import { type Line, sideBySide } from "../changes/lines";

export type DiffRow = { hunk: number; hidden: number } | { left?: Line; right?: Line } | { comment: Comment };

const newLength = ({ lines }: Hunk) =>
  lines.filter((line) => line.startsWith(" ") || line.startsWith("+")).length;

/**
 * Adds the unchanged lines that were asked for. `revealed[n]` counts those above hunk n, or past the last one below it.
 * `hidden` has the same places, and is Infinity at the end while the file's `text` is not known.
 */
export function withContext(hunks: Hunk[], revealed: number[], text: string[] | undefined) {
  const context = (from: number, to: number) =>
    (text ?? []).slice(from - 1, to - 1).map((line) => ` ${line}`);
  const hidden: number[] = [];
  let next = 1;
  const widened = hunks.map((hunk, index) => {
    const gap = Math.max(0, hunk.newStart - next);
    const above = context(hunk.newStart - Math.min(gap, revealed[index] ?? 0), hunk.newStart);
    hidden.push(gap - above.length);
    next = hunk.newStart + newLength(hunk);
    const below = index === hunks.length - 1 ? context(next, next + (revealed[hunks.length] ?? 0)) : [];
    next += below.length;
    return {
      oldStart: hunk.oldStart - above.length,
      newStart: hunk.newStart - above.length,
      lines: above.concat(hunk.lines, below),
    };
  });
  // Git gives three lines of context wherever there are any.
  const mayGoOn = hunks
    .at(-1)
    ?.lines.slice(-3)
    .every((line) => line.startsWith(" "));
  hidden.push(text ? Math.max(0, text.length + 1 - next) : mayGoOn ? Infinity : 0);
  return { hunks: widened, hidden };
}

export function rowsOf(lines: Line[], hidden: number[], comments: Comment[], split: boolean): DiffRow[] {
  const rows: DiffRow[] = [];
  const commented = new Set(comments.map(({ lines }) => lines[1]));
  let hunk = -1;
  for (const [left, right] of split ? sideBySide(lines) : lines.map((line) => [undefined, line])) {
    const now = (left ?? right)?.hunk ?? hunk;
    if (now !== hunk) rows.push({ hunk: (hunk = now), hidden: hidden[now] ?? 0 });
    rows.push({ left, right });
    for (const line of left === right ? [left] : [left, right]) {
      if (!line || !commented.has(line.number)) continue;
      // One whose line has changed since is still in the list of all.
      const here = comments.filter((comment) => standsBelow(comment, line));
      rows.push(...here.map((comment) => ({ comment })));
    }
  }
  if (hidden.at(-1)) rows.push({ hunk: hidden.length - 1, hidden: hidden.at(-1) ?? 0 });
  return rows;
}

const quoted = (line: Line) => line.sign + line.text;

/** Returns the place and the quote for a comment on these lines. It has the new file's numbers where there are any. */
export function commentOn(path: string, lines: Line[]): Omit<Comment, "id" | "text"> {
  const kept = lines.filter(({ sign }) => sign !== "-");
  const numbered = kept.length > 0 ? kept : lines;
  const range: [number, number] = [numbered[0]?.number ?? 0, numbered.at(-1)?.number ?? 0];
  return { path, lines: range, removed: kept.length === 0, quote: lines.map(quoted) };
}

/** A stored quote may hold only this much of each line. */
const COMPARED_LENGTH = 301;

/** A comment stands below the line that has its last number. Removed lines may follow that in its quote. */
function standsBelow({ lines, removed, quote }: Comment, line: Line) {
  const last = quote.findLast((text) => removed || !text.startsWith("-"));
  return (
    lines[1] === line.number && last?.slice(0, COMPARED_LENGTH) === quoted(line).slice(0, COMPARED_LENGTH)
  );
}
