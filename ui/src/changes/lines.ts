import { structuredPatch } from "diff";
import type { Hunk } from "../backend";

export interface Line {
  sign: "+" | "-" | " ";
  text: string;
  /** In the new file; for a removed line, in the old one. */
  number: number;
  /** Unchanged lines were left out before this one. */
  afterGap: boolean;
  noNewline: boolean;
}

export const SIGN_NAMES = { "+": "added", "-": "removed", " ": "unchanged" } as const;

export function linesOf(hunks: Hunk[]): Line[] {
  const lines: Line[] = [];
  for (const hunk of hunks) {
    let { oldStart: before, newStart: after } = hunk;
    let afterGap = lines.length > 0;
    for (const raw of hunk.lines) {
      const [sign, previous] = [raw[0], lines.at(-1)];
      if (sign === "+" || sign === "-" || sign === " ") {
        const text = raw.slice(1).replace(/\r$/, "");
        lines.push({ sign, text, number: sign === "-" ? before : after, afterGap, noNewline: false });
        if (sign !== "+") before++;
        if (sign !== "-") after++;
        afterGap = false;
      } else if (previous) previous.noNewline = true;
    }
  }
  return lines;
}

/** Past this many differing lines, the search for the shortest diff would hold up the window. */
const EDIT_LIMIT = 500;

/** Leaves no line out, and minds no missing line break at the end: the texts are excerpts. */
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
