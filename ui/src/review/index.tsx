import { Check, Columns2, FolderGit2, RefreshCw, ShieldQuestion, Undo2, X } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import {
  call,
  type Event,
  type FileAction,
  type Listing,
  type ReviewFile,
  type Scope,
  type Session,
} from "../backend";
import { useText } from "../i18n";
import {
  Button,
  Callout,
  Empty,
  IconButton,
  ProblemView,
  Select,
  Splitter,
  useOperation,
  useBackendQuery,
} from "../kit";
import { showReview, toggleReview } from "../state";
import { openPath } from "../tools/paths";
import { Branch } from "./Branch";
import { CommentForm } from "./CommentForm";
import { Comments } from "./Comments";
import { CommitBox } from "./CommitBox";
import { Failure } from "./Failure";
import { FileTree } from "./FileTree";
import { FileView } from "./FileView";
import { keyOf, useNotesLoaded } from "./notes";
import { OperationUnderWay } from "./OperationUnderWay";
import "./review.css";
import { treeOf } from "./tree";

/** Any session's work counts, because several can share a folder. */
function mayChangeFiles(event: Event) {
  if (event.kind !== "entry") return ["settings_changed", "files_changed", "turn_ended"].includes(event.kind);
  const { body } = event.entry;
  return body.kind === "tool" && ["done", "failed", "interrupted"].includes(body.state.is);
}

type Run = (work: () => Promise<unknown>) => void;

export function Review({ session, scope }: { session: Session; scope: Scope }) {
  const t = useText();
  const { id, discards } = session;
  const { data, problem, reload } = useBackendQuery(
    "review",
    { session: id, scope },
    (event) =>
      mayChangeFiles(event) ||
      (event.kind === "session" && event.session.id === id && event.session.folder !== session.folder),
  );
  const { run: start, busy, problem: failure, dismiss } = useOperation(["review", id], session.title);
  const run: Run = (work) => void start(work);
  const [split, setSplit] = useState(localStorage.getItem("diff") === "split");
  const hasNotes = useNotesLoaded(id);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("focus", reload, listening);
    // The terminal pane may have changed files.
    addEventListener(
      "focusout",
      ({ target }) => target instanceof Element && target.closest(".terminal-pane") && reload(),
      listening,
    );
    return () => listening.abort();
  }, [reload]);

  const listing = data?.kind === "files" ? data : undefined;
  const underWay = listing?.head.underWay;
  const toggleSplit = () => {
    localStorage.setItem("diff", split ? "unified" : "split");
    setSplit(!split);
  };
  return (
    <section className="review" aria-label={t("app-command", { name: "changes" })} aria-busy={busy}>
      <div className="review-bar row wrap">
        <Scopes session={session} scope={scope} base={listing?.base ?? null} />
        <span className="grow muted small" role="status">
          {busy && t("review-busy")}
        </span>
        {discards.length > 0 && (
          <Button
            small
            variant="quiet"
            icon={Undo2}
            onClick={() => run(() => call("undo_discard", { session: id }))}
          >
            {t("review-undo")}
          </Button>
        )}
        <Comments session={id} />
        {listing && <Branch {...{ session, listing, busy, run }} />}
        <IconButton
          small
          icon={Columns2}
          label={t("review-split")}
          aria-pressed={split}
          onClick={toggleSplit}
        />
        <IconButton small icon={RefreshCw} label={t("changes-refresh")} onClick={reload} />
        <IconButton small icon={X} label={t("review-close")} onClick={() => toggleReview(id)} />
      </div>
      <div className="review-notes stack">
        <ProblemView problem={problem} onRetry={reload} />
        {failure && <Failure session={id} problem={failure} onDismiss={dismiss} />}
        {listing?.more && <Callout>{t("changes-more")}</Callout>}
        {listing && underWay && (
          <OperationUnderWay session={id} operation={underWay} {...{ listing, busy, run }} />
        )}
      </div>
      {data?.kind === "untrusted" && (
        <Empty icon={ShieldQuestion} title={t("changes-untrusted")}>
          {t("changes-untrusted-hint")}
        </Empty>
      )}
      {data?.kind === "no_repository" && (
        <Empty icon={FolderGit2} title={t("changes-no-repository")}>
          {t("changes-no-repository-hint")}
        </Empty>
      )}
      {listing?.files.length === 0 && (
        <Empty icon={Check} title={t("review-empty", { scope: listing.isUnknown ? "unknown" : scope.kind })}>
          {t("changes-clean-hint")}
        </Empty>
      )}
      {!!listing?.files.length && hasNotes && (
        <Files session={id} {...{ scope, listing, split, busy, run }} />
      )}
    </section>
  );
}

