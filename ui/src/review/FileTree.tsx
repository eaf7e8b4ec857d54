import { Check, ChevronDown, ChevronRight } from "lucide-react";
import { type KeyboardEvent, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { VList, type VListHandle } from "virtua";
import type { ReviewFile } from "../backend";
import { LineCounts } from "../changes/LineCounts";
import { useText } from "../i18n";
import { Visible } from "../kit";
import { useNotes } from "../state";
import { isViewed, keyOf } from "./notes";
import { treeOf, type TreeRow } from "./tree";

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
  files: ReviewFile[];
  current?: ReviewFile;
  onPick: (file: ReviewFile) => void;
}

/** Only the current file is a stop for Tab. The arrow keys go through the files. */
export function FileTree({ session, files, current, onPick }: Props) {
  const t = useText();
  const [folded, setFolded] = useState<Record<string, boolean>>({});
  const rows = useMemo(() => treeOf(files, folded), [files, folded]);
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
    const shown = rows.flatMap((row) => ("file" in row ? row.file : []));
    const next = shown[shown.findIndex((file) => file === current) + (event.key === "ArrowDown" ? 1 : -1)];
    if (next) onPick(next);
  };

  const draw = (row: TreeRow) => {
    if ("part" in row) {
      return (
        <div key={row.key} className="tree-row tree-part row eyebrow">
          {t("review-part", { part: row.part === "staged" ? "staged" : "unstaged", count: row.count })}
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
          onClick={() => setFolded({ ...folded, [row.key]: row.open })}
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
        <LineCounts lines={lines} />
      </button>
    );
  };
  return (
    <div
      ref={area}
      className="review-tree"
      style={{ height: 26 * rows.length + 1 }}
      role="group"
      aria-label={t("review-files")}
      onKeyDown={onKeyDown}
    >
      <VList ref={list} data={rows} itemSize={26}>
        {draw}
      </VList>
    </div>
  );
}
