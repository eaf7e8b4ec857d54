import { UnfoldVertical, X } from "lucide-react";
import type { FileAction, ReviewFile } from "../backend";
import { LineText } from "../changes/DiffLine";
import type { Line } from "../changes/lines";
import { useText } from "../i18n";
import { Button, IconButton } from "../kit";
import { removeComments } from "../composer/attachedComments";
import { keyOf } from "./notes";
import type { DiffRow } from "./rows";
import { type LoadedDiff, MORE_LINES } from "./useDiffs";
import type { useLineRange } from "./useLineRange";

const HUNK_ACTIONS = { staged: ["unstage"], unstaged: ["discard", "stage"], whole: [] } as const;

interface Props {
  session: string;
  file: ReviewFile;
  diff: LoadedDiff;
  row: DiffRow;
  split: boolean;
  range: ReturnType<typeof useLineRange>;
  onReveal: (gap: number) => void;
  onAct: (action: FileAction, hunk: number) => void;
  onOpen: (line: number) => void;
}

/** Shows one row of a file's diff: a line, a comment, or the gap above a hunk. */
export function DiffRowView({ session, file, diff, row, split, range, onReveal, onAct, onOpen }: Props) {
  const t = useText();
  const { lines, hunks } = diff;
  if ("comment" in row) {
    return (
      <div className="diff-comment row">
        <p className="grow long-text">{row.comment.text}</p>
        <IconButton
          small
          icon={X}
          label={t("review-remove-comment")}
          onClick={() => removeComments(session, [row.comment])}
        />
      </div>
    );
  }
  if ("hunk" in row) {
    const hasActions = file.change === "modified" && hunks.length > 1 && row.hunk < hunks.length;
    return (
      <div className="diff-hunk row">
        {row.hidden > 0 && Number.isFinite(row.hidden) && (
          <Button
            small
            variant="quiet"
            data-repeatable
            icon={UnfoldVertical}
            onClick={() => onReveal(row.hunk)}
          >
            {t("changes-show-more", { count: Math.min(row.hidden, MORE_LINES) })}
          </Button>
        )}
        <span className="grow" />
        {hasActions &&
          HUNK_ACTIONS[file.part].map((action) => (
            <Button
              key={action}
              small
              variant="quiet"
              disabled={diff.version !== file.version}
              onClick={() => onAct(action, row.hunk)}
            >
              {t("review-hunk-action", { action })}
            </Button>
          ))}
      </div>
    );
  }
  const drawLine = (line: Line | undefined, side: "old" | "new") =>
    line ? (
      <button
        type="button"
        className="diff-line"
        data-sign={line.sign}
        data-side={side}
        data-file={keyOf(file)}
        data-index={line.index}
        data-marked={range.isMarked(file, line) || undefined}
        tabIndex={range.isTabStop(file, lines, line) && (side === "new" || line.sign === "-") ? 0 : -1}
        onMouseDown={(event) => event.shiftKey && event.preventDefault()}
        onClick={(event) =>
          event.ctrlKey || event.metaKey ? onOpen(line.number) : range.pick(file, lines, line, event)
        }
      >
        <span className="diff-number">{side === "old" ? line.old : line.number}</span>
        <LineText lines={lines} line={line} path={file.path} />
      </button>
    ) : (
      <div className="diff-blank" />
    );
  return (
    <div className={split ? "diff diff-pair" : "diff"}>
      {split && drawLine(row.left, "old")}
      {drawLine(row.right, "new")}
    </div>
  );
}
