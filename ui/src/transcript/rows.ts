// Turns entries into the rows of the transcript. A turn's steps fold into one line, but for those that matter.

import type { Entry, TurnSummary } from "../backend";
import { isBookkeeping, isStep, stepsThatMatter } from "./steps";

export interface Fold {
  /** These are all the steps that the fold stands for, shown or not. */
  steps: Entry[];
  calls: number;
  isOpen: boolean;
  /** While the turn runs, this is the time at which it began. */
  runningSince?: string;
  summary?: TurnSummary;
  /** More steps may lie on this side of the loaded entries. */
  goesOn?: "before" | "after";
}

export interface Row {
  /** For the line of a fold, this is its first step. */
  entry: Entry;
  /** This is the index of `entry` among all loaded entries. */
  index: number;
  fold?: Fold;
  /** The entry is a step of an open fold. */
  isUnfolded?: boolean;
  /** This is set if a turn ends with this row. */
  summary?: TurnSummary;
}

export interface View {
  /** They are sorted oldest first. One that lies past the last entry counts only if no more entries follow. */
  summaries: TurnSummary[];
  moreBefore: boolean;
  moreAfter: boolean;
  isRunning: boolean;
  showsAll: boolean;
  /** Says whether the user has opened or closed the fold of these steps. */
  choiceFor: (steps: Entry[]) => boolean | undefined;
  /** The entry with this `seq` was jumped to, so it is shown. */
  revealed?: number;
}

interface Turn {
  start: number;
  entries: Entry[];
  summary?: TurnSummary;
}

/** A message that the user sends into a running turn begins a new part, with a fold of its own. */
function turnsOf(entries: Entry[], { summaries, moreAfter }: View): Turn[] {
  const turns: Turn[] = [];
  let next = 0;
  entries.forEach((entry, index) => {
    let turn = turns.at(-1);
    if (!turn || turn.summary || entry.body.kind === "user")
      turns.push((turn = { start: index, entries: [] }));
    turn.entries.push(entry);
    const end = entries[index + 1]?.seq ?? (moreAfter ? entry.seq + 1 : Infinity);
    for (let summary; (summary = summaries[next]) && summary.seq < end; next++) {
      if (summary.seq >= entry.seq) turn.summary = summary;
    }
  });
  return turns;
}

function rowsOfTurn({ start, entries, summary }: Turn, isLast: boolean, view: View): Row[] {
  const isListed = (entry: Entry) => view.showsAll || entry.seq === view.revealed || !isBookkeeping(entry);
  const rows: Row[] = entries.flatMap((entry, at) => (isListed(entry) ? { entry, index: start + at } : []));
  const listed = rows.map(({ entry }) => entry);
  const lastCall = listed.findLastIndex((entry) => isStep(entry) && entry.body.kind === "tool");
  if (lastCall < 0) return rows;

  const isReply = (entry: Entry, at: number) => at > lastCall && entry.body.kind === "assistant";
  const steps = listed.filter((entry, at) => isStep(entry) && !isReply(entry, at));
  const isRunning = view.isRunning && isLast && !summary && !view.moreAfter;
  const hidden = new Set(steps);
  for (const step of stepsThatMatter(listed, isRunning)) hidden.delete(step);
  const holdsHit = [...hidden].some(({ seq }) => seq === view.revealed);
  const isCutAtStart = view.moreBefore && start === 0 && entries[0]?.body.kind !== "user";
  const fold: Fold = {
    steps,
    calls: steps.filter(({ body }) => body.kind === "tool").length,
    isOpen: holdsHit || (view.choiceFor(steps) ?? view.showsAll),
    runningSince: isRunning ? entries[0]?.at : undefined,
    summary,
    goesOn: isCutAtStart ? "before" : view.moreAfter && isLast && !summary ? "after" : undefined,
  };
  const unfolded = new Set(fold.isOpen ? steps : []);
  return rows.flatMap((row) => [
    ...(row.entry === steps[0] ? [{ ...row, fold }] : []),
    ...(fold.isOpen || !hidden.has(row.entry) ? [{ ...row, isUnfolded: unfolded.has(row.entry) }] : []),
  ]);
}

export function rowsOf(entries: Entry[], view: View): Row[] {
  return turnsOf(entries, view).flatMap((turn, index, turns) => {
    const rows = rowsOfTurn(turn, index === turns.length - 1, view);
    const last = rows.at(-1);
    if (last) last.summary = turn.summary;
    return rows;
  });
}

export const keyOf = ({ entry, fold }: Row) => (fold ? `fold ${entry.seq}` : entry.seq);
