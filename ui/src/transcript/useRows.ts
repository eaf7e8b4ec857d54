import { useEffect, useMemo, useState } from "react";
import type { Entry, TurnSummary } from "../backend";
import { useAllSteps } from "../state";
import type { LoadedEntries } from "./loadedEntries";
import { type Fold, rowsOf } from "./rows";

/**
 * By session and `seq`, whether the user has opened or closed the fold that a step is in. A fold has no id of its own,
 * because its first and last step change as entries are loaded and dropped.
 */
const choices = new Map<string, boolean>();

interface Options {
  summaries?: TurnSummary[];
  isRunning: boolean;
  /** The fold that hides the entry with this `seq` starts open. */
  hit?: number;
}

/** Returns the rows of the loaded entries, and the function that opens or closes a fold. */
export function useRows(session: string, loaded: LoadedEntries, { summaries, isRunning, hit }: Options) {
  const showsAll = useAllSteps();
  const [toggled, setToggled] = useState<{ afterHit?: number }>();
  const rows = useMemo(() => {
    const choiceFor = (steps: Entry[]) =>
      steps.map(({ seq }) => choices.get(`${session} ${seq}`)).find((choice) => choice !== undefined);
    const revealed = toggled && toggled.afterHit === hit ? undefined : hit;
    const view = { ...loaded, summaries: summaries ?? [], isRunning, showsAll, choiceFor, revealed };
    return rowsOf(loaded.entries, view);
  }, [session, loaded, summaries, isRunning, showsAll, hit, toggled]);

  const remember = ({ steps }: Fold, isOpen: boolean) =>
    steps.forEach(({ seq }) => choices.set(`${session} ${seq}`, isOpen));
  // Steps that have been loaded since take over their fold's choice.
  useEffect(() => {
    for (const { fold } of rows) if (fold && fold.isOpen !== showsAll) remember(fold, fold.isOpen);
  });
  const toggle = (fold: Fold) => {
    remember(fold, !fold.isOpen);
    setToggled({ afterHit: hit });
  };
  return [rows, toggle] as const;
}
