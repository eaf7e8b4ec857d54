import { Sparkles } from "lucide-react";
import { call, type Listing } from "../backend";
import { useText } from "../i18n";
import { Button, isComposing, toast } from "../kit";
import { editNotes, useNotes } from "../state";
import { useConflictMarkerQuestion } from "./useConflictMarkerQuestion";

interface Props {
  session: string;
  listing: Listing;
  busy: boolean;
  run: (work: () => Promise<unknown>) => void;
}

/** Stages the files that were shown, unless one has changed since, and returns the new version of the staging. */
async function stageAll(session: string, { files, stagedVersion }: Listing) {
  await call("act_on_files", { session, action: "stage", files, hunk: null });
  const review = await call("review", { session, scope: { kind: "uncommitted" } });
  if (review.kind !== "files") return stagedVersion;
  const shown = new Set(files.map(({ path }) => path));
  const hasUnseen = review.files.some(({ part, path }) => part === "staged" && !shown.has(path));
  // The commit refuses the old version.
  return hasUnseen ? stagedVersion : review.stagedVersion;
}

export function CommitBox({ session, listing, busy, run }: Props) {
  const t = useText();
  const message = useNotes(session, (notes) => notes.message);
  const { files, head } = listing;
  const staged = files.filter(({ part }) => part === "staged").length;
  const canPush = head.hasRemote && head.branch !== null && head.underWay === null;
  const takesAll = staged === 0 && canPush && !listing.more;
  const count = takesAll ? files.length : staged;
  const hasMessage = message.trim() !== "";
  const isReady = count > 0 && hasMessage && !busy;
  const { commitOrAsk, question } = useConflictMarkerQuestion(session, run);

  /** What the user has typed meanwhile stays. */
  const replaceMessage = (next: string) =>
    editNotes(session, (notes) => ({ message: notes.message === message ? next : notes.message }));
  const draft = () =>
    run(async () => {
      replaceMessage(await call("draft_commit_message", { session }));
    });
  const commit = (pushes: boolean) => {
    let version: string | undefined;
    commitOrAsk(async (allowMarkers) => {
      version ??= takesAll ? await stageAll(session, listing) : listing.stagedVersion;
      const input = { session, message, version, allow_markers: allowMarkers };
      const notPushed = await (pushes ? call("commit_and_push", input) : call("commit", input));
      replaceMessage("");
      toast(pushes && !notPushed ? t("review-committed-and-pushed") : t("review-committed"));
      if (notPushed) throw notPushed;
    });
  };
  return (
    <div className="review-commit stack">
      <textarea
        rows={message.includes("\n") ? 4 : 2}
        aria-label={t("review-commit-message")}
        placeholder={t("review-commit-message")}
        value={message}
        onChange={({ target }) => editNotes(session, () => ({ message: target.value }))}
        onKeyDown={({ nativeEvent: event }) =>
          event.key === "Enter" &&
          (event.ctrlKey || event.metaKey) &&
          !isComposing(event) &&
          isReady &&
          commit(false)
        }
      />
      <div className="row wrap">
        {canPush && !hasMessage && (
          <Button small variant="primary" icon={Sparkles} disabled={busy} onClick={draft}>
            {t("review-draft-message")}
          </Button>
        )}
        <span className="grow" />
        <Button
          small
          variant={canPush ? "default" : "primary"}
          disabled={!isReady}
          onClick={() => commit(false)}
        >
          {t("review-commit", { count })}
        </Button>
        {canPush && (
          <Button
            small
            variant={hasMessage ? "primary" : "default"}
            disabled={!isReady}
            onClick={() => commit(true)}
          >
            {t("review-commit-and-push")}
          </Button>
        )}
      </div>
      {question}
    </div>
  );
}
