// The diffs of all files as the flat rows of one virtual list.

import type { Comment, Part, ReviewFile } from "../backend";
import { keyOf } from "./notes";
import { type DiffRow, rowsOf } from "./rows";
import type { LoadedDiff } from "./useDiffs";

export type ListRow =
  | { kind: "part"; part: Part; files: ReviewFile[] }
  | { kind: "head"; file: ReviewFile; isOpen: boolean }
  /** This stands for a diff that is still loading, or for all of one that is not lines of text. */
  | { kind: "other"; file: ReviewFile; diff?: LoadedDiff }
  | { kind: "diff"; file: ReviewFile; diff: LoadedDiff; row: DiffRow };

interface View {
  diffs: ReadonlyMap<string, LoadedDiff>;
  comments: Comment[];
  split: boolean;
  isOpen: (file: ReviewFile) => boolean;
}

/** Each answer changes one diff, so the rows of all others are kept. */
const known = new WeakMap<LoadedDiff, { comments: Comment[]; split: boolean; rows: DiffRow[] }>();

function diffRowsOf(file: ReviewFile, diff: LoadedDiff, { comments, split }: View) {
  const last = known.get(diff);
  if (last?.comments === comments && last.split === split) return last.rows;
  const own = comments.filter(({ path }) => path === file.path);
  const rows = rowsOf(diff.lines, diff.hidden, own, split);
  known.set(diff, { comments, split, rows });
  return rows;
}

/** `files` are in the order of the list. `starts` has the index of each file's first row, by its key. */
export function listRowsOf(files: ReviewFile[], view: View) {
  const rows: ListRow[] = [];
  const starts = new Map<string, number>();
  files.forEach((file, index) => {
    const { part } = file;
    if (part !== "whole" && part !== files[index - 1]?.part)
      rows.push({ kind: "part", part, files: files.filter((other) => other.part === part) });
    const isOpen = view.isOpen(file);
    starts.set(keyOf(file), rows.length);
    rows.push({ kind: "head", file, isOpen });
    if (!isOpen) return;
    const diff = view.diffs.get(keyOf(file));
    const hasLines = diff !== undefined && diff.lines.length > 0 && !diff.review?.images;
    if (!hasLines || diff.review?.modes) rows.push({ kind: "other", file, diff });
    if (hasLines)
      for (const row of diffRowsOf(file, diff, view)) rows.push({ kind: "diff", file, diff, row });
  });
  return { rows, starts };
}
