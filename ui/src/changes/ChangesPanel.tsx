import {
  Check,
  ChevronDown,
  ChevronRight,
  FolderGit2,
  GitBranch,
  RefreshCw,
  ShieldQuestion,
} from "lucide-react";
import { type ComponentProps, useCallback, useEffect, useState } from "react";
import type { ChangedFile, Event } from "../backend";
import { useText } from "../i18n";
import { Badge, Callout, Empty, IconButton, ProblemView, useCall, Visible } from "../kit";
import { useKept, useLive, useSession } from "../state";
import { type Commented, CommentForm } from "./CommentForm";
import { FileLines } from "./FileLines";

type OnComment = ComponentProps<typeof FileLines>["onComment"];

export function ChangesPanel({ session }: { session: string }) {
  const folder = useSession(session)?.folder;
  return <Panel key={`${session} ${folder}`} session={session} />;
}

/** Any session's call counts, because several can share a folder. */
function mayChangeFiles(event: Event) {
  if (event.kind !== "entry") return event.kind === "settings_changed";
  const { body } = event.entry;
  return body.kind === "tool" && ["done", "failed", "interrupted"].includes(body.state.is);
}

function Panel({ session }: { session: string }) {
  const t = useText();
  const [unfolded, setUnfolded] = useState<Record<string, boolean>>({});
  const [commented, setCommented] = useKept<Commented>(`commented ${session}`);
  const onComment = useCallback<OnComment>(
    (path, line, from) => setCommented({ path, line, from }),
    [setCommented],
  );
  const { latest: changes, problem, reload } = useCall("changes", { session, unfolded }, mayChangeFiles);

  const live = useLive(session);
  const rewinds = useSession(session)?.rewinds.length;
  const phase = `${live?.activity.kind} ${live?.tasks.length} ${rewinds}`;
  useEffect(() => {
    addEventListener("focus", reload);
    return () => {
      removeEventListener("focus", reload);
      // A turn or a background task has started or ended, or a rewind was made or undone.
      reload();
    };
  }, [phase, reload]);

  const listed = changes?.kind === "files" ? changes : undefined;
  return (
    <div className="changes">
      <div className="changes-head row">
        {listed?.branch && <GitBranch aria-hidden />}
        <span className="grow truncate" title={listed?.branch ?? undefined}>
          {listed?.branch}
        </span>
        {!!listed?.files.length && (
          <span className="muted">{t("changes-files", { count: listed.files.length })}</span>
        )}
        <IconButton small icon={RefreshCw} label={t("changes-refresh")} onClick={reload} />
      </div>
      <ProblemView problem={problem} onRetry={reload} />
      {changes?.kind === "untrusted" && (
        <Empty icon={ShieldQuestion} title={t("changes-untrusted")}>
          {t("changes-untrusted-hint")}
        </Empty>
      )}
      {changes?.kind === "no_repository" && (
        <Empty icon={FolderGit2} title={t("changes-no-repository")}>
          {t("changes-no-repository-hint")}
        </Empty>
      )}
      {listed?.files.length === 0 && (
        <Empty icon={Check} title={t("changes-clean")}>
          {t("changes-clean-hint")}
        </Empty>
      )}
      {listed?.more && <Callout>{t("changes-more")}</Callout>}
      {!!listed?.files.length && (
        <>
          <ul className="plain-list stack">
            {listed.files.map((file) => (
              <File
                key={file.path}
                file={file}
                onToggle={() => setUnfolded({ ...unfolded, [file.path]: !file.diff })}
                onComment={onComment}
              />
            ))}
          </ul>
          <p className="muted small">{t("changes-comment-hint")}</p>
        </>
      )}
      {commented && <CommentForm session={session} on={commented} onClose={() => setCommented(undefined)} />}
    </div>
  );
}

function File({
  file,
  onToggle,
  onComment,
}: {
  file: ChangedFile;
  onToggle: () => void;
  onComment: OnComment;
}) {
  const t = useText();
  const { path, renamedFrom, change, lines, diff } = file;
  const Chevron = diff ? ChevronDown : ChevronRight;
  return (
    <li className="changes-file">
      <button type="button" className="changes-name row" aria-expanded={!!diff} onClick={onToggle}>
        <Chevron aria-hidden />
        <span className="grow mono">
          <Visible text={path} />
        </span>
        {!!lines?.[0] && <span className="changes-added small">+{lines[0]}</span>}
        {!!lines?.[1] && <span className="changes-removed small">−{lines[1]}</span>}
        <Badge tone={change === "conflicted" ? "danger" : "neutral"}>{t("changes-change", { change })}</Badge>
      </button>
      {diff && renamedFrom && (
        <p className="muted small">
          {t("changes-renamed-from")} <Visible text={renamedFrom} />
        </p>
      )}
      {diff?.kind === "text" && diff.hunks.length > 0 ? (
        <FileLines path={path} hunks={diff.hunks} onComment={onComment} />
      ) : (
        diff && <p className="muted small">{t("changes-not-shown", { kind: diff.kind })}</p>
      )}
    </li>
  );
}
