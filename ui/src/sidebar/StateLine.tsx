import { useState } from "react";
import type { Live, Session } from "../backend";
import { useFormat, useText } from "../i18n";
import { useBackendQuery, useInterval, Visible } from "../kit";
import { PullRequestMark } from "../pulls/PullRequestMark";
import { sessionStatusOf } from "../state";
import { stateText } from "./stateText";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** Shows a row's second line: what the session does and for how long, or what it has changed and when. */
export function StateLine({ session, live }: { session: Session; live: Live | undefined }) {
  const t = useText();
  const format = useFormat();
  const standing = sessionStatusOf(session, live);
  const text = stateText(t, session, live);
  return (
    <span className="state-line small">
      {text && (
        <span className="state-text truncate">
          <Visible text={text} />
        </span>
      )}
      {session.pullRequest && <PullRequestMark request={session.pullRequest} />}
      {standing === "working" && live?.workingSince && <Elapsed since={live.workingSince} />}
      {(standing === "idle" || standing === "finished") && <ChangedLines session={session} />}
      {!text && <time dateTime={session.updatedAt}>{format.briefly(session.updatedAt)}</time>}
    </span>
  );
}

function Elapsed({ since }: { since: string }) {
  const format = useFormat();
  const [now, setNow] = useState(Date.now);
  useInterval(10_000, () => setNow(Date.now()));
  const elapsed = now - Date.parse(since);
  return elapsed >= MINUTE && <span>{format.briefDuration(elapsed)}</span>;
}

/** Counting runs git, so it is done only for work that may still be open: a worktree's, or that of the last day. */
function ChangedLines({
  session: { id, worktree, archived, conversation, updatedAt },
}: {
  session: Session;
}) {
  const t = useText();
  const format = useFormat();
  const [shownAt] = useState(Date.now);
  const mayBeOpen = !archived && conversation && (worktree || shownAt - Date.parse(updatedAt) < DAY);
  const lines = useBackendQuery(
    "changed_lines",
    mayBeOpen ? { session: id } : null,
    (event) => (event.kind === "turn_ended" || event.kind === "files_changed") && event.session === id,
  ).data;
  if (!lines || lines.added + lines.removed === 0) return null;
  return (
    <span title={t("sidebar-changed-lines", { scope: worktree ? "branch" : "turn" })}>
      <span className="lines-added">+{format.number(lines.added)}</span>{" "}
      <span className="lines-removed">−{format.number(lines.removed)}</span>
    </span>
  );
}
