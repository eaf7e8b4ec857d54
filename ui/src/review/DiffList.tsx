import { ListTree } from "lucide-react";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { VList } from "virtua";
import type { FileAction, ReviewFile, Scope } from "../backend";
import { LineCounts, totalLines } from "../changes/LineCounts";
import { useText } from "../i18n";
import { attempt, Button, Visible } from "../kit";
import { editNotes, useLayout, useNotes } from "../state";
import { DiffRowView } from "./DiffRowView";
import { FileHead } from "./FileHead";
import { FileTree } from "./FileTree";
import { FileWithoutLines } from "./FileWithoutLines";
import { type ListRow, listRowsOf } from "./listRows";
import { isViewed, keyOf } from "./notes";
import { inTreeOrder } from "./tree";
import { isLong, type LoadedDiff, useDiffs } from "./useDiffs";
import { useLineRange } from "./useLineRange";
import { useReadingPlace } from "./useReadingPlace";

interface Props {
  session: string;
  scope: Scope;
  files: ReviewFile[];
  split: boolean;
  act: (action: FileAction, files: ReviewFile[], hunk?: number) => void;
  open: (path: string, line: number) => void;
}

/** Shows the diffs of all files as one scrolling list. */
export function DiffList({ session, scope, files: listed, split, act, open }: Props) {
  const t = useText();
  const files = useMemo(() => inTreeOrder(listed), [listed]);
  const { diffs, load, countRest, reveal, forget } = useDiffs(session, scope);
  const comments = useNotes(session, (notes) => notes.comments);
  const viewed = useNotes(session, (notes) => notes.viewed);
  const [toggled, setToggled] = useState<Record<string, boolean | undefined>>({});
  const { rows, starts } = useMemo(() => {
    const isOpen = (file: ReviewFile) => toggled[keyOf(file)] ?? !(isViewed(viewed, file) || isLong(file));
    return listRowsOf(files, { diffs, comments, split, isOpen });
  }, [files, diffs, comments, split, viewed, toggled]);
  const { list, topFile, onScroll, scrollToFile, release } = useReadingPlace(rows, starts);
  const range = useLineRange(session);
  const [showsTree, setShowsTree] = useState(false);

  const setOpen = (file: ReviewFile, isOpen: boolean | undefined) => {
    setToggled((all) => ({ ...all, [keyOf(file)]: isOpen }));
    if (isOpen === false) forget(file);
  };
  const setViewed = (file: ReviewFile, is: boolean) => {
    editNotes(session, ({ viewed }) => ({ viewed: { ...viewed, [keyOf(file)]: is ? file.version : "" } }));
    setOpen(file, undefined);
  };
  const show = (file: ReviewFile) => {
    setOpen(file, true);
    scrollToFile(keyOf(file));
  };
  const showPath = useEffectEvent((path: string) => {
    const file = files.find((file) => file.path === path);
    if (file) show(file);
    useLayout.setState({ reviewedFile: null });
  });
  useEffect(() => {
    const follow = ({ reviewedFile, reviews } = useLayout.getState()) => {
      const shown = reviews[session];
      if (reviewedFile?.session === session && shown !== "any" && shown?.kind === scope.kind)
        showPath(reviewedFile.path);
    };
    queueMicrotask(follow);
    return useLayout.subscribe((layout) => follow(layout));
  }, [session, scope.kind]);

  const isOutdated = (file: ReviewFile) => diffs.get(keyOf(file))?.version !== file.version;
  const content = (row: Exclude<ListRow, { kind: "part" }>) => {
    const { file } = row;
    if (row.kind === "other")
      return <FileWithoutLines file={file} diff={row.diff} onRetry={() => forget(file)} />;
    if (row.kind === "diff") {
      return (
        <DiffRowView
          {...{ session, file, split, range }}
          diff={row.diff}
          row={row.row}
          onReveal={(gap) => void attempt(reveal(file, row.diff, gap))}
          onAct={(action, hunk) => act(action, [file], hunk)}
          onOpen={(line) => open(file.path, line)}
        />
      );
    }
    return (
      <FileHead
        file={file}
        isOpen={row.isOpen}
        isViewed={isViewed(viewed, file)}
        isOutdated={row.isOpen && isOutdated(file)}
        onToggle={() => setOpen(file, !row.isOpen)}
        onViewed={(is) => setViewed(file, is)}
        onAct={(action) => act(action, [file])}
        onOpen={() => open(file.path, firstChangeOf(diffs.get(keyOf(file))))}
      />
    );
  };
  const needOf = (row: Exclude<ListRow, { kind: "part" }>) => {
    if (row.kind === "head" && !row.isOpen) return undefined;
    if (isOutdated(row.file)) return () => load(row.file);
    const isUncounted = row.kind === "diff" && "hidden" in row.row && !Number.isFinite(row.row.hidden);
    return isUncounted ? () => countRest(row.file, row.diff) : undefined;
  };
  const draw = (row: ListRow, index: number) => {
    if (row.kind === "part") {
      const action = row.part === "staged" ? "unstage" : "stage";
      return (
        <div key={row.part} className="review-part row">
          <span className="eyebrow grow truncate">
            {t("review-part", { part: action === "stage" ? "unstaged" : "staged", count: row.files.length })}
          </span>
          <Button small variant="quiet" onClick={() => act(action, row.files)}>
            {t("review-all", { action })}
          </Button>
        </div>
      );
    }
    const key = keyOf(row.file);
    const need = needOf(row);
    return (
      <div key={`${index - (starts.get(key) ?? 0)} ${key}`}>
        {need && <WhileInView run={need} />}
        {content(row)}
      </div>
    );
  };

  const current = files.find((file) => keyOf(file) === topFile);
  return (
    <>
      <div className="review-files row">
        <Button
          small
          variant="quiet"
          icon={ListTree}
          aria-expanded={showsTree}
          onClick={() => setShowsTree(!showsTree)}
        >
          {t("review-file-count", { count: files.length })} <LineCounts lines={totalLines(files)} />
        </Button>
        <span className="file-path grow truncate muted small">
          {current && <Visible text={current.path} />}
        </span>
      </div>
      {showsTree && <FileTree session={session} files={files} current={current ?? files[0]} onPick={show} />}
      <div
        className="review-diff"
        role="group"
        aria-label={t("review-diffs")}
        onKeyDown={range.move}
        onKeyDownCapture={release}
        onPointerDownCapture={release}
        onWheelCapture={release}
      >
        <VList ref={list} data={rows} itemSize={20} tabIndex={0} onScroll={onScroll}>
          {draw}
        </VList>
      </div>
    </>
  );
}

const firstChangeOf = (diff?: LoadedDiff) =>
  Math.max(1, diff?.lines.find(({ sign }) => sign !== " ")?.number ?? 1);

/** Runs after each render of a row, which the list draws only while it is in view. */
function WhileInView({ run }: { run: () => void }) {
  useEffect(() => void run());
  return null;
}
