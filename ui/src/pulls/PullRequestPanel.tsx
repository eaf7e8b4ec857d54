import { Archive, GitMerge, GitPullRequest, RefreshCw } from "lucide-react";
import { useState } from "react";
import { call, openLink, type PullRequest, type Session } from "../backend";
import { useFormat, useText } from "../i18n";
import { attempt, Button, IconButton, ProblemView, useOperation, Visible } from "../kit";
import { FactBadges } from "./FactBadges";
import { numberOf } from "./facts";
import { MergeDialog } from "./MergeDialog";
import { MergeBlockers } from "./MergeBlockers";
import "./pulls.css";

/** Shows the session's pull request in the review. */
export function PullRequestPanel({ session, request }: { session: Session; request: PullRequest }) {
  const t = useText();
  const format = useFormat();
  const { id } = session;
  const { run, busy, problem, dismiss } = useOperation(["pull_request", id], session.title);
  const [merging, setMerging] = useState<PullRequest>();
  const { state, checks } = request;
  const isClear = checks.failed + checks.pending + request.unresolvedThreads === 0 && !request.hasConflicts;
  const refresh = () => void run(() => call("refresh_pull_request", { session: id, force: true }));
  return (
    <section
      className="pull-panel stack"
      aria-label={t("pull-named", { number: numberOf(request) })}
      aria-busy={busy}
    >
      <div className="row">
        <Button
          small
          variant="quiet"
          className="pull-title"
          icon={GitPullRequest}
          title={request.url}
          onClick={() => void attempt(openLink(request.url))}
        >
          <span className="truncate">
            <Visible text={`${numberOf(request)} ${request.title}`} />
          </span>
        </Button>
        <span className="grow" />
        <IconButton
          small
          icon={RefreshCw}
          label={t("pull-refresh", { time: format.when(request.readAt) })}
          onClick={refresh}
        />
        {state === "open" && (
          <Button
            small
            variant={isClear ? "primary" : "default"}
            icon={GitMerge}
            disabled={request.isDraft}
            onClick={() => setMerging(request)}
          >
            {t("pull-merge")}
          </Button>
        )}
        {state === "merged" && !session.archived && (
          <Button small icon={Archive} onClick={() => setMerging(request)}>
            {t("pull-archive")}
          </Button>
        )}
      </div>
      <FactBadges request={request} />
      {problem ? (
        <ProblemView problem={problem} onDismiss={dismiss} />
      ) : (
        <ProblemView problem={request.problem} />
      )}
      {state === "open" && (
        <MergeBlockers session={id} request={request} busy={busy} run={(work) => void run(work)} />
      )}
      {merging && <MergeDialog session={id} shown={merging} onClose={() => setMerging(undefined)} />}
    </section>
  );
}
