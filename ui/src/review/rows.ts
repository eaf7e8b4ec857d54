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
      const here = comments.filter(
        ({ lines, quote }) => lines[1] === line.number && quote.at(-1) === quoted(line),
      );
      rows.push(...here.map((comment) => ({ comment })));
    }
  }
  if (hidden.at(-1)) rows.push({ hunk: hidden.length - 1, hidden: hidden.at(-1) ?? 0 });
  return rows;
}

export const quoted = (line: Line | undefined) => (line ? line.sign + line.text.slice(0, 300) : "");
