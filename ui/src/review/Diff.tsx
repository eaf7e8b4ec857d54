import { UnfoldVertical, X } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useState } from "react";
import { VList } from "virtua";
import { call, type Hunk, type ReviewFile, type Scope } from "../backend";
import "../changes/changes.css";
import { LineText } from "../changes/DiffLine";
import { type Line, linesOf } from "../changes/lines";
import { useText } from "../i18n";
import { attempt, Button, IconButton } from "../kit";
import { useRetainedState } from "../state";
import { type Commented, commentedOn } from "./CommentForm";
import { editNotes, keyOf, useNotes } from "./notes";
import { type DiffRow, rowsOf, withContext } from "./rows";

const MORE = 25;

interface Props {
  session: string;
  scope: Scope;
  file: ReviewFile;
  hunks: Hunk[];
  split: boolean;
  /** The buttons of the hunk with this index. */
  actions: (hunk: number) => ReactNode;
  onOpen: (line: number) => void;
}

/** One stop for Tab. The arrow keys move among the lines, and with Shift make a range. */
export function Diff({ session, scope, file, hunks, split, actions, onOpen }: Props) {
  const t = useText();
  const [more, setMore] = useState<{ of: Hunk[]; revealed: number[]; text: string[] }>();
  const { revealed, text } = more?.of === hunks ? more : {};
  const wider = useMemo(() => withContext(hunks, revealed ?? [], text), [hunks, revealed, text]);
  const lines = useMemo(() => linesOf(wider.hunks), [wider]);
  const all = useNotes(session, (notes) => notes.comments);
  const rows = useMemo(
    () =>
      rowsOf(
        lines,
        wider.hidden,
        all.filter(({ path }) => path === file.path),
        split,
      ),
    [lines, wider, all, file.path, split],
  );
  const [commented, setCommented] = useRetainedState<Commented>(`commented ${session}`);
  const [{ anchor, current, picked }, setRange] = useState({ anchor: 0, current: 0, picked: false });
  const isMarked = ({ index }: Line) =>
    (picked ? commented?.file === keyOf(file) : anchor !== current) &&
    Math.min(anchor, current) <= index &&
    index <= Math.max(anchor, current);

  const reveal = async (gap: number) => {
    const known = text ?? (await call("whole_text", { session, scope, file })).replace(/\n$/, "").split("\n");
    const wanted = wider.hidden.map((_, index) => (revealed?.[index] ?? 0) + (index === gap ? MORE : 0));
    setMore({ of: hunks, revealed: wanted, text: known });
  };
  const pick = (line: Line, event: MouseEvent<HTMLElement>) => {
    if (event.ctrlKey || event.metaKey) return onOpen(line.number);
    // A drag that selected text ends in a click too.
    if (event.detail > 0 && getSelection()?.isCollapsed === false) return;
    const from = event.shiftKey || (event.detail === 0 && line.index === current) ? anchor : line.index;
    setRange({ anchor: from, current: line.index, picked: true });
    setCommented(
      commentedOn(
        file,
        lines.slice(Math.min(from, line.index), Math.max(from, line.index) + 1),
        event.currentTarget,
      ),
    );
  };
  const move = (event: KeyboardEvent<HTMLElement>) => {
    const side = event.target instanceof HTMLElement && event.target.dataset.side;
    if (!side || event.altKey || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    const drawn = [...event.currentTarget.querySelectorAll<HTMLElement>(`[data-side=${side}]`)];
    const next =
      drawn[drawn.findIndex((line) => line === event.target) + (event.key === "ArrowDown" ? 1 : -1)];
    next?.focus();
    if (next)
      setRange({
        anchor: event.shiftKey ? anchor : Number(next.dataset.index),
        current: Number(next.dataset.index),
        picked: false,
      });
  };

  const drawLine = (line: Line | undefined, side: "old" | "new") =>
    line ? (
      <button
        type="button"
        className="diff-line"
        data-sign={line.sign}
        data-side={side}
        data-index={line.index}
        data-marked={isMarked(line) || undefined}
        tabIndex={
          line.index === Math.min(current, lines.length - 1) && (side === "new" || line.sign === "-") ? 0 : -1
        }
        onMouseDown={(event) => event.shiftKey && event.preventDefault()}
        onClick={(event) => pick(line, event)}
      >
        {(!split || side === "old") && <span className="diff-number">{line.sign !== "+" && line.old}</span>}
        {side === "new" && <span className="diff-number">{line.sign !== "-" && line.number}</span>}
        <LineText lines={lines} line={line} path={file.path} />
      </button>
    ) : (
      <div className="diff-blank" />
    );
  const draw = (row: DiffRow, index: number) => {
    if ("comment" in row) {
      const remove = () =>
        editNotes(session, ({ comments }) => ({
          comments: comments.filter(({ id }) => id !== row.comment.id),
        }));
      return (
        <div key={index} className="diff-comment row">
          <p className="grow long-text">{row.comment.text}</p>
          <IconButton small icon={X} label={t("review-remove-comment")} onClick={remove} />
        </div>
      );
    }
    if ("hunk" in row) {
      return (
        <div key={index} className="diff-hunk row">
          {row.hidden > 0 && (
            <Button
              small
              variant="quiet"
              data-repeatable
              icon={UnfoldVertical}
              onClick={() => void attempt(reveal(row.hunk))}
            >
              {t("changes-show-more", { count: Math.min(row.hidden, MORE) })}
            </Button>
          )}
          <span className="grow" />
          {row.hunk < hunks.length && actions(row.hunk)}
        </div>
      );
    }
    return (
      <div key={index} className={split ? "diff-pair" : undefined}>
        {split && drawLine(row.left, "old")}
        {drawLine(row.right, "new")}
      </div>
    );
  };
  return (
    <div
      className="diff review-diff"
      role="group"
      aria-label={t("changes-diff-of", { path: file.path })}
      onKeyDown={move}
    >
      <VList data={rows} itemSize={20}>
        {draw}
      </VList>
    </div>
  );
}
