import { Check, Columns2, FolderGit2, RefreshCw, ShieldQuestion, Undo2, X } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { call, type Event, type FileAction, type ReviewFile, type Scope, type Session } from "../backend";
import { onSent } from "../composer/messageSent";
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
import { type ReviewScope, showReview, toggleReview, useNotesLoaded } from "../state";
import { openPath } from "../tools/paths";
import { Branch } from "./Branch";
import { CommentForm } from "./CommentForm";
import { CommitBox } from "./CommitBox";
import { DiffList } from "./DiffList";
import { Failure } from "./Failure";
import { OperationUnderWay } from "./OperationUnderWay";
import "./review.css";

/** Any session's work counts, because several can share a folder. */
function mayChangeFiles(event: Event) {
  if (event.kind !== "entry") return ["settings_changed", "files_changed", "turn_ended"].includes(event.kind);
  const { body } = event.entry;
  return body.kind === "tool" && ["done", "failed", "interrupted"].includes(body.state.is);
}

type Run = (work: () => Promise<unknown>) => void;

const UNCOMMITTED: Scope = { kind: "uncommitted" };
/** With no scope asked for, the review opens on the first of these that has changes. */
const SCOPES_TO_TRY: Scope[] = [UNCOMMITTED, { kind: "branch", base: null }, { kind: "last_turn" }];

export function Review({ session, scope: asked }: { session: Session; scope: ReviewScope }) {
  const t = useText();
  const [tried, setTried] = useState(0);
  const scope = asked === "any" ? (SCOPES_TO_TRY[tried] ?? UNCOMMITTED) : asked;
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
  const hasNothing = problem !== undefined || (listing?.files.length === 0 && !underWay);
  const triesNext = asked === "any" && hasNothing && tried < SCOPES_TO_TRY.length;
  if (triesNext) setTried(tried + 1);
  else if (asked !== "any" && tried > 0) setTried(0);
  const isFound = asked === "any" && !triesNext && (data ?? problem) !== undefined;
  useEffect(() => void (isFound && showReview(id, scope)), [isFound, id, scope]);

  // Where the review covers the transcript, it makes way for the reply.
  const area = useRef<HTMLElement>(null);
  const makeWay = useEffectEvent(() => {
    const { offsetLeft, offsetWidth } = area.current ?? {};
    if (offsetWidth && offsetLeft === 0) showReview(id, null);
  });
  useEffect(() => {
    return onSent(id, () => makeWay());
  }, [id]);

  const act = (action: FileAction, files: ReviewFile[], hunk?: number) =>
    run(() => call("act_on_files", { session: id, action, files, hunk: hunk ?? null }));
  const open = (path: string, line: number) => void openPath(id, `${listing?.root}/${path}`, line);
  const toggleSplit = () => {
    localStorage.setItem("diff", split ? "unified" : "split");
    setSplit(!split);
  };
  return (
    <section
      ref={area}
      className="review"
      aria-label={t("app-command", { name: "changes" })}
      aria-busy={busy}
    >
      <Splitter name="review" edge="left" min={340} />
      <div className="review-bar row wrap">
        <Scopes session={session} scope={scope} base={listing?.base ?? null} />
        <span className="grow muted small" role="status">
          {busy && t("review-busy")}
        </span>
        {discards.length > 0 && (
          <IconButton
            small
            icon={Undo2}
            label={t("review-undo")}
            onClick={() => run(() => call("undo_discard", { session: id }))}
          />
        )}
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
        <DiffList
          key={JSON.stringify(scope)}
          session={id}
          files={listing.files}
          {...{ scope, split, act, open }}
        />
      )}
      {listing && hasNotes && (
        <div className="review-foot">
          <CommentForm session={id} onOpen={open} />
          {scope.kind === "uncommitted" && listing.files.length > 0 && (
            <CommitBox session={id} {...{ listing, busy, run }} />
          )}
          <div className="review-bar row wrap">
            <Branch {...{ session, listing, busy, run }} />
          </div>
        </div>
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
