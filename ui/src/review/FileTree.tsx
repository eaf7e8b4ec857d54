import { Check, ChevronDown, ChevronRight } from "lucide-react";
import { type KeyboardEvent, useEffect, useEffectEvent, useRef } from "react";
import { VList, type VListHandle } from "virtua";
import type { FileAction, ReviewFile } from "../backend";
import { useText } from "../i18n";
import { Button, Visible } from "../kit";
import { isViewed, keyOf, useNotes } from "./notes";
import type { TreeRow } from "./tree";

const MARKS = {
  added: "A",
  untracked: "A",
  modified: "M",
  renamed: "R",
  deleted: "D",
  type_changed: "T",
  conflicted: "!",
};

interface Props {
  session: string;
  rows: TreeRow[];
  current?: ReviewFile;
  onPick: (file: ReviewFile) => void;
  onStep: (by: number) => void;
  onFold: (key: string, folded: boolean) => void;
  act: (action: FileAction, files: ReviewFile[]) => void;
}

/** Only the current file is a stop for Tab. The arrow keys go through the files. */
export function FileTree({ session, rows, current, onPick, onStep, onFold, act }: Props) {
  const t = useText();
  const viewed = useNotes(session, (notes) => notes.viewed);
  const [list, area] = [useRef<VListHandle>(null), useRef<HTMLDivElement>(null)];
  const currentKey = current && keyOf(current);
  const reveal = useEffectEvent(() => {
    list.current?.scrollToIndex(
      Math.max(
        0,
        rows.findIndex(({ key }) => key === currentKey),
      ),
      { align: "nearest" },
    );
    if (area.current?.contains(document.activeElement))
      area.current.querySelector<HTMLElement>("[aria-current=true]")?.focus();
  });
  useEffect(() => void reveal(), [currentKey]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.altKey || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    onStep(event.key === "ArrowDown" ? 1 : -1);
  };

  const draw = (row: TreeRow) => {
    if ("part" in row) {
      const action = row.part === "staged" ? "unstage" : "stage";
      return (
        <div key={row.key} className="tree-row tree-part row">
          <span className="eyebrow grow truncate">
            {t("review-part", { part: action === "stage" ? "unstaged" : "staged", count: row.files.length })}
          </span>
          <Button small variant="quiet" onClick={() => act(action, row.files)}>
            {t("review-all", { action })}
          </Button>
        </div>
      );
    }
    const indent = { paddingLeft: 8 + 12 * Math.min(row.depth, 8) };
    if ("folder" in row) {
      return (
        <button
          key={row.key}
          className="tree-row row muted"
          style={indent}
          aria-expanded={row.open}
          onClick={() => onFold(row.key, row.open)}
        >
          {row.open ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
          <span className="truncate">
            <Visible text={row.folder} />
          </span>
        </button>
      );
    }
    const { change, lines, part, path } = row.file;
    return (
      <button
        key={row.key}
        className="tree-row row"
        style={indent}
        title={path}
        data-part={part}
        tabIndex={row.key === currentKey ? 0 : -1}
        aria-current={row.key === currentKey}
        onClick={() => onPick(row.file)}
      >
        <span
          className="tree-mark mono"
          data-change={change}
          role="img"
          aria-label={t("changes-change", { change })}
        >
          {MARKS[change]}
        </span>
        <span className="grow truncate">
          <Visible text={row.name} />
        </span>
        {isViewed(viewed, row.file) && <Check className="muted" role="img" aria-label={t("review-viewed")} />}
        {!!lines?.[0] && <span className="changes-added small">+{lines[0]}</span>}
        {!!lines?.[1] && <span className="changes-removed small">−{lines[1]}</span>}
      </button>
    );
  };
  return (
    <div ref={area} className="review-tree" role="group" aria-label={t("review-files")} onKeyDown={onKeyDown}>
      <VList ref={list} data={rows} itemSize={26}>
        {draw}
      </VList>
    </div>
  );
}