function Scopes({
  session: { id, folder },
  scope,
  base,
}: {
  session: Session;
  scope: Scope;
  base: string | null;
}) {
  const t = useText();
  const branches = useBackendQuery("branches", scope.kind === "branch" ? { folder } : null).data;
  const scopes: Scope[] = [{ kind: "last_turn" }, { kind: "uncommitted" }, { kind: "branch", base: null }];
  return (
    <div className="review-scopes row" role="group" aria-label={t("review-scopes")}>
      {scopes.map((one) => (
        <Button
          key={one.kind}
          small
          variant="quiet"
          aria-pressed={one.kind === scope.kind}
          onClick={() => showReview(id, one)}
        >
          {t("review-scope", { scope: one.kind })}
        </Button>
      ))}
      {branches && (
        <Select
          label={t("start-base")}
          value={base}
          options={[...new Set([base, ...branches])].map((value) => ({
            value,
            label: value ? t("review-against", { base: value }) : "",
          }))}
          onChange={(base) => showReview(id, { kind: "branch", base })}
        />
      )}
    </div>
  );
}

function Files({
  session,
  scope,
  listing,
  split,
  busy,
  run,
}: {
  session: string;
  scope: Scope;
  listing: Listing;
  split: boolean;
  busy: boolean;
  run: Run;
}) {
  const [folded, setFolded] = useState<Record<string, boolean>>({});
  const rows = useMemo(() => treeOf(listing.files, folded), [listing.files, folded]);
  const files = useMemo(() => rows.flatMap((row) => ("file" in row ? row.file : [])), [rows]);
  // When the chosen file leaves the list, the one that takes its place is next.
  const [chosen, setChosen] = useState({ key: "", index: 0 });
  const found = files.findIndex((file) => keyOf(file) === chosen.key);
  const index = found >= 0 ? found : Math.min(chosen.index, files.length - 1);
  const file = files[index];
  if (file && (chosen.key !== keyOf(file) || chosen.index !== index)) setChosen({ key: keyOf(file), index });
  const pick = (file: ReviewFile | undefined) =>
    file && setChosen({ key: keyOf(file), index: files.indexOf(file) });
  const act = (action: FileAction, files: ReviewFile[], hunk?: number) =>
    run(() => call("act_on_files", { session, action, files, hunk: hunk ?? null }));
  const open = (path: string, line: number) => void openPath(session, `${listing.root}/${path}`, line);
  return (
    <div className="review-body">
      <div className="review-side">
        <FileTree
          {...{ session, rows, act }}
          current={file}
          onPick={pick}
          onStep={(by) => pick(files[index + by])}
          onFold={(key, isFolded) => setFolded({ ...folded, [key]: isFolded })}
        />
        {scope.kind === "uncommitted" && <CommitBox {...{ session, listing, busy, run }} />}
        <Splitter name="files" edge="right" min={160} />
      </div>
      <div className="review-file">
        {file && (
          <FileView
            key={keyOf(file)}
            {...{ session, scope, file, split, act }}
            onViewed={() => pick(files[index + 1])}
            onOpen={(line) => open(file.path, line)}
          />
        )}
        <CommentForm session={session} onOpen={open} />
      </div>
    </div>
  );
}
