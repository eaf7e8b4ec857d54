import { CircleX, GitCompareArrows, MessageSquare } from "lucide-react";
import { call, openLink, type PullRequest, type PullRequestWork } from "../backend";
import { useLanguage, useText } from "../i18n";
import { attempt, Button, Details, toast, useBackendQuery, Visible } from "../kit";
import { useRetainedState } from "../state";

interface Props {
  session: string;
  request: PullRequest;
  busy: boolean;
  run: (work: () => Promise<unknown>) => void;
}

/** Shows what stands between an open pull request and its merge. One click sends each item to the session. */
export function MergeBlockers({ session, request, busy, run }: Props) {
  const t = useText();
  const language = useLanguage();
  const { data: details } = useBackendQuery(
    "pull_request_details",
    { session },
    (event) =>
      event.kind === "session" &&
      event.session.id === session &&
      event.session.pullRequest?.readAt !== request.readAt,
  );
  const [handedIds = [], setHandedIds] = useRetainedState<string[]>(`handed_comments ${session}`);
  const { checks = [], comments = [] } = details ?? {};
  const unhanded = comments.filter(({ id }) => !handedIds.includes(id));
  const ids = (unhanded.length > 0 ? unhanded : comments).map(({ id }) => id);

  const handOver = (work: PullRequestWork, label: string) => (
    <Button
      small
      disabled={busy}
      onClick={() =>
        run(async () => {
          await call("hand_over_pull_request_work", { session, work, language });
          if (work.kind === "comments") setHandedIds([...new Set([...handedIds, ...work.ids])]);
          toast(t("pull-handed-over"));
        })
      }
    >
      {label}
    </Button>
  );
  const link = (name: string, url: string | null) => (
    <Button
      small
      variant="quiet"
      className="pull-title"
      title={url ?? undefined}
      onClick={() => void attempt(openLink(url ?? request.url))}
    >
      <span className="truncate">
        <Visible text={name} />
      </span>
    </Button>
  );
  const failed = checks.filter(({ state }) => state === "failed");
  return (
    <>
      {failed.map(({ name, url }) => (
        <div key={name} className="pull-work row" role="group" aria-label={name}>
          <CircleX
            className="toned"
            data-tone="danger"
            role="img"
            aria-label={t("pull-check", { state: "failed" })}
          />
          {link(name, url)}
          <span className="grow" />
          {handOver({ kind: "failed_check", name }, t("pull-fix-check"))}
        </div>
      ))}
      {(request.hasConflicts || request.isBehind) && (
        <div className="pull-work row">
          <GitCompareArrows className="muted" aria-hidden />
          <span className="grow truncate small">{t("pull-base-moved", { base: request.base })}</span>
          {handOver({ kind: "update" }, t("pull-update"))}
        </div>
      )}
      {comments.length > 0 && (
        <>
          <div className="pull-work row">
            <MessageSquare className="muted" aria-hidden />
            <span className="grow small">{t("pull-comments", { count: comments.length })}</span>
            {handOver({ kind: "comments", ids }, t("pull-address", { count: ids.length }))}
          </div>
          <ul
            className="pull-comments plain-list stack small"
            tabIndex={0}
            aria-label={t("pull-comments", { count: comments.length })}
          >
            {comments.map(({ id, author, place, text }) => (
              <li key={id}>
                <div className="muted truncate">
                  <Visible text={place ? `${author} · ${place}` : author} />
                </div>
                <Visible text={text} />
              </li>
            ))}
          </ul>
        </>
      )}
      {checks.length > failed.length && (
        <Details summary={t("pull-all-checks")}>
          {checks.map(({ name, state, url }) => (
            <div key={name} className="row">
              {link(name, url)}
              <span className="grow" />
              <span className="muted small">{t("pull-check", { state })}</span>
            </div>
          ))}
        </Details>
      )}
    </>
  );
}
