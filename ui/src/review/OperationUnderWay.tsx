import { GitMerge } from "lucide-react";
import { useState } from "react";
import { call, type Listing, type Operation } from "../backend";
import { useText } from "../i18n";
import { Button, Callout, Confirm } from "../kit";
import { handToClaude } from "./Branch";
import { useConflictMarkerQuestion } from "./useConflictMarkerQuestion";

interface Props {
  session: string;
  operation: Operation;
  listing: Listing;
  busy: boolean;
  run: (work: () => Promise<unknown>) => void;
}

/** A merge, rebase or the like has stopped. The user can finish it, abort it or hand it to Claude. */
export function OperationUnderWay({ session, operation, listing, busy, run }: Props) {
  const t = useText();
  const { commitOrAsk, question } = useConflictMarkerQuestion(session, run);
  // The dialog aborts only the state that was shown when it opened.
  const [versionToAbort, setVersionToAbort] = useState<string>();
  const { stagedVersion: version, files } = listing;
  const conflicts = files.filter(({ change }) => change === "conflicted").length;
  const finish = () =>
    commitOrAsk((allowMarkers) =>
      call("finish_operation", { session, operation, version, allow_markers: allowMarkers }),
    );
  const message = t("review-under-way-message", { operation: operation.replace("_", "-") });
  return (
    <Callout icon={GitMerge}>
      <div className="row wrap">
        <span className="grow">
          {t("review-under-way", { operation })}{" "}
          {conflicts > 0 && t("review-conflicts-left", { count: conflicts })}
        </span>
        <Button small disabled={busy} onClick={() => run(() => handToClaude(session, message))}>
          {t("review-hand-over")}
        </Button>
        <Button small disabled={busy} onClick={() => setVersionToAbort(version)}>
          {t("review-abort", { operation })}
        </Button>
        <Button small variant="primary" disabled={busy || conflicts > 0} onClick={finish}>
          {t("review-finish", { operation })}
        </Button>
      </div>
      {question}
      {versionToAbort !== undefined && (
        <Confirm
          danger
          title={t("review-abort", { operation })}
          action={t("review-abort", { operation })}
          onConfirm={() =>
            run(() => call("abort_operation", { session, operation, version: versionToAbort }))
          }
          onClose={() => setVersionToAbort(undefined)}
        >
          <p>{t("review-abort-about")}</p>
        </Confirm>
      )}
    </Callout>
  );
}
