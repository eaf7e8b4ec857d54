// Loads each file's diff when its rows come into view, so that the cost does not grow with the number of files.

import { useRef, useState } from "react";
import {
  asProblem,
  call,
  type FileReview,
  type Hunk,
  type Problem,
  type ReviewFile,
  type Scope,
} from "../backend";
import { type Line, linesOf } from "../changes/lines";
import { nextPaint } from "../kit";
import { keyOf } from "./notes";
import { withContext } from "./rows";

export const MORE_LINES = 25;
const MOST_CALLS_AT_ONCE = 4;
/** A diff with more changed lines is most often generated. It starts folded, and its start is shown ahead of the rest. */
const LONG_DIFF = 2000;
const FIRST_LINES = 200;

export const isLong = ({ lines }: ReviewFile) => lines !== null && lines[0] + lines[1] > LONG_DIFF;
const hunksOf = ({ diff }: FileReview) => (diff.kind === "text" ? diff.hunks : []);

export interface LoadedDiff {
  version: string;
  review?: FileReview;
  problem?: Problem;
  hunks: Hunk[];
  /** These are the lines of the whole file, once they have been needed. */
  text?: string[];
  /** `withContext` explains `revealed` and `hidden`. */
  revealed: number[];
  hidden: number[];
  lines: Line[];
}

function laidOut(diff: Omit<LoadedDiff, "hidden" | "lines">): LoadedDiff {
  const { hunks, hidden } = withContext(diff.hunks, diff.revealed, diff.text);
  return { ...diff, hidden, lines: linesOf(hunks) };
}

export function useDiffs(session: string, scope: Scope) {
  const [diffs, setDiffs] = useState<ReadonlyMap<string, LoadedDiff>>(new Map());
  const loading = useRef(new Set<string>());
  const put = (file: ReviewFile, diff: LoadedDiff) => setDiffs((all) => new Map(all).set(keyOf(file), diff));
  const textOf = async (file: ReviewFile) =>
    (await call("whole_text", { session, scope, file })).replace(/\r?\n$/, "").split("\n");

  /** A row asks again after each answer, so a call that finds no free place is made later if it is still wanted. */
  const loadInTurn = (file: ReviewFile, work: () => Promise<LoadedDiff>) => {
    const key = keyOf(file);
    if (loading.current.has(key) || loading.current.size >= MOST_CALLS_AT_ONCE) return;
    loading.current.add(key);
    void work().then((diff) => {
      loading.current.delete(key);
      put(file, diff);
    });
  };

  return {
    diffs,
    load: (file: ReviewFile) =>
      loadInTurn(file, async () => {
        const empty = { version: file.version, hunks: [], revealed: [] };
        try {
          if (isLong(file) && !diffs.has(keyOf(file))) {
            const review = await call("review_file", { session, scope, file, first_lines: FIRST_LINES });
            // With an empty text, no further lines are offered below the cut.
            put(file, laidOut({ ...empty, review, hunks: hunksOf(review), text: [] }));
            await nextPaint();
          }
          const review = await call("review_file", { session, scope, file });
          return laidOut({ ...empty, review, hunks: hunksOf(review) });
        } catch (error) {
          return laidOut({ ...empty, problem: asProblem(error) });
        }
      }),
    /** A diff does not say how many lines follow its last hunk. If the file cannot be read, none are offered. */
    countRest: (file: ReviewFile, diff: LoadedDiff) =>
      loadInTurn(file, async () => laidOut({ ...diff, text: await textOf(file).catch(() => []) })),
    async reveal(file: ReviewFile, diff: LoadedDiff, gap: number) {
      const text = diff.text?.length ? diff.text : await textOf(file);
      const revealed = diff.hidden.map((_, at) => (diff.revealed[at] ?? 0) + (at === gap ? MORE_LINES : 0));
      put(file, laidOut({ ...diff, text, revealed }));
    },
    forget: (file: ReviewFile) => setDiffs((all) => new Map([...all].filter(([key]) => key !== keyOf(file)))),
  };
}
