// A row of the transcript is one entry, or a run of reads and searches that are collapsed into one.

import type { Entry, TurnSummary } from "../backend";
import { isBilled } from "../tools/toolCall";

export interface Row {
  /** A run has more than one entry. */
  entries: [Entry, ...Entry[]];
  /** This is the index of the row's first entry among all loaded entries. */
  index: number;
  /** This is set if a turn ends with this row. */
  summary?: TurnSummary;
}

const READ_ONLY_TOOLS = ["Read", "Grep", "Glob", "ToolSearch"];

/** Says whether a call only read or searched, and was neither billed nor decided by the user. */
function isOrdinaryRead({ body }: Entry) {
  if (body.kind !== "tool" || isBilled(body) || body.decidedBy === "user") return false;
  const isShell = body.call.name === "Bash" && body.decidedBy === "no_check";
  return (
    (READ_ONLY_TOOLS.includes(body.call.name) && ["checking", "running", "done"].includes(body.state.is)) ||
    (isShell && body.state.is === "done")
  );
}

/** `summaries` are sorted oldest first. One that lies past the last entry counts only if no more entries follow. */
export function rowsOf(
  entries: Entry[],
  summaries: TurnSummary[],
  folds: boolean,
  moreAfter: boolean,
): Row[] {
  const rows: Row[] = [];
  let next = 0;
  entries.forEach((entry, index) => {
    const [last, following] = [rows.at(-1), entries[index + 1]];
    const bridges = entry.body.kind === "thinking" && following !== undefined && isOrdinaryRead(following);
    if (
      folds &&
      last &&
      !last.summary &&
      isOrdinaryRead(last.entries[0]) &&
      (isOrdinaryRead(entry) || bridges)
    )
      last.entries.push(entry);
    else rows.push({ entries: [entry], index });
    const end = following?.seq ?? (moreAfter ? entry.seq + 1 : Infinity);
    for (let summary; (summary = summaries[next]) && summary.seq < end; next++) {
      const row = rows.at(-1);
      if (row && summary.seq >= entry.seq) row.summary = summary;
    }
  });
  return rows;
}
