import { FileDiff } from "lucide-react";
import { LineCounts, totalLines } from "../changes/LineCounts";
import { useText } from "../i18n";
import { Button, useBackendQuery, Visible } from "../kit";
import { baseName, showReview, showReviewOfFile } from "../state";

const MOST_NAMED = 12;
const LAST_TURN = { kind: "last_turn" } as const;

/** Ends a turn with the files that it changed. Only the last turn's changes can still be reviewed. */
export function ChangedFiles({
  session,
  count,
  isLast,
}: {
  session: string;
  count: number;
  isLast: boolean;
}) {
  const t = useText();
  const { data } = useBackendQuery("review", isLast ? { session, scope: LAST_TURN } : null);
  const files = data?.kind === "files" ? data.files : [];
  const changed = t("transcript-turn-files", { count });
  if (!isLast) return <p className="turn-end muted small">{changed}</p>;
  return (
    <div className="turn-end row wrap small" role="group" aria-label={t("review-files")}>
      <Button small icon={FileDiff} onClick={() => showReview(session, LAST_TURN)}>
        {changed} <LineCounts lines={totalLines(files)} />
      </Button>
      {files.slice(0, MOST_NAMED).map(({ path }) => (
        <Button
          key={path}
          small
          variant="quiet"
          title={path}
          onClick={() => showReviewOfFile(session, LAST_TURN, path)}
        >
          <span className="truncate">
            <Visible text={baseName(path)} />
          </span>
        </Button>
      ))}
    </div>
  );
}
