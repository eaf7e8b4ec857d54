import { diffWordsWithSpace, structuredPatch } from "diff";
import type { Hunk } from "../backend";

export interface Line {
  sign: "+" | "-" | " ";
  text: string;
  /** The line's number in the new file, or for a removed line in the old one. */
  number: number;
  /** The line's number in the old file, if it was there. */
  old: number;
  /** The line's position among the lines of its diff. The next field is the position of its hunk. */
  index: number;
  hunk: number;
  /** The text of the line that it replaces, or that replaces it. */
  pair?: string;
  /** Unchanged lines were left out before this one. */
  afterGap: boolean;
  noNewline: boolean;
}

export const SIGN_NAMES = { "+": "added", "-": "removed", " ": "unchanged" } as const;

export function linesOf(hunks: Hunk[]): Line[] {
  const lines: Line[] = [];
  for (const [index, hunk] of hunks.entries()) {
    let { oldStart: before, newStart: after } = hunk;
    let afterGap = lines.length > 0;
    for (const raw of hunk.lines) {
      const [sign, previous] = [raw[0], lines.at(-1)];
      if (sign === "+" || sign === "-" || sign === " ") {
        const text = raw.slice(1).replace(/\r$/, "");
        const number = sign === "-" ? before : after;
        lines.push({
          sign,
          text,
          number,
          old: before,
          index: lines.length,
          hunk: index,
          afterGap,
          noNewline: false,
        });
        if (sign !== "+") before++;
        if (sign !== "-") after++;
        afterGap = false;
      } else if (previous) previous.noNewline = true;
    }
  }
  for (const [removed, added] of sideBySide(lines)) {
    if (removed && added && removed !== added) [removed.pair, added.pair] = [added.text, removed.text];
  }
  return lines;
}

/** Pairs each removed line with the one that took its place. An unchanged line is on both sides. */
export function sideBySide(lines: Line[]): [Line | undefined, Line | undefined][] {
  const rows: [Line | undefined, Line | undefined][] = [];
  let waiting = 0;
  for (const line of lines) {
    if (line.afterGap) waiting = rows.length;
    const row = rows[waiting];
    if (line.sign === "-") rows.push([line, undefined]);
    else if (line.sign === " ") waiting = rows.push([line, line]);
    else if (!row) waiting = rows.push([undefined, line]);
    else [row[1], waiting] = [line, waiting + 1];
  }
  return rows;
}

const WORDS_LIMIT = 600;

/** Returns the stretches of a line that its pair lacks. There are none if the two have little in common. */
export function changedWords({ text, pair }: Line): [number, number][] {
  if (pair === undefined || text.length + pair.length > WORDS_LIMIT) return [];
  const stretches: [number, number][] = [];
  let [at, common] = [0, 0];
  for (const { value, added, removed } of diffWordsWithSpace(pair, text)) {
    if (added) stretches.push([at, at + value.length]);
    else if (!removed) common += value.trim().length;
    if (!removed) at += value.length;
  }
  return common * 4 >= Math.min(text.trim().length, pair.trim().length) ? stretches : [];
}

/** Past this many differing lines, the search for the shortest diff would hold up the window. */
const EDIT_LIMIT = 500;

/** Compares two excerpts. It leaves no line out, and ignores a missing line break at the end. */
export function compare(before: string, after: string): Line[] {
  const ended = (text: string) => (text === "" || text.endsWith("\n") ? text : `${text}\n`);
  const all = (sign: string, text: string) =>
    ended(text)
      .split("\n")
      .slice(0, -1)
      .map((line) => sign + line);
  const options = { context: Infinity, maxEditLength: EDIT_LIMIT };
  const patch = structuredPatch("", "", ended(before), ended(after), "", "", options);
  return linesOf(
    patch?.hunks ?? [{ oldStart: 1, newStart: 1, lines: [...all("-", before), ...all("+", after)] }],
  );
}
