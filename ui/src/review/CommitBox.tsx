import { call, type Listing } from "../backend";
import { useText } from "../i18n";
import { Button, isComposing, toast } from "../kit";
import { editNotes, useNotes } from "./notes";
import { useMarkerQuestion } from "./useMarkerQuestion";

interface Props {
  session: string;
  listing: Listing;
  busy: boolean;
  run: (work: () => Promise<unknown>) => void;
}

export function CommitBox({ session, listing, busy, run }: Props) {
  const t = useText();
  const message = useNotes(session, (notes) => notes.message);
  const count = listing.files.filter(({ part }) => part === "staged").length;
  const isReady = count > 0 && message.trim() !== "" && !busy;
  const { commitOrAsk, question } = useMarkerQuestion(session, run);
  const commit = () =>
    commitOrAsk(async (allowMarkers) => {
      await call("commit", { session, message, version: listing.stagedVersion, allow_markers: allowMarkers });
      editNotes(session, (notes) => ({ message: notes.message === message ? "" : notes.message }));
      toast(t("review-committed"));
    });
  return (
    <div className="review-commit stack">
      <textarea
        rows={2}
        aria-label={t("review-commit-message")}
        placeholder={t("review-commit-message")}
        value={message}
        onChange={({ target }) => editNotes(session, () => ({ message: target.value }))}
        onKeyDown={({ nativeEvent: event }) =>
          event.key === "Enter" &&
          (event.ctrlKey || event.metaKey) &&
          !isComposing(event) &&
          isReady &&
          commit()
        }
      />
      <Button variant="primary" disabled={!isReady} onClick={commit}>
        {t("review-commit", { count })}
      </Button>
      {question}
    </div>
  );
}
